"""Rules turn scores into findings.

Each module here is one rule: ``missing_call.py`` is ``missing-call``, its docstring is the manual,
and its ``RULE`` is a :class:`Rule`. What rules share lives in the subpackages.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar, cast

if TYPE_CHECKING:
    from naturalize.core.document import Document
    from naturalize.core.findings import Finding
    from naturalize.core.profile import Habits
    from naturalize.scoring.store import ModelStore

T = TypeVar("T")


@dataclass(eq=False)
class Context:
    """All that a file's findings may depend on."""

    document: Document
    models: ModelStore
    habits: Habits
    _shared: dict[object, object] = field(default_factory=dict)

    def shared(self, analysis: Callable[[Context], T]) -> T:
        """Run an analysis that several rules need, once a file."""
        if analysis not in self._shared:
            self._shared[analysis] = analysis(self)
        return cast(T, self._shared[analysis])


@dataclass(frozen=True)
class Rule:
    """Of several findings at one spot, that of the rule with the highest ``priority`` is kept."""

    check: Callable[[Context], Iterable[Finding]]
    in_tests: bool = False
    by_default: bool = True
    priority: int = 0


@cache
def rule_ids() -> tuple[str, ...]:
    """Read from file names, so that checking a config imports no rule."""
    files = os.listdir(os.path.dirname(__file__))
    return tuple(sorted(f[:-3].replace("_", "-") for f in files if f[-3:] == ".py" and f[0] != "_"))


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
