"""Keep Javadoc and JSDoc in step with a renamed parameter."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node, Span
from naturalize.text.edits import Edit

_TAG = re.compile(rb"@(?:param|arg|argument)\b[\s*]*")
_NAME = re.compile(rb"[\s*]*\[?[ \t]*(?:\.\.\.)?([\w$\x80-\xff]+)")
_PREDICATE = re.compile(rb"@returns?\s*\{\s*(?:asserts\s+|(?=[^\s{}]+\s+is\s))([\w$\x80-\xff]+)")
_BRACE = re.compile(rb"[{}]")
_WRAPPERS = 8
"""How far above a function its comment may stand, as in ``export const f = memo(() => …)``."""


def tag_edits(document: Document, names: Mapping[Declaration, str]) -> list[Edit]:
    functions: dict[Scope, dict[bytes, bytes]] = {}
    for binding, name in names.items():
        # A tag that spells a shorthand pattern names the property, which stays.
        if binding.kind in ("parameter", "signature") and binding.node.kind == "identifier":
            functions.setdefault(binding.scope, {})[binding.name.encode()] = name.encode()
    edits: dict[int, Edit] = {}
    for scope, renamed in functions.items():
        for comment in _documentation(document, scope):
            for match in _tagged(document.source, *comment):
                if match[1] in renamed:
                    edits.setdefault(match.start(1), Edit(*match.span(1), renamed[match[1]]))
    return list(edits.values())


def _documentation(document: Document, scope: Scope) -> list[Span]:
    node = scope.node
    outer = scope.parent.node if scope.parent else node
    # Between the annotations and the name is a place for a comment too.
    found = _between(document, node.start, (node.child("name") or node).start)
    for _ in range(_WRAPPERS):
        found += _between(document, _room_before(node), node.start)
        node = node.parent
        if node is outer or document.source[node.start] in b"{[" or _is_documented(document, found):
            break
    return found


def _is_documented(document: Document, comments: list[Span]) -> bool:
    return any(_TAG.search(document.source, *comment) for comment in comments)


def _room_before(node: Node) -> int:
    """Where the space before ``node`` and its decorators begins."""
    siblings = node.parent.children
    index = bisect_left(siblings, node.start, key=lambda sibling: sibling.start)
    while index and siblings[index - 1].kind == "decorator":
        index -= 1
    return siblings[index - 1].end if index else node.parent.start


def _between(document: Document, start: int, end: int) -> list[Span]:
    comments = document.comments
    return comments[bisect_left(comments, (start, 0)) : bisect_left(comments, (end, 0))]


def _tagged(source: bytes, start: int, end: int) -> Iterator[re.Match[bytes]]:
    yield from _PREDICATE.finditer(source, start, end)
    for tag in _TAG.finditer(source, start, end):
        if name := _NAME.match(source, _past_type(source, tag.end(), end), end):
            yield name


def _past_type(source: bytes, start: int, end: int) -> int:
    if source[start : start + 1] != b"{":
        return start
    depth = 0
    for brace in _BRACE.finditer(source, start, end):
        depth += 1 if brace[0] == b"{" else -1
        if not depth:
            return brace.end()
    return end
