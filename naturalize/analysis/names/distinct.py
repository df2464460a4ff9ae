"""Which names must differ: the all-different constraints of a file."""

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Group
from naturalize.semantic.scopes import Scope, passed_scopes
from naturalize.syntax.tree import START


def distinct_groups(document: Document) -> list[Group]:
    """One group for each scope that declares something: its names, and those used through it."""
    members = {scope: dict.fromkeys(scope.bindings) for scope in document.scopes if scope.bindings}
    free: dict[Scope, set[str]] = {scope: set() for scope in document.scopes}
    whole = document.grammar.whole_reference
    for binding in document.bindings:
        passed: set[Scope] = set()
        for node in binding.occurrences:
            # `this.name` reaches its field past any local.
            if whole(node) is not node:
                continue
            for scope in passed_scopes(node, binding):
                if scope in passed:
                    break
                passed.add(scope)
                if scope in members:
                    members[scope][binding] = None
    for node in document.unresolved:
        for scope in passed_scopes(node, None):
            if node.text in free[scope]:
                break
            free[scope].add(node.text)
    return [
        Group(
            sorted(bindings | dict.fromkeys(_unshadowable(scope, document)), key=START),
            free[scope],
        )
        for scope, bindings in members.items()
    ]


def _unshadowable(scope: Scope, document: Document) -> list[Declaration]:
    return [
        binding
        for outer in document.grammar.unshadowable(scope)
        for binding in (outer.components if outer.kind == "class" else outer.bindings)
        if binding.node.start < scope.node.start
    ]
