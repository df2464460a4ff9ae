"""Evidence in words, and how far it is trusted."""

from collections.abc import Iterable

from naturalize.scoring.calls.keys import is_pooled, name_of, simple_name
from naturalize.scoring.calls.protocols import UNSURE, Support
from naturalize.semantic.flow import NEW


def capped(confidence: float, is_sure: bool) -> float:
    """What rests on a guess stops no commit."""
    return confidence if is_sure else min(confidence, UNSURE)


def counts(support: Support, key: str) -> str:
    """``212 of 218 uses of `new FileOutputStream` in 9 projects``."""
    projects = f"{support.projects} project{'s' * (support.projects != 1)}"
    return f"{support.kept:,} of {support.uses:,} uses of {_what(key)} in {projects}"


def names_of(calls: Iterable[str]) -> tuple[str, ...]:
    """Overloads are named once."""
    return tuple(dict.fromkeys(map(name_of, calls)))


def listed(calls: Iterable[str]) -> str:
    return " or ".join(f"`{name}`" for name in names_of(calls))


def _what(key: str) -> str:
    type_, _, way = key.partition(" ")
    name = type_ if is_pooled(key) else simple_name(type_)
    if way.startswith("after "):
        return f"`{name_of(way[6:])}()`" + ("" if is_pooled(key) else f" on `{name}`")
    if way.startswith(f"= {NEW}(") or way == f"= {NEW}":
        return f"`{NEW} {name}`"
    if not way or way == "= *" or type_.endswith("()"):
        return f"`{name}`"
    return f"`{name}` from `{simple_name(way[2:].removesuffix('()'))}()`"
