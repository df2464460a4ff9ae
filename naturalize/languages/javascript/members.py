"""The names that JavaScript and TypeScript reach through an object, and TypeScript's types."""

from collections.abc import Iterator

from naturalize.languages.javascript.methods import follows_a_schema
from naturalize.semantic.declarations import Declaration, DeclarationKind
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node

_KINDS: dict[str, DeclarationKind] = {
    "interface_declaration": "class",
    "type_alias_declaration": "class",
    "method_definition": "method",
    "method_signature": "method",
    "abstract_method_signature": "method",
    "field_definition": "field",
    "public_field_definition": "field",
    "assignment_expression": "field",
    "property_signature": "property",
    "pair": "property",
}
_NAMES = frozenset({"property_identifier", "private_property_identifier", "type_identifier"})


def unbound_declarations(document: Document) -> Iterator[Declaration]:
    """An assignment declares a member if it is the first to ``this.name``, or gives a function."""
    methods = {method.name_node: method for method in document.methods}
    fields: set[tuple[Scope | None, str]] = set()
    for node in document.nodes_of(_KINDS):
        name = _name(node)
        if not name or name.kind not in _NAMES or name.binding or name.text == "constructor":
            continue
        method, scope = methods.get(name), document.scope_of(node)
        kind = "method" if method else _KINDS[node.kind]
        if kind == "field":
            field = next((s for s in scope.outward() if s.kind == "class"), None), name.text
            is_foreign = name.parent is not node and name.parent.child_text("object") != "this"
            if is_foreign or field in fields:
                continue
            fields.add(field)
        is_imposed = (
            method.is_imposed if method else node.kind == "pair" and follows_a_schema(node.parent)
        )
        yield Declaration(name, kind, "", scope, is_imposed)


def _name(node: Node) -> Node | None:
    if left := node.child("left"):
        return left.child("property")
    return node.child("name") or node.child("key") or node.child("property")
