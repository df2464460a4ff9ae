"""What a rule is given."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from naturalize.analysis.findings import MIN_CONFIDENCE

if TYPE_CHECKING:
    from naturalize.analysis.calls.stated.entries import StatedProtocol
    from naturalize.scoring.store import ModelStore
    from naturalize.semantic.document import Document
    from naturalize.semantic.habits import Habits
    from naturalize.syntax.filetypes import Language
    from naturalize.syntax.tree import Span

T = TypeVar("T")


@dataclass(eq=False)
class Context:
    """All that a file's findings may depend on. ``words`` are the config's, in lower case.

    ``settled`` are the functions that a change left as they were. A rule may pass over what cannot
    reach ``min_confidence``, except on the ``explained`` line.
    """

    document: Document
    models: ModelStore
    habits: Habits
    words: tuple[str, ...] = ()
    protocols: tuple[StatedProtocol, ...] = ()
    settled: tuple[Span, ...] = ()
    min_confidence: float = MIN_CONFIDENCE
    explained: int | None = None
    _shared: dict[object, object] = field(default_factory=dict, init=False)

    def is_settled(self, offset: int) -> bool:
        """A finding about a name that is declared here would not be shown: it is not new."""
        if not self.settled:
            return False
        starts, ends = self._settled_bounds
        return bisect_right(starts, offset) > bisect_right(ends, offset)

    @cached_property
    def _settled_bounds(self) -> list[list[int]]:
        return list(map(sorted, zip(*self.settled, strict=True)))

    def shared(self, analysis: Callable[[Context], T]) -> T:
        """Run an analysis that several rules need, once a file."""
        if analysis not in self._shared:
            self._shared[analysis] = analysis(self)
        return cast(T, self._shared[analysis])

    def release(self) -> None:
        """The analyses refer back to it, and without cycles they are freed at less cost."""
        self._shared.clear()

    def model(self, load: Callable[[ModelStore, Language], T]) -> T:
        """The one for this file's language, as in ``context.model(NameModel.load)``."""
        return self.models.get(load, self.document.language)
