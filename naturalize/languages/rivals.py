"""Which names must differ: the all-different constraints of a file."""

from dataclasses import dataclass, field

from naturalize.core.document import Binding, Document, Scope


@dataclass(eq=False)
class Rivals:
    """Bindings that need different names, and undeclared names that none of them may take."""

    bindings: dict[Binding, None]
    free: set[str] = field(default_factory=set)


def rivals(document: Document) -> list[Rivals]:
    """One group for each scope that declares something: its names, and those used through it."""
    groups = {
        scope: Rivals(dict.fromkeys(scope.bindings)) for scope in document.scopes if scope.bindings
    }
    for binding in document.bindings:
        passed: set[Scope] = set()
        for node in (binding.node, *binding.uses):
            # `this.name` reaches its field past any local.
            scope = None if node.field in ("field", "property") else node.scope
            while scope and scope is not binding.scope and scope not in passed:
                passed.add(scope)
                if scope in groups:
                    groups[scope].bindings[binding] = None
                scope = scope.parent
    seen: set[tuple[Scope, str]] = set()
    for node in document.unresolved:
        scope = node.scope
        while scope and (scope, node.text) not in seen:
            seen.add((scope, node.text))
            if scope in groups:
                groups[scope].free.add(node.text)
            scope = scope.parent
    for scope, group in groups.items():
        group.bindings.update(dict.fromkeys(_unshadowable(scope, document)))
    return list(groups.values())


def _unshadowable(scope: Scope, document: Document) -> list[Binding]:
    """Outer variables that the language forbids ``scope`` to declare again, used or not."""
    outer = scope.parent
    if document.language == "javascript":
        return outer.bindings if outer and scope.node.parent.kind == "catch_clause" else []
    found: list[Binding] = []
    while outer and scope.kind != "class" and outer.kind != "class":
        found += [binding for binding in outer.bindings if binding.node.start < scope.node.start]
        outer = outer.parent
    return found
