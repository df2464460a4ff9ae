"""Count how well a regularity is kept, across projects."""

from collections import Counter
from collections.abc import Iterable

from naturalize.scoring.calls.protocols import Support

_FULL_WEIGHT = 25
"""Uses after which a project's weight stops growing."""


def support(cases: Iterable[tuple[str, int, bool]]) -> Support:
    """Each case is a project, a number of uses, and whether they keep the regularity."""
    kept: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for project, count, keeps in cases:
        uses[project] += count
        kept[project] += count * keeps
    weights = {project: min(count, _FULL_WEIGHT) ** 0.75 for project, count in uses.items()}
    share = sum(weights[p] * kept[p] / uses[p] for p in uses) / (sum(weights.values()) or 1)
    return Support(kept.total(), uses.total(), len(+kept), round(share, 3))
