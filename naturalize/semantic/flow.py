"""A function as a flow graph of a few operations, the same for every language.

Values live in numbered slots; slot 0 stands for a value that is not followed. Nothing here
depends on a model, so training keeps these graphs and learns types from them afterwards.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from naturalize.semantic.type_names import is_array, without_dimension
from naturalize.syntax.filetypes import Language
from naturalize.syntax.lexical import NAME

CALL, COPY, ESCAPE, IS_NULL, HOLE, JOIN, BRANCH, JUMP = range(8)
"""Kinds of operation. Those from ``JOIN`` on only shape the graph."""

DISCARDED = 1
"""The call is a statement: nothing takes its result."""
IN_FINALLY = 2
IMPLICIT = 4
"""The language makes the call, for a resource or a ``using`` declaration."""
OWN = 8
"""The callee may be a function of the same file."""
AWAITED = 16
IN_LOOP = 32
ON_FLAG = 64
"""The branch tests a bare variable."""

NEW = "new"
CONSTRUCTED = f"{NEW} "
"""Before a class's name, where its constructor is filed among functions."""
GLOBAL = "global"
"""The owner of a function that belongs to no object and no module."""
SOME_TEXT = '"'
"""In place of a constant: a string that is computed."""


class Op(NamedTuple):
    """``start`` and ``end`` are the bytes of a call's name, or of the whole construct.

    A call's ``inputs`` are its receiver and then its arguments; ``constants`` holds the text of
    those arguments that are constant; ``owner`` is the type or module of a static call. ``name`` is
    a call's method, an escape's manner, a jump's keyword or a branch's condition. A copy with no
    inputs clears its ``result``.
    """

    kind: int
    start: int = 0
    end: int = 0
    name: str = ""
    result: int = 0
    inputs: tuple[int, ...] = ()
    owner: str = ""
    constants: tuple[str, ...] = ()
    flags: int = 0

    @property
    def argument_count(self) -> int:
        """Of a call, whose first input is its receiver."""
        return len(self.inputs) - 1

    @property
    def method(self) -> str:
        """A call's ``name/arity``."""
        return with_arity(self.name, self.argument_count)

    @property
    def is_throw(self) -> bool:
        return self.kind == JUMP and self.name == "throw"

    @property
    def names_tested(self) -> set[str]:
        """The words of a branch's condition."""
        return {word for word in NAME.findall(self.name) if not word[0].isdigit()}


def has_arity(method: str) -> bool:
    return "/" in method


def without_arity(method: str) -> str:
    return method.rpartition("/")[0]


def arity(method: str) -> int:
    return int(method.rpartition("/")[2])


def with_arity(name: str, count: int) -> str:
    return f"{name}/{count}"


def as_argument(method: str, position: int) -> str:
    """The action of giving an object to a method, from position 1."""
    return f"{method}@{position}"


def has_position(action: str) -> bool:
    """The object is an argument or the result of that call, and not its receiver."""
    return "@" in action


def bare(name: str) -> str:
    """The action of calling a method without arguments."""
    return with_arity(name, 0)


def takes_nothing(action: str) -> bool:
    return action.endswith("/0")


SlotKind = Literal["local", "parameter", "outer", "chain", "temporary"]
"""``outer`` is a field or another function's variable; ``chain`` is ``a.b()`` in ``a.b().c()``."""


class Slot(NamedTuple):
    """``type`` is as the source spells it. ``captured`` says that a nested function uses it."""

    kind: SlotKind
    name: str = ""
    type: str = ""
    captured: bool = False


@dataclass(eq=False)
class FlowGraph:
    """Operations are in source order, so only a loop's edge points back.

    ``handlers`` leads from an operation inside ``try`` to its catch clauses. ``loops`` are ranges
    of operations, inner ones first. ``parameters`` are slots, by position.
    """

    name: str
    ops: list[Op] = field(default_factory=list)
    successors: list[tuple[int, ...]] = field(default_factory=list)
    handlers: dict[int, int] = field(default_factory=dict)
    loops: list[tuple[int, int]] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=lambda: [Slot("temporary")])
    parameters: list[int] = field(default_factory=list)


class Imports(NamedTuple):
    """``names`` maps simple type names to full ones.

    ``packages`` are searched for the others, and the first is the file's own. ``has_wildcards``
    says that the file imports some of them whole.
    """

    names: Mapping[str, str]
    packages: tuple[str, ...] = ()
    has_wildcards: bool = False

    def meanings(self, written: str) -> list[str]:
        """The full names that a type may have: one if the file spells it out."""
        head, dot, rest = written.partition(".")
        if head in self.names:
            return [self.names[head] + dot + rest]
        if not self.packages or not head[:1].isupper():
            return [written]
        return [f"{package}.{written}" for package in self.packages]

    def may_import(self, written: str) -> bool:
        """By its name, or from a package besides the file's own and the language's."""
        return written.partition(".")[0] in self.names or self.has_wildcards

    def resolve(self, written: str, is_known: Callable[[str], bool]) -> str:
        """The first of those that is known, or whose outer class is."""
        if is_array(written):
            return self.resolve(without_dimension(written), is_known) + "[]"
        names, inner = self.meanings(written), "".join(written.partition(".")[1:])
        known = (each for each in names if is_known(each.removesuffix(inner)) or is_known(each))
        return next(known, names[0]) if names[1:] else names[0]


class Helper(NamedTuple):
    """A named function of the file: its place in ``Unit.flows``, arity and declared result."""

    flow: int
    arity: int
    returns: str
    has_rest: bool
    """Its last parameter takes any number of arguments."""

    def accepts(self, count: int) -> bool:
        """Each of so many arguments has a parameter. An arity of -1 takes any number."""
        return self.arity in (-1, count)


@dataclass(eq=False)
class Unit:
    """The functions of one file."""

    language: Language
    imports: Imports
    flows: Sequence[FlowGraph]
    helpers: Mapping[str, Sequence[Helper]]

    def reached_by(self, call: Op) -> list[Helper]:
        """The helpers that it may call. As for a compiler, a rest parameter is the last resort."""
        named, count = self.helpers.get(call.name, ()), call.argument_count
        fitting = [each for each in named if each.accepts(count)]
        return fitting or [each for each in named if each.has_rest and count >= each.arity - 1]


class Hole(NamedTuple):
    """A comment such as ``/*? camera */``, which asks for calls on the variables it names."""

    start: int
    end: int
    names: tuple[str, ...]
