"""The features of a name that come from asking the name model."""

from collections.abc import Callable
from math import log

import numpy as np

from naturalize.analysis.names.declaration_features import NUMBER_BY_SOURCE, STRANGENESS, Features
from naturalize.analysis.names.evidence import supporting
from naturalize.analysis.names.evident import element_names, evident_name, found_names, shortens
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import overlaps
from naturalize.analysis.names.reach import own_function
from naturalize.analysis.names.spellings import SAYS, Spelling, is_short
from naturalize.analysis.names.use_features import DECLARED_ALIKE, NUMBER_BY_USAGE, naming_facts
from naturalize.analysis.uses.intent import is_in_comment
from naturalize.scoring import english_vectors
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.doc_summaries import remarks_start
from naturalize.semantic.name_graph import Variable
from naturalize.text.casing import replace_word
from naturalize.text.words import initials, other_number, singular, split, stems

UNRELATED = "gap to likely names that are unrelated to it"
NUMBERED_ELEMENT = "is a numbered letter, and the collection spells its name"
EVIDENT = "a better name is evident"
ARBITRARY = "how sure the model is of a name that has nothing of this one"
CITED = "a comment above it cites an address"
SHORT_FOR_IT = "is short for the evident name"
CLOSENESS = "how close in meaning it is to its code or to a likely name"
OUT_OF_PLACE = "how seldom such a value gets a name so far from the likely ones"
OTHER_NUMBER = "how far both the model and its uses speak for the other number"
RELATED = 0.35
"""Few words that are drawn at random are so close."""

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
_CLOSE = 0.5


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
    """``users`` for ``user`` and back, in any style. A last word that is short has no number."""
    words = split(name)
    if not words or not words[-1].isalpha() or len(words[-1]) < 3:
        return name
    return replace_word(name, len(words) - 1, other_number(words[-1]))


def may_be_swapped(one: str, other: str) -> bool:
    """Neither two cryptic names nor `hash` and `h` are any better for being exchanged."""
    short, long = sorted((one.lower(), other.lower()), key=len)
    return not is_short(short) and not long.startswith(short)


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
    # Neighbours that are declared alike would all be given the one name.
    if not into.get(DECLARED_ALIKE) or not variable.fact("from") or found_names(variable):
        expected.evident = evident_name(names, variable, expected.good)
    into |= _beside_the_expected(names, variable, expected, into)
    into |= _beside_the_likely(names, variable, expected, into)
    into |= _beside_its_file(names, variable, expected)
    is_explained = any(map(into.get, _EXPLANATIONS)) or into["the model expects a word of it"] > 0.2
    into[ARBITRARY] = 0 if is_explained else expected.good[0][1]


def _beside_the_expected(
    names: Names, variable: Variable, expected: Expectation, known: Features
) -> Features:
    ours, wanted = map(names.spellings.of, (variable.name, expected.name))
    own, best = expected.score(ours.plain), expected.score(expected.name)
    commonness = names.spellings.use.alone(ours.last).uses
    gain = expected.score(renumbered(ours.plain)) - own
    sources = [stems(fact.name) for fact in naming_facts(variable)]
    is_an_element = expected.evident in element_names(variable)
    return {
        EVIDENT: bool(expected.evident),
        NUMBERED_ELEMENT: variable.name[1:].isdigit() and is_an_element,
        SHORT_FOR_IT: shortens(ours.words, split(expected.evident)),
        OTHER_NUMBER: max(gain, 0) * max(-known[NUMBER_BY_SOURCE] - known[NUMBER_BY_USAGE], 0),
        "the model's score for it": own,
        "the model's score for the expected name": best,
        "gap to the expected name": best - own,
        "the model's score for it, less its usual one": own - known["how common the name is"],
        "the model's score for its last word": expected.score(ours.last) - log(commonness + 1),
        "gain from the other number": gain,
        "relatedness to the expected name": names.model.relatedness(ours.plain, expected.name),
        "shortens the expected name": shortens(ours.words, wanted.words),
        "the code spells the expected name": bool(supporting(variable, expected.name)),
        "the chance of the best good name": expected.good[0][1],
        "has the expected name's initials": ours.plain == initials(wanted.words),
        "the expected name is free": names.is_free(variable, expected.name),
        "its type or source is the expected name": any(wanted.stems <= each for each in sources),
        "how much the expected name says": wanted.features[SAYS],
    }


def _beside_the_likely(
    names: Names, variable: Variable, expected: Expectation, known: Features
) -> Features:
    spellings, relatedness = names.spellings, names.model.relatedness
    ours = spellings.of(variable.name)
    last = (ours.last,)
    others = [(spellings.of(name), p) for name, p in expected.likely if name != ours.plain]
    mass = sum(p for _, p in others) + 1e-9

    def share(holds: Callable[[Spelling], object]) -> float:
        return sum(p for other, p in others if holds(other)) / mass

    kinds = np.array([p for _, p in others]) @ [other.kinds for other, _ in others] / mass
    labels = " ".join([fact.label for fact in naming_facts(variable)])
    first = " ".join([other.plain for other, _ in others[:4]])
    related, closeness = relatedness(ours.plain, first), 1.0
    # A short form has no meaning to compare.
    if ours.is_readable and not overlaps(variable.name, labels):
        in_english = english_vectors.closeness(ours.stems, stems(labels) | stems(first))
        closeness = max(related, in_english)
    distance = max(1 - closeness / _CLOSE, 0)
    gap = log(expected.likely[0][1] + 1e-9) - expected.score(ours.plain)
    return {
        CLOSENESS: closeness,
        UNRELATED: distance * gap * mass,
        OUT_OF_PLACE: distance * known[STRANGENESS],
        "gap to the likeliest name": gap,
        "the model expects an unknown name": expected.belief.unknown_probability,
        "the model expects a short name": sum(p for name, p in expected.likely if is_short(name)),
        "the chance of the model's likeliest names": mass,
        "the model expects a word of it": share(lambda other: other.stems & ours.stems),
        "the model expects its last word": share(lambda other: other.words[-1:] == last),
        "the model expects another number": share(lambda other: other.is_plural != ours.is_plural),
        "suits the expected kind of value": log(
            float(np.sum(kinds * ours.kinds / spellings.use.usual_kinds)) + 1e-3
        ),
        "relatedness to the likely names": related,
        "relatedness to its value's words": relatedness(ours.plain, labels),
    }


def _beside_its_file(names: Names, variable: Variable, expected: Expectation) -> Features:
    ours, source = names.spellings.of(variable.name), variable.fact("from")
    stem = singular(ours.last)
    rarest = min(ours.stems, key=lambda word: (names.lexicon.files(word), word), default=stem)
    namesakes = names.label_words[stem] + names.variable_words[stem] - 1
    features: Features = {
        CITED: _is_cited(variable),
        "other names in the file with its last word": namesakes,
        "members and types with its rarest word": names.label_words[rarest],
        "a comment has its rarest word": rarest in names.comment_words,
        "its function's name has a word of it": bool(ours.stems & function_words(variable)),
    }
    theirs = names.spellings.of(source.name if source and not source.is_indexed else expected.name)
    if theirs.words and not ours.stems & theirs.stems:
        says, word = theirs.features["how much its last word says"], theirs.words[-1]
        features["how much its source's other word says"] = says
        features["relatedness to its source's other word"] = names.model.relatedness(
            ours.last, word
        )
    return features


def _is_cited(variable: Variable) -> bool:
    """Code that is taken from a page keeps that page's names."""
    binding, function = variable.binding, own_function(variable)
    document = binding.scope.document
    start = remarks_start(document, function.doc_start if function else binding.start)
    return is_in_comment(document, "://", start, binding.start)


def function_words(variable: Variable) -> frozenset[str]:
    function = own_function(variable)
    return stems(function.name if function else "")
