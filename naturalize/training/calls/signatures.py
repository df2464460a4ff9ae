"""From the calls of one method, and its declarations if there are any, to its signature."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from naturalize.analysis.calls.linking import Linked
from naturalize.semantic import flow as f
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.habits import commonest
from naturalize.semantic.history import UNKNOWN, Signature
from naturalize.semantic.type_names import GENERIC, is_named_by_maker, is_type_argument

_IN_FINALLY = 0.2
_RELEASING_PROJECTS = 4
_SOMETIMES = 0.1
_MOSTLY = 0.8
_REPEATED = 0.3
_TELLING_PROJECTS = 3


class SignatureCounts:
    __slots__ = (
        "arguments",
        "awaited",
        "calls",
        "chained",
        "discarded",
        "finals",
        "projects",
        "repeated",
        "results",
        "sequels",
    )

    def __init__(self) -> None:
        self.calls = self.discarded = self.awaited = self.chained = self.repeated = 0
        self.projects: set[str] = set()
        self.finals: list[str] = []
        self.results: list[str] = []
        self.sequels: list[str] = []
        self.arguments: list[tuple[int, str, str]] = []

    def add(self, project: str, linked: Linked, index: int, repeated: bool) -> None:
        flow, op = linked.flow, linked.flow.ops[index]
        self.calls += 1
        self.projects.add(project)
        self.discarded += bool(op.flags & f.DISCARDED)
        self.awaited += bool(op.flags & f.AWAITED)
        if op.flags & f.IN_FINALLY and op.flags & f.DISCARDED:
            self.finals.append(project)
        if flow.slots[op.result].kind == "chain":
            self.chained += 1
            self.repeated += repeated
        if linked.callees[index].owner == UNKNOWN:
            return
        if op.result and (slot := linked.variable_of(index)) and flow.slots[slot].type:
            self.results.append(linked.types[slot])
        elif (
            op.result
            and (later := linked.mentions[op.result][-1]) > index
            and flow.ops[index + 1].kind != f.COPY
            and flow.ops[later].kind == f.CALL
            and flow.ops[later].inputs[0] == op.result
        ):
            self.sequels.append(linked.callees[later].method)
        for position in range(1, len(op.inputs)):
            constant, type_ = linked.argument(op, position)
            if constant[:1].isalpha() and "." in constant:
                constant = linked.type_names.resolve(constant)
            self.arguments.append((position, type_, constant))


def signature(
    type_: str,
    method: str,
    tallies: Mapping[str, SignatureCounts],
    overloads: Sequence[Signature],
    parents: Sequence[str],
    releases: frozenset[str],
) -> Signature:
    """``parents`` are without the root of all types."""
    tally = tallies[method]
    calls = max(tally.calls, 1)
    discarded = tally.discarded / calls
    positions = range(1, f.arity(method) + 1)
    types = [Counter(t for p, t, _ in tally.arguments if p == n and t) for n in positions]
    if overloads:
        declared = max(
            overloads,
            key=lambda o: sum(
                seen[t.removesuffix(GENERIC)] for seen, t in zip(types, o.parameters, strict=True)
            ),
        )
        returns, parameters = declared.returns, list(declared.parameters)
        # An interface cannot say `return this`, but nobody drops the result of a mere copy.
        fluent = declared.fluent or (returns in (type_, *parents) and discarded >= _SOMETIMES)
    else:
        returns, parameters = (
            _usual(Counter(tally.results), _MOSTLY),
            [_usual(t, 0.5) or UNKNOWN for t in types],
        )
        own = sum(tallies[m].calls > (m == method) for m in tally.sequels if m in tallies)
        fluent = own >= max(2, _MOSTLY * len(tally.sequels)) and discarded >= _SOMETIMES
    constants = [
        _usual_constant(
            tally, position, types[position - 1], parameters[position - 1], len(overloads)
        )
        for position in positions
    ]
    return Signature(
        returns=returns,
        fluent=fluent and f.without_arity(method) != f.NEW,
        stable=tally.repeated >= _REPEATED * tally.chained > 0,
        discarded=round(discarded, 2),
        releases=method in releases or _is_put_in_finally(tally.finals, calls, 2),
        awaited=tally.awaited * 2 > calls,
        parameters=parameters,
        constants=constants if any(constants) else (),
        throws=sorted({thrown for overload in overloads for thrown in overload.throws}),
        overloads=[o.parameters for o in overloads if list(o.parameters) != parameters],
    )


def _is_put_in_finally(finals: Sequence[str], calls: int, fewest_projects: int) -> bool:
    """``finals`` has the project of each of the ``calls`` that stands there."""
    return len(set(finals)) >= fewest_projects and len(finals) >= _IN_FINALLY * calls


def _usual(counts: Counter[str], share: float) -> str:
    value = commonest(counts)
    return value if counts[value] >= share * counts.total() else ""


def _usual_constant(
    tally: SignatureCounts, position: int, types: Counter[str], parameter: str, overloads: int
) -> str:
    """The commonest constant, where constants are the rule. A text must recur to count."""
    given = [(t, c) for p, t, c in tally.arguments if p == position and c not in ("", f.SOME_TEXT)]
    if overloads > 1:
        given = [
            (t, c) for t, c in given if t == parameter or (not t and c != "null" and len(types) < 2)
        ]
    if len(given) * 2 <= tally.calls or is_type_argument(parameter):
        return ""
    counts = Counter(constant for _, constant in given)
    best = commonest(counts)
    return best if best[0] not in "\"'" or counts[best] >= max(2, _SOMETIMES * len(given)) else ""


def release_methods(tallies: Mapping[str, Mapping[str, SignatureCounts]]) -> frozenset[str]:
    """Methods without arguments that many projects put in ``finally``, whatever the type."""
    calls: Counter[str] = Counter()
    finals: defaultdict[str, list[str]] = defaultdict(list)
    for methods in tallies.values():
        for method, tally in methods.items():
            calls[method] += tally.calls
            finals[method] += tally.finals
    return frozenset(
        method
        for method, projects in finals.items()
        if takes_nothing(method)
        and _is_put_in_finally(projects, calls[method], _RELEASING_PROJECTS)
    )


def owners(
    tallies: Mapping[str, Mapping[str, SignatureCounts]],
    known: Mapping[str, Mapping[str, Signature]],
) -> dict[str, str]:
    """The method names that only one known type has, wherever the receiver's type is known."""
    projects: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for type_, methods in tallies.items():
        for method, tally in (
            methods.items() if known.get(type_) and is_named_by_maker(type_) else ()
        ):
            projects[f.without_arity(method)][type_] |= tally.projects
    found = {}
    for name, by_type in sorted(projects.items()):
        counts = Counter({type_: len(users) for type_, users in by_type.items()})
        if counts[best := _usual(counts, _MOSTLY)] >= _TELLING_PROJECTS:
            found[name] = best
    return found
