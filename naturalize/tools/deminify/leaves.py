"""A file as the row of leaves that the transformer reads, with the words of its prose."""

import re
from collections.abc import Container, Iterator

from naturalize.analysis.names.occurrences import spelled_out
from naturalize.fixes.tags import tag_edits
from naturalize.scoring.transformer.window import Leaf, Shape
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node, Span

_WORD = re.compile(rb"[A-Za-z_$][\w$]*")
_PROSE = frozenset({"string_fragment", "jsx_text", "regex_pattern"})
_MOST_QUOTED, _MOST_COMMENTED, _MOST_TAGGED = 6, 12, 7
_LONGEST = 40
_DEEPEST = 6

COMMENT = "comment"


def leaves(document: Document, variables: Container[Declaration]) -> Iterator[Leaf]:
    """Only the leaves of ``variables`` say which they are."""
    numbered = [binding for binding in document.bindings if binding in variables]
    # A `@param` tag is renamed with its parameter, and so is one more occurrence.
    edits = tag_edits(document, {binding: str(n) for n, binding in enumerate(numbered)})
    tagged = {edit.start: numbered[int(edit.replacement)] for edit in edits}
    comments = document.comments[::-1]
    stack, opened, last_depth = [(document.root, 0)], list[Node](), 0
    while stack:
        node, depth = stack.pop()
        if node.kind in document.grammar.shorthands:
            node = spelled_out(node, document.grammar).parent
        opened.append(node)
        if node.children:
            stack += [(child, depth + 1) for child in reversed(node.children)]
            continue
        while comments and comments[-1][0] < node.start:
            yield from _commented(document, comments.pop(), tagged)
        shape = _shape(node, opened, last_depth - depth + len(opened) - 1)
        opened, last_depth = [], depth
        if node.kind in _PROSE:
            words = _WORD.findall(node.text[:200].encode())[:_MOST_QUOTED] or [b"'"]
            for place, word in enumerate(words):
                yield Leaf(word[:_LONGEST].decode(), (*shape[:2], "quoted", "") if place else shape)
        elif node.binding and node.binding in variables:
            yield Leaf(node.text, shape, node.binding, node.is_declared_here)
        else:
            yield Leaf("".join(node.text[:_LONGEST].split()), shape)


def _shape(node: Node, opened: list[Node], closed: int) -> Shape:
    """Its parent, its grandparent, the largest node that it starts, and how far the tree turns."""
    parent, top = node.parent, opened[0]
    above, is_first = parent.parent, any(n.start == top.start for n in top.parent.children[:1])
    return (
        f"1 {node.kind} {node.field} {parent.kind} {' '.join(parent.tokens)}",
        f"2 {parent.field} {above.kind} {' '.join(above.tokens)} {above.field}",
        f"3 {top.kind} {top.field} {top.parent.kind} {is_first}",
        f"4 {min(closed, _DEEPEST)} {min(len(opened), _DEEPEST)}",
    )


def _commented(document: Document, span: Span, tagged: dict[int, Declaration]) -> Iterator[Leaf]:
    """Its first words, and the first after each tag."""
    left, count = _MOST_COMMENTED, 0
    for match in _WORD.finditer(document.source, *span):
        if document.source[match.start() - 1] == ord("@"):
            left, count = _MOST_TAGGED, 0
        if count < left:
            shape = COMMENT, "", f"{COMMENT} {left} {min(count, 4)}", ""
            yield Leaf(match[0][:_LONGEST].decode(), shape, tagged.get(match.start()))
            count += 1
