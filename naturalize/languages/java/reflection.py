"""Parameters whose names are read at run time, as Spring, Jackson and MyBatis read them.

Any annotation may belong to such a framework, so only those known not to are passed over.
"""

import re

from naturalize.languages.java.annotations import (
    annotations,
    gives_name,
    is_inert,
    simple_name,
)
from naturalize.languages.java.modifiers import declaration_of
from naturalize.languages.literals import quoted_texts, quoted_words
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.syntax.lexical import NAME
from naturalize.syntax.tree import Node

_ROUTING = re.compile(r"\w*(?:Controller|Endpoint|Aspect)")
_DERIVED = re.compile(rb"extends\b[^{]*Repository\s*<")
_MYBATIS = b"org.apache.ibatis"
_MAPPERS = (b"com.fasterxml.jackson", b"tools.jackson", _MYBATIS)
# Spring's `#name`, MyBatis's `#{name}` and AspectJ's `args(name)`.
_EXPRESSION = re.compile(r"(?<![\w/&])#\{?\s*[\w$]+|\bargs\([^)]*\)")
_INTROSPECTION = re.compile(
    rb"reflect\.Parameter\b|ParameterNameDiscoverer|Paranamer|\.getParameters\(\)|CodeSignature"
    rb"|MethodSignature"
)


def reader(document: Document, parameter: Declaration) -> str | None:
    method = parameter.scope.node
    if method.kind == "lambda_expression":
        return None
    owner = parameter.scope.parent.node if parameter.scope.parent else method
    constructs = method.kind == "constructor_declaration"
    if constructs and owner.kind == "record_declaration" and _is_canonical(method, owner):
        return "a record's canonical constructor must repeat the names of the components"
    declaration = declaration_of(parameter.node)
    is_named = any(gives_name(document, annotation) for annotation in annotations(declaration))
    if not is_named:
        abstract = not method.child("body")
        nearby = annotations(declaration) + annotations(method)
        nearby += [
            annotation
            for annotation in annotations(owner)
            if constructs
            or abstract
            or (_ROUTING.fullmatch(simple_name(annotation)) and _overrides(method))
        ]
        for annotation in nearby:
            if not is_inert(document, annotation):
                return f"`@{simple_name(annotation)}` may bind it by name"
        if (constructs or abstract) and _is_mapped(document, owner, constructs):
            return "a data mapper may bind it by name"
    return _spelled_in_a_string(document, parameter, is_named)


def _spelled_in_a_string(document: Document, parameter: Declaration, is_named: bool) -> str | None:
    """An annotation in sight of the parameter, or an expression anywhere, that spells its name."""
    for annotation in _quoting(document).get(parameter.name, ()):
        reach = annotation.parent.parent
        if reach.parent.kind == "formal_parameters":
            reach = reach.parent
        # A route's `{id}` is matched with the name that the parameter's annotation gives.
        is_route = is_named and simple_name(annotation).endswith(("Mapping", "Path"))
        if reach.start <= parameter.node.start < reach.end and not is_route:
            return f"`@{simple_name(annotation)}` spells its name, and may bind it"
    if string := _expressions(document).get(parameter.name):
        return f"the string on line {document.line(string.start)} may refer to it by name"
    return None


@once_a_file
def _quoting(document: Document) -> dict[str, list[Node]]:
    """The annotations that may read names, by the words of their strings."""
    found: dict[str, list[Node]] = {}
    for node in document.nodes_of(["annotation"]):
        if node.parent.kind != "modifiers":
            continue
        if not is_inert(document, node) and not gives_name(document, node):
            for word in quoted_words(document, node):
                found.setdefault(word, []).append(node)
    return found


@once_a_file
def _expressions(document: Document) -> dict[str, Node]:
    """The names that strings refer to. An annotation may take such a string from a constant."""
    source = document.source
    introspects = b"reflect" in source or b"aspectj" in source or b"ParameterName" in source
    introspects = introspects and bool(_INTROSPECTION.search(source))
    if not (introspects or b"#" in source or b"args(" in source):
        return {}
    found: dict[str, Node] = {}
    for string, text in quoted_texts(document, document.root):
        references = text if introspects else " ".join(_EXPRESSION.findall(text))
        for word in NAME.findall(references.replace("args(", "")):
            found.setdefault(word, string)
    return found


def _overrides(method: Node) -> bool:
    """A controller's method inherits its route from the interface."""
    return any(simple_name(annotation) == "Override" for annotation in annotations(method))


def _is_canonical(constructor: Node, record: Node) -> bool:
    """Every other constructor of a record must call ``this(…)``, and the canonical one may not."""
    body = constructor.child("body")
    if body and body.child_of_kind("explicit_constructor_invocation"):
        return False
    mine, components = constructor.child("parameters"), record.child("parameters")
    return bool(mine and components and len(mine.children) == len(components.children))


def _is_mapped(document: Document, owner: Node, constructs: bool) -> bool:
    """Jackson finds constructors, and MyBatis and Spring Data queries, without annotations."""
    if owner.kind == "interface_declaration":
        header = owner.start, owner.children[-1].start
        return _MYBATIS in _mappers(document) or bool(_DERIVED.search(document.source, *header))
    return constructs and bool(_mappers(document))


@once_a_file
def _mappers(document: Document) -> list[bytes]:
    return [package for package in _MAPPERS if package in document.source]
