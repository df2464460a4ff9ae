"""Learn which calls come before which."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from naturalize.core.history import Library
from naturalize.scoring.calls.keys import is_pooled, verb, name_of
from naturalize.scoring.calls.protocols import Order, Precondition, Protocol
from naturalize.training.calls.support import support
from naturalize.training.calls.uses import Observed, Use

_FEWEST_USES = 8
_NEARLY_ALWAYS = 0.96
_LEAST_TRUST = 0.7
_MOST_EARLIER = 4

Counted = tuple[str, int, Use]


def orders(observed: Mapping[str, Observed], duties: Mapping[str, Protocol], library: Library) -> dict[str, list[Order]]:
    """By type: the calls that do not follow the one that finishes it."""
    lasts: defaultdict[str, set[str]] = defaultdict(set)
    for key, (duty, *_) in duties.items():
        type_, _, way = key.partition(" ")
        if duty and way[0] == "=" and library.methods(type_):
            signature = library.methods(type_).get(duty.call)
            if duty.releases or (signature and signature.discarded > 0.5):
                lasts[type_].add(duty.call)
    tallies: defaultdict[tuple[str, str, str], list[tuple[str, int, bool]]] = defaultdict(list)
    for project, number, use in _uses(observed):
        for last in lasts.get(use.type, set()).intersection(use.actions):
            late = use.among(use.later[use.actions.index(last)])
            for call in use.among(use.own):
                if call != last:
                    tallies[use.type, call, last].append((project, number, call not in late))
    found: defaultdict[str, list[Order]] = defaultdict(list)
    for (type_, call, last), tally in sorted(tallies.items()):
        kept = support(tally)
        if kept.uses >= _FEWEST_USES and kept.share >= _NEARLY_ALWAYS and kept.trust >= _LEAST_TRUST:
            found[type_].append(Order(kept, call, last))
    return found


def preconditions(observed: Mapping[str, Observed], library: Library) -> dict[str, list[Precondition]]:
    """By way of making an object: the calls that people never make first."""
    groups: defaultdict[tuple[str, str], list[Counted]] = defaultdict(list)
    for project, number, use in _uses(observed):
        if library.methods(use.type) and not use.wrapped:
            for position, call in enumerate(use.actions):
                # Whoever was lent the object before may have made the earlier call.
                if not use.own >> position & 1:
                    break
                for key in use.keys[:2]:
                    if not is_pooled(key) and "*" not in key:
                        groups[key, call].append((project, number, use))
    found: defaultdict[str, list[Precondition]] = defaultdict(list)
    for (key, call), group in sorted(groups.items()):
        if sum(number for _, number, _ in group) >= _FEWEST_USES:
            found[key] += _precondition(call, group)
    return {key: listed for key, listed in found.items() if listed}


def _precondition(call: str, group: Sequence[Counted]) -> Iterator[Precondition]:
    """The earlier calls are alternatives to each other, such as ``find`` and ``matches``."""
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
        earlier.append(max(sorted(options), key=counts.__getitem__))
    kept = support((p, n, any(action in before for action in earlier)) for p, n, before in cases)
    # One setter before another is a habit of writing, which no library insists on.
    habit = any(verb(name_of(action)) == verb(name_of(call)) for action in earlier)
    if earlier and not habit and kept.share >= _NEARLY_ALWAYS and kept.trust >= _LEAST_TRUST:
        neutral: Counter[str] = Counter()
        for _, number, before in cases:
            first = next((n for n, action in enumerate(before) if action in earlier), 0)
            neutral.update(dict.fromkeys(before[:first], number))
        yield Precondition(kept, call, earlier, sorted(a for a in neutral if neutral[a] > 1))


def _uses(observed: Mapping[str, Observed]) -> Iterator[Counted]:
    return ((p, number, use) for p, (uses, _) in observed.items() for use, number in uses.items())
