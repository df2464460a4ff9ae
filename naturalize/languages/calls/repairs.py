"""Repairs as edits to show. Each function gives no edit where it knows no plain, right one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from naturalize.core.document import Document
from naturalize.core.findings import Edit
from naturalize.core.tree import Node
from naturalize.languages.calls.surroundings import enclosing

Repair = tuple[Edit, ...]

_BLOCKS = frozenset(
    {"block", "constructor_body", "switch_block_statement_group"}
    | {"statement_block", "program", "switch_case", "switch_default"}
)
_EXITS = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement"})
_INDENT = re.compile(rb"[ \t]*")


class Call(NamedTuple):
    """``variable.name()``, or with ``by_module`` the form ``fs.name(variable)``."""

    variable: str
    name: str
    by_module: bool = False
    awaited: bool = False
    takes_arguments: bool = False


def finish(document: Document, call: Call, start: int, last: int, releases: bool) -> Repair:
    """Make the call after the last use, which ends at ``last``, of what is made at ``start``."""
    if not call.variable:
        statement = _statement(document, start)
        if releases or statement.kind != "expression_statement":
            return ()
        end = statement.children[0].end
        return (Edit(end, end, f".{call.name}()".encode()),)
    span = _span(document, start, last)
    exits = any(node.kind in _EXITS for statement in span for node in statement.walk())
    if span and releases and (exits or _is_resource(document, call, span[0])):
        return protect(document, call, start, last, ())
    if not span or span[-1].kind in _EXITS:
        return ()
    return (
        Edit(
            span[-1].end, span[-1].end, _newline(document, span[-1]) + _code(document, call, start)
        ),
    )


def protect(
    document: Document, call: Call, start: int, last: int, payments: Sequence[int]
) -> Repair:
    """Release in ``finally`` or as a resource, in place of the calls at ``payments``."""
    span = _with_dependants(_span(document, start, last))
    dropped = [_statement(document, offset) for offset in payments]
    if (
        not call.variable
        or not span
        or any(s.kind != "expression_statement" or s.parent.kind not in _BLOCKS for s in dropped)
    ):
        return ()
    first, source = span[0], document.source
    line, unit = _newline(document, first), _unit(document, first)
    body, position = b"", first.end
    for statement in sorted(set(dropped), key=lambda node: node.start):
        body += source[position : statement.start].rstrip()
        position = statement.end
    body = re.sub(rb"\n(?![\r\n])", b"\n" + unit, body + source[position : span[-1].end])
    head = source[first.start : first.end]
    if _is_resource(document, call, first):
        text = b"try (" + head.rstrip(b"; ") + b") {" + body + line + b"}"
    else:
        release = line + unit + _code(document, call, start)
        text = head + line + b"try {" + body + line + b"} finally {" + release + line + b"}"
    return (Edit(first.start, span[-1].end, text),)


def before_jump(document: Document, call: Call, offset: int) -> Repair:
    jump = _statement(document, offset)
    if not call.variable or any(node.text == call.variable for node in jump.walk()):
        return ()
    return before(document, call, offset)


def before(document: Document, call: Call, offset: int) -> Repair:
    if not call.variable:
        return ()
    statement, code = _statement(document, offset), _code(document, call, offset)
    if statement.parent.kind in _BLOCKS:
        return (Edit(statement.start, statement.start, code + _newline(document, statement)),)
    text = document.source[statement.start : statement.end]
    return (Edit(statement.start, statement.end, b"{ " + code + b" " + text + b" }"),)


def move(document: Document, offset: int, target: int, after: bool) -> Repair:
    """Put the statement at ``offset`` next to its sibling that holds ``target``."""
    moved = _statement(document, offset)
    siblings = moved.parent.children if moved.parent.kind in _BLOCKS else []
    anchor = next((s for s in siblings if s.start <= target < s.end and s is not moved), None)
    if anchor is None or moved.kind != "expression_statement" or (after and anchor.kind in _EXITS):
        return ()
    text, line = document.source[moved.start : moved.end], _newline(document, anchor)
    removal = Edit(len(document.source[: moved.start].rstrip()), moved.end, b"")
    if after:
        return removal, Edit(anchor.end, anchor.end, line + text)
    return Edit(anchor.start, anchor.start, text + line), removal


def _statement(document: Document, offset: int) -> Node:
    nodes = enclosing(document, offset)
    return next(
        (n for n in nodes if n.parent.kind in _BLOCKS or n.kind.endswith("_statement")), nodes[-1]
    )


def _span(document: Document, start: int, last: int) -> list[Node]:
    """The statement at ``start`` and its siblings up to ``last``, if they reach that far."""
    first = _statement(document, start)
    if first.parent.kind not in _BLOCKS or last > first.parent.end:
        return []
    return [s for s in first.parent.children if first.start <= s.start < max(last, first.end)]


def _with_dependants(span: list[Node]) -> list[Node]:
    """A new block must reach as far as the variables declared in it are used."""
    if not span:
        return span
    found: list[Node] = []
    end = span[-1].end
    for statement in span[0].parent.children:
        if span[0].start <= statement.start < end:
            found.append(statement)
            declared = (n.binding for n in statement.walk() if n.binding and n.binding.node is n)
            end = max([end, *(use.end for binding in declared for use in binding.uses)])
    return found


def _is_resource(document: Document, call: Call, statement: Node) -> bool:
    """Whether a declaration can become the head of Java's ``try (…)``."""
    names = [c.child("name") for c in statement.children if c.kind == "variable_declarator"]
    if statement.kind != "local_variable_declaration" or call.name != "close" or len(names) != 1:
        return False
    binding = names[0].binding if names[0] else None
    return (
        binding is not None
        and binding.name == call.variable
        and all(
            use.field != "left" or use.parent.kind != "assignment_expression"
            for use in binding.uses
        )
    )


def _code(document: Document, call: Call, near: int) -> bytes:
    if call.by_module:
        # The module is spelled as at the call that made the object.
        line = document.source[document.line_starts[document.line(near) - 1] : near]
        module = re.search(rb"[\w$.]*$", line)
        text = f"{module[0].decode() if module else ''}{call.name}({call.variable});"
    else:
        text = f"{call.variable}.{call.name}({'…' * call.takes_arguments});"
    return ("await " * call.awaited + text).encode()


def _indent(document: Document, node: Node) -> bytes:
    match = _INDENT.match(document.source, document.line_starts[document.line(node.start) - 1])
    return match[0] if match else b""


def _newline(document: Document, node: Node) -> bytes:
    return (b"\r\n" if b"\r\n" in document.source else b"\n") + _indent(document, node)


def _unit(document: Document, statement: Node) -> bytes:
    return _indent(document, statement)[len(_indent(document, statement.parent)) :] or b"    "
