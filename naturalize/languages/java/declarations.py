"""The public methods that a Java file declares, from which training learns signatures."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from naturalize.languages.java.calls import imports
from naturalize.languages.java.kinds import listed_parameters
from naturalize.languages.java.modifiers import has_modifier
from naturalize.languages.java.type_names import qualified, supertypes, type_name
from naturalize.semantic.document import Document
from naturalize.semantic.flow import with_arity
from naturalize.semantic.history import UNKNOWN, Signature
from naturalize.semantic.type_names import (
    GENERIC,
    is_type_argument,
    type_argument_mark,
    without_dimension,
)
from naturalize.syntax.tree import Node


class Declared(NamedTuple):
    """``methods`` holds the overloads of each ``name/arity``; static ones are left unmarked."""

    supertypes: tuple[str, ...]
    methods: dict[str, list[Signature]]


def declarations(
    document: Document, is_known: Callable[[str], bool]
) -> Iterator[tuple[str, Declared]]:
    names = imports(document)

    def resolve(node: Node | None) -> str:
        return names.resolve(type_name(node), is_known)

    for scope in document.scopes:
        node, body = scope.node, scope.node.child("body")
        if scope.kind != "class" or scope.function or not node.child("name") or body is None:
            continue
        parents = tuple(map(resolve, supertypes(node)))
        methods: dict[str, list[Signature]] = {}
        for method in body.children:
            public = body.kind == "interface_body" or has_modifier(method, "public")
            if method.kind == "method_declaration" and public:
                signature = _signature(document, method, _variables(node), resolve)
                key = with_arity(method.child_text("name"), len(signature.parameters))
                methods.setdefault(key, []).append(signature)
        yield qualified(node, names.packages[0]), Declared(parents, methods)


def _variables(node: Node) -> list[str]:
    names = (p.child_of_kind("type_identifier") for p in node.children_of("type_parameters"))
    return [name.text for name in names if name]


def _signature(
    document: Document, method: Node, of_class: list[str], resolve: Callable[[Node | None], str]
) -> Signature:
    generic = {*of_class, *_variables(method)}

    def spell(node: Node | None) -> str:
        """``UNKNOWN`` stands for a type that only ``null`` is sure to fit."""
        name = type_name(node)
        if name in of_class:
            return type_argument_mark(of_class.index(name))
        if node is None or without_dimension(name) in generic:
            return UNKNOWN
        return resolve(node) + (GENERIC if node.kind == "generic_type" else "")

    def parameter(node: Node) -> str:
        """``byte bytes[]`` is an array too."""
        spelled = spell(node.child("type"))
        if not node.child("dimensions"):
            return spelled
        is_vague = is_type_argument(spelled) or spelled.endswith((UNKNOWN, GENERIC))
        return UNKNOWN if is_vague else f"{spelled}[]"

    throws = method.child_of_kind("throws")
    returns = spell(method.child("type")).removesuffix(GENERIC)
    return Signature(
        returns="" if returns == UNKNOWN or is_type_argument(returns) else returns,
        fluent=_returns_this(document, method) or _delegates(document, method),
        parameters=tuple(map(parameter, listed_parameters(method.child("parameters")))),
        throws=tuple(map(resolve, throws.children if throws else ())),
    )


def _returned(document: Document, method: Node) -> Node | None:
    function = document.function(method)
    result = function.result if function else None
    return result.node if result and not result.is_wrapped else None


def _returns_this(document: Document, method: Node) -> bool:
    value = _returned(document, method)
    return value is not None and value.kind == "this"


def _delegates(document: Document, method: Node) -> bool:
    """``return method("POST", body);`` gives ``this`` if the class's own ``method`` does."""
    call = _returned(document, method)
    if call is None or call.kind != "method_invocation" or call.child("object"):
        return False
    name = call.child_text("name")
    return any(
        m.child_text("name") == name and _returns_this(document, m) for m in method.parent.children
    )
