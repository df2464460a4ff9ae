"""What a method gives back."""

import re

from naturalize.analysis.methods.texts import bodies
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import Result

_STAND_INS = re.compile(rb"""\breturn\s+(-?\d|null\b|undefined\b|""|'')|\?\s*-?\d""")
_REFUSES = re.compile(rb"\bthrow|\bassert|\bexpect\(|\b(fail|abort|panic)\(")
_COUNTS = re.compile(rb"\b(size\(\)|length|count)\s*;?\s*}?$")


def result_kind(method: Function) -> Result:
    return bodies(method.document.language).result(method)


def takes_only_values(method: Function) -> bool:
    """Whether no parameter could carry a result back, as a callback or a collection can."""
    values = method.document.traits.value_types
    return all(each.type in values and not each.is_rest for each in method.parameters)


def returns_a_stand_in(method: Function) -> bool:
    """Somewhere it answers with a number, ``null`` or an empty string."""
    return _shows(method, _STAND_INS)


def may_refuse(method: Function) -> bool:
    """It throws or asserts."""
    return _shows(method, _REFUSES)


def ends_with_a_count(method: Function) -> bool:
    return _shows(method, _COUNTS)


def _shows(method: Function, pattern: re.Pattern[bytes]) -> bool:
    return pattern.search(method.document.source, method.name_end, method.end) is not None
