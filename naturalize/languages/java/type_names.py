"""Java's types, as a file spells them."""

from naturalize.syntax.tree import Node

INFERRED = "var"
TYPE_DECLARATIONS = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
_CHAINS = ("field_access", "scoped_identifier", "scoped_type_identifier", "generic_type")
_CLAUSES = ("superclass", "super_interfaces", "extends_interfaces")


def dotted(node: Node) -> str:
    """``a.b.C`` for a chain of names, else ``""``."""
    if node.kind in ("identifier", "type_identifier"):
        return node.text
    if node.kind in _CHAINS and node.children:
        head = dotted(node.children[0])
        return head if node.kind == "generic_type" else head and f"{head}.{node.children[-1].text}"
    return ""


def type_name(node: Node | None) -> str:
    """``Map.Entry`` for ``Map.Entry<K, V>``; ``var`` gives ``""``."""
    if node is None or node.text == INFERRED:
        return ""
    if node.kind == "annotated_type" and node.children:
        return type_name(node.children[-1])
    if node.kind == "array_type":
        return type_name(node.child("element")) + "[]"
    return dotted(node) or node.text or "".join(node.tokens[:1])


def qualified(declaration: Node, package: str) -> str:
    nest = [declaration, *declaration.ancestors()]
    return ".".join(
        [package, *(n.child_text("name") for n in nest[::-1] if n.kind in TYPE_DECLARATIONS)]
    )


def supertypes(class_: Node) -> list[Node]:
    """The types that a declaration or an anonymous class names as its own."""
    if class_.kind == "object_creation_expression":
        return [child for child in class_.children if child.field == "type"]
    clauses = [child for child in class_.children if child.kind in _CLAUSES]
    lists = [clause.child_of_kind("type_list") or clause for clause in clauses]
    return [type_ for list_ in lists for type_ in list_.children]


def is_switchable(written: str) -> bool:
    """A ``case`` may name a constant variable of such a type."""
    return written in ("byte", "short", "char", "int", "long", "String", "java.lang.String")
