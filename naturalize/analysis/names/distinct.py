"""Which names must differ: the all-different constraints of a file."""

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Group
from naturalize.semantic.scopes import Scope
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
            scope = node.scope if whole(node) is node else None
            while scope and scope is not binding.scope and scope not in passed:
                passed.add(scope)
                if scope in members:
                    members[scope][binding] = None
                scope = scope.parent
    for node in document.unresolved:
        scope = node.scope
        while scope and node.text not in free[scope]:
            free[scope].add(node.text)
            scope = scope.parent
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
