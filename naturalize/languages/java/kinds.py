"""Sets of node kinds that several readers of Java share."""

from naturalize.syntax.grammars import GRAMMARS
from naturalize.syntax.tree import Node

FUNCTIONS = frozenset({*GRAMMARS["java"].functions, "lambda_expression"})
BLOCKS = frozenset({"block", "constructor_body", "switch_block_statement_group"})
"""They hold a row of statements."""
CLASS_BODIES = ("class_body", "interface_body", "enum_body", "annotation_type_body")
PATTERNS = ("type_pattern", "record_pattern_component")
"""They end in a type and the name that they declare."""


def listed_parameters(listed: Node | None) -> list[Node]:
    """A lambda may have a bare name for its list. A receiver, as in ``Box this``, is none."""
    if listed is None:
        return []
    if listed.kind == "identifier":
        return [listed]
    return [child for child in listed.children if child.kind != "receiver_parameter"]


def parameter_name(parameter: Node) -> Node | None:
    """One of variable arity has its name in a declarator."""
    return (parameter.child_of_kind("variable_declarator") or parameter).child("name")


def declarators(declaration: Node) -> list[Node]:
    return [child for child in declaration.children if child.field == "declarator"]


def labels_of(case: Node) -> list[Node]:
    return [child for child in case.children if child.kind == "switch_label"]


def has_default(labels: list[Node]) -> bool:
    """The parser reads the keyword in ``case null, default`` as a name."""
    return any(
        "default" in label.tokens or any(child.text == "default" for child in label.children)
        for label in labels
    )
