"""The names in a type as it is written."""

import re
from functools import lru_cache

from naturalize.syntax.lexical import is_name

OF_THE_PROJECT = "./"
"""Starts a type that comes from one of the project's own modules."""
GENERIC = "<>"
"""Ends a type in a library's signature, in the place of its arguments."""
_INNERMOST_ARGUMENTS = re.compile(r"<(?:=>|[^<>])*+>")
_NAMELESS = re.compile(r"[|&?]|=>|^\[")
"""Marks a union, an intersection, a conditional type, a function or a tuple."""


def without_arguments(written: str) -> str:
    """``java.util.List`` for ``java.util.List<String>``."""
    return written.partition("<")[0]


def outside_arguments(written: str) -> str:
    """``(list:List)=>void`` for ``(list:List<()=>void>)=>void``."""
    count = 1
    while count:
        written, count = _INNERMOST_ARGUMENTS.subn("", written)
    return written


def simple_name(written: str) -> str:
    """``List`` for ``java.util.List<String>``."""
    return without_arguments(written).rpartition(".")[2]


@lru_cache(maxsize=1 << 12)
def simple_type(written: str) -> str:
    """``List[]`` for ``java.util.List<String>[]``; ``""`` for one without a name, as a union is."""
    outside = outside_arguments(written)
    if _NAMELESS.search(outside):
        return ""
    name = simple_name(outside)
    return name if is_name(without_dimensions(name)) else ""


def is_array(written: str) -> bool:
    return written.endswith("[]")


def is_composite(written: str) -> bool:
    """An array, or a type with arguments."""
    return written.endswith((">", "]"))


def without_dimension(written: str) -> str:
    """``int`` for ``int[]``."""
    return written.removesuffix("[]")


def without_dimensions(written: str) -> str:
    """``int`` for ``int[][]``."""
    return written.rstrip("[]")


def is_union(written: str) -> bool:
    return "|" in written and "|" in outside_arguments(written)


def element_type(written: str) -> str:
    """``User`` for ``User[]`` or ``List<User>``; ``""`` unless that is one plain name."""
    inner = without_dimension(written) if is_array(written) else written.partition("<")[2][:-1]
    return inner if is_name(inner) else ""


def type_argument_mark(place: int) -> str:
    """Stands for that type argument of the receiver in a library's signature."""
    return str(place)


def type_argument(parameter: str) -> int | None:
    """The place that a ``type_argument_mark`` stands for; ``None`` for any other type."""
    return int(parameter) if is_type_argument(parameter) else None


def is_type_argument(parameter: str) -> bool:
    return parameter.isdigit()


def named_by_maker(owner: str, name: str) -> str:
    """Where no type is written, a value's is the call that gave it, such as ``fs.openSync()``."""
    return f"{owner}.{name}()"


def is_named_by_maker(type_: str) -> bool:
    return type_.endswith("()")
