"""Learn which calls come before which."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from naturalize.analysis.calls.object_events import releases
from naturalize.scoring.calls.keys import is_general, name_of, parse_key, verb_of
from naturalize.scoring.calls.protocols import Order, Precondition, Protocol, Support
from naturalize.semantic.habits import commonest
from naturalize.semantic.history import KnownTypes, Signature
from naturalize.training.calls.support import support
from naturalize.training.calls.uses import Counted, Observed, counted_uses

_FEWEST_USES = 20
_FEWEST_AFTER_RELEASE = 6
_ALWAYS = 0.98
_HAS_AN_EFFECT = 0.01
_MOST_EARLIER = 4


def orders(
    observed: Mapping[str, Observed], requirements: Mapping[str, Protocol], library: KnownTypes
) -> dict[str, list[Order]]:
    """By type: the calls that do not follow the one that finishes it."""
    lasts: defaultdict[str, set[str]] = defaultdict(set)
    paired = {
        (parse_key(key).type, p.requirement.call)
        for key, p in requirements.items()
        if p.requirement and parse_key(key).trigger
    }
    for key, (requirement, *_) in requirements.items():
        type_ = parse_key(key).type
        if requirement and (
            requirement.support.is_reliable or requirement.call in library.releases
        ):
            signature = library.methods(type_).get(requirement.call)
            if (
                signature
                and signature.is_mostly_a_statement
                and (type_, requirement.call) not in paired
            ):
                lasts[type_].add(requirement.call)
    tallies: defaultdict[tuple[str, str, str], list[tuple[str, int, bool]]] = defaultdict(list)
    for project, number, use in counted_uses(observed):
        for last in lasts.get(use.type, set()).intersection(use.actions):
            late = use.among(use.later[use.actions.index(last)])
            for call in use.among(use.own):
                if call != last:
                    tallies[use.type, call, last].append((project, number, call not in late))
    found: defaultdict[str, list[Order]] = defaultdict(list)
    for (type_, call, last), tally in sorted(tallies.items()):
        kept = support(tally)
        if _is_strict(kept, _FEWEST_AFTER_RELEASE if last in library.releases else _FEWEST_USES):
            found[type_].append(Order(kept, call, last))
    return found


def preconditions(
    observed: Mapping[str, Observed], library: KnownTypes
) -> dict[str, list[Precondition]]:
    """By way of making an object: the calls that people never make first."""
    groups: defaultdict[tuple[str, str], list[Counted]] = defaultdict(list)
    for project, number, use in counted_uses(observed):
        if library.methods(use.type) and not use.wrapped:
            for position, call in enumerate(use.actions):
                # Whoever was lent the object before may have made the earlier call.
                if not use.own >> position & 1:
                    break
                for key in use.keys[: 1 if use.keys and "(" in parse_key(use.keys[0]).maker else 2]:
                    if not is_general(key) and not releases(call, use.type, library):
                        groups[key, call].append((project, number, use))
    found: defaultdict[str, list[Precondition]] = defaultdict(list)
    for (key, call), group in sorted(groups.items()):
        if sum(number for _, number, _ in group) >= _FEWEST_USES:
            found[key] += _precondition(call, group, library.methods(group[0][2].type))
    return {key: listed for key, listed in found.items() if listed}


def _precondition(
    call: str, group: Sequence[Counted], methods: Mapping[str, Signature]
) -> Iterator[Precondition]:
    """The earlier calls are alternatives to each other, such as ``find`` and ``matches``.

    One that is never a statement, such as ``length``, has no effect and so prepares nothing.
    """
    effective = {m for m, signature in methods.items() if signature.discarded >= _HAS_AN_EFFECT}
    cases = [(p, n, use.actions[: use.actions.index(call)]) for p, n, use in group]
    earlier: list[str] = []
    total = sum(number for _, number, _ in cases)
    while len(earlier) < _MOST_EARLIER:
        counts: Counter[str] = Counter()
        for _, number, before in cases:
            if not any(action in before for action in earlier):
                counts.update(dict.fromkeys(before, number))
        options = [a for a in counts if counts[a] > 1 and name_of(a) != name_of(call)]
        if not options or (not earlier and max(map(counts.__getitem__, options)) * 2 < total):
            break
        earlier.append(commonest(counts, options))
    kept = support((p, n, any(action in before for action in earlier)) for p, n, before in cases)
    # One setter before another is a habit of writing, which no library insists on.
    habit = any(verb_of(action) == verb_of(call) for action in earlier)
    if (
        effective.intersection(earlier)
        and not (habit or _is_chained(call, earlier, methods))
        and _is_strict(kept, _FEWEST_USES)
    ):
        neutral: Counter[str] = Counter()
        for _, number, before in cases:
            first = next((n for n, action in enumerate(before) if action in earlier), 0)
            neutral.update(dict.fromkeys(before[:first], number))
        yield Precondition(kept, call, earlier, sorted(a for a in neutral if neutral[a] > 1))


def _is_chained(call: str, earlier: Sequence[str], methods: Mapping[str, Signature]) -> bool:
    """The order of a builder's steps is a habit too, as is where in a chain a getter stands."""
    signature, before = methods.get(call, Signature()), methods.get(earlier[0], Signature())
    return before.fluent and (signature.fluent or signature.stable)


def _is_strict(kept: Support, fewest: int) -> bool:
    return kept.uses >= fewest and kept.share >= _ALWAYS and kept.projects > 1
