"""Who reads a variable's spelling: the language itself, compilers, loaders and frameworks."""

import re
from functools import cached_property

from naturalize.core.document import Binding, Document
from naturalize.core.tree import Node

_ANONYMOUS = frozenset({"arrow_function", "function_expression", "generator_function", "class"})
_DECLARED = frozenset({"function_declaration", "generator_function_declaration"})
_NAMING = frozenset({"=", "||=", "&&=", "??="})
_TRANSPARENT = frozenset(
    {
        "parenthesized_expression",
        "as_expression",
        "satisfies_expression",
        "non_null_expression",
        "type_assertion",
    }
)
_JSX = ("jsx_opening_element", "jsx_self_closing_element")
_USUAL_FACTORIES = frozenset({"h", "jsx", "createElement", "Fragment", "preact"})
_PRAGMA = re.compile(rb"@jsx(?:Frag)?\s+([\w$]+)")

_ANGULAR = re.compile(rb"\bangular\s*\.\s*(?:module|mock|injector)\b|ngInject|\.\$inject\b")
_SERVICE = re.compile(
    r"_?\$(?:scope|rootScope|http|q|timeout|interval|location|injector|log|compile|filter|resource"
    r"|routeParams|stateParams|controller|httpBackend|provide|\w+Provider)_?"
)
_RECIPES = frozenset({"controller", "service", "factory", "directive", "provider", "decorator"})
_INJECTING = _RECIPES | {"config", "run", "invoke", "instantiate", "animation", "inject", "$get"}


class Reflection:
    def __init__(self, document: Document) -> None:
        self.document = document

    def reader(self, binding: Binding) -> str | None:
        """Why a rename could be noticed although every reference still resolves."""
        for node in (binding.node, *binding.uses):
            if _names_a_function(node):
                line = self.document.line(node.start)
                return f"the function or class on line {line} takes its `.name` from it"
        if self.builds_jsx(binding):
            return "JSX compiles to calls that use it by name"
        if binding.name.lower().startswith("mock") and b"jest.mock(" in self.document.source:
            return "Jest lets a `jest.mock` factory use a variable only if it starts with `mock`"
        if binding.kind != "parameter":
            return None
        if binding.name == "require":
            return "module loaders look for calls to `require` by name"
        if self.is_injected(binding):
            return "AngularJS injects this function's arguments by name"
        return None

    def builds_jsx(self, binding: Binding) -> bool:
        # A project can configure its factory; one that is merely called `h` is unused or global.
        configured = binding.name in _USUAL_FACTORIES and not (
            binding.uses and binding.scope.function
        )
        if not configured and binding.name not in self.factories:
            return False
        return any(node.kind in _JSX for node in binding.scope.node.walk())

    @cached_property
    def factories(self) -> set[str]:
        return {"React", *(name.decode() for name in _PRAGMA.findall(self.document.source))}

    @cached_property
    def uses_angular(self) -> bool:
        source = self.document.source
        return (b"angular" in source or b"nject" in source) and bool(_ANGULAR.search(source))

    def is_injected(self, parameter: Binding) -> bool:
        function = parameter.scope.node
        if function.parent.kind == "array" and function.parent.children[0].kind == "string":
            return False
        siblings = parameter.scope.bindings
        if any(b.name[0] in "$_" and _SERVICE.fullmatch(b.name) for b in siblings[:20]):
            return True
        if function.child_text("name") == "constructor" and function.parent.kind == "class_body":
            function = function.parent.parent
        elif function.parent.kind != "arguments" and function.kind == "method_definition":
            return self.uses_angular and function.child_text("name") in _INJECTING
        named = function.child("name") or function.parent.child("name")
        for place in (function, *(named.binding.uses if named and named.binding else ())):
            if self.registers(place):
                return True
        # Any function that is not a plain callback may be registered from another file.
        return self.uses_angular and function.parent.kind != "arguments"

    def registers(self, value: Node) -> bool:
        """Whether ``value`` is handed to the injector."""
        if value.parent.kind != "arguments" or not (
            callee := value.parent.parent.child("function")
        ):
            return False
        method = callee.text or callee.child_text("property")
        labelled = value.parent.children[0].kind == "string"
        if self.uses_angular:
            return method in _INJECTING or (labelled and method == "filter")
        return callee.text == "inject" or (labelled and method in _RECIPES)


def _names_a_function(node: Node) -> bool:
    """ECMA-262's NamedEvaluation, or a function declared over a variable."""
    holder = node.parent
    if node.field == "name" and holder.kind in _DECLARED:
        return True
    if node.field not in ("name", "left", "pattern") or _NAMING.isdisjoint(holder.tokens):
        return False
    value = holder.children[-1]
    while value.kind in _TRANSPARENT:
        value = value.children[-1 if value.kind == "type_assertion" else 0]
    return value.kind in _ANONYMOUS and not value.child("name")
