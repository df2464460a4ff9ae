"""What the ``spelling`` ranker is told about a word that may be a slip."""

from collections.abc import Collection
from math import log2

from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.rules.misspelled_name.typos import Typo
from naturalize.semantic.declarations import Declaration
from naturalize.text.english import is_english, is_rare_english, listed_corrections
from naturalize.text.spelling import (
    adjacent_keys,
    consonants,
    difference,
    is_within,
    shared_start,
    undoubled,
)
from naturalize.text.words import split

_PREFIXES = ("un", "re", "de", "pre", "sub", "non", "co", "mis", "in")
_SUFFIXES = ("s", "es", "ed", "er", "ers", "or", "ee", "ing", "able", "ly", "ness", "ify", "ize")
_SHORTEST_WELL_KNOWN = 6
_VERY_COMMON = 3.0


def is_well_known(typo: Typo) -> bool:
    """Listed, and too long to be somebody's abbreviation."""
    return len(typo.word) >= _SHORTEST_WELL_KNOWN and bool(listed_corrections(typo.word))


def features(
    vocabulary: Vocabulary, declaration: Declaration, typo: Typo, expected: Collection[str]
) -> dict[str, float]:
    word, meant, lexicon = typo.word, typo.meant[0], vocabulary.lexicon
    found = {
        "length": len(word),
        "well-known misspelling": bool(listed_corrections(word)),
        "English": is_english(word),
        "rare English": is_rare_english(word) and meant not in expected,
        "corrections": len(typo.meant),
        "correction's commonness": lexicon.commonness(meant),
        "correction is a full word": lexicon.is_spelled_out(meant),
        "correction is expected": meant in expected,
        "correction is in the file": vocabulary.has(meant),
        "correction is in the project": vocabulary.project_files(meant) > 0,
        "corrected name is in the file": _mended_words(declaration, typo) in vocabulary.spellings,
        "words in the name": len(split(declaration.name)),
        "in capitals": declaration.name[typo.start : typo.end].isupper(),
        "capitals in a lower-case name": declaration.name[typo.start : typo.end].isupper()
        and not declaration.name.isupper(),
        "a key": declaration.kind == "property",
        "a key handed over": declaration.is_imposed,
        "strange words in the file": vocabulary.strange_share,
        "a proper name in the file": word in vocabulary.proper,
        **_slip(word, meant),
        **_other_readings(vocabulary, word, meant),
    }
    # The list or the project vouches for the correction, however seldom other code has it.
    if is_well_known(typo) or vocabulary.project_files(meant) > 1:
        found["correction's commonness"] = max(lexicon.commonness(meant), _VERY_COMMON)
    # Repeating a word makes it jargon, but does not make `recieve` right.
    if is_well_known(typo):
        found["well known and long"] = True
    else:
        found["commonness"] = lexicon.commonness(word)
        found["names that have it"] = vocabulary.declared[word]
        found["other code that has it"] = vocabulary.used[word]
        found["texts that have it"] = vocabulary.written[word]
        found["project files that have it"] = log2(1 + vocabulary.project_files(word))
    return {name: float(value) for name, value in found.items()}


def _mended_words(declaration: Declaration, typo: Typo) -> tuple[str, ...]:
    return tuple(typo.meant[0] if word == typo.word else word for word in split(declaration.name))


def _slip(word: str, meant: str) -> dict[str, float]:
    typed, right = difference(word, meant)
    first = shared_start(word, meant)
    return {
        "held shift key": word == meant,
        "two edits": not is_within(1, word, meant),
        "exchanged letters": sorted(word) == sorted(meant),
        "doubling": undoubled(word) == undoubled(meant),
        "only vowels": not (typed + right).strip("aeiouy"),
        "sounds alike": undoubled(consonants(word)) == undoubled(consonants(meant)),
        "letters added": len(word) - len(meant),
        "adjacent key": len(typed) == 1
        and any(typed in adjacent_keys(key) for key in right or meant[first - 1 : first + 1]),
        "right letters before": min(first, 4),
        "right letters after": min(len(word) - first - len(typed), 4),
        "cut short": meant.startswith(word),
    }


def _other_readings(vocabulary: Vocabulary, word: str, meant: str) -> dict[str, float]:
    """It may be words run together, or a regular form that dictionaries leave out."""
    lexicon = vocabulary.lexicon
    pieces = lexicon.pieces(word)
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    for suffix in _SUFFIXES:
        # `occured` and `entrys` misspell one form; `parser` and `parsee` are two.
        if word.endswith(suffix) and not (len(suffix) > 1 and meant.endswith(suffix)):
            stem = word.removesuffix(suffix)
            stems += [stem, stem + "e"] if suffix[0] in "aeio" else [stem]
    return {
        "regular form": any(len(stem) > 2 and lexicon.is_known(stem) for stem in stems),
        "shortest piece": min(map(len, pieces), default=0),
        "rarest piece": min(map(lexicon.commonness, pieces), default=0),
        "a word after one letter": lexicon.commonness(word[1:]),
        "a word before one letter": lexicon.commonness(word[:-1]),
        "vowels": 1 - len(consonants(word)) / len(word),
    }
