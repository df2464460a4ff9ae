"""Evidence, in words and as features."""

from collections.abc import Callable, Iterable
from math import log1p

from naturalize.analysis.calls import RELIABILITY
from naturalize.scoring.calls.keys import fills_in, is_pooled, name_of, parse_key, short_name
from naturalize.scoring.calls.protocols import Support
from naturalize.semantic.flow import IN_LOOP, JUMP, NEW, Op
from naturalize.semantic.keywords import Keywords
from naturalize.semantic.type_names import is_named_by_maker
from naturalize.text.words import counted

IN_A_LOOP = "in a loop"


def support_features(support: Support) -> dict[str, float]:
    return {
        RELIABILITY: support.reliability,
        "share of uses that agree": support.share,
        "uses that agree (log)": log1p(support.kept),
        "projects that agree (log)": log1p(support.projects),
    }


def expectation_features(expected: str, at: Op | None, is_shared: bool) -> dict[str, float]:
    """Of a call that is due at a point. Other code may make it on an object that ``is_shared``."""
    return {
        "the expected call is a setter": fills_in(expected),
        IN_A_LOOP: bool(at and at.flags & IN_LOOP),
        "it may be prepared elsewhere": is_shared,
    }


def shows_its_argument(name: str) -> bool:
    return name.endswith(")")


def as_call(name: str) -> str:
    return f"`{name}`" if shows_its_argument(name) else f"`{name}()`"


def never_called(call: str, name: str) -> str:
    return f"{as_call(call)} is never called on `{name}`"


def counts(support: Support, key: str, keywords: Keywords) -> str:
    """``212 of 218 uses of `new FileOutputStream` in 9 projects``."""
    projects = counted(support.projects, "project")
    return f"{support.kept:,} of {support.uses:,} uses of {_what(key, keywords)} in {projects}"


def where_skipped(branch: Op | None, exit_: Op, line: Callable[[int], int]) -> str:
    """Of a path that leaves the function at ``exit_``: after a ``branch``, or by an exception."""
    if exit_.kind == JUMP:
        return f"before the `{exit_.name}` at line {line(exit_.start)}"
    if branch is None:
        thrower = "the constructor" if exit_.name == NEW else as_call(exit_.name)
        return f"if {thrower} at line {line(exit_.start)} throws"
    return f"on one side of the condition at line {line(branch.start)}"


def names_of(calls: Iterable[str]) -> tuple[str, ...]:
    """Overloads are named once."""
    return tuple(dict.fromkeys(map(name_of, calls)))


def listed(calls: Iterable[str]) -> str:
    return " or ".join(f"`{name}`" for name in names_of(calls))


def _what(key: str, keywords: Keywords) -> str:
    type_, maker, trigger = parts = parse_key(key)
    name = type_ if is_pooled(key) else short_name(type_)
    if trigger:
        return f"`{name_of(trigger)}()`" + ("" if is_pooled(key) else f" on `{name}`")
    if parts.is_constructor:
        return f"`{keywords.construction(name)}`"
    if maker in ("", "*") or is_named_by_maker(type_):
        return f"`{name}`"
    return f"`{name}` from `{short_name(maker.removesuffix('()'))}()`"
