"""Evidence about methods: what each is called, what it mentions, and what it plainly does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from naturalize.syntax.tree import Node

Result = Literal["nothing", "boolean", "data", "object", "unknown"]
"""What a method returns. ``data`` is a number, text or collection; an ``object`` is anything else
that is visibly no boolean, though it may stand for one, as a ``Matcher`` does."""

Role = Literal[
    "result type",
    "parameter",
    "parameter type",
    "returned",
    "assigned",
    "called",
    "own call",
    "receiver",
    "created",
    "local",
    "type",
    "string",
    "tested",
    "used",
]


@dataclass(eq=False, slots=True)
class MethodHead:
    """A named method or function. Constructors and anonymous functions have none.

    ``node`` is the name and ``function`` holds the parameters and body. ``owner`` is the class
    body, object or block that it shares with its siblings. ``imposed`` is true when the name is
    visibly chosen elsewhere: by a supertype, a framework or the language.
    """

    name: str
    node: Node
    function: Node
    owner: Node
    imposed: bool

    @property
    def start(self) -> int:
        return self.node.start

    @property
    def end(self) -> int:
        return self.node.end

    @property
    def parameter_count(self) -> int:
        parameters = self.function.child("parameters")
        return (
            len(parameters.children) if parameters else int(self.function.kind == "arrow_function")
        )

    @property
    def statements(self) -> list[Node]:
        """The body's outermost statements, or the expression that is the whole body."""
        body = self.function.child("body")
        if body is None:
            return []
        return body.children if body.kind in ("block", "statement_block") else [body]


@dataclass(frozen=True, slots=True)
class MethodText:
    """A method's signature and body without its own name, and the first sentence of its doc.

    ``mentions`` are identifiers and strings, in source order. ``namesakes`` are those spelled like
    the method that are something else: the field in ``int size() { return size; }``.
    ``traits`` are marks of structure, such as ``parameters 2`` and ``loops``.
    """

    name: str
    summary: str
    mentions: tuple[tuple[Role, str], ...]
    namesakes: tuple[tuple[Role, str], ...]
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Access:
    """A body that only returns one field, or only stores its one parameter in a field.

    ``field`` is the field's name where the body uses it.
    """

    field: Node
    writes: bool


@dataclass(frozen=True, slots=True)
class Call:
    """``receiver`` is the last name before the dot, or ``""``."""

    receiver: str
    name: str
    node: Node


Fields = Mapping[str, str]
"""The fields of a class, each with its declared type, or ``""`` where there is none."""
