"""Why a path that turns away from a call may be meant, or may not exist."""

from collections.abc import Sequence

from naturalize.semantic import flow as f
from naturalize.semantic.flow import Op

_GUARD_OPERATIONS = 6
_NEAR_OPERATIONS = 400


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
