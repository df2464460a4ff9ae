"""What a JavaScript or TypeScript function returns, as far as its own text shows."""

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import type_in, without_readonly
from naturalize.languages.javascript.library import LIBRARY
from naturalize.languages.javascript.value_types import LITERAL_TYPES
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import RESULTS, Result
from naturalize.semantic.operators import QUESTIONS
from naturalize.syntax.tree import Node

_TRAITS = GRAMMAR.traits
_TYPES: dict[str, Result] = {
    **{name: RESULTS[kind] for name, kind in LIBRARY.kinds.items() if kind in RESULTS},
    "void": "nothing",
}
_LITERALS: dict[str, Result] = {
    **{kind: _TYPES.get(type_, "unknown") for kind, type_ in LITERAL_TYPES.items()},
    **dict.fromkeys(("object", "this", "jsx_element", "jsx_self_closing_element"), "object"),
}
# A remainder and a mask of bits are left out, since they serve as a yes or a no.
_OPERATORS: dict[str, Result] = {
    **dict.fromkeys(QUESTIONS, "boolean"),
    **dict.fromkeys(("+", "-", "*", "/"), "data"),
}


def result_of(function: Function) -> Result:
    annotation = function.node.child("return_type")
    if annotation and (declared := _declared(annotation)) != "unknown":
        return declared
    # A stub that subclasses fill in says nothing.
    if function.is_generator or not function.statements or function.never_returns:
        return "unknown"
    results = {_of(value.node) for value in function.results}
    if not results:
        return "nothing"
    if "boolean" in results and results <= {"boolean", "unknown"}:
        return "boolean"
    return results.pop() if len(results) == 1 else "unknown"


def _declared(annotation: Node) -> Result:
    """Only a built-in type tells, since any other name may be an alias of one."""
    if annotation.kind == "type_predicate_annotation":
        return "boolean"
    if annotation.kind != "type_annotation" or not (type_ := type_in(annotation)):
        return "unknown"
    if type_.child_text("name") == _TRAITS.promise_type and type_.children[-1].children:
        type_ = type_.children[-1].children[0]
    type_ = without_readonly(type_)
    if type_.kind == "predefined_type" and type_.tokens:
        return _TYPES.get(type_.tokens[0], "unknown")
    name = "Array" if type_.kind == "array_type" else type_.text or type_.child_text("name")
    return _TYPES.get(name, "unknown")


def _of(value: Node) -> Result:
    """What it serves as, which is no proof of its type: ``a && b > 0`` is a yes or a no."""
    while value.kind == "parenthesized_expression" and value.children:
        value = value.children[-1]
    if value.kind == "new_expression":
        made = value.child_text("constructor")
        return "unknown" if made in (_TRAITS.promise_type, "Boolean") else "object"
    if value.kind == "member_expression":
        return "data" if value.child_text("property") == _TRAITS.length_member else "unknown"
    if value.kind not in ("binary_expression", "unary_expression") or not value.tokens:
        return _LITERALS.get(value.kind, "unknown")
    if value.tokens[0] in ("&&", "||"):
        return "boolean" if _of(value.children[-1]) == "boolean" else "unknown"
    return _OPERATORS.get(value.tokens[0], "unknown")
