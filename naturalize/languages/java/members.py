"""Java's types and methods, which have namespaces of their own."""

from collections.abc import Iterator

from naturalize.semantic.declarations import Declaration, DeclarationKind
from naturalize.semantic.document import Document

_KINDS: dict[str, DeclarationKind] = {
    "class_declaration": "class",
    "interface_declaration": "class",
    "enum_declaration": "class",
    "record_declaration": "class",
    "annotation_type_declaration": "class",
    "method_declaration": "method",
    "annotation_type_element_declaration": "method",
}


def unbound_declarations(document: Document) -> Iterator[Declaration]:
    imposed = {method.name_node for method in document.imposed_methods}
    for node in document.nodes_of(_KINDS):
        if name := node.child("name"):
            yield Declaration(name, _KINDS[node.kind], "", document.scope_of(node), name in imposed)
