"""The functions of JavaScript and TypeScript that have a name, and which are named from outside."""

import re
from collections.abc import Container
from functools import partial

from naturalize.languages.javascript.kinds import (
    CONSTRUCTOR,
    FUNCTION_DECLARATIONS,
    HOLDERS,
    VARIABLE_STATEMENTS,
    WRAPPERS,
    given_name,
)
from naturalize.languages.overriding import calls_its_super, overriding
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import MethodNodes, holder_of
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import START, Node

_NAMES = frozenset({"identifier", "property_identifier", "private_property_identifier"})
_STATEMENTS = VARIABLE_STATEMENTS | {"export_statement", "expression_statement"}
_DOCUMENTED = frozenset({"expression_statement", "export_statement", "return_statement"})
# Members that the language, the DOM, Node's streams, React and Angular call by name.
_PLATFORM = re.compile(
    r"toString|toJSON|valueOf|then|next|return|throw|handleEvent|on[a-z]+|render|ng[A-Z]\w+"
    r"|(UNSAFE_)?component(Did|Will)\w+|shouldComponentUpdate|getDerivedStateFrom\w+"
    r"|getSnapshotBeforeUpdate|(connected|disconnected|adopted|attributeChanged)Callback"
    r"|_(read|writev?|transform|flush|final|destroy|construct)"
)
# Exports that Next.js and other routers look up.
_ROUTED = re.compile(r"get(Static|ServerSide|Initial)(Props|Paths)|GET|POST|PUT|PATCH|DELETE|HEAD")


def method_nodes(scope: Scope) -> MethodNodes | None:
    if scope.kind != "function":
        return None
    holder = declaration(scope.node)
    name = _name(holder) or scope.node.child("name")
    if not name or name.kind not in _NAMES or name.text == CONSTRUCTOR:
        return None
    owner = holder.parent
    while owner.kind in _STATEMENTS:
        owner = owner.parent
    return MethodNodes(name, owner)


def imposed_methods(document: Document) -> set[Function]:
    called = _super_calls(document)
    imposed = {
        method
        for method in document.methods
        if (name := method.name_node)
        if _is_imposed(method, name)
        or (name.kind == "property_identifier" and calls_its_super(method, called))
    }
    return imposed | overriding(document.methods, partial(_base_names, document))


def _base_names(document: Document, class_: Node) -> list[str]:
    """Only a bare name can be a class of this file, so ``React.Component`` gives none."""
    base = document.grammar.supertype(class_)
    return [base.text] if base and base.text else []


def _super_calls(document: Document) -> list[Node]:
    """The names of what is called on ``super``, or on a prototype."""
    owners = document.nodes_of(["super"])
    if b".prototype." in document.source:
        keys = document.nodes_of(["property_identifier"])
        owners += [key.parent for key in keys if key.text == "prototype"]
    members = (
        o.parent for o in owners if o.field == "object" and o.parent.kind == "member_expression"
    )
    return sorted((m.children[-1] for m in members if _is_run(document.expression(m))), key=START)


def _is_run(member: Expression) -> bool:
    """It is called, directly or as in ``.call(this)``."""
    if member.member_name not in ("call", "apply"):
        return member.role == "called"
    call = next((link for link in member.chain if isinstance(link, CallSite)), None)
    return call is not None and any(first.kind == "this" for first in call.arguments[:1])


def declaration(function: Node) -> Node:
    """The variable, property or assignment that names ``function``, or else the function itself."""
    return holder_of(function, HOLDERS, WRAPPERS) or function


def holders(function: Node, wrappers: Container[str] = WRAPPERS) -> list[Node]:
    """The function, then all that name it, innermost first: two in ``a = b = () => 1``."""
    found = [function]
    while holder := holder_of(found[-1], HOLDERS, wrappers):
        found.append(holder)
    return found


def doc_hosts(function: Node, wrappers: Container[str] = WRAPPERS) -> list[Node]:
    """None for a callback."""
    hosts = holders(function, wrappers)
    if hosts[-1].parent.kind in VARIABLE_STATEMENTS and not hosts[-1].position:
        hosts.append(hosts[-1].parent)
    if hosts[-1].parent.kind in _DOCUMENTED:
        hosts.append(hosts[-1].parent)
    stands_alone = function.kind == "method_definition" or function.kind in FUNCTION_DECLARATIONS
    return hosts if stands_alone or len(hosts) > 1 else []


def _name(holder: Node) -> Node | None:
    name = given_name(holder)
    return None if name and name.text == "exports" and name.parent is not holder else name


def _is_imposed(method: Function, name: Node) -> bool:
    if _ROUTED.fullmatch(name.text):
        return True
    if name.kind != "property_identifier":
        return False
    if _PLATFORM.fullmatch(name.text):
        return True
    holder = declaration(method.node)
    owner = holder.parent
    if owner.kind == "object":
        return follows_a_schema(owner)
    if owner.kind != "class_body":
        return False
    return bool(holder.child_of_kind("override_modifier")) or method.is_annotated


def follows_a_schema(literal: Node) -> bool:
    """The keys of an object that is handed over, or has a declared type, are its reader's."""
    while literal.parent.kind in ("pair", "object", "array"):
        literal = literal.parent
    place = literal.parent
    if place.kind == "arguments":
        callee = place.parent.children[0]
        return callee.child_text("property") not in ("assign", "extend", "freeze")
    if place.kind == "variable_declarator":
        return place.child("type") is not None
    return place.kind in ("satisfies_expression", "as_expression", "jsx_expression")
