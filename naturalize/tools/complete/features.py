"""What speaks for a call at a hole, besides the histories that the language models score."""

from collections.abc import Iterable
from math import log, log1p
from typing import NamedTuple

from naturalize.scoring.calls.keys import name_of, verb
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import Signature
from naturalize.text.verbs import set_by
from naturalize.text.words import singulars, split
from naturalize.tools.complete.mixture import Mixture
from naturalize.tools.complete.places import Place, likeness

WEIGHTS = {
    "it is a statement (log)": 0.73,
    "it takes an unused variable": 1.45,
    "it takes nothing, and a variable is unused": 0.62,
    "it is named as the function": 0.52,
    "it is named as what is near": -0.13,
    "share of its words that are near": 0.59,
    "the object gets this setting elsewhere": -0.33,
    "the object gets it elsewhere": -0.36,
    "it is named as the variable": -0.11,
    "its verb is the last call's": -0.13,
    "the object got it last": 0.41,
    "the object gets it next": 1.06,
    "another object gets it": 0.69,
    "it releases, and calls follow": -0.32,
    "it releases, in finally": 0.62,
    "the project makes it": 0.67,
    "in the project (log)": -0.42,
    "on variables of this name (log)": 0.3,
    "in like places (log)": 0.63,
    "likeness of what is before": 0.99,
    "likeness of what is after": 0.21,
}
"""What each feature adds to a call's log odds. ``benchmarks.hole_weights`` fits them."""


class Situation(NamedTuple):
    """One variable at a hole.

    ``earlier`` and ``later`` are the names of the calls on its object, the nearest first.
    ``others`` are those of the function's statements on other objects.
    """

    place: Place
    earlier: list[str]
    later: list[str]
    others: list[str]
    has_an_unused_variable: bool
    is_in_finally: bool


def call_features(
    method: str, signature: Signature, mixture: Mixture, at: Situation, takes_unused: bool
) -> dict[str, float]:
    name, here = name_of(method), at.place
    places = mixture.places.get(name, ())
    alike = [(likeness(here.before, p.before), likeness(here.after, p.after)) for p in places]
    nouns = _words(split(name)[1:] or [name])
    near, is_made = here.before + here.after, name in at.earlier or name in at.later
    return {
        "it is a statement (log)": log(mixture.as_statement(method)),
        "it takes an unused variable": takes_unused,
        "it takes nothing, and a variable is unused": at.has_an_unused_variable
        and takes_nothing(method),
        "it is named as the function": not nouns.isdisjoint(_words([here.function])),
        "it is named as what is near": name not in near and not nouns.isdisjoint(_words(near)),
        "share of its words that are near": 0 if name in near else _share(nouns, _words(near)),
        "the object gets this setting elsewhere": is_made and bool(set_by(name)),
        "the object gets it elsewhere": is_made,
        "it is named as the variable": not nouns.isdisjoint(_words([here.variable])),
        "its verb is the last call's": any(verb(last) == verb(name) for last in at.earlier[:1]),
        "the object got it last": name in at.earlier[:1],
        "the object gets it next": name in at.later[:1],
        "another object gets it": name in at.others,
        "it releases, and calls follow": bool(at.later) and signature.releases,
        "it releases, in finally": at.is_in_finally and signature.releases,
        "the project makes it": bool(places),
        "in the project (log)": log1p(len(places)),
        "on variables of this name (log)": log1p(sum(p.variable == here.variable for p in places)),
        "in like places (log)": log1p(sum((before + after) ** 3 for before, after in alike)),
        "likeness of what is before": max((before for before, _ in alike), default=0),
        "likeness of what is after": max((after for _, after in alike), default=0),
    }


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / max(1, len(words))


def _words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in singulars(name)}
