"""What stands in the way of renaming a JavaScript or TypeScript binding."""

import re
from collections.abc import Iterator
from functools import cached_property

from naturalize.languages.javascript.hoisting import doubtful_hoists
from naturalize.languages.javascript.kinds import (
    NAMESPACES,
    REFERENCES,
    SHORTHANDS,
    WRAPPERS,
    is_constructor,
)
from naturalize.languages.javascript.reflection import Reflection
from naturalize.languages.javascript.scripts import COMMONJS, is_commonjs
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.scopes import Scope, passed_scopes
from naturalize.syntax.tree import Node

RESPELLED = REFERENCES | {
    *SHORTHANDS.values(),
    "property_identifier",
    "assignment_pattern",
    "object_assignment_pattern",
    "import_specifier",
}
"""The kinds of node that writing out a shorthand adds or removes."""

_SPECIAL = frozenset({"undefined", "arguments", "eval", "yield", "await", "let", "__proto__"})
_NOT_VARIABLES = {"function": "a function", "class": "a class", "import": "an import"}
_EVAL = re.compile(rb"\beval\b")


def spell(node: Node, name: str) -> str:
    """What replaces one occurrence. A shorthand keeps its key."""
    if node.kind in SHORTHANDS:
        return f"{node.text}: {name}"
    if node.parent.kind == "import_specifier" and node.field == "name":
        return f"{node.text} as {name}"
    return name


def obstacle(document: Document, binding: Declaration, minified: bool) -> str | None:
    if binding.kind == "field":
        return "it is a field, which other code can reach by name"
    # TypeScript's classes and imports name types too, and types are not resolved.
    if binding.kind in _NOT_VARIABLES and not (minified and document.dialect == "javascript"):
        return f"it is {_NOT_VARIABLES[binding.kind]}, not a variable"
    if binding.name == "of" and binding.is_iterating:
        return "a loop may take it for its own keyword, as in `using of`"
    file = _file(document)
    return (
        file.visibility(binding)
        or file.uncertainty(binding)
        or (None if minified else file.reflection.reader(binding))
    )


def clashes(document: Document) -> Iterator[tuple[Node, Node]]:
    """TypeScript moves the initialisers of fields into the constructor."""
    if document.dialect == "javascript":
        return
    for scope in document.scopes:
        if not is_constructor(scope.node):
            continue
        for member in scope.node.parent.children:
            if member.kind != "public_field_definition":
                continue
            for node in member.walk():
                other = scope.by_name.get(node.text) if node.scope else None
                outer = node.binding
                if not other or (outer and outer.kind == "field"):
                    continue
                if not outer or not member.start <= outer.node.start < member.end:
                    yield node, other.node


class _File:
    """Facts about a whole file, each worked out at most once and only when asked for."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.reflection = Reflection(document)

    def visibility(self, binding: Declaration) -> str | None:
        """Why other files can see the name."""
        if binding.is_also_a_field:
            return "it is a parameter property, which is also a field"
        if binding.scope.function:
            return None
        if binding in self.published:
            return self.published[binding]
        if binding.scope.kind == "module" and not self.is_module:
            if not self.is_commonjs:
                return "it is declared at the top of a script, where other scripts can use it"
            if binding.name in COMMONJS:
                return f"Node.js gives every CommonJS file its own `{binding.name}`"
        return None

    def uncertainty(self, binding: Declaration) -> str | None:
        """Why its uses cannot all be known."""
        if binding.name in _SPECIAL:
            return f"`{binding.name}` has a meaning of its own in the language"
        if self.has_escapes:
            return "the file spells a name with a Unicode escape"
        if call := self.evaluated.get(binding.scope):
            return f"`eval` on line {self.document.line(call.start)} can reach it by name"
        if not self.open_ended:
            return self.hoists.get(binding)
        for node in binding.occurrences:
            for scope in passed_scopes(node, binding):
                if scope in self.open_ended:
                    line = self.document.line(node.start)
                    return f"on line {line} the name may mean a member of {self.open_ended[scope]}"
        return self.hoists.get(binding)

    @cached_property
    def is_module(self) -> bool:
        if self.document.container:
            return True
        statements = self.document.root.children
        return any(node.kind in ("import_statement", "export_statement") for node in statements)

    @cached_property
    def is_commonjs(self) -> bool:
        return is_commonjs(self.document)

    @cached_property
    def published(self) -> dict[Declaration, str]:
        bodies = [s.node.child("body") for s in self.document.scopes if s.node.kind in NAMESPACES]
        found: dict[Declaration, str] = {}
        for body in (self.document.root, *filter(None, bodies)):
            for statement in body.children:
                declaration = statement.child("declaration") or statement
                if declaration.kind == "ambient_declaration":
                    names = list(filter(_declares, declaration.walk()))
                    reason = "it describes something that is declared elsewhere"
                elif statement.kind == "export_statement":
                    names, reason = _exported(declaration), "it is exported"
                else:
                    continue
                found.update({name.binding: reason for name in names if name.binding})
        return found

    @cached_property
    def has_escapes(self) -> bool:
        document = self.document
        return b"\\u" in document.source and (
            any("\\" in binding.name for binding in document.bindings)
            or any("\\" in node.text for node in document.unresolved)
        )

    @cached_property
    def evaluated(self) -> dict[Scope, Node]:
        """The scopes that a direct ``eval`` can see."""
        document, found = self.document, {}
        if _EVAL.search(document.source):
            own = [use for b in document.bindings if b.name == "eval" for use in b.uses]
            for node in own + document.unresolved:
                if node.text == "eval" and node.outermost(WRAPPERS).field == "function":
                    found.update(dict.fromkeys(passed_scopes(node, None), node))
        return found

    @cached_property
    def open_ended(self) -> dict[Scope, str]:
        """The scopes that hold more names than they declare."""
        found: dict[Scope, str] = {}
        parts: dict[str, list[Scope]] = {}
        for scope in self.document.scopes:
            if scope.kind == "with":
                found[scope] = "the object of `with`"
            elif scope.node.kind in (*NAMESPACES, "enum_declaration"):
                for name in scope.node.children[0].walk():
                    parts.setdefault(name.text, []).append(scope)
        for name_, scopes in parts.items():
            if name_ and (len(scopes) > 1 or not self.is_module):
                found.update(dict.fromkeys(scopes, f"another declaration of `{name_}`"))
        return found

    @cached_property
    def hoists(self) -> dict[Declaration, str]:
        return doubtful_hoists(self.document, strict=self.is_module)


_file = once_a_file(_File)


def _declares(node: Node) -> bool:
    """Whether it is the first declaration of a name, or a ``var`` that repeats one."""
    repeats = node.field == "name" and node.parent.kind == "variable_declarator"
    return node.binding is not None and (node.is_declared_here or repeats)


def _exported(declaration: Node) -> list[Node]:
    """The occurrences whose spelling is an export's name: not ``x as y``, nor ``default x``."""
    if clause := declaration.child_of_kind("export_clause"):
        return [s.children[0] for s in clause.children if s.children and "as" not in s.tokens]
    holders = [c for c in declaration.children if c.kind == "variable_declarator"] or [declaration]
    return [node for holder in holders if (name := holder.child("name")) for node in name.walk()]
