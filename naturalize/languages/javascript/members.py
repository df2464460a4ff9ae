"""The names that JavaScript and TypeScript reach through an object, and TypeScript's types."""

from collections.abc import Iterator

from naturalize.languages.javascript.kinds import (
    CONSTRUCTOR,
    FIELD_DEFINITIONS,
    FUNCTIONS,
    WRAPPERS,
    field_name,
    given_name,
    is_constructor,
)
from naturalize.languages.javascript.methods import follows_a_schema
from naturalize.semantic.declarations import Declaration, DeclarationKind
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.scopes import Scope
from naturalize.semantic.tokens import within
from naturalize.syntax.tree import Node

_KINDS: dict[str, DeclarationKind] = {
    "interface_declaration": "class",
    "type_alias_declaration": "class",
    "method_definition": "method",
    "method_signature": "method",
    "abstract_method_signature": "method",
    **dict.fromkeys((*FIELD_DEFINITIONS, "assignment_expression"), "field"),
    "property_signature": "property",
    "pair": "property",
}
_NAMES = frozenset({"property_identifier", "private_property_identifier", "type_identifier"})


def unbound_declarations(document: Document) -> Iterator[Declaration]:
    """An assignment declares a member if it is the first to ``this.name``, or gives a function."""
    methods = {method.name_node: method for method in document.methods}
    fields: set[tuple[Scope | None, str]] = set()
    for node in document.nodes_of(_KINDS):
        name = given_name(node)
        if not name or name.kind not in _NAMES or name.binding or name.text == CONSTRUCTOR:
            continue
        method, scope = methods.get(name), document.scope_of(node)
        kind = "method" if method else _KINDS[node.kind]
        if kind == "field":
            field = scope.enclosing_class, name.text
            if field in fields or not field_name(node):
                continue
            fields.add(field)
        is_imposed = (
            method.is_imposed if method else node.kind == "pair" and follows_a_schema(node.parent)
        )
        yield Declaration(name, kind, "", scope, is_imposed)


def field_names(document: Document, owner: Node) -> list[str]:
    """Those that are assigned within a class body or an object, then those that it declares."""
    names: list[Node | None] = [*within(_assigned_fields(document), owner.start, owner.end)]
    for member in owner.children:
        if member.kind in FIELD_DEFINITIONS or member.kind == "pair":
            if member.children and member.children[-1].unwrapped(WRAPPERS).kind not in FUNCTIONS:
                names.append(given_name(member))
        elif is_constructor(member):
            names += map(field_name, member.children_of("parameters"))
    return [name.text for name in names if name]


@once_a_file
def _assigned_fields(document: Document) -> list[Node]:
    return list(filter(None, map(field_name, document.nodes_of(["assignment_expression"]))))
