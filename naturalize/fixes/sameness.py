"""Show that an edit left the program alone."""

from collections.abc import Container, Iterator
from itertools import starmap, zip_longest
from operator import eq

from naturalize.semantic.document import Document


def is_same_program(before: Document, after: Document) -> bool:
    """Whether both have the same tree, with the same operators, names and literals."""
    pairs = zip(before.nodes, after.nodes, strict=True)
    return has_same_shape(before, after) and all(old.text == new.text for old, new in pairs)


def has_same_shape(before: Document, after: Document, respelled: Container[str] = ()) -> bool:
    """Names and literals may differ, and nodes of the ``respelled`` kinds may come and go."""
    pairs = zip_longest(_shape(before, respelled), _shape(after, respelled))
    return not after.errors and all(starmap(eq, pairs))


def _shape(document: Document, respelled: Container[str]) -> Iterator[object]:
    nodes = (document.root, *document.nodes)
    return ((n.kind, n.tokens, len(n.children)) for n in nodes if n.kind not in respelled)
