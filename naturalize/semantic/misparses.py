"""Where a language's parser builds another tree than the language means."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from naturalize.semantic.expressions import Expression
    from naturalize.syntax.tree import Node


class Misparses:
    """These are the answers for a parser that is always right."""

    def has_wrong_operands(self, operation: Expression) -> bool:
        return False

    def may_be_type_arguments(self, comparison: Expression) -> bool:
        return False

    def awaits_its_callee(self, call: Node) -> bool:
        """The wait that is meant for the call stands on its callee."""
        return False

    def hides_a_wait(self, chain: Expression) -> bool:
        """The wait that is meant for the whole is read as its first part."""
        return False
