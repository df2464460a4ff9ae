"""What the comment on a declaration says.

A ``@param`` tag is matched by its position, and the name in it is never read: a rename would
change it too, so it would only let a name vouch for itself. The same goes for quoted code.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from naturalize.analysis.names.occurrences import LONGEST_LABEL
from naturalize.semantic.comments import (
    comment_beside,
    comments_before,
    doc_comment_before,
    has_code,
    lines_to_next,
    read_comment,
    without_quotations,
)
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Link, Variable, read_slot
from naturalize.syntax.tree import Node, Span

_MOST_WORDS = 6
_COMMENT, _DOCUMENTED = "comment", "documented"
_WORD = re.compile(r"\b(?!(?:[Tt]he|[Aa]n)\b)[A-Za-z]{2,}\b")


class Comments:
    def __init__(self, document: Document) -> None:
        self.document, self.grammar = document, document.grammar

    def links(self, variable: Variable) -> Iterator[Link]:
        binding = variable.binding
        start = binding.node.start
        if binding.kind != "parameter":
            beside = comment_beside(self.document, start)
            text = self._text(beside) or self._text(self._above(binding.node))
            prose = text.partition("@")[0]
            if not has_code(prose):
                yield from _phrases(_COMMENT, prose, start)
        elif variable.fact("parameter") and (function := self.document.function_of(binding.scope)):
            tags = self._parameters(doc_comment_before(self.document, function.doc_start))
            slot = next(fact.label for fact in variable.minor_facts if fact.role == "slot")
            place, count = read_slot(slot)
            if len(tags) == count:
                type_, description = tags[place]
                if type_:
                    role = f"{_DOCUMENTED} type"
                    yield Link(role, role, type_[:LONGEST_LABEL], None, start)
                yield from _phrases(_DOCUMENTED, description, start)

    def _parameters(self, span: Span | None) -> list[tuple[str, str]]:
        """The type and the description of each."""
        if not span:
            return []
        found = []
        for tag in read_comment(self.document, *span).parameters:
            # The first word is the name, with any brackets and default.
            description = self._text((tag.name_start, span[1])).split(maxsplit=1)[1:]
            if tag.name:
                found.append((tag.type, "".join(description).partition("@")[0]))
        return found

    def _above(self, node: Node) -> Span | None:
        """The comment that has the lines just before the statement of ``node`` to itself."""
        document, statement = self.document, node
        while (
            statement.parent.kind not in self.grammar.bodies and statement.parent is not statement
        ):
            statement = statement.parent
        if not (span := next(comments_before(document, statement.start), None)):
            return None
        start, end = span
        if lines_to_next(document, end) != 1:
            return None
        return span if document.starts_line(start) else None

    def _text(self, span: Span | None) -> str:
        start, end = span or (0, 0)
        return without_quotations(self.document.text(start, min(end, start + 4000)))


def is_from_a_comment(link: Link) -> bool:
    return link.role.startswith((_COMMENT, _DOCUMENTED))


def _phrases(source: str, prose: str, offset: int) -> Iterator[Link]:
    words = _WORD.findall(prose)[:_MOST_WORDS]
    phrases = [f"{first} {second}" for first, second in pairwise(words)] or words
    for place, phrase in enumerate(phrases):
        role = f"{source} {place}{'$' if place == len(phrases) - 1 else ''}"
        yield Link(role, role, phrase, None, offset, True)
