"""What a cryptic name may stand for. The name is evidence too: ``t`` is rarely an ``invoice``."""

import re
from collections.abc import Iterator
from itertools import islice, product
from math import exp
from typing import Literal, NamedTuple

import numpy as np

from naturalize.analysis.names.file_names import Names
from naturalize.scoring.names.belief import Belief
from naturalize.semantic.name_graph import Variable
from naturalize.text.casing import unmarked
from naturalize.text.english import is_english
from naturalize.text.spelling import consonants, is_shortened
from naturalize.text.words import camel, singular, split

Fault = Literal["letter", "initials", "vowels", "filler"]

_FILLER = re.compile(
    r"(te?mp|foo|baz|qux|blah|asdf|thing|stuff|myVar|([a-z])\2\2)(Var|Val|Obj)?\d*"
    r"|(bar|var|val|value|variable|obj|object|data|item|arg|param|str|res|result)\d+|"
)
_CANDIDATES = 30
# How much likelier a writer is to shorten a name to one of its own initials than to another letter.
_OTHER_LETTER = 0.02
_LAST_INITIAL = 0.5
_LOOSE = 0.2
# The share of unknown names that a given letter would suit.
_A_LETTERS_SHARE = 0.06
# The model underrates a project's own nouns, even as the singular of what a loop runs over.
_AN_ELEMENT = 0.35


class Reading(NamedTuple):
    """``probability`` is from the context alone; ``share`` also knows the present spelling."""

    name: str
    probability: float
    share: float


def fault(names: Names, variable: Variable) -> Fault | None:
    """How the name looks cryptic, judged by its spelling alone."""
    core = unmarked(variable.name)[1]
    if _FILLER.fullmatch(core):
        return "filler" if core or variable.name == "_" else None
    stem = core.rstrip("0123456789")
    if not stem.isascii() or not stem[:1].islower():
        return None
    if len(stem) == 1:
        return "letter"
    if len(stem) < 5 and stem.islower() and not is_english(stem) and stem in _initials(variable):
        return None if variable.binding.kind == "field" else "initials"
    if any(_is_skeleton(names, word) for word in split(stem)):
        return "vowels"
    # `usrNm` and `vl`: any two letters are some project's acronym, so the corpus is no guide.
    words = split(stem)
    is_bare = all(consonants(w) == w and not names.lexicon.is_spelled_out(w) for w in words)
    is_bare &= len(words) == 1 or not all(map(names.lexicon.is_frequent, words))
    # With a number, two letters are more often a standard: `mp3`, `md5`.
    return "vowels" if is_bare and stem == core and any(len(word) == 2 for word in words) else None


def _is_skeleton(names: Names, word: str) -> bool:
    return (
        len(word) > 2
        and word.isalpha()
        and consonants(word) == word
        and not names.lexicon.is_known(word)
        and not names.project_files(word)
    )


def _initials(variable: Variable) -> dict[str, tuple[str, ...]]:
    """The initials of its type and of its source, with the words they stand for."""
    found = {}
    for cue in variable.cues:
        if cue.role in ("type", "from", "each"):
            words = split(cue.label.partition("<")[0])
            for start in range(len(words) - 1):
                found["".join(word[0] for word in words[start:])] = words[start:]
    return found


def readings(names: Names, variable: Variable, kind: Fault, belief: Belief) -> list[Reading]:
    """Descriptive names, best first. Other short names compete with none: they mean the same."""
    stem = unmarked(variable.name)[1].rstrip("0123456789")
    element = elements(variable)
    pool = [name for name, _ in belief.best(_CANDIDATES)] + element
    unknown = belief.unknown_probability
    if kind == "filler":
        weights = dict.fromkeys(pool, 1.0)
    elif kind == "letter":
        pool += _best_with_initial(belief, stem)
        weights = {name: _letter_weight(stem, name) for name in pool}
        unknown *= _A_LETTERS_SHARE
    else:
        spelled = _initials(variable).get(stem, ())
        pool += [*belief.built, *_with_vowels(names, stem)]
        weights = {n: _kinship(names, stem, n) for n in pool if _shortens(stem, n, kind)}
        weights |= {name: 0.5 for name in pool if spelled and {*split(name)} <= {*spelled}}
        unknown *= _A_LETTERS_SHARE ** len(stem)
    chances = {
        name: max(exp(belief.log_probability(name)), _AN_ELEMENT * (name in element))
        for name in weights
        if _is_descriptive(names, name, stem) and not names.graph.is_taken(variable, name)
    }
    total = unknown + sum(chance * weights[name] for name, chance in chances.items()) + 1e-30
    found = [Reading(name, p, p * weights[name] / total) for name, p in chances.items()]
    return sorted(found, key=lambda reading: (-reading.share, reading.name))


def elements(variable: Variable) -> list[str]:
    """``topic``, for an element of ``topics``."""
    each = variable.cue("each")
    words = [word for word in split(each.label) if word != "get"] if each else []
    is_plural = 0 < len(words) < 3 and singular(words[-1]) != words[-1]
    return [camel([*words[:-1], singular(words[-1])])] if is_plural else []


def _kinship(names: Names, stem: str, name: str) -> float:
    """Dropping only vowels is the plainest shortening, and a file repeats its own words."""
    weight = 1.0
    for short, word in zip(split(stem), split(name), strict=False):
        if short != word and len(split(stem)) == len(split(name)):
            weight *= 1 if short == consonants(word) else _LOOSE
            weight *= 1 if word in names.tokens_by_word else _LOOSE
    return weight


def _letter_weight(letter: str, name: str) -> float:
    words = split(name) or (name,)
    return (
        1 if words[0][0] == letter else _LAST_INITIAL if words[-1][0] == letter else _OTHER_LETTER
    )


def _best_with_initial(belief: Belief, letter: str) -> list[str]:
    places = belief.speller.by_initial.get(letter, np.zeros(0, int))
    best = places[np.argsort(-belief.scores[places], kind="stable")[:8]]
    built = [name for name in belief.novel if name[0] == letter]
    return [belief.speller.names[place] for place in best] + built


def _with_vowels(names: Names, stem: str) -> Iterator[str]:
    """The name with each of its shortened words written out."""
    lexicon = names.lexicon
    choices = [
        [word] if lexicon.is_spelled_out(word) and len(word) > 3 else _expansions(names, word)
        for word in split(stem)
    ]
    return map(camel, islice(product(*choices), 60))


def _expansions(names: Names, short: str) -> list[str]:
    """The file's own words come first."""
    own = [word for word in names.tokens_by_word if word[0] == short[0] and len(word) > len(short)]
    found = [word for word in own if consonants(word) == short] + names.lexicon.with_vowels(short)
    return list(dict.fromkeys([short] * names.lexicon.is_known(short) + found))[:4] or [short]


def _shortens(stem: str, name: str, kind: Fault) -> bool:
    """Whether ``stem`` is what remains of ``name`` when letters, but no first one, are dropped."""
    short, full = split(stem), split(name)
    if kind == "vowels" and len(stem) < 5:
        return consonants(name.lower()) == stem.lower()
    if len(short) == len(full):
        return all(map(is_shortened, short, full))
    return len(short) == 1 and bool(full) and is_shortened(short[0], "".join(full))


def _is_descriptive(names: Names, name: str, stem: str) -> bool:
    """A familiar short form that the present name has already may stay."""
    kept = [word for word in split(stem) if names.lexicon.is_frequent(word) or word.isdigit()]
    words = [word for word in split(name) if word not in kept]
    return (
        bool(words)
        and name[0].islower()
        and not _FILLER.fullmatch(name)
        and not (len(name) == 2 and name != "id")
        and all(map(names.lexicon.is_spelled_out, words))
    )
