"""The calls that could fill a hole: each takes in every variable that the hole names."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, permutations
from math import log
from typing import NamedTuple

from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.search import Option
from naturalize.semantic.flow import arity
from naturalize.semantic.history import RECEIVER, Event, Signature
from naturalize.semantic.type_names import is_type_argument
from naturalize.tools.complete.arguments import Writer
from naturalize.tools.complete.features import WEIGHTS, Situation, call_features
from naturalize.tools.complete.mixture import Mixture

_FAULTY = log(0.02)
"""For a call that the compiler or `call-order` would object to."""
_ARRANGEMENTS = 6


class WrittenCall(NamedTuple):
    """``invented`` is how much of the arguments in ``code`` had to be made up."""

    name: str
    code: str
    invented: int
    features: Mapping[str, float]


def options(
    names: Sequence[str],
    mixtures: Sequence[Mixture],
    situations: Sequence[Situation],
    writer: Writer,
) -> Iterator[Option[WrittenCall]]:
    for receiver, (mixture, at) in enumerate(zip(mixtures, situations, strict=True)):
        others = [position for position in range(len(names)) if position != receiver]
        for method in mixture.methods():
            signature = mixture.signatures.get(method) or Signature(parameters=[""] * arity(method))
            for roles, overloads in _arrangements(
                names[receiver], mixture, method, signature, [mixtures[n] for n in others], writer
            ).items():
                role_of = {receiver: RECEIVER, **dict(zip(others, roles, strict=True))}
                words = tuple(
                    Event(mixture.type, method, role_of[n]).action for n in range(len(names))
                )
                given = {role_of[n]: names[n] for n in others}
                code, invented = writer.statement(
                    names[receiver], mixture.type, name_of(method), overloads, given
                )
                takes_unused = writer.takes_unused(names[receiver], overloads)
                features = call_features(method, signature, mixture, at, takes_unused)
                prior = sum(weight * features[name] for name, weight in WEIGHTS.items())
                is_too_early = at.later and mixture.is_final(method)
                prior += _FAULTY if is_too_early or writer.unhandled(signature) else 0
                yield Option(words, prior, WrittenCall(name_of(method), code, invented, features))


def _overloads(signature: Signature, root_type: str) -> list[Signature]:
    """Without ``add(Object)`` beside ``add(E)``: it is from a copy older than generics."""
    rarer = (signature._replace(parameters=listed, constants=()) for listed in signature.overloads)
    declared = [signature, *rarer]
    generic = (o.parameters for o in declared if any(map(is_type_argument, o.parameters)))
    erased = [
        [root_type if is_type_argument(p) else p for p in parameters] for parameters in generic
    ]
    return [overload for overload in declared if list(overload.parameters) not in erased]


def _arrangements(
    name: str,
    receiver: Mixture,
    method: str,
    signature: Signature,
    others: Sequence[Mixture],
    writer: Writer,
) -> dict[tuple[int, ...], list[Signature]]:
    """Ways to give each of ``others`` a parameter, each with the overloads that allow it."""

    def takes(overload: Signature, role: int, other: Mixture) -> bool:
        # A parameter's type may be only the usual one, where no declaration was found.
        known = not signature.overloads and other.knows(Event(receiver.type, method, role).action)
        parameter = writer.instantiated(name, overload.parameters[role - 1])
        is_generic = parameter != overload.parameters[role - 1]
        return (known and not is_generic) or writer.fits(other.type, parameter)

    found: dict[tuple[int, ...], list[Signature]] = {}
    for overload in _overloads(signature, writer.root_type):
        fits = partial(takes, overload)
        roles = [
            r for r in range(1, len(overload.parameters) + 1) if any(fits(r, o) for o in others)
        ]
        arranged = (p for p in permutations(roles, len(others)) if all(map(fits, p, others)))
        for arrangement in islice(arranged, _ARRANGEMENTS):
            found.setdefault(arrangement, []).append(overload)
    return found
