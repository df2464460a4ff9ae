"""Rules propose findings.

A rule is a module or a package here: ``missing_call`` is ``missing-call``, its docstring is the
manual, and its ``RULE`` is a :class:`Rule`. What rules share lives in ``analysis``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from naturalize.analysis.context import Context
    from naturalize.analysis.findings import Candidate, Family, Finding, RankerKey

# Listed, so that checking a config imports no rule.
RULE_IDS = (
    "call-order",
    "cryptic-name",
    "ignored-result",
    "inconsistent-name",
    "misleading-method-name",
    "misleading-name",
    "missing-await",
    "missing-call",
    "missing-return",
    "misspelled-member",
    "misspelled-name",
    "swapped-arguments",
    "unusual-call",
    "unusual-use",
    "wrong-reference",
)


@dataclass(frozen=True)
class Rule:
    """``check`` yields candidates for ``ranker`` to weigh, or findings with a confidence.

    Of several findings at one spot, that of the rule with the highest ``priority`` is kept.
    """

    check: Callable[[Context], Iterable[Candidate | Finding]]
    family: Family
    ranker: RankerKey | None = None
    in_tests: bool = False
    by_default: bool = True
    priority: int = 0


def load_rule(rule_id: str) -> Rule:
    return cast(Rule, import_module(_module(rule_id)).RULE)


def manual(rule_id: str) -> str:
    """Markdown whose first paragraph is a one-line summary."""
    return import_module(_module(rule_id)).__doc__ or ""


def page(rule_id: str) -> str:
    """The manual under its title, as ``explain`` prints it and ``docs/rules`` holds it."""
    return f"# {rule_id}\n\n{manual(rule_id).strip()}\n"


def _module(rule_id: str) -> str:
    return f"{__name__}.{rule_id.replace('-', '_')}"
