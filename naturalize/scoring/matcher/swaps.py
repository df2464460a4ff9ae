"""How much evidence shows that two methods have each other's names.

The weights are rounded from a logistic regression of planted swaps against real pairs, in held-out
projects, and add to the matcher's scores.
"""

import math

_MUTUAL, _DOCUMENTED, _RELATED, _LOG_METHODS = 0.7, 1.25, -2.0, -1.2
_MOST_DOCUMENTED = 2


def visible_evidence(is_mutual: bool, documented: int, is_related: bool) -> float:
    evidence = _DOCUMENTED * max(-_MOST_DOCUMENTED, min(documented, _MOST_DOCUMENTED))
    if is_mutual:
        evidence += _MUTUAL
    if is_related:
        evidence += _RELATED
    return evidence


def needed_evidence(least: float, methods: int) -> float:
    """The more methods a file has, the more chances a pair has to look swapped."""
    return least - _LOG_METHODS * math.log(max(methods, 1))
