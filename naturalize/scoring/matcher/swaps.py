"""How much evidence shows that two methods have each other's names.

The weights are rounded from a logistic regression of planted swaps against real pairs, in held-out
projects, and add to the matcher's scores.
"""

import math

from naturalize.syntax.filetypes import Language

_MUTUAL, _DOCUMENTED, _RELATED, _LOG_METHODS = 0.7, 1.25, -2.0, -1.2
_MOST_DOCUMENTED = 2
# JavaScript's is the lowest that keeps noise under 0.05 per 1,000 lines in held-out projects.
_LEAST_EVIDENCE: dict[Language, float] = {"java": 1.5, "javascript": 0.0}


def visible_evidence(is_mutual: bool, documented: int, is_related: bool) -> float:
    evidence = _DOCUMENTED * max(-_MOST_DOCUMENTED, min(documented, _MOST_DOCUMENTED))
    if is_mutual:
        evidence += _MUTUAL
    if is_related:
        evidence += _RELATED
    return evidence


def needed_evidence(language: Language, methods: int) -> float:
    """The more methods a file has, the more chances a pair has to look swapped."""
    return _LEAST_EVIDENCE[language] - _LOG_METHODS * math.log(max(methods, 1))
