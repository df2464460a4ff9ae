"""The kinds of expression, and the roles in which one can stand."""

from typing import Literal

ExpressionKind = Literal[
    "name",
    "member",
    "call",
    "new",
    "this",
    "subscript",
    "string",
    "number",
    "boolean",
    "null",
    "array",
    "object",
    "function",
    "operation",
    "choice",
    "assignment",
    "other",
]

Role = Literal[
    "written",
    "unpacked",
    "stepped",
    "called",
    "receiver",
    "indexed",
    "index",
    "argument",
    "stored",
    "returned",
    "thrown",
    "tested",
    "operand",
    "iterated",
    "rendered",
    "discarded",
    "loop start",
    "read",
]
"""``written`` is ``x = …`` or ``x += …``, and ``stepped`` is ``x++``. A pattern or a loop gives a
value to what is ``unpacked``. ``stored`` is the value of an assignment, a declaration or a key.
``rendered`` is a part of JSX."""

WRITES: frozenset[Role] = frozenset({"written", "unpacked", "stepped"})
