"""What a JavaScript or TypeScript function returns, as far as its own text shows."""

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import type_in
from naturalize.languages.javascript.value_types import LITERAL_TYPES, TESTS
from naturalize.semantic.methods import Result
from naturalize.semantic.statements import EXITS
from naturalize.syntax.tree import Node

_TYPES: dict[str, Result] = {
    "void": "nothing",
    "boolean": "boolean",
    **dict.fromkeys(("string", "number", "Array"), "data"),
    "Object": "object",
}
_LITERALS: dict[str, Result] = {
    **{kind: _TYPES.get(type_, "unknown") for kind, type_ in LITERAL_TYPES.items()},
    **dict.fromkeys(("this", "jsx_element", "jsx_self_closing_element"), "object"),
}
_OPERATORS: dict[str, Result] = {
    **dict.fromkeys(TESTS, "boolean"),
    **dict.fromkeys(("+", "-", "*", "/"), "data"),
}
_HOLD_STATEMENTS = GRAMMAR.clauses | {
    kind
    for kind, what in GRAMMAR.statements.items()
    if what not in ("expression", "declaration", *EXITS)
}


def result_of(function: Node) -> Result:
    annotation, body = function.child("return_type"), function.child("body")
    if annotation and (declared := _declared(annotation)) != "unknown":
        return declared
    if body is None or "*" in function.tokens:
        return "unknown"
    if body.kind != "statement_block":
        return _of(body)
    # A stub that subclasses fill in says nothing.
    if not body.children or body.children[0].kind == "throw_statement":
        return "unknown"
    results: set[Result] = set()
    stack = [body]
    while stack:
        for child in stack.pop().children:
            if child.kind in _HOLD_STATEMENTS:
                stack.append(child)
            elif child.kind == "return_statement" and child.children:
                results.add(_of(child.children[0]))
    if not results:
        return "nothing"
    if "boolean" in results and results <= {"boolean", "unknown"}:
        return "boolean"
    return results.pop() if len(results) == 1 else "unknown"


def _declared(annotation: Node) -> Result:
    if annotation.kind == "type_predicate_annotation":
        return "boolean"
    if annotation.kind != "type_annotation" or not (type_ := type_in(annotation)):
        return "unknown"
    if type_.child_text("name") == "Promise" and type_.children[-1].children:
        type_ = type_.children[-1].children[0]
    if type_.kind == "predefined_type" and type_.tokens:
        return _TYPES.get(type_.tokens[0], "unknown")
    return "data" if type_.kind == "array_type" else "unknown"


def _of(value: Node) -> Result:
    while value.kind == "parenthesized_expression" and value.children:
        value = value.children[-1]
    if value.kind == "new_expression":
        return "unknown" if value.child_text("constructor") in ("Promise", "Boolean") else "object"
    if value.kind == "member_expression":
        return "data" if value.child_text("property") == "length" else "unknown"
    if value.kind not in ("binary_expression", "unary_expression") or not value.tokens:
        return _LITERALS.get(value.kind, "unknown")
    if value.tokens[0] in ("&&", "||"):
        return "boolean" if _of(value.children[-1]) == "boolean" else "unknown"
    return _OPERATORS.get(value.tokens[0], "unknown")
