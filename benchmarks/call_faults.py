"""Plant dropped calls. This reads the syntax tree only, and none of the call analysis."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node

FINISHERS = frozenset(
    {"close", "apply", "commit", "recycle", "unlock", "show", "release", "disconnect"}
    | {"dispose", "shutdown", "end", "destroy", "restore", "endTransaction"}
)


class Fault(NamedTuple):
    """``source`` lacks ``call`` on ``variable``, and has every line where it was."""

    source: bytes
    variable: str
    call: str
    line: int
    lines: range


def statement_calls(document: Document) -> Iterator[tuple[Node, Declaration, str]]:
    """Each statement ``x.m(…);`` of a block, where ``x`` is a local of that function."""
    for binding in document.bindings:
        for use in binding.uses if binding.kind == "local" and binding.scope.function else ():
            call = use.parent if document.language == "java" else use.parent.parent
            is_call = call.kind == "method_invocation" or use.parent.field == "function"
            statement = (
                call.parent.parent if call.parent.kind == "await_expression" else call.parent
            )
            if (
                use.field == "object"
                and is_call
                and statement.kind == "expression_statement"
                and statement.parent.kind
                in (
                    "block",
                    "constructor_body",
                    "statement_block",
                    "switch_block_statement_group",
                    "switch_case",
                )
                and use.scope
                and use.scope.function is binding.scope.function
            ):
                yield statement, binding, _method(use)


def _method(use: Node) -> str:
    return use.parent.child_text("name") or use.parent.child_text("property")


def replaced(document: Document, start: int, end: int, text: bytes) -> bytes:
    source = document.source
    return source[:start] + text + b"\n" * source.count(b"\n", start, end) + source[end:]


def dropped_calls(document: Document) -> Iterator[Fault]:
    for statement, binding, method in statement_calls(document):
        later = (use for use in binding.uses if use.start >= statement.end)
        is_last = all(use.field == "object" and _method(use) == method for use in later)
        if method in FINISHERS and is_last and not _is_no_object(document, statement, binding):
            source = replaced(document, statement.start, statement.end, b"")
            line = document.line(statement.start)
            yield Fault(
                source,
                binding.name,
                method,
                line,
                range(document.line(binding.node.start), line + 1),
            )
    for binding in document.bindings:
        if binding.form == "resource" and not any(map(_escapes, binding.uses)):
            yield from _unguarded(document, binding)


def _is_no_object(document: Document, statement: Node, binding: Declaration) -> bool:
    """A required module, or a function that is called through ``apply(this, …)``."""
    value = binding.node.parent.child("value")
    is_module = value is not None and value.child_text("function") == "require"
    return is_module or bool(
        re.search(
            r"\.apply\([^)]", document.text(statement.start, statement.end).partition("\n")[0]
        )
    )


def _escapes(use: Node) -> bool:
    """Returned, stored, or kept by a new object."""
    holder = use.parent
    is_kept = holder.kind == "argument_list" and holder.parent.kind == "object_creation_expression"
    return is_kept or holder.kind == "return_statement" or use.field in ("right", "value")


def _unguarded(document: Document, binding: Declaration) -> Iterator[Fault]:
    """``try (A a = …; B b = …) {…}`` becomes ``try (A a = …) { B b = …; …}``."""
    resource = binding.node.parent
    listed, source = resource.parent, document.source
    statement, others = listed.parent, listed.children[:-1]
    body = statement.child("body")
    if resource is not listed.children[-1] or body is None:
        return
    if others:
        head = source[statement.start : others[-1].end] + b") {"
    else:
        head = b"try {" if statement.children[-1] is not body else b"{"
    lines = source.count(b"\n", others[-1].end if others else statement.start, resource.start)
    planted = head + b"\n" * lines + source[resource.start : resource.end] + b";"
    rest = b"\n" * source.count(b"\n", resource.end, body.start) + source[body.start + 1 :]
    first, last = document.line(resource.start), document.line(resource.end)
    yield Fault(
        source[: statement.start] + planted + rest,
        binding.name,
        "close",
        first,
        range(first, last + 1),
    )
