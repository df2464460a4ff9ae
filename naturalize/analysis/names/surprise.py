"""The features of a name that come from asking the name model."""

from bisect import bisect_left
from itertools import takewhile
from math import log

import numpy as np

from naturalize.analysis.names.evidence import supporting
from naturalize.analysis.names.evident import evident_name, shortens
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.first_signs import Features
from naturalize.analysis.names.looks import SAYS
from naturalize.analysis.names.signs import DECLARED_ALIKE, NAMING_ROLES
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.name_graph import Variable
from naturalize.text.casing import replace_word
from naturalize.text.words import initials, plural, singular, split, stems

UNRELATED = "gap to a sure and unrelated expected name"
NUMBERED_ELEMENT = "is an element with an evident name, and has a letter and a lone number"
EVIDENT = "a better name is evident"
ARBITRARY = "how sure the model is of a name that has nothing of this one"
CITED = "a comment above it cites an address"
SHORT_FOR_IT = "is short for the evident name"

_EXPLANATIONS = (
    "shortens the expected name",
    "has the expected name's initials",
    "is its source's initials",
    "is the initials of its type",
    "shortens a word of its value",
    "abbreviates its declaration",
    "share of its words that its value spells",
    SHORT_FOR_IT,
)
_LIKELY, _GOOD = 10, 6
# Below this a name is merely unknown to the model, and a lower score says no more.
_UNKNOWN = -18.0
_LEAST_SWAP_GAIN = 1.5
_COMMENT_REACH = 120


class Expectation:
    """``likely`` are the names that people would write, and ``good`` those that they should, each
    with its probability. ``name`` is the one good name that is expected, and ``evident`` one
    that a reader would accept at sight, if there is any."""

    def __init__(self, model: NameModel, belief: Belief) -> None:
        self.belief, self.among_good = belief, model.good_names(belief)
        self.likely, self.good = belief.best(_LIKELY), self.among_good.best(_GOOD)
        self.name, self.evident = self.good[0][0], ""

    def score(self, name: str) -> float:
        return max(self.belief.log_probability(name), _UNKNOWN)


def renumbered(name: str) -> str:
    """``users`` for ``user``, and the other way round."""
    words = split(name)
    if not words or not words[-1].isalpha() or len(words[-1]) < 3:
        return name
    one = singular(words[-1])
    return replace_word(name, len(words) - 1, plural(one) if one == words[-1] else one)


def may_be_swapped(one: str, other: str) -> bool:
    """Neither two cryptic names nor `hash` and `h` are any better for being exchanged."""
    short, long = sorted((one.lower(), other.lower()), key=len)
    return len(short) > 2 and not long.startswith(short)


def swap_gain(one: Variable, ours: Expectation, other: Variable, theirs: Expectation) -> float:
    """What the one that gains less gains by an exchange, or 0 where it is no exchange."""
    if one.name not in dict(theirs.likely) or other.name not in dict(ours.likely):
        return 0
    gain = min(
        ours.score(other.name) - ours.score(one.name),
        theirs.score(one.name) - theirs.score(other.name),
    )
    return gain if gain > _LEAST_SWAP_GAIN else 0


def add_surprise(names: Names, variable: Variable, expected: Expectation, into: Features) -> None:
    model, look = names.model, names.looks.of(variable.name)
    own, wanted = expected.score(look.plain), expected.score(expected.name)
    last = look.words[-1] if look.words else variable.name
    others = [(names.looks.of(name), p) for name, p in expected.likely if name != look.plain]
    mass = sum(p for _, p in others) + 1e-9
    kinds = np.array([p for _, p in others]) @ [other.kinds for other, _ in others] / mass
    wanted_look = names.looks.of(expected.name)
    labels = " ".join([fact.label for fact in variable.facts if fact.role in NAMING_ROLES])
    commonness = names.looks.use.use(f"={last}").uses
    stem, source = singular(last), variable.fact("from")
    theirs = names.looks.of(source.name if source and not source.is_indexed else expected.name)
    is_other = not look.stems & theirs.stems and bool(theirs.words)
    rarest = min(look.stems, key=lambda word: (names.lexicon.files(word), word), default=stem)
    # Neighbours that are declared alike would all be given the one name.
    if not into.get(DECLARED_ALIKE) or not variable.fact("from"):
        expected.evident = evident_name(names, variable, expected.good)
    related = model.relatedness(look.plain, " ".join([other.plain for other, _ in others[:4]]))
    is_numbered = (
        into["letters"] == 1 and into["ends in a number"] and not into.get("is one of a series")
    )
    is_from_nowhere = look.is_readable and not names.is_a_term(variable.name)
    likeliest = expected.likely[0][1]
    gap = log(likeliest + 1e-9) - own
    into |= {
        EVIDENT: bool(expected.evident),
        NUMBERED_ELEMENT: is_numbered and bool(expected.evident and variable.fact("each")),
        SHORT_FOR_IT: shortens(look.words, split(expected.evident)),
        "the model's score for it": own,
        "the model's score for the expected name": wanted,
        "gap to the expected name": wanted - own,
        "gap to the likeliest name": gap,
        # Short of near certainty, it may only be a synonym that the model has not met. And the
        # model has seen no misspelled word, nor the project's own, so it is sure against them all.
        UNRELATED: gap * likeliest**3 * (1 - related) if is_from_nowhere else 0,
        "the model's score for it, less its usual one": own - into["how common the name is"],
        "the model's score for its last word": expected.score(last) - log(commonness + 1),
        "gain from the other number": expected.score(renumbered(look.plain)) - own,
        "the model expects an unknown name": expected.belief.unknown_probability,
        "the model expects a short name": sum(p for name, p in expected.likely if len(name) < 3),
        "the model expects a word of it": sum(p for o, p in others if o.stems & look.stems) / mass,
        "the model expects its last word": sum(p for o, p in others if o.words[-1:] == (last,))
        / mass,
        "the model expects another number": sum(
            p for other, p in others if other.is_plural != look.is_plural
        )
        / mass,
        "suits the expected kind of value": log(
            float(np.sum(kinds * look.kinds / names.looks.use.usual_kinds)) + 1e-3
        ),
        "relatedness to the expected name": model.relatedness(look.plain, expected.name),
        "relatedness to the likely names": related,
        "relatedness to its value's words": model.relatedness(look.plain, labels),
        "shortens the expected name": shortens(look.words, wanted_look.words),
        "the code spells the expected name": bool(supporting(variable, expected.name)),
        "the chance of the best good name": expected.good[0][1],
        "has the expected name's initials": look.plain == initials(wanted_look.words),
        "the expected name is free": names.is_free(variable, expected.name),
        "its type or source is the expected name": any(
            stems(expected.name) <= stems(fact.name)
            for fact in variable.facts
            if fact.role in NAMING_ROLES
        ),
        "how much the expected name says": wanted_look.features[SAYS],
        "other names in the file with its last word": names.label_words[stem]
        + names.variable_words[stem]
        - 1,
        "members and types with its rarest word": names.label_words[rarest],
        "a comment has its rarest word": rarest in names.comment_words,
        "how much its source's other word says": theirs.features["how much its last word says"]
        if is_other
        else 0,
        "relatedness to its source's other word": model.relatedness(last, theirs.words[-1])
        if is_other
        else 0,
        CITED: _is_cited(variable),
        "its function's name has a word of it": not look.stems.isdisjoint(function_words(variable)),
    }
    is_explained = any(map(into.get, _EXPLANATIONS)) or into["the model expects a word of it"] > 0.2
    into[ARBITRARY] = 0 if is_explained else expected.good[0][1]


def _is_cited(variable: Variable) -> bool:
    """Code that is taken from a page keeps that page's names."""
    binding = variable.binding
    document, function = binding.scope.document, binding.scope.function
    start = (function.start if function else binding.start) - _COMMENT_REACH
    first = bisect_left(document.comments, start, key=lambda span: span[1])
    above = takewhile(lambda span: span[0] < binding.start, document.comments[first : first + 4])
    return any("://" in document.text(*span) for span in above)


def function_words(variable: Variable) -> frozenset[str]:
    scope = variable.binding.scope.function
    function = scope.document.function_of(scope) if scope else None
    return stems(function.name if function else "")
