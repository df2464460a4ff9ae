"""What a language and its common libraries promise, and the corpus cannot show.

People often close what needs no closing, so counts cannot tell that it needs none.
"""

from collections.abc import Sequence

from naturalize.semantic.document import Document
from naturalize.semantic.flow import Op


class Conventions:
    """A language overrides what it has. Types are given by their full names."""

    is_compiled = False
    """Whether a compiler rejects a call to a method that does not exist."""

    lazy_types: frozenset[str] = frozenset()
    """They have no release of their own, and read from their maker as they are used."""

    any_exception: tuple[str, ...] = ()
    """What must be handled around a call whose declaration is unknown."""

    def is_clause(self, method: str, types: Sequence[str]) -> bool:
        """Whether a resource clause calls ``method`` on an object of these types."""
        return False

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        """Whether a result is sure to stay whole once its maker is released."""
        return False

    def may_run_on(self, call: Op) -> bool:
        """Whether its work may go on after it has returned."""
        return False

    def ends_process(self, call: Op, receiver: str) -> bool:
        """``receiver`` is the type or module that is called."""
        return False

    def closes_argument(self, owner: str, method: str) -> bool:
        return False

    def is_descriptor(self, type_: str, spelling: str) -> bool:
        """Whether a stream on this value shares what someone else opened."""
        return False

    def manages_results(self, owner: str) -> bool:
        """Whether a container releases what the getters of this type give."""
        return False

    def is_released_by_annotation(self, document: Document, variable: int) -> bool:
        """``variable`` is the offset of a name that is being assigned."""
        return False

    def is_waived(self, document: Document, offset: int, call: str, releases: bool) -> bool:
        """Whether the author has told another linter that ``call`` is not needed here."""
        return has_line_comment(document, offset, "NOSONAR")


def has_line_comment(document: Document, offset: int, marker: str) -> bool:
    line = document.line(offset)
    return marker in document.line_text(line) and any(
        document.line(start) == line and marker in document.text(start, end)
        for start, end in document.comments
    )
