"""What ``.naturalize.yaml`` and the command line ask for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from naturalize.analysis.findings import MIN_CONFIDENCE
from naturalize.resources import shipped
from naturalize.rules import RULE_IDS

if TYPE_CHECKING:
    from naturalize.analysis.calls.stated.entries import StatedProtocol

CONFIG_NAME = ".naturalize.yaml"
GROUPS = ("all", "default")
"""What ``select`` takes besides rules."""

PathFilter = Callable[[str], bool]
SettingChanges = Mapping[str, Any]
"""Fields of :class:`Settings`, with their new values."""


@dataclass(frozen=True)
class Settings:
    """How one file is checked. ``test`` turns off the rules that do not apply to tests."""

    select: tuple[str, ...] = ("default",)
    ignore: tuple[str, ...] = ()
    allow_names: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    protocols: tuple[StatedProtocol, ...] = ()
    warn: tuple[str, ...] = ()
    min_confidence: float = MIN_CONFIDENCE
    fail_confidence: float = 0.9
    test: bool = False

    def updated(self, changes: SettingChanges) -> Settings:
        """Every list but ``select`` grows; selecting a rule stops ignoring it."""
        if not changes:
            return self
        selected = changes.get("select", ())
        kept = {
            "ignore": tuple(rule for rule in self.ignore if rule not in selected),
            "allow_names": self.allow_names,
            "words": self.words,
            "protocols": self.protocols,
            "warn": self.warn,
        }
        grown = {key: values + changes.get(key, ()) for key, values in kept.items()}
        return replace(self, **{**changes, **grown})


@dataclass(frozen=True)
class Override:
    matches: PathFilter
    changes: SettingChanges


@dataclass(frozen=True)
class Config:
    """Paths given to it are relative to the project and use ``/``."""

    settings: Settings = Settings()
    exclude: PathFilter | None = None
    overrides: Sequence[Override] = ()
    models: Path = field(default_factory=lambda: shipped("models"))

    def settings_for(self, name: str, test: bool) -> Settings:
        settings = replace(self.settings, test=True) if test else self.settings
        for override in self.overrides:
            if override.matches(name):
                settings = settings.updated(override.changes)
                # Whoever picks rules for these very paths means it, tests or not.
                if "select" in override.changes:
                    settings = replace(settings, test=False)
        return settings


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    choices = sorted(known)
    close = get_close_matches(word.lower(), choices, 1)
    advice = f"did you mean `{close[0]}`?" if close else f"choose from {', '.join(choices)}"
    return f"unknown {kind} `{word}`; {advice}"


def known_rule(rule: str, groups: Sequence[str] = ()) -> str:
    """Raises ``ValueError``, as does :func:`confidence`: the caller knows where the text is."""
    if rule not in (*RULE_IDS, *groups):
        raise ValueError(unknown("rule", rule, (*RULE_IDS, *groups)))
    return rule


def confidence(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"`{text}` is not a number from 0 to 1, such as 0.8")
