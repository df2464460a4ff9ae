"""Hoisted declarations whose meaning depends on which other names they meet on the way up."""

from collections.abc import Iterator

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope, passed_scopes


def doubtful_hoists(document: Document, strict: bool) -> dict[Declaration, str]:
    found = dict(_blocked_vars(document))
    if not strict and document.dialect == "javascript":
        found.update(_leaking_functions(document))
    return found


def _blocked_vars(document: Document) -> Iterator[tuple[Declaration, str]]:
    """``var x`` inside a block that has its own ``x``: an error, or in ``catch`` both at once."""
    names = {binding.name for binding in document.bindings if binding.scope.kind == "block"}
    for binding in document.bindings:
        # A use resolves to the nearest declaration, so only a `var` can pass one.
        if binding.name not in names or binding.kind == "field":
            continue
        for node in binding.occurrences:
            for scope in passed_scopes(node, binding):
                if scope.kind == "block" and (other := scope.by_name.get(binding.name)):
                    line = document.line(node.start)
                    reason = f"the `var` on line {line} is hoisted past another `{binding.name}`"
                    yield from ((binding, reason), (other, reason))


def _leaking_functions(document: Document) -> Iterator[tuple[Declaration, str]]:
    """Outside strict mode, a function declared in a block is also a ``var`` (ECMA-262, B.3)."""
    functions = [
        binding
        for binding in document.bindings
        if binding.node.parent.kind == "function_declaration"
        and binding.scope.kind == "block"
        and not _is_strict(binding.scope)
    ]
    names, top = {function.name for function in functions}, document.scopes[0]
    others = [n for b in document.bindings if b.name in names for n in b.occurrences]
    # By name, declaring scope and host: the bindings that a `var` of that host would disturb.
    exposed: dict[tuple[str, Scope | None, Scope], Declaration | None] = {}
    for node in others + [node for node in document.unresolved if node.text in names]:
        home = node.binding.scope if node.binding else None
        for host in (*passed_scopes(node, node.binding), (home and home.function) or top):
            exposed[node.text, home, host] = node.binding
    for function in functions:
        line = document.line(function.node.start)
        reason = f"the function on line {line} may be seen outside its block"
        for home in (*passed_scopes(function.node, None), None):
            key = function.name, home, function.scope.function or top
            if home is not function.scope and key in exposed:
                yield from ((binding, reason) for binding in (function, exposed[key]) if binding)


def _is_strict(inner: Scope) -> bool:
    return inner.enclosing_class is not None or any(map(_asks_for_strictness, inner.outward()))


def _asks_for_strictness(scope: Scope) -> bool:
    body = scope.node.child("body") if scope.kind == "function" else scope.node
    if not (body and body.children and scope.kind in ("function", "module")):
        return False
    first, source = body.children[0], scope.document.source
    directives = (b'"use strict"', b"'use strict'")
    return first.end - first.start <= 13 and source.startswith(directives, first.start)
