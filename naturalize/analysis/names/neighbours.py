"""The variables of one function, as each of them sees the others."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from naturalize.analysis.names.spellings import is_short
from naturalize.semantic.expressions import Expression
from naturalize.semantic.name_graph import Variable
from naturalize.text.words import last_word, singular

Declared = tuple[str, Expression | None]
"""The type and the value that a variable's declaration gives it."""


class Neighbours:
    """Every count includes the variable that asks."""

    def __init__(
        self, variables: Sequence[Variable], declared: Callable[[Variable], Declared]
    ) -> None:
        self.variables, self._declared = variables, declared

    @cached_property
    def names(self) -> set[str]:
        return {variable.name for variable in self.variables}

    @cached_property
    def short_names(self) -> int:
        return sum(map(is_short, self.names))

    @cached_property
    def last_words(self) -> Counter[str]:
        return Counter(singular(last_word(name)) for name in self.names)

    @cached_property
    def types(self) -> Counter[str]:
        return Counter(self._declared(variable)[0] for variable in self.variables)

    def declared_like(self, variable: Variable) -> int:
        """With its type and source; 0 if it has neither."""
        labels = self._labels(variable)
        return self._declarations[labels] if any(labels) else 0

    @cached_property
    def _declarations(self) -> Counter[tuple[str, str]]:
        return Counter(map(self._labels, self.variables))

    def _labels(self, variable: Variable) -> tuple[str, str]:
        type_, value = self._declared(variable)
        return type_, value.name if value else ""
