"""Learn what must follow when an object is made or acquired, and who only borrows it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from naturalize.analysis.calls.object_events import BORROWS, borrowing_rate, releases
from naturalize.scoring.calls.keys import (
    BY_MODULE,
    is_pooled,
    is_verb,
    name_of,
    parse_key,
    trigger_keys,
    verb_of,
)
from naturalize.scoring.calls.protocols import Protocol, Requirement, Support
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.habits import commonest_first
from naturalize.semantic.history import UNKNOWN, KnownTypes
from naturalize.semantic.type_names import is_named_by_maker
from naturalize.text.words import split
from naturalize.training.calls.support import support
from naturalize.training.calls.uses import ObjectUse, Observed, counted_uses

_LEAST_RELIABILITY = 0.5
_FEWEST_USES = 4
_MOST_FINISHERS = 5
_USUAL = 0.45
_INSTEAD = 0.35
_COMPANION = 0.85
_IN_FINALLY = 0.15
_EXEMPT = 0.5
_ALWAYS = 0.95
_MOSTLY = 0.75
_CLEANING_USES = 12
_POOLED_PROJECTS = 4


class Case(NamedTuple):
    """``after`` and ``always`` are what follows the trigger: somewhere, and on every path."""

    project: str
    number: int
    use: ObjectUse
    after: frozenset[str]
    always: frozenset[str]
    lent: tuple[str, ...]

    @property
    def stays_alone(self) -> bool:
        return not (self.lent or self.use.wrapped)

    def finishes(self, calls: Collection[str]) -> bool:
        return not self.after.isdisjoint(calls)


def total_uses(group: Iterable[Case]) -> int:
    return sum(case.number for case in group)


def finishing(group: Iterable[Case], calls: Collection[str]) -> Support:
    """How well the cases keep a requirement for one of these calls."""
    return support((case.project, case.number, case.finishes(calls)) for case in group)


def cases(observed: Mapping[str, Observed], library: KnownTypes) -> dict[str, list[Case]]:
    """By key. An object that is made here and gets out of sight is no evidence.

    A pooled way of making stands in for unknown types, so only those speak for it.
    """
    found: defaultdict[str, list[Case]] = defaultdict(list)
    for project, number, use in counted_uses(observed):
        if use.keys and use.escapes:
            continue
        # What a module's function returns may have no methods, as a file descriptor has none.
        is_known = bool(library.methods(use.type)) or is_named_by_maker(use.type)
        made = tuple(key for key in use.keys if is_pooled(key) != is_known)
        triggers = [(-1, made)] if made else []
        for action in use.among(use.own & use.commands):
            if takes_nothing(action):
                triggers.append((use.actions.index(action), trigger_keys(use.type, action)))
        for position, keys in triggers:
            later, always = use.later[position], use.always[position]
            after, lent = (
                frozenset(use.among(later & use.own)),
                tuple(use.among(later & ~use.own)),
            )
            case = Case(project, number, use, after, frozenset(use.among(always)), lent)
            for key in keys:
                found[key].append(case)
    return found


def borrowers(by_key: Mapping[str, Sequence[Case]], library: KnownTypes) -> dict[str, float]:
    """How often people release an object that they have lent, against one that they have not.

    Functions are filed by name, and by first word for those that the corpus does not hold.
    """
    tallies: defaultdict[str, list[tuple[str, int, bool]]] = defaultdict(list)
    usual: list[tuple[str, int, bool]] = []
    for key, group in by_key.items():
        group = [c for c in group if not c.use.test and c.use.keys[:1] == (key,)]
        requirement = _release([case for case in group if not case.lent], library)
        if requirement is None or requirement.support.share < BORROWS:
            continue
        for case in group:
            outcome = case.project, case.number, case.finishes(requirement.calls)
            # Of `load(in); closeQuietly(in);` only the last explains why nothing follows.
            lent = case.lent if outcome[2] else case.lent[-1:]
            for name in {n for action in lent for n in (action, verb_of(action))}:
                tallies[name].append(outcome)
            usual += [] if lent else [outcome]
    base, found = support(usual).share, dict[str, float]()
    # First words come first, since a function's own few uses only adjust what its word says.
    for name in sorted(tallies, key=lambda name: (not is_verb(name), name)):
        kept, is_word = support(tallies[name]), is_verb(name)
        projects = {project for project, _, _ in tallies[name]}
        if kept.uses >= _FEWEST_USES and name[0] != UNKNOWN and (len(projects) > 1 or not is_word):
            prior = 0.5 if is_word else found.get(verb_of(name), 0.5)
            rate = (min(1, kept.share / base) * kept.uses + 2 * prior) / (kept.uses + 2)
            found[name] = round(rate, 2)
    return found


def is_borrowed(case: Case, lent: Mapping[str, float]) -> bool:
    return all((borrowing_rate(lent, a) or 0) >= BORROWS for a in case.lent)


def counts_for(requirement: Requirement, key: str, case: Case, lent: Mapping[str, float]) -> bool:
    """Whether a use is one that the requirement speaks of."""
    if parse_key(key).trigger:
        return True
    return is_borrowed(case, lent) if requirement.releases else case.stays_alone


def requirements(
    by_key: Mapping[str, Sequence[Case]], lent: Mapping[str, float], library: KnownTypes
) -> dict[str, Protocol]:
    found = {}
    for key, group in by_key.items():
        if total_uses(group) >= _FEWEST_USES:
            # Tests are careless about cleaning up, so they count only where they add weight.
            samples = [case for case in group if not case.use.test], group
            options = [
                requirement
                for sample in samples
                for requirement in _options(key, sample, lent, library)
            ]
            best = max(
                options, key=lambda requirement: requirement.support.reliability, default=None
            )
            if best and _is_shared(key, best):
                found[key] = Protocol(best)
    found = {key: p for key, p in found.items() if not _is_owed_to_a_pair(key, by_key[key], found)}
    return dict(sorted((found | dict(_exemptions(by_key, found, lent))).items()))


def _is_shared(key: str, requirement: Requirement) -> bool:
    """Two projects may share a mere style, unless it is a release or they never depart from it."""
    support = requirement.support
    fewest = 2 if requirement.releases or support.share >= _ALWAYS else 3
    if is_pooled(key):
        fewest = 3 if parse_key(key).trigger else _POOLED_PROJECTS
    return support.reliability >= _LEAST_RELIABILITY and support.projects >= fewest


def _is_owed_to_a_pair(key: str, group: Sequence[Case], found: Mapping[str, Protocol]) -> bool:
    """``unlock()`` is owed for ``lock()``, and not for ``readLock()``, which gave the object."""

    def call(key: str) -> str:
        requirement = found.get(key, Protocol()).requirement
        return requirement.call if requirement else ""

    firsts = (
        (c.number, trigger_keys(c.use.type, c.use.actions[0])[-1]) for c in group if c.use.actions
    )
    opened = sum(number for number, trigger in firsts if call(trigger) == call(key))
    return not parse_key(key).trigger and opened >= _COMPANION * total_uses(group)


def _options(
    key: str, group: Sequence[Case], lent: Mapping[str, float], library: KnownTypes
) -> list[Requirement]:
    if parse_key(key).trigger:
        requirement = _second_of_a_pair(key, group, library)
    else:
        requirement = _release([case for case in group if is_borrowed(case, lent)], library)
        if requirement is None and not is_pooled(key):
            requirement = _purpose([case for case in group if case.stays_alone])
    return [requirement] if requirement else []


def _exemptions(
    by_key: Mapping[str, Sequence[Case]], found: Mapping[str, Protocol], lent: Mapping[str, float]
) -> Iterator[tuple[str, Protocol]]:
    """Ways to make an object after which people skip what its kind is otherwise due."""
    for key, group in by_key.items():
        use = group[0].use
        keys = use.keys if key in use.keys else trigger_keys(use.type, parse_key(key).trigger)
        general = (found[k].requirement for k in keys[keys.index(key) + 1 :] if k in found)
        if key not in found and (requirement := next(general, None)) and not is_pooled(key):
            counted = (case for case in group if counts_for(requirement, key, case, lent))
            kept = finishing(counted, requirement.calls)
            if kept.uses >= 2 and kept.share <= _EXEMPT:
                yield key, Protocol(exempt=True)


def _release(group: Sequence[Case], library: KnownTypes) -> Requirement | None:
    """A call that gives back a resource: people put it in ``finally``."""
    counts = _counts(group)
    type_ = group[0].use.type if group else ""
    calls = [
        c
        for c in counts
        if (takes_nothing(c) or c.endswith(BY_MODULE))
        and (_gives_back(c, type_, group, library) or _cleans_up(c, group))
    ]
    if not calls or counts[calls[0]] < _USUAL * total_uses(group):
        return None
    rest = [c for c in counts if c != calls[0] and (c in calls or _share_a_word(c, calls[0]))]
    return _requirement(
        group, [calls[0], *(c for c in rest if _rate(group, c, calls[:1]).share < _COMPANION)], True
    )


def _purpose(group: Sequence[Case]) -> Requirement | None:
    """A call that an object is set up for, such as ``apply()`` or ``show()``."""
    lasts: Counter[str] = Counter()
    for case in group:
        for action, later in zip(case.use.actions, case.use.later, strict=False):
            lasts[action] += case.number * (later == 0)
    total, ranked = total_uses(group), commonest_first(+lasts)
    overloads = [action for action in ranked if name_of(action) == name_of(ranked[0])]
    # A call that needs arguments, such as `add`, is one more step of setting up.
    if sum(lasts[a] for a in overloads) < _USUAL * total or not any(
        takes_nothing(a) for a in overloads
    ):
        return None
    # A last query is a purpose only for an object that is set up first, as a builder is.
    if total_uses(case for case in group if case.use.commands) < _COMPANION * total:
        return None
    calls = sorted(overloads, key=lambda action: not takes_nothing(action))
    for action in (other for other in ranked if other not in overloads):
        instead = _rate(group, action, calls)
        common = instead.uses - instead.kept >= max(2, 0.02 * total)
        if instead.share < _INSTEAD and (
            _share_a_word(action, calls[0]) or (common and takes_nothing(action))
        ):
            calls.append(action)
    return _requirement(group, calls[:_MOST_FINISHERS], False)


def _second_of_a_pair(key: str, group: Sequence[Case], library: KnownTypes) -> Requirement | None:
    """The second of a pair, such as ``unlock()`` or ``restore()``."""
    trigger = parse_key(key).trigger
    commands = {a for case in group for a in case.use.among(case.use.commands)}
    counts = _counts(group)
    calls = [c for c in counts if c != trigger and takes_nothing(c) and c in commands]
    total = total_uses(group)
    opens = total_uses(case for case in group if case.use.actions[0] == trigger)
    if not calls or opens < _USUAL * total:
        return None
    type_ = "" if is_pooled(key) else group[0].use.type
    if releases(trigger, type_, library):
        return None
    final = [c for c in calls if _gives_back(c, type_, group, library)]
    best = final[0] if final and counts[final[0]] >= _USUAL * total else calls[0]
    rest = [c for c in counts if c not in (best, trigger) and _share_a_word(c, best)]
    return _requirement(
        group, [best, *(c for c in rest if _rate(group, c, [best]).share < _INSTEAD)], best in final
    )


def _requirement(group: Sequence[Case], calls: Sequence[str], is_release: bool) -> Requirement:
    counts = _counts(group)
    rates = {action: _rate(group, action, calls) for action in counts if action not in calls}
    return Requirement(
        finishing(group, calls),
        {call: counts[call] for call in calls},
        is_release,
        total_uses(case for case in group if not case.always.isdisjoint(calls)),
        sorted(a for a, rate in rates.items() if rate.share >= _COMPANION and rate.kept > 1),
        sorted(a for a, rate in rates.items() if rate.share <= _EXEMPT),
    )


def _counts(group: Sequence[Case]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for case in group:
        for action in case.after:
            counts[action] += case.number
    return {action: counts[action] for action in commonest_first(counts)}


def _rate(group: Sequence[Case], action: str, calls: Collection[str]) -> Support:
    return finishing((case for case in group if action in case.after), calls)


def _cleans_up(call: str, group: Sequence[Case]) -> bool:
    """A last command on an object that has already given its results, such as ``recycle()``."""

    def is_after_reading(use: ObjectUse) -> bool:
        last = use.actions.index(call)
        return bool(use.commands >> last & 1 and not use.later[last] and use.own & ~use.commands)

    cleaning = support(
        (c.project, c.number, is_after_reading(c.use)) for c in group if call in c.after
    )
    is_usual = cleaning.uses >= _MOSTLY * total_uses(group)
    return is_usual and cleaning.share >= _COMPANION and cleaning.kept >= _CLEANING_USES


def _gives_back(call: str, type_: str, group: Sequence[Case], library: KnownTypes) -> bool:
    """By its signature, which counts all uses of the type, or by the uses under one key."""
    if releases(call, type_, library):
        return True
    final = support(
        (c.project, c.number, call in c.use.among(c.use.finals & c.use.commands))
        for c in group
        if call in c.after
    )
    return final.share >= _IN_FINALLY and final.projects > 1


def _share_a_word(action: str, other: str) -> bool:
    """``commitNow`` and ``commit``, but not two getters."""
    words, others = split(name_of(action)), split(name_of(other))
    return words[: len(others)] == others
