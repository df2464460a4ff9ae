"""Plain facts about a file's source, so that the analysis of calls need not read it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from naturalize.languages import frontend
from naturalize.languages.calls.conventions import Conventions
from naturalize.languages.calls.units import Functions
from naturalize.semantic.document import Document
from naturalize.semantic.flow import ON_FLAG, Op

_LETTERS = bytes(c if chr(c).isalnum() or chr(c) in "_$" else 32 for c in range(256))
_RESOURCES = re.compile(rb"try\s*\(")
_NAME = re.compile(r"[A-Za-z_$][\w$]*")


def names_tested(branch: Op) -> set[str]:
    return set(_NAME.findall(branch.name))


class SourceFacts:
    """Functions are given by their numbers in ``functions``."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def functions(self) -> Functions:
        return Functions(self._document)

    @cached_property
    def conventions(self) -> Conventions:
        return frontend(self._document.language).conventions

    def is_released_by_annotation(self, variable: int) -> bool:
        return self.conventions.is_released_by_annotation(self._document, variable)

    def is_waived(self, offset: int, call: str, releases: bool) -> bool:
        return self.conventions.is_waived(self._document, offset, call, releases)

    def is_null_flag(self, branch: Op, variable: str) -> bool:
        """Whether a branch tests a variable that records if ``variable`` is null."""
        flag = self._document.enclosing(branch.start)[0].binding if branch.flags & ON_FLAG else None
        value = flag.node.parent.child("value") if flag else None
        if value is None:
            return False
        for node in value.walk():
            if node.kind == "binary_expression":
                operands = {self._document.text(n.start, n.end) for n in node.children}
                if operands in ({variable, "null"}, {variable, "undefined"}):
                    return True
        return False

    def line(self, offset: int) -> int:
        return self._document.line(offset)

    @cached_property
    def words(self) -> frozenset[bytes]:
        return frozenset(self._spaced.split())

    def spelling(self, words: Iterable[bytes]) -> set[int]:
        """The functions that spell one of ``words``."""
        return self._holding(offset for word in words for offset in self._offsets(word))

    def with_resources(self) -> set[int]:
        """The functions that may have a resource clause."""
        return self._holding(match.start() for match in _RESOURCES.finditer(self._document.source))

    @cached_property
    def _spaced(self) -> bytes:
        """The source with a space for every byte that is no part of a word, and one before it."""
        return b" " + self._document.source.translate(_LETTERS) + b" "

    def _offsets(self, word: bytes) -> Iterator[int]:
        offset = -1
        while (offset := self._spaced.find(b" %b " % word, offset + 1)) >= 0:
            yield offset

    def _holding(self, offsets: Iterable[int]) -> set[int]:
        numbers = (self.functions.holding(offset) for offset in offsets)
        return {number for number in numbers if number is not None}
