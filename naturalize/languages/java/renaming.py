"""What stands in the way of renaming a Java variable."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from naturalize.languages.java.completion import may_hide_constant_loop
from naturalize.languages.java.inheritance import Supertypes
from naturalize.languages.java.kinds import labels_of
from naturalize.languages.java.reflection import reader
from naturalize.languages.java.type_names import is_switchable
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.scopes import passed_scopes
from naturalize.syntax.tree import Node

RESPELLED: frozenset[str] = frozenset()
"""Java has no shorthands, so a rename leaves every node's kind as it is."""

# The compiler translates Unicode escapes before it looks for the end of a comment or a string,
# and a lone carriage return ends a line. The grammar knows neither.
_ENDS_LINE = re.compile(rb"(?<!\\)(?:\\\\)*\\u+000[adAD]|\r[^\n]")
_ENDS_BLOCK = re.compile(rb"\\u+002[aA](?:/|\\u+002[fF])|\*\\u+002[fF]")
_ENDS_STRING = re.compile(rb"(?<!\\)\\u+0022(?!\')")


def spell(node: Node, name: str) -> str:
    return name


def obstacle(document: Document, binding: Declaration, minified: bool) -> str | None:
    if binding.form == "component":
        return "it is a record component, which is also an accessor and a field"
    if binding.kind == "field":
        return "it is a field, which other files and frameworks can reach by name"
    if (offset := _hidden_code(document)) is not None:
        return f"an escape or a carriage return on line {document.line(offset)} may hide code"
    if binding.form == "pattern" and may_hide_constant_loop(binding.node):
        return "where it is visible depends on whether a loop's condition is a constant"
    for use in binding.uses:
        if use.parent.kind == "switch_label" and not _value_switches(document)(
            use.parent.parent.parent
        ):
            return f"`case` on line {document.line(use.start)} may mean an enum's constant instead"
        for scope in passed_scopes(use, binding):
            if scope.kind == "class" and (
                base := _supertypes(document).with_field(scope.node, use.text)
            ):
                line = document.line(use.start)
                return f"on line {line} the name may mean a field inherited from `{base}`"
    return reader(document, binding) if binding.kind == "parameter" else None


def clashes(document: Document) -> Iterator[tuple[Node, Node]]:
    """A label that is not an enum's constant means a field, unless a variable hides that."""
    for switch in document.scopes:
        if switch.node.kind != "switch_block":
            continue
        labels = (label for case in switch.node.children for label in labels_of(case))
        for name in (n for label in labels for n in label.children if n.kind == "identifier"):
            for scope in switch.outward():
                hider = scope.by_name.get(name.text)
                if hider and hider.kind != "field" and hider is not name.binding:
                    yield hider.node, name


_supertypes = once_a_file(Supertypes)


@once_a_file
def _hidden_code(document: Document) -> int | None:
    source = document.source
    if b"\\u" not in source and source.count(b"\r") == source.count(b"\r\n"):
        return None
    for start, end in document.comments:
        if (_ENDS_LINE if source[start + 1] == ord("/") else _ENDS_BLOCK).search(
            source, start, end
        ):
            return start
    edges = [0, *(offset for comment in document.comments for offset in comment), len(source)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if quote := _ENDS_STRING.search(source, start, end):
            return quote.start()
    return None


@once_a_file
def _value_switches(document: Document) -> Callable[[Node], bool]:
    return cache(_switches_on_value)


def _switches_on_value(cases: Node) -> bool:
    """Whether the selector is plainly a number or a string."""
    selector = cases.parent.children[0].children[0].binding
    if selector and is_switchable(selector.type):
        return True
    return any(
        value.kind.endswith("_literal") and value.kind != "null_literal"
        for case in cases.children
        for value in case.children[0].children
    )
