"""A declared name with a misspelled word.

It checks every name that a file declares: types, methods, functions, constants, enum members,
record components, fields, keys, props, variables and parameters. It knows 96,000 well-known
misspellings, which stay faults however many files repeat them. Any other word is in doubt when it
is rare in code and one or two edits from a word of English, of the corpus or of the project. The
finding is surer when the difference looks like a slip and the code nearby spells the word right.

```java
double lonlitude = parser.getLongitude();  // `longitude`
```

It is silent on:

- the `words` of the config, and jargon that five other files of the project use;
- a spelling imposed by an API: that of an override, an import, or a library's call or type that the
  value comes from or goes to;
- brands: a word of a library's name, a host's name or a global class;
- code in another language than English, except for plain slips such as `lenght`;
- a method or a key that repeats a slip of an earlier name in its file, such as a field's getter;
- a British spelling, a role such as `adaptee`, and a plural that marks a collection (`pendings`);
- the start of a longer word of the file, such as `comb` beside `combination`;
- a method or a type that stands beside its correct spelling, and is kept for its callers.

It misses nearly every slip that makes another word (`form` for `from`), unless the variable's own
type or value spells the right one. It misses most slips in words of three or four letters, in a
word's first letter, and among words run together. In a project that is large or has guidelines for
contributors, it also misses many other slips in short words, which look too much like brands and
short forms.

`--fix` renames only variables and parameters, since other files or a framework may use the rest.
A lone word may be of another language, so the slip must also be one that languages do not make: two
exchanged letters, or an inner letter where the file spells the word right.

These are warnings, however sure: a key or a prop, a word with several likely corrections, a word
that lacks its last letter, a regular form such as `childs`, another English word, and what may
be a brand: a type's first word, or a word that the file's strings spell in the same way.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding, RankerKey
from naturalize.analysis.names.availability import as_available
from naturalize.analysis.names.evidence import SOURCES, phrase, worded
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.rules import Rule
from naturalize.rules.misspelled_name.features import features, is_a_wrong_inflection
from naturalize.rules.misspelled_name.typos import Typo, has_a_doubtful_word, is_well_known, typos
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Fact
from naturalize.text.casing import replace_span
from naturalize.text.english import is_english, is_rare_english, listed_corrections
from naturalize.text.spelling import difference, sounds_alike, undoubled
from naturalize.text.words import alphabetic, singular, split, word_spans

_SURE_ENOUGH_TO_FIX = 0.8


def check(context: Context) -> Iterator[Candidate]:
    vocabulary = context.shared(Vocabulary)
    unusual_words = vocabulary.lexicon.unusual_words
    names = filter(unusual_words, {each.name for each in vocabulary.unsettled})
    suspects = {name for name in names if has_a_doubtful_word(vocabulary, name)}
    for declaration in vocabulary.unsettled if suspects else ():
        if declaration.name not in suspects or (
            declaration.is_imposed and not _is_a_key(declaration)
        ):
            continue
        expected = _expected(vocabulary, declaration)
        found = list(typos(vocabulary, declaration.name, expected))
        for typo in found:
            veto = _veto(vocabulary, declaration, typo)
            yield Candidate(
                declaration.start,
                declaration.name,
                {} if veto else features(context.shared(Names), declaration, typo, expected),
                partial(_report, context, declaration, typo, found, expected),
                veto,
            )


def _is_a_key(declaration: Declaration) -> bool:
    """One that is handed over may be its reader's, but is as often declared here: in a schema, or
    among the props that a component takes."""
    if declaration.kind != "parameter" or not declaration.is_shorthand:
        return declaration.kind == "property"
    function = declaration.scope.document.function_of(declaration.scope)
    return function is not None and function.is_named_as_a_type and not function.is_constructor


def _expected(vocabulary: Vocabulary, declaration: Declaration) -> dict[str, Fact]:
    """The words of its type, value and uses, each with the most telling fact that has it."""
    facts = sorted(_facts(vocabulary, declaration), key=lambda fact: fact.role in SOURCES)
    words = [(word, fact) for fact in facts for word in alphabetic(fact.label)]
    return {singular(word): fact for word, fact in words} | dict(words)


def _facts(vocabulary: Vocabulary, declaration: Declaration) -> list[Fact]:
    variable = vocabulary.variable(declaration)
    return worded(variable) if variable else []


def _veto(vocabulary: Vocabulary, declaration: Declaration, typo: Typo) -> str:
    word, mended = typo.word, _mended(declaration.name, [typo])
    is_secondary = declaration.kind == "method" or _is_a_key(declaration)
    if is_secondary and _repeats(vocabulary, declaration, typo):
        return "an earlier name in the file has the same word"
    if mended in vocabulary.chosen and vocabulary.variable(declaration) is None:
        return "it stands beside its correct spelling"
    if mended in vocabulary.document.traits.reserved:
        return "the correct spelling is a keyword"
    if word == typo.meant[0]:
        return ""
    if declaration.kind == "property" and declaration.name == word == typo.meant[0][: len(word)]:
        return "a key that is only the start of a word is a short form or a stem"
    if _is_a_short_form(vocabulary, typo):
        return "it is the start of a longer word that the file has"
    # As `TESTNG` is in `TestNG`.
    if declaration.name.isupper() and vocabulary.written_apart(word):
        return "the file also writes it as several words"
    lexicon, meant = vocabulary.lexicon, typo.meant[0]
    if is_rare_english(word) and not listed_corrections(word) and not lexicon.is_frequent(meant):
        return "it is a rare word, and the other is no frequent one"
    if not is_well_known(word) and not lexicon.is_common(meant) and meant[:-1] != word:
        if vocabulary.project_files(word) > vocabulary.project_files(meant):
            return "the project prefers this spelling, and the other is no common word"
        if len(lexicon.pieces(word)) == 2 and all(map(lexicon.is_frequent, lexicon.pieces(word))):
            return "it is two common words, and the other spelling is no common word"
    if not vocabulary.is_the_projects(word) and not (
        declaration.is_shorthand and is_well_known(word)
    ):
        facts = _facts(vocabulary, declaration)
        labels = [fact.label for fact in facts if not fact.about and fact.role != "parameter"]
        if any(word in split(label) and label not in vocabulary.chosen for label in labels):
            return "the spelling comes from a name that the file does not declare"
    is_the_projects_slip = is_well_known(word) and vocabulary.is_the_projects(word)
    if word in vocabulary.borrowed and not is_the_projects_slip:
        return "the word is a library's or a host's"
    if not _is_a_slip_in_any_language(vocabulary, typo) and vocabulary.is_foreign:
        return "the code is not in English"
    return ""


def _is_a_short_form(vocabulary: Vocabulary, typo: Typo) -> bool:
    """As ``comb`` is beside ``combination``. ``succes`` beside ``successful`` is still a slip."""
    words = (
        each for each in (*vocabulary.declared, *vocabulary.used) if each.startswith(typo.word)
    )
    longer = [each for each in words if len(each) > len(typo.word) + 1 and is_english(each)]
    return bool(longer) and not any(each.startswith(typo.meant[0]) for each in longer)


def _repeats(vocabulary: Vocabulary, declaration: Declaration, typo: Typo) -> bool:
    name = declaration.name
    word = next(name[start:end] for start, end in word_spans(name) if end >= typo.end).lower()
    return vocabulary.first_chosen.get(word, declaration.start) < declaration.start


def _is_a_slip_in_any_language(vocabulary: Vocabulary, typo: Typo) -> bool:
    """Other languages are full of near-English words, which differ in an ending or a sound."""
    word, meant = typo.word, typo.meant[0]
    typed, right = difference(word, meant)
    is_dropped_or_added = len(typed + right) == 1 and word[-1] == meant[-1]
    return _are_exchanged(typed, right) or (is_dropped_or_added and vocabulary.has(meant))


def _are_exchanged(typed: str, right: str) -> bool:
    return len(typed) == 2 and typed == right[::-1]


def _is_in_no_language(vocabulary: Vocabulary, typo: Typo, expected: Mapping[str, Fact]) -> bool:
    """Nothing else may show that a lone word is foreign, so a fix needs more than its looks."""
    word, meant = typo.word, typo.meant[0]
    typed, right = difference(word, meant)
    if word == meant:
        return True
    # Languages differ in their endings (`titel`, `adresse`), and in how they spell a sound.
    if _are_exchanged(typed, right):
        return len(word) > 4 and not ("e" in typed and typed in word[-3:])
    if word[-1] != meant[-1]:
        return undoubled(word) == undoubled(meant) and meant in expected
    if typed and right:
        return meant in expected and not sounds_alike(typed, right)
    return vocabulary.has(meant)


def _is_arguable(vocabulary: Vocabulary, typo: Typo) -> bool:
    """It is a word, is cut short, or has a regular ending, as ``childs`` and ``encrypter`` do."""
    word, meant = typo.word, typo.meant[0]
    if meant[:-1] == word or is_a_wrong_inflection(vocabulary, word):
        return True
    if word != meant and (is_english(word) or is_rare_english(word)):
        return True
    endings = (("able", "ible"), ("eable", "able"), ("er", "or"), ("or", "er"))
    return any(word.removesuffix(ours) + theirs == meant for ours, theirs in endings)


def _report(
    context: Context,
    declaration: Declaration,
    typo: Typo,
    found: Sequence[Typo],
    expected: Mapping[str, Fact],
    confidence: float,
) -> Finding:
    vocabulary, name = context.shared(Vocabulary), declaration.name
    # The name's other slips are mended with it, where there is little doubt of them.
    others = [
        other
        for other in found
        if other != typo
        and (other.fits or _is_a_plain_slip(vocabulary, other))
        and not _veto(vocabulary, declaration, other)
    ]
    alternatives = [
        meant for meant in typo.meant[1:] if _is_as_likely(vocabulary, typo, meant, expected)
    ]
    suggestions = [
        _mended(name, [typo._replace(meant=(meant,)), *others])
        for meant in (typo.meant[0], *alternatives)
    ]
    is_a_key = _is_a_key(declaration)
    is_certain = all(_is_in_no_language(vocabulary, each, expected) for each in (typo, *others))
    # A type is often named after a brand, and so are the files around it.
    is_a_brand = declaration.kind == "class" and typo.start == 0 and not is_certain
    # A product's name also stands in strings, and the word that it plays on does not.
    is_quoted = vocabulary.is_quoted(typo.word)
    is_a_brand |= is_quoted and not is_certain and not vocabulary.has(typo.meant[0])
    is_arguable = is_a_brand or _is_arguable(vocabulary, typo)
    slips = sorted([typo, *others])
    # Only whole words: a slip may also lie within one, or across two.
    unknown = dict.fromkeys(each.word for each in slips if each.word in split(name))
    is_sure = is_certain and not alternatives and confidence >= _SURE_ENOUGH_TO_FIX
    reported = Finding(
        "misspelled-name",
        declaration.start,
        declaration.end,
        name,
        ", and ".join(_describe(name, each) for each in slips),
        tuple(suggestions),
        tuple(_evidence(vocabulary, typo, expected)),
        confidence,
        renames=not is_a_key,
        may_fix=is_sure and not is_a_key,
        # A key may mirror data.
        may_block=not (is_a_key or is_arguable or alternatives),
        unknown_words=tuple(unknown),
    )
    return as_available(context, declaration, reported)


def _is_a_plain_slip(vocabulary: Vocabulary, typo: Typo) -> bool:
    word, meant = typo.word, typo.meant[0]
    is_plain = vocabulary.has(meant) or _are_exchanged(*difference(word, meant))
    return len(word) > 4 and (is_plain or is_well_known(word))


def _is_as_likely(
    vocabulary: Vocabulary, typo: Typo, meant: str, expected: Mapping[str, Fact]
) -> bool:
    """Another correction with as much behind it as the first."""
    support = (expected.__contains__, listed_corrections(typo.word).__contains__, vocabulary.has)
    first, other = ([holds(word) for holds in support] for word in (typo.meant[0], meant))
    return not typo.fits and other >= first and (any(other) or vocabulary.lexicon.is_common(meant))


def _mended(name: str, found: Sequence[Typo]) -> str:
    for typo in sorted(found, reverse=True):
        name = replace_span(name, typo.start, typo.end, typo.meant[0])
    return name


def _describe(name: str, typo: Typo) -> str:
    if typo.word == typo.meant[0]:
        return f"`{name[typo.start : typo.end]}` has a capital too many"
    return f"`{typo.word}` looks like a misspelling of `{typo.meant[0]}`"


def _evidence(vocabulary: Vocabulary, typo: Typo, expected: Mapping[str, Fact]) -> Iterator[str]:
    word, meant, lexicon = typo.word, typo.meant[0], vocabulary.lexicon
    if meant in expected:
        yield phrase(expected[meant])
    elif vocabulary.has(meant):
        yield f"this file also writes `{meant}`"
    if own := vocabulary.project_files(meant):
        yield f"`{meant}` is in at least {own:,} of this project's files"
    if word == meant:
        yield f"`{meant}` is one word"
    elif listed_corrections(word):
        yield f"`{word}` is a well-known misspelling"
    elif right := lexicon.files(meant):
        wrong = lexicon.files(word) or "none"
        yield f"`{meant}` is in {right:,} files of the corpus, and `{word}` in {wrong}"
    else:
        yield f"`{word}` is rare in the corpus"


RULE = Rule(check, "names", RankerKey("spelling", 5), in_tests=True, priority=3)
