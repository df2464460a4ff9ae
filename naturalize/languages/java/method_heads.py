"""Java's methods, and which of them are named from outside."""

import re
from collections import defaultdict

from naturalize.languages.java.type_names import supertypes, type_name
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodHead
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


def method_heads(document: Document) -> list[MethodHead]:
    heads = []
    members: defaultdict[str, set[str]] = defaultdict(set)
    for scope in document.scopes:
        method = scope.node
        if method.kind == "method_declaration" and (name := method.child("name")):
            imposed = _is_imposed(document, method, name.text)
            heads.append(MethodHead(name.text, name, method, method.parent, imposed))
            members[method.parent.parent.child_text("name")].add(name.text)
    if len(members) > 1:
        bases = {owner: _base_names(owner.parent) for owner in {head.owner for head in heads}}
        for head in heads:
            head.imposed |= any(head.name in members[type_] for type_ in bases[head.owner])
    return heads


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
