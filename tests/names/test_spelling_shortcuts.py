"""Each shortcut of the spelling and casing rules, against the full computation."""

from itertools import combinations

import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.names.lexicon import Lexicon
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.engine.verdicts import weigh
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.habits import Habits
from naturalize.text.english import english_words, is_rare_english
from naturalize.text.spelling import consonants, is_within
from tests.names.checking import MODELS, document

CODE = """
function first(treshold, page_size) { const Total = treshold + page_size; return Total; }
function second(batterylevel, repsonse) { return { getTreshold: batterylevel, repsonse }; }
function third(form) { const row_count = form.size, mesage = form.message; return row_count; }
class Meter { getTreshold() {} recieveAll() {} }
"""


@pytest.mark.parametrize("rule", ["misspelled-name", "inconsistent-name"])
def test_settled_functions_change_nothing_for_the_others(rule):
    def verdicts(settled):
        context = Context(document(CODE), MODELS, Habits(), settled=settled)
        return [(each.finding(), each.silence) for each in weigh(rule, load_rule(rule), context)]

    spans = [(function.start, function.end) for function in document(CODE).functions[:3]]
    everything = verdicts(())
    for settled in (*combinations(spans, 1), *combinations(spans, 2)):
        kept = [v for v in everything if not any(a <= v[0].start < b for a, b in settled)]
        assert 0 < len(kept) < len(everything)
        assert verdicts(settled) == kept


@pytest.fixture(scope="module")
def counted():
    return MODELS.get(Lexicon.load, "java"), MODELS.get(NameModel.load, "java").lexicon()


def test_the_lexicon_counts_rare_words_without_a_table(counted):
    lexicon, files = counted
    words = [*list(files)[::41], list(files)[-1], "qqqq", ""]
    assert list(map(lexicon.files, words)) == [files.get(word, 0) for word in words]


@pytest.mark.parametrize("word", ["aplicaton", "recievd", "configuartoin", "zzzzzzz"])
def test_far_neighbours(counted, word):
    lexicon, files = counted
    common = [w for w in files if lexicon.is_common(w) and w[0] == word[0] and len(w) > 5]
    near = [w for w in common if is_within(2, word, w) and len(set(w) ^ set(word)) <= 2]
    assert lexicon.far_neighbours(word) == sorted(near)


@pytest.mark.parametrize("skeleton", ["cnt", "indx", "srvc", "ndx"])
def test_words_that_leave_a_skeleton(counted, skeleton):
    lexicon, files = counted
    words = [
        word
        for word in filter(lexicon.is_common, files)
        if skeleton in (consonants(word), consonants(word).lstrip("aeiou"))
        and len(word) > len(skeleton)
        and word in english_words(word[:2])
    ]
    assert words
    assert lexicon.with_vowels(skeleton) == words[:6]


def test_the_lists_are_searched_where_they_lie():
    folder = shipped("models") / "english"
    words, rare = ((folder / name).read_text().split() for name in ("words.txt", "rare.txt"))
    assert set().union(*map(english_words, {word[:2] for word in words})) == set(words)
    assert all(map(is_rare_english, [*rare[::97], rare[-1]]))
    assert not any(map(is_rare_english, words[::97]))


@pytest.mark.parametrize(
    "names",
    [
        "pedido, cantidad, usuario",
        "pedido, cantidad, order, amount, customer, address, street, number",
        "pedido, cantidad, order, amount, customer, address, street, number, country",
        "playerimg, roomno, dokument",
    ],
)
def test_a_files_language_follows_from_its_share_of_strange_words(names):
    vocabulary = Vocabulary(Context(document(f"function f({names}) {{}}"), MODELS, Habits()))
    assert (vocabulary.language == "other") == (vocabulary.strange_share >= 0.25)


@pytest.mark.parametrize(("words", "is_foreign"), [((), True), (("zorblax", "quuxify"), False)])
def test_plurals_of_the_configs_words_make_no_file_foreign(words, is_foreign):
    context = Context(document("let zorblaxes, quuxifies;"), MODELS, Habits(), words)
    assert Vocabulary(context).is_foreign == is_foreign
