"""Who reads a variable's spelling: the language itself, compilers, loaders and frameworks."""

import re
from functools import cache, cached_property

from naturalize.languages.javascript.injection import Injection
from naturalize.languages.javascript.kinds import (
    DEFINING_VALUES,
    FUNCTION_DECLARATIONS,
    JSX_TAGS,
    WRAPPERS,
    decorators_of,
)
from naturalize.languages.literals import quoted_words
from naturalize.semantic.comments import read_comment
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node

_NAMING = frozenset({"=", "||=", "&&=", "??="})
_USUAL_FACTORIES = frozenset({"h", "jsx", "createElement", "Fragment", "preact"})
_PRAGMA = re.compile(rb"@jsx(?:Frag)?\s+([\w$]+)")
_DOC_NAME = re.compile(r"(?<![\w$'\"/])(?<![^.]\.)(typeof )?([\w$\x80-\uffff]++)(?!\??:)")


class Reflection:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.injector = cache(Injection(document).injector)

    def reader(self, binding: Declaration) -> str | None:
        """Why a rename could be noticed although every reference still resolves."""
        for node in binding.occurrences:
            if _names_a_function(node):
                line = self.document.line(node.start)
                return f"the function or class on line {line} takes its `.name` from it"
        if self.builds_jsx(binding):
            return "JSX compiles to calls that use it by name"
        if binding.name.lower().startswith("mock") and self.uses_jest:
            return "Jest lets a `jest.mock` factory use a variable only if it starts with `mock`"
        if binding.name in ("exports", "require") and self.document.dialect != "javascript":
            return f"TypeScript compiles modules to code that uses `{binding.name}`"
        if mentioned := self.line_of_doc_type(binding):
            return f"a JSDoc type on line {mentioned} may refer to it"
        if binding.kind != "parameter":
            return None
        if binding.name == "require":
            return "module loaders look for calls to `require` by name"
        if decorator := self.spelling_decorator(binding):
            line = self.document.line(decorator.start)
            return f"the decorator on line {line} spells its name, and may bind it"
        return self.injector(binding.scope)

    def spelling_decorator(self, parameter: Declaration) -> Node | None:
        """One on the method or its class. A decorated parameter gets its value by position."""
        method = parameter.scope.node
        if method.parent.kind != "class_body" or parameter.is_annotated:
            return None
        nearby = decorators_of(method) + decorators_of(method.parent.parent)
        return next((each for each in nearby if parameter.name in self.spelled_by(each)), None)

    def spelled_by(self, decorator: Node) -> set[str]:
        """The words of its strings. Those of a component, such as its template, name members."""
        call = decorator.children[0].unwrapped(WRAPPERS)
        arguments = call.child("arguments")
        is_component = call.child_text("function") in ("Component", "Directive")
        return quoted_words(self.document, arguments) if arguments and not is_component else set()

    def builds_jsx(self, binding: Declaration) -> bool:
        # A project can configure its factory; one that is merely called `h` is unused or global.
        configured = binding.name in _USUAL_FACTORIES and not (
            binding.uses and binding.scope.function
        )
        if not configured and binding.name not in self.factories:
            return False
        return any(node.kind in JSX_TAGS for node in binding.scope.node.walk())

    def line_of_doc_type(self, binding: Declaration) -> int | None:
        # What a file requires at its top is a type or a namespace too, without `typeof`.
        key = binding.name if binding.scope.kind == "module" else f"typeof {binding.name}"
        offset = binding.scope.first_held(self.doc_types.get(key, ()))
        return None if offset is None else self.document.line(offset)

    @cached_property
    def doc_types(self) -> dict[str, list[int]]:
        """Where JSDoc types, which a compiler may check, hold ``name`` and ``typeof name``."""
        document = self.document
        found: dict[str, list[int]] = {}
        if document.dialect != "javascript":
            return found
        for start, end in document.comments:
            # No type stands after the last brace, and most comments have none.
            last = document.source.rfind(b"}", start, end)
            for tag in read_comment(document, start, last + 1).tags if last >= 0 else ():
                for operator, name in _DOC_NAME.findall(tag.type):
                    for key in {name, operator + name}:
                        found.setdefault(key, []).append(tag.end)
        return found

    @cached_property
    def uses_jest(self) -> bool:
        return b"jest.mock(" in self.document.source

    @cached_property
    def factories(self) -> set[str]:
        return {"React", *(name.decode() for name in _PRAGMA.findall(self.document.source))}


def _names_a_function(node: Node) -> bool:
    """ECMA-262's NamedEvaluation, or a function declared over a variable."""
    # TypeScript compiles `(t as any) = …` to `t = …`.
    node = node.outermost(WRAPPERS)
    holder = node.parent
    if node.field == "name" and holder.kind in FUNCTION_DECLARATIONS:
        return True
    if node.field not in ("name", "left", "pattern") or _NAMING.isdisjoint(holder.tokens):
        return False
    value = holder.children[-1].unwrapped(WRAPPERS)
    return value.kind in DEFINING_VALUES and not value.child("name")
