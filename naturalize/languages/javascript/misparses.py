"""Valid code that the grammars of JavaScript and TypeScript read wrongly, without an error."""

from naturalize.semantic.expressions import Expression
from naturalize.semantic.misparses import Misparses
from naturalize.syntax.tree import Node


class JavaScriptMisparses(Misparses):
    def has_wrong_operands(self, operation: Expression) -> bool:
        """``!f<T>()`` and ``i < a![0]`` get an operation as their callee or their owner."""
        while operation.is_negation and (user := operation.user) and user.is_negation:
            operation = user
        return operation.kind == "operation" and operation.role in ("called", "indexed", "receiver")

    def may_be_type_arguments(self, comparison: Expression) -> bool:
        """``f<A, B>()`` may be read as comparisons."""
        return comparison.operators == ("<",) and comparison.parts[-1].kind == "name"

    def awaits_its_callee(self, call: Node) -> bool:
        """``await f<T>()`` is read as a call of ``await f``."""
        return call.children[0].kind == "await_expression"

    def hides_a_wait(self, chain: Expression) -> bool:
        """``await (a).b()`` is read as starting with a call of ``await``."""
        head = chain.document.source[chain.start : chain.start + len("await ")]
        return head.rstrip(b" (\r\n") == b"await"
