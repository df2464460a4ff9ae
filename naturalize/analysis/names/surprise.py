"""The features of a name that come from asking the name model."""

from math import log

import numpy as np

from naturalize.analysis.names.evidence import stems, supporting
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.looks import SAYS
from naturalize.analysis.names.signs import NAMING_ROLES, Features
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.name_graph import Variable
from naturalize.text.casing import replace_word
from naturalize.text.spelling import is_shortened
from naturalize.text.words import plural, singular, split

_LIKELY, _GOOD = 10, 6
# Below this a name is merely unknown to the model, and a lower score says no more.
_UNKNOWN = -18.0
_LEAST_SWAP_GAIN = 1.5


class Expectation:
    """``likely`` are the names that people would write, and ``good`` those that they should, each
    with its probability. ``name`` is the one good name that is expected."""

    def __init__(self, model: NameModel, belief: Belief) -> None:
        self.belief, self.among_good = belief, model.good_names(belief)
        self.likely, self.good = belief.best(_LIKELY), self.among_good.best(_GOOD)
        self.name = self.good[0][0]

    def score(self, name: str) -> float:
        return max(self.belief.log_probability(name), _UNKNOWN)


def renumbered(name: str) -> str:
    """``users`` for ``user``, and the other way round."""
    words = split(name)
    if not words or not words[-1].isalpha() or len(words[-1]) < 3:
        return name
    one = singular(words[-1])
    return replace_word(name, len(words) - 1, plural(one) if one == words[-1] else one)


def swap_gain(one: Variable, ours: Expectation, other: Variable, theirs: Expectation) -> float:
    """What the one that gains less gains by an exchange, or 0 where it is no exchange."""
    # Neither two cryptic names nor `hash` and `h` are any better for being exchanged.
    short, long = sorted((one.name.lower(), other.name.lower()), key=len)
    if len(short) < 3 or long.startswith(short) or one.name not in dict(theirs.likely):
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
    written = names.tokens_by_word
    into |= {
        "the model's score for it": own,
        "the model's score for the expected name": wanted,
        "gap to the expected name": wanted - own,
        "gap to the likeliest name": log(expected.likely[0][1] + 1e-9) - own,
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
        "relatedness to the likely names": model.relatedness(
            look.plain, " ".join([other.plain for other, _ in others[:4]])
        ),
        "relatedness to its value's words": model.relatedness(look.plain, labels),
        "shortens the expected name": shortens(look.words, wanted_look.words),
        "the code spells the expected name": bool(supporting(variable, expected.name)),
        "how much the expected name says": wanted_look.features[SAYS],
        "other names in the file with its last word": len(
            {*written.get(last, ()), *written.get(renumbered(last), ())} - {variable.name}
        ),
        "its function's name has a word of it": not look.stems.isdisjoint(_function(variable)),
    }


def shortens(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    letters, whole = "".join(short), "".join(full)
    return 0 < len(letters) < len(whole) and is_shortened(letters, whole)


def _function(variable: Variable) -> frozenset[str]:
    scope = variable.binding.scope.function
    function = scope.document.function(scope.node) if scope else None
    return stems(function.name if function else "")
