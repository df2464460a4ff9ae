"""The strings in a piece of code, in which a framework may look for a variable's name."""

from naturalize.semantic.document import Document
from naturalize.syntax.lexical import NAME
from naturalize.syntax.tree import Node


def string_literals(document: Document, node: Node) -> list[Node]:
    kinds = document.grammar.expressions
    return [each for each in node.walk() if kinds.get(each.kind) == "string"]


def quoted_texts(document: Document, node: Node) -> list[tuple[Node, str]]:
    """Each of those, with what stands between its quotes."""
    literals = string_literals(document, node)
    return [(each, document.text(each.start + 1, each.end - 1)) for each in literals]


def quoted_words(document: Document, node: Node) -> set[str]:
    return {word for _, text in quoted_texts(document, node) for word in NAME.findall(text)}
