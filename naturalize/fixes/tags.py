"""Keep Javadoc and JSDoc in step with a renamed parameter."""

import re
from collections.abc import Iterator, Mapping

from naturalize.semantic.comments import comments_between, read_comment
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope
from naturalize.syntax.lexical import NAME_BYTES
from naturalize.syntax.tree import Node, Span
from naturalize.text.edits import Edit

_PREDICATE = re.compile(rb"@returns?\s*\{\s*(?:asserts\s+|(?=[^\s{}]+\s+is\s))")
_WRAPPERS = 8
"""How far above a function its comment may stand, as in ``export const f = memo(() => …)``."""


def tag_edits(document: Document, names: Mapping[Declaration, str]) -> list[Edit]:
    functions: dict[Scope, dict[bytes, bytes]] = {}
    for binding, name in names.items():
        # A tag that spells a shorthand pattern names the property, which stays.
        if binding.kind in ("parameter", "signature") and not binding.is_shorthand:
            functions.setdefault(binding.scope, {})[binding.name.encode()] = name.encode()
    edits: dict[int, Edit] = {}
    for scope, renamed in functions.items():
        for comment in _documentation(document, scope):
            for match in _tagged(document, *comment):
                if match[0] in renamed:
                    edits.setdefault(match.start(), Edit(*match.span(), renamed[match[0]]))
    return list(edits.values())


def _documentation(document: Document, scope: Scope) -> list[Span]:
    """Every comment that may speak of the parameters. Writers are less strict about the place
    than the tools that read doc comments, and a tag that is missed goes stale."""
    node = scope.node
    outer = scope.parent.node if scope.parent else node
    # Between the annotations and the name is a place for a comment too.
    found = comments_between(document, node.start, (node.child("name") or node).start)
    for _ in range(_WRAPPERS):
        found += comments_between(document, _room_before(document, node), node.start)
        node = node.parent
        if node is outer or document.source[node.start] in b"{[" or _is_documented(document, found):
            break
    return found


def _is_documented(document: Document, comments: list[Span]) -> bool:
    tags = (tag for comment in comments for tag in read_comment(document, *comment).tags)
    return any(tag.word == "param" for tag in tags)


def _room_before(document: Document, node: Node) -> int:
    """Where the space before ``node`` and its decorators begins."""
    place = node.position - len(node.preceding(document.grammar.decorators))
    return node.parent.children[place - 1].end if place else node.parent.start


def _tagged(document: Document, start: int, end: int) -> Iterator[re.Match[bytes]]:
    """The variables that a comment's tags name: ``options`` in ``@param options.depth``."""
    source, tags = document.source, read_comment(document, start, end).tags
    places = [predicate.end() for predicate in _PREDICATE.finditer(source, start, end)]
    places += [tag.name_start for tag in tags if tag.word == "param" and tag.name]
    return filter(None, (NAME_BYTES.match(source, place, end) for place in places))
