"""Functions whose parameters' names are read from their source, as AngularJS reads them."""

import re
from functools import cached_property

from naturalize.languages.javascript.kinds import (
    WRAPPERS,
    given_name,
    is_constructor,
    sets_a_member,
)
from naturalize.languages.javascript.methods import declaration, holders
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node

_ANGULAR = re.compile(rb"\bangular\s*\.\s*(?:module|mock|injector)\b|ngInject|\.\$inject\b")
_SERVICE = re.compile(
    r"_?\$(?:scope|rootScope|http|q|timeout|interval|location|injector|log|compile|filter|resource"
    r"|routeParams|stateParams|controller|httpBackend|provide|sce|templateCache|\w+Provider"
    r"|(?:uib|md|ionic)[A-Z]\w+|modalInstance)_?"
)
_RECIPES = frozenset(
    {
        "controller",
        "service",
        "factory",
        "directive",
        "provider",
        "decorator",
        "filter",
        "animation",
    }
)
_BLOCKS = frozenset({"config", "run"})
_INJECTING = _RECIPES | _BLOCKS | {"invoke", "instantiate", "inject", "$get"}
_INJECTED_KEYS = frozenset({"controller", "$get", "controllerProvider", "templateProvider"})
_CONTAINER = re.compile(
    rb"""InjectionMode\.CLASSIC|["']CLASSIC["']|\.classic\(\)|Function\.prototype\.toString"""
)


class Injection:
    def __init__(self, document: Document) -> None:
        self.document = document

    def injector(self, scope: Scope) -> str | None:
        """Why the names of this function's parameters matter."""
        function = scope.node
        around = function.outermost(WRAPPERS).parent
        if around.kind == "array" and _starts_with_a_string(around):
            return None
        if is_constructor(function) and function.parent.kind == "class_body":
            function = function.parent.parent
        places = _places(function)
        if self.is_angulars(scope, function, places):
            return "AngularJS injects this function's arguments by name"
        if any(map(_is_printed, places)):
            return "the file reads this function's source, which spells the name"
        if self.reads_sources and function.kind != "method_definition":
            return "the file may inject arguments by the names in a function's source"
        return None

    def is_angulars(self, scope: Scope, function: Node, places: list[Node]) -> bool:
        if any(b.kind == "parameter" and _SERVICE.fullmatch(b.name) for b in scope.bindings):
            return True
        if any(self.registers(place) or _is_injected_option(place) for place in places):
            return True
        if function.kind == "method_definition":
            return self.uses_angular and function.child_text("name") in _INJECTING
        # Any function that is not a plain callback may be registered from another file.
        return self.uses_angular and function.outermost(WRAPPERS).parent.kind != "arguments"

    def registers(self, value: Node) -> bool:
        """Whether ``value`` is handed to the injector."""
        arguments = value.parent
        if arguments.kind != "arguments" or not (callee := _callee(arguments)):
            return False
        method = callee.text or callee.child_text("property")
        if _starts_with_a_string(arguments) and method in _RECIPES:
            return True
        if self.uses_angular:
            return method in _INJECTING and method != "filter"
        return callee.text == "inject" or (method in _BLOCKS and len(arguments.children) == 1)

    @cached_property
    def uses_angular(self) -> bool:
        """Most files of an application only use a module that another file made."""
        document = self.document
        if any(b.name[0] in "$_" and _SERVICE.fullmatch(b.name) for b in document.bindings):
            return True
        source = document.source
        return (b"angular" in source or b"nject" in source) and bool(_ANGULAR.search(source))

    @cached_property
    def reads_sources(self) -> bool:
        return bool(_CONTAINER.search(self.document.source))


def _places(function: Node) -> list[Node]:
    """The function itself, and wherever a name stands for it, each with its wrappers."""
    around = holders(function)
    names = (name.unwrapped(WRAPPERS) for name in map(given_name, around) if name)
    uses = [use for name in names if name.binding for use in name.binding.uses]
    assignments = [holder for holder in around if holder.kind == "assignment_expression"]
    return [place.outermost(WRAPPERS) for place in (function, *assignments, *uses)]


def _callee(arguments: Node) -> Node | None:
    callee = arguments.parent.child("function")
    return callee and callee.unwrapped(WRAPPERS)


def _starts_with_a_string(listed: Node) -> bool:
    return listed.children[0].unwrapped(WRAPPERS).kind == "string"


def _key(value: Node) -> str:
    """The name of the property that ``value`` is, or is assigned to."""
    holder = declaration(value)
    if not sets_a_member(holder) and holder.parent.kind != "object":
        return ""
    return "".join(part.text for part in (given_name(holder) or holder).walk()).strip("'\"")


def _is_injected_option(value: Node) -> bool:
    """A route's, dialog's or directive's ``controller``, or one of the things it must resolve."""
    key = _key(value)
    holder = declaration(value).parent
    is_resolved = bool(key) and holder.kind == "object" and _key(holder) == "resolve"
    return key in _INJECTED_KEYS or is_resolved


def _is_printed(value: Node) -> bool:
    holder = value.parent
    if holder.kind == "arguments":
        return (callee := _callee(holder)) is not None and callee.text == "String"
    return value.field == "object" and holder.child_text("property") == "toString"
