"""A name that a file declares, of any kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from naturalize.semantic.scopes import passed_scopes
from naturalize.semantic.type_names import simple_type

if TYPE_CHECKING:
    from naturalize.semantic.expressions import Expression, Reference
    from naturalize.semantic.functions import Function
    from naturalize.semantic.scopes import Scope
    from naturalize.syntax.tree import Node

DeclarationKind = Literal[
    "local", "parameter", "field", "function", "class", "import", "signature", "method", "property"
]
"""``class`` is any type. ``signature`` is a parameter of a TypeScript type or overload, which has
no body. ``property`` is a key of an object, or a member of an object type such as a component's
props."""

Form = Literal[
    "",
    "var",
    "let",
    "const",
    "using",
    "catch",
    "each",
    "resource",
    "pattern",
    "lambda",
    "component",
    "constant",
    "private",
]
"""How a name is declared; ``""`` when there is nothing to add. Shared code reads ``catch``,
``component`` (of a record), ``constant`` (of an enum), ``private`` (a field), ``const`` (cannot be
assigned again), and ``resource``, ``using`` and ``pattern`` (the syntax asks for a name)."""

LOCALS: tuple[DeclarationKind, ...] = ("local", "parameter")
VARIABLES: tuple[DeclarationKind, ...] = (*LOCALS, "field")


def module_stem(module: str) -> str:
    """``store`` for ``../lib/store.js``."""
    return module.rpartition("/")[2].partition(".")[0]


DEFAULT = "default"
"""The step in an import's path to what a module gives without a name."""


class Imported(NamedTuple):
    """``path`` leads from ``module`` to the value, and is empty for the whole.

    ``module`` is as written, except that ``node:fs`` is ``fs``.
    ``require("pg").Client`` has the path ``("Client",)``, and a default import ``("default",)``.
    """

    module: str
    path: tuple[str, ...]

    @property
    def name(self) -> str:
        """What the module calls the value, or ``""`` if it does not name it."""
        return self.path[-1] if self.path and self.path[-1] != DEFAULT else ""

    @property
    def members(self) -> tuple[str, ...]:
        """The ``path``, where a module and its default export count as one thing."""
        return self.path[1:] if self.path[:1] == (DEFAULT,) else self.path

    @property
    def holder(self) -> str:
        """The name of what the value is a member of: another export, or else the module's file."""
        outer = Imported(self.module, self.path[:-1]).name
        return outer or module_stem(self.module)


class Declaration:
    """``node`` is the name where it is first declared; ``uses`` are all other occurrences.

    A *binding* is a declaration that scopes resolve. The others are reached through an object or
    from other files, and have no ``uses``.

    ``is_imposed`` says that the name is visibly chosen elsewhere: by a supertype, a framework, a
    module, or the object that it is taken from.
    """

    __slots__ = (
        "_module",
        "end",
        "form",
        "is_imposed",
        "kind",
        "name",
        "node",
        "scope",
        "start",
        "uses",
    )

    def __init__(
        self, node: Node, kind: DeclarationKind, form: Form, scope: Scope, is_imposed: bool = False
    ) -> None:
        self.name = node.text
        self.node = node
        self.start, self.end = node.start, node.end
        self.kind = kind
        self.form = form
        self.scope = scope
        self.is_imposed = is_imposed
        self.uses: list[Node] = []
        self._module: str | None = None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}@{self.start}>"

    @property
    def is_local(self) -> bool:
        """A variable or parameter of a function."""
        return self.kind in LOCALS and self.scope.function is not None

    @property
    def is_a_chosen_local(self) -> bool:
        """Such a one that was named by whoever wrote the function."""
        return self.is_local and not self.is_shorthand

    @property
    def occurrences(self) -> list[Node]:
        return [self.node, *self.uses]

    @property
    def references(self) -> list[Reference]:
        return list(map(self.scope.document.reference, self.uses))

    def references_between(self, start: int, end: int) -> list[Reference]:
        return [self.scope.document.reference(use) for use in self.uses if start <= use.start < end]

    @property
    def reads(self) -> list[Reference]:
        return [reference for reference in self.references if not reference.is_write]

    @property
    def lines(self) -> int:
        """The number of lines from its first occurrence to its last."""
        starts = [node.start for node in self.occurrences]
        document = self.scope.document
        return document.line(max(starts)) - document.line(min(starts)) + 1

    @property
    def type(self) -> str:
        """As written, without white space; ``""`` where there is none."""
        return self.scope.document.written_type(self.node)

    @property
    def stated_type(self) -> str:
        """As ``type``, but ``""`` where it is left to the compiler."""
        written = self.type
        return "" if written == self.scope.document.traits.inferred_type else written

    @property
    def constructed_type(self) -> str:
        """The simple name of the class whose new object it is declared with, or ``""``."""
        value = self.value
        return value.name if value and value.kind == "new" else ""

    @property
    def type_name(self) -> str:
        """The simple name of its type, as written or as constructed; else ``""``."""
        return simple_type(self.stated_type) or self.constructed_type

    @property
    def value(self) -> Expression | None:
        """What it is given where it is declared."""
        document = self.scope.document
        node = document.grammar.stored_value(self.node)
        return document.expression(node) if node else None

    @property
    def values(self) -> list[Expression]:
        """All that it is given, where it is declared or later."""
        uses = map(self.scope.document.expression, self.uses)
        writes = (use.user for use in uses if use.role == "written")
        return list(filter(None, [self.value, *(write.parts[-1] for write in writes if write)]))

    @property
    def function(self) -> Function | None:
        """The function that it names or is declared with."""
        document = self.scope.document
        if self.node.field == "name" and (own := document.function(self.node.parent)):
            return own
        value = self.value
        return document.function(value.node) if value else None

    @property
    def imported(self) -> Imported | None:
        """The export that it stands for: by an import, a loader, or an alias atop the file."""
        return self.scope.document.grammar.imported(self.node)

    @property
    def module(self) -> str:
        """That of ``imported``, or ``""``."""
        if self._module is None:
            self._module = found.module if (found := self.imported) else ""
        return self._module

    @property
    def holds_a_module(self) -> bool:
        """A loader's call gives it a value, where it is declared or later."""
        document = self.scope.document
        grammar, getters = document.grammar, document.traits.library.module_getters
        calls = (value for value in self.values if value.kind == "call")
        return any(call.name in getters or grammar.imported(call.node) for call in calls)

    @property
    def is_from_project(self) -> bool:
        """Imported from a module that is visibly the project's own."""
        return self.scope.document.traits.is_own_module(self.module)

    @property
    def is_exported(self) -> bool:
        """Its module marks it so, or hands it on by its name outside any function."""
        if self.scope.kind != "module" or self.kind == "import":
            return False
        if self.scope.document.grammar.is_marked_exported(self.node):
            return True
        outside = (use for use in self.uses if use.scope is self.scope)
        return any(self.scope.document.grammar.role(use) in ("read", "stored") for use in outside)

    @property
    def is_from_data(self) -> bool:
        """Imported from a style sheet or a data file."""
        return self.module.endswith(self.scope.document.traits.data_modules)

    @property
    def use_count(self) -> int:
        return len(self.uses)

    @property
    def is_only_a_receiver(self) -> bool:
        """Every use asks a member of it."""
        role = self.scope.document.grammar.role
        return all(role(use) == "receiver" for use in self.uses)

    @property
    def is_called(self) -> bool:
        return any(reference.role == "called" for reference in self.references)

    @property
    def is_reassigned(self) -> bool:
        return any(reference.is_write for reference in self.references)

    @property
    def is_also_a_key(self) -> bool:
        """It stands in a ``{ name }``, so its spelling is also a property's."""
        kinds = self.scope.document.grammar.shorthands
        return bool(kinds) and any(node.kind in kinds for node in self.occurrences)

    @property
    def is_also_a_field(self) -> bool:
        """A constructor's parameter that declares a field, and so may be used only as that."""
        return self.scope.document.grammar.declares_a_field(self.node.parent)

    @property
    def is_shorthand(self) -> bool:
        """Declared as in ``{ name } = …``, so that nobody chose the name here."""
        return self.node.kind in self.scope.document.grammar.shorthands

    @property
    def may_go_unused(self) -> bool:
        """The syntax asks for a name, as for a caught exception or a resource."""
        return self.form in ("catch", "resource", "using", "pattern")

    @property
    def is_annotated(self) -> bool:
        """An annotation or a decorator stands before it, so a framework may know it by name."""
        return self.scope.document.grammar.is_annotated(self.node)

    @property
    def is_final(self) -> bool:
        """Declared so that it cannot be assigned again."""
        return self.form in ("const", "constant") or self.scope.document.grammar.is_final(self.node)

    def may_be_reassigned_at(self, place: Expression) -> bool:
        """Whether the language lets it be given another value there."""
        if self.is_final or self.kind == "import" or self.form in ("resource", "using"):
            return False
        if self.kind not in LOCALS or not self.scope.document.traits.captured_locals_are_final:
            return True
        passed = (scope for use in (place.node, *self.uses) for scope in passed_scopes(use, self))
        return not any(scope.kind in ("function", "class") for scope in passed)

    @property
    def is_static(self) -> bool:
        """A field of its class, and not of each instance."""
        return self.scope.document.grammar.is_static(self.node)

    @property
    def is_iterating(self) -> bool:
        """The variable of a for-each loop."""
        return self.scope.document.grammar.iterated(self.node) is not None

    @property
    def is_in_loop_head(self) -> bool:
        """Declared in the first of a ``for`` loop's three parts."""
        statement = self.node.parent.parent
        return self.scope.document.grammar.role(statement) == "loop start"
