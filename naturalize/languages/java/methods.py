"""Java's methods, and which of them are named from outside."""

import re

from naturalize.languages.java.annotations import annotations, only_describes
from naturalize.languages.java.modifiers import has_modifier
from naturalize.languages.java.type_names import supertypes, type_name
from naturalize.languages.overriding import calls_its_super, overriding
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import MethodNodes
from naturalize.semantic.scopes import Scope
from naturalize.semantic.type_names import simple_name
from naturalize.syntax.tree import Node

_PLATFORM = re.compile(
    r"main|equals|hashCode|toString|clone|finalize|compareTo|(read|write)(Object|External)"
    r"|readObjectNoData|readResolve|writeReplace"
)


def method_nodes(scope: Scope) -> MethodNodes | None:
    name = scope.node.child("name") if scope.node.kind == "method_declaration" else None
    return MethodNodes(name, scope.node.parent) if name else None


def imposed_methods(document: Document) -> set[Function]:
    called = _super_calls(document)
    imposed = {method for method in document.methods if _is_imposed(method, called)}
    return imposed | overriding(document.methods, _base_names)


def _super_calls(document: Document) -> list[Node]:
    holders = (node.parent for node in document.nodes_of(["super"]))
    calls = (holder for holder in holders if holder.kind == "method_invocation")
    return [name for call in calls if (name := call.child("name"))]


def _is_imposed(function: Function, super_calls: list[Node]) -> bool:
    method, name = function.node, function.name
    if not all(map(only_describes, annotations(method))):
        return True
    if has_modifier(method, "native") or _PLATFORM.fullmatch(name):
        return True
    if has_modifier(method, "private") or has_modifier(method, "static"):
        return False
    class_ = function.owner_class
    if class_ and class_.node.kind in ("object_creation_expression", "enum_constant"):
        return True
    return calls_its_super(function, super_calls)


def _base_names(declaration: Node) -> list[str]:
    return [simple_name(type_name(type_)) for type_ in supertypes(declaration)]
