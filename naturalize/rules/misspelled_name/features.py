"""What the ``spelling`` ranker is told about a word that may be a slip."""

from collections.abc import Mapping
from math import log2

from naturalize.analysis.names.declaration_features import REVIEWED
from naturalize.analysis.names.evidence import SOURCES
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.rules.misspelled_name.typos import Typo, is_well_known
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Fact
from naturalize.text.english import (
    before_suffix,
    is_english,
    is_rare_english,
    listed_corrections,
    regular_stems,
    without_prefix,
)
from naturalize.text.spelling import (
    adjacent_keys,
    consonants,
    difference,
    is_anagram,
    is_within,
    shared_start,
    undoubled,
)
from naturalize.text.words import split

PREFERRED = "how far the project prefers the present spelling"
IN_A_COMPOUND = "is a part of a longer word"

_SUFFIXES = ("s", "es", "ed", "er", "ers", "or", "ee", "ing", "able", "ly", "ness", "ify", "ize")
_VERY_COMMON = 3.0


def is_a_wrong_inflection(vocabulary: Vocabulary, word: str) -> bool:
    """A listed one such as ``sended`` or ``dashs``, unless it names an event or a state."""
    stems = {*before_suffix(word, "s"), *regular_stems(word, "ed")}
    is_regular = any(len(stem) > 3 and is_english(stem) for stem in stems - {undoubled(word)})
    return is_regular and bool(listed_corrections(word)) and word not in vocabulary.quoted


def features(
    names: Names, declaration: Declaration, typo: Typo, expected: Mapping[str, Fact]
) -> dict[str, float]:
    vocabulary = names.vocabulary
    word, meant, lexicon = typo.word, typo.meant[0], vocabulary.lexicon
    words = split(declaration.name)
    mended = tuple(meant if each == word else each for each in words)
    # `lname` and `sfile` have a prefix, whatever their value is called.
    is_expected = meant in expected and word[0] == meant[0]
    is_its_source = is_expected and expected[meant].role in SOURCES
    parts = (meant,) if lexicon.is_known(meant) else lexicon.pieces(meant) or (meant,)
    ours, theirs = map(vocabulary.project_files, (word, meant))
    found = {
        REVIEWED: names.surroundings.reviewed,
        PREFERRED: log2((1 + ours) / (1 + theirs)),
        IN_A_COMPOUND: word not in words and word != meant,
        "length": len(word),
        "well-known misspelling": bool(listed_corrections(word)),
        "English": is_english(word) and not is_its_source,
        "rare English": is_rare_english(word) and not is_expected,
        "corrections": len(typo.meant),
        "correction's commonness": min(map(lexicon.commonness, parts)),
        "correction is a full word": lexicon.is_spelled_out(meant),
        "correction is expected": is_expected,
        "correction is its type or value": is_its_source,
        "correction is in the file": vocabulary.has(meant),
        "correction is in the project": theirs > 0,
        "letters of a correction that is nearby": len(meant) * vocabulary.has(meant),
        "corrected name is in the file": mended in map(split, vocabulary.spelled_with(mended)),
        "correction fits the words beside it": typo.fits,
        "project files with the correction": log2(1 + theirs),
        "words in the name": len(words) + (word not in words),
        "in capitals": declaration.name[typo.start : typo.end].isupper(),
        "capitals in a lower-case name": declaration.name[typo.start : typo.end].isupper()
        and not declaration.name.isupper(),
        "a key": declaration.kind == "property",
        "a key handed over": declaration.is_imposed,
        "strange words in the file": 0 if vocabulary.has(meant) else vocabulary.strange_share,
        "a proper name in the file": vocabulary.is_a_proper_name(word),
        "wrong inflection": is_a_wrong_inflection(vocabulary, word),
        **_slip(word, meant),
        **_other_explanations(vocabulary, word, meant),
    }
    # The corpus seldom has an application's words, such as `booking`. The list, the value or the
    # project may vouch for one, and a long word's letters are not another's by chance.
    is_jumbled = len(word) > 4 and is_anagram(word, meant) and is_english(meant)
    is_nearby = theirs > 1 or (len(meant) > 6 and vocabulary.has(meant))
    if is_well_known(word) or is_its_source or is_jumbled or is_nearby:
        found["correction's commonness"] = max(lexicon.commonness(meant), _VERY_COMMON)
        found["correction is a full word"] = True
    # Repeating a word makes it jargon. It does not make `recieve` right, nor explain why a variable
    # differs by a letter from the name of what it holds.
    if is_well_known(word):
        found["well known and long"] = True
        found[PREFERRED] = min(found[PREFERRED], 0)
    elif not is_its_source:
        found["commonness"] = lexicon.commonness(word)
        found["names that have it"] = vocabulary.declared[word]
        found["other code that has it"] = vocabulary.used[word]
        found["texts that have it"] = vocabulary.written[word]
        found["strings that have it"] = vocabulary.is_quoted(word)
        found["project files that have it"] = log2(1 + ours)
    return {name: float(value) for name, value in found.items()}


def _slip(word: str, meant: str) -> dict[str, float]:
    typed, right = difference(word, meant)
    first = shared_start(word, meant)
    return {
        "held shift key": word == meant,
        "two edits": not is_within(1, word, meant),
        "exchanged letters": is_anagram(word, meant),
        "doubling": undoubled(word) == undoubled(meant),
        "only vowels": not (typed + right).strip("aeiouy"),
        "sounds alike": undoubled(consonants(word)) == undoubled(consonants(meant)),
        "letters added": len(word) - len(meant),
        "adjacent key": len(typed) == 1
        and any(typed in adjacent_keys(key) for key in right or meant[first - 1 : first + 1]),
        "right letters before": min(first, 4),
        "right letters after": min(len(word) - first - len(typed), 4),
        "cut short": meant.startswith(word),
        "final e dropped": meant == word + "e",
        "last letter repeated": word == meant + meant[-1],
    }


def _other_explanations(vocabulary: Vocabulary, word: str, meant: str) -> dict[str, float]:
    """It may be words run together, or a regular form that dictionaries leave out."""
    lexicon = vocabulary.lexicon
    # Nearly any four letters can be cut into pairs of letters.
    pieces = lexicon.pieces(word) if len(word) > 4 else ()
    stems = without_prefix(word)
    for suffix in _SUFFIXES:
        # `occured` and `entrys` misspell one form; `parser` and `parsee` are two.
        is_shared = len(suffix) > 1 and meant.endswith(suffix)
        if not is_shared and word != meant + meant[-1]:
            stems += before_suffix(word, suffix)
    may_have_a_prefix = word[:3] != meant[:3] and not is_well_known(word)
    return {
        "regular form": any(len(stem) > 2 and lexicon.is_known(stem) for stem in stems),
        "pieces that the project uses": bool(pieces) and all(map(vocabulary.project_files, pieces)),
        "shortest piece": min(map(len, pieces), default=0),
        "rarest piece": min(map(lexicon.commonness, pieces), default=0),
        "a word after one letter": lexicon.commonness(word[1:]) if may_have_a_prefix else 0,
        "a word before one letter": lexicon.commonness(word[:-1]),
        "vowels": 1 - len(consonants(word)) / len(word),
    }
