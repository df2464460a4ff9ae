"""Where a path turns away from a call, and why that may be meant or may not happen."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from naturalize.semantic import flow as f
from naturalize.semantic.flow import FlowGraph, Op
from naturalize.semantic.history import Step, reachable

_GUARD_OPERATIONS = 6
_NEAR_OPERATIONS = 400


def turning_points(
    steps: Sequence[Step], trail: Mapping[Step, Step | None], met: set[Step]
) -> Iterator[tuple[Step, Step]]:
    """Where each path of ``trail`` last could have turned towards ``met``, and where it leaves."""
    reaching = set(met)
    # No path goes round a loop, in which the object would be another one.
    for step in reversed(steps):
        if not reaching.isdisjoint(step.successors):
            reaching.add(step)
    for leak in sorted((step for step in trail if step.ends), key=lambda step: step.index):
        branch: Step | None = leak
        while branch and not (branch in reaching and branch.op.kind == f.BRANCH):
            # After a `finally` block a jump is resumed, and the first one is the place to show.
            leak = branch if branch.op.kind == f.JUMP and branch.op.name == leak.op.name else leak
            branch = trail[branch]
        if branch:
            yield branch, leak


def uncaught(
    flow: FlowGraph, start: int, end: int, is_harmless: Callable[[Op], bool]
) -> Iterator[int]:
    """The throws and calls between two operations that no ``catch`` turns back towards ``end``."""
    reached = set(flow.successors[start])
    for index in range(start + 1, min(end, start + _NEAR_OPERATIONS)):
        if index not in reached:
            continue
        op = flow.ops[index]
        reached.update(flow.successors[index])
        if op.is_throw or (op.kind == f.CALL and not is_harmless(op)):
            if flow.handlers.get(index, end + 1) > end:
                yield index
            elif op.kind == f.CALL:
                # The handler may throw in its turn.
                reached.add(flow.handlers[index])


def all_steps(flow: FlowGraph) -> list[Step]:
    """A step for each operation, where there is no object to follow."""
    steps = [Step(index, op) for index, op in enumerate(flow.ops)]
    for step, successors in zip(steps, flow.successors, strict=True):
        step.successors = [steps[index] for index in successors]
        step.ends = not (successors or step.op.is_throw)
    return steps


def exits_or_meets(
    flow: FlowGraph, exits: set[int], meeting: Iterable[int], start: int, leak: Step | None
) -> bool:
    """Some path from ``start`` ends the process, at one of ``exits``.

    Any other is at one of ``meeting`` before it comes to ``leak`` if that is a jump, or to the end.
    """
    if not exits:
        return False
    steps = all_steps(flow)
    for index in exits:
        steps[index].successors = []
    met = {steps[index] for index in meeting}
    reached = reachable([steps[start]], met.__contains__)
    jump = steps[leak.index] if leak and leak.op.kind == f.JUMP else None
    goes_on = jump in reached if jump else any(step.ends for step in reached)
    return any(step.index in exits for step in reached) and not goes_on


def only_decides(ops: Sequence[Op], branch: int, call: int, exit_: Op) -> bool:
    """``if (owned) in.close();``: the branch is there to decide on the operation ``call``."""
    # A jump that only passes through a `finally` block stands before the test in there.
    if exit_.kind == f.JUMP and exit_.start > ops[branch].start:
        return False
    works = call - branch > _GUARD_OPERATIONS or any(
        op.flags & f.DISCARDED for op in ops[branch:call]
    )
    return not works or bool(ops[branch].flags & f.ON_FLAG)


def repeats_a_test(ops: Sequence[Op], branch: Op, start: int) -> bool:
    """The same condition decided whether operation ``start`` ran."""
    names, earlier = branch.names_tested, ops[max(0, start - _NEAR_OPERATIONS) : start]
    return bool(names) and any(op.kind == f.BRANCH and names == op.names_tested for op in earlier)
