"""Evidence about methods: what each mentions, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from naturalize.semantic.library import ValueKind

Result = Literal["nothing", "boolean", "data", "object", "unknown"]
"""What a method returns. ``data`` is a number, text or collection; an ``object`` is anything else
that is visibly no boolean, though it may stand for one, as a ``Matcher`` does."""

RESULTS: Mapping[ValueKind | None, Result] = {
    "boolean": "boolean",
    **dict.fromkeys(("number", "text", "collection", "table"), "data"),
}
"""By the kind that the library gives a type."""

MentionRole = Literal[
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


@dataclass(frozen=True, slots=True)
class MethodText:
    """A method's signature and body without its own name, and the first sentence of its doc.

    ``mentions`` are identifiers and strings, in source order. ``namesakes`` are those spelled like
    the method that are something else: the field in ``int size() { return size; }``.
    ``traits`` are marks of structure, such as ``parameters 2`` and ``loops``.
    """

    name: str
    summary: str
    mentions: tuple[tuple[MentionRole, str], ...]
    namesakes: tuple[tuple[MentionRole, str], ...]
    traits: tuple[str, ...]


Fields = Mapping[str, str]
"""The fields of a class, each with its declared type, or ``""`` where there is none."""
