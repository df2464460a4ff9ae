"""What a method gives back."""

from naturalize.analysis.around import alternatives
from naturalize.analysis.methods.texts import bodies
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import Result
from naturalize.semantic.tokens import within
from naturalize.text.words import split

_REFUSING = frozenset({"assert", "expect", "fail", "abort", "panic", "throw"})


def result_kind(method: Function) -> Result:
    return bodies(method.document.language).result(method)


def takes_only_values(method: Function) -> bool:
    """Whether no parameter could carry a result back, as a callback or a collection can."""
    values = method.document.traits.value_types
    return all(each.type in values and not each.is_rest for each in method.parameters)


def returns_a_stand_in(method: Function) -> bool:
    """Somewhere it answers with a number, ``null`` or an empty string."""
    return any(_is_a_stand_in(each) for result in method.results for each in alternatives(result))


def _is_a_stand_in(value: Expression) -> bool:
    if value.is_arithmetic and len(value.parts) == 1:
        return value.parts[0].kind == "number"
    return value.kind in ("number", "null") or (value.kind == "string" and not value.parts)


def may_refuse(method: Function) -> bool:
    """It throws or asserts."""
    if any(each.kind == "throw" or each.is_assertion for each in method.all_statements):
        return True
    return any(map(_refuses, within(method.document.calls, method.name_end, method.end)))


def _refuses(call: CallSite) -> bool:
    names = (call.name, call.receiver.name if call.receiver else "")
    return any(_REFUSING.intersection(split(name)[:1]) for name in names)


def ends_with_a_count(method: Function) -> bool:
    counts = method.document.traits.library.counts
    return method.result is not None and method.result.name in counts
