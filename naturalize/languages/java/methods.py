"""Java's methods, and which of them are named from outside."""

import re
from collections import defaultdict

from naturalize.languages.java.type_names import supertypes, type_name
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import MethodNodes
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node

# Any other annotation marks an override or hands the method to a framework.
_INERT = re.compile(
    r"Deprecated|Suppress\w+|SafeVarargs|No[nt][nN]ull\w*|\w*Nullable|Check\w+|CanIgnore\w+"
    r"|VisibleFor\w+|Requires\w+|TargetApi|\w+Res|\w+Thread|ColorInt|GuardedBy|Contract|Pure"
)
_PLATFORM = re.compile(
    r"main|equals|hashCode|toString|clone|finalize|compareTo|(read|write)(Object|External)"
    r"|readObjectNoData|readResolve|writeReplace"
)
_SUPER_CALL = re.compile(rb"super\s*\.\s*(\w+)")


def method_nodes(scope: Scope) -> MethodNodes | None:
    name = scope.node.child("name") if scope.node.kind == "method_declaration" else None
    return MethodNodes(name, scope.node.parent) if name else None


def imposed_methods(document: Document) -> set[Function]:
    members: defaultdict[str, set[str]] = defaultdict(set)
    for method in document.methods:
        members[method.owner_node.parent.child_text("name")].add(method.name)
    classes = {method.owner_node.parent for method in document.methods}
    bases = {class_: _base_names(class_) for class_ in classes}
    return {
        method
        for method in document.methods
        if _is_imposed(document, method.node, method.name)
        or any(method.name in members[base] for base in bases[method.owner_node.parent])
    }


def _is_imposed(document: Document, method: Node, name: str) -> bool:
    modifiers = method.children[0]
    keywords: tuple[str, ...] = ()
    if modifiers.kind == "modifiers":
        keywords = modifiers.tokens
        for annotation in modifiers.children:
            label = annotation.child("name")
            if label and not _INERT.fullmatch(label.text or label.child_text("name")):
                return True
    if "native" in keywords or _PLATFORM.fullmatch(name):
        return True
    if "private" in keywords or "static" in keywords:
        return False
    if method.parent.parent.kind in ("object_creation_expression", "enum_constant"):
        return True
    return name.encode() in _SUPER_CALL.findall(document.source, method.start, method.end)


def _base_names(declaration: Node) -> list[str]:
    return [type_name(type_).rpartition(".")[2] for type_ in supertypes(declaration)]
