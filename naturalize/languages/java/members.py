"""Java's types and methods, which have namespaces of their own."""

from collections.abc import Iterator

from naturalize.languages.java.type_names import TYPE_DECLARATIONS
from naturalize.semantic.declarations import Declaration, DeclarationKind
from naturalize.semantic.document import Document

_KINDS: dict[str, DeclarationKind] = {
    **dict.fromkeys(TYPE_DECLARATIONS, "class"),
    "method_declaration": "method",
    "annotation_type_element_declaration": "method",
}


def unbound_declarations(document: Document) -> Iterator[Declaration]:
    imposed = {method.name_node for method in document.imposed_methods}
    for node in document.nodes_of(_KINDS):
        if name := node.child("name"):
            yield Declaration(name, _KINDS[node.kind], "", document.scope_of(node), name in imposed)
