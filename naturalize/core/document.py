"""The semantic model of one file. Names are resolved once, here, and everything else reads it."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal

from naturalize.core.filetypes import Dialect, Language
from naturalize.core.tree import Node

ScopeKind = Literal["module", "class", "function", "block", "with", "signature"]
BindingKind = Literal["local", "parameter", "field", "function", "class", "import", "signature"]
"""``signature`` is a parameter of a TypeScript type or overload, which has no body."""

Span = tuple[int, int]


class Scope:
    """``function`` is the innermost function scope that holds this one, itself included."""

    __slots__ = ("bindings", "function", "kind", "node", "parent")

    def __init__(self, kind: ScopeKind, node: Node, parent: Scope | None) -> None:
        self.kind = kind
        self.node = node
        self.parent = parent
        self.bindings: list[Binding] = []
        inherited = parent.function if parent else None
        self.function: Scope | None = self if kind == "function" else inherited


class Binding:
    """One declared name. ``node`` is its first declaration; ``uses`` are all other occurrences.

    ``form`` says how it was declared: ``var``, ``let``, ``const``, ``using``, ``catch``, and in
    Java also ``each``, ``resource``, ``pattern``, ``lambda``, ``component`` and ``constant`` (of
    an enum). A private field has ``private``. It is ``""`` when there is nothing to add.
    """

    __slots__ = ("form", "kind", "name", "node", "scope", "uses")

    def __init__(self, node: Node, kind: BindingKind, form: str, scope: Scope) -> None:
        self.name = node.text
        self.node = node
        self.kind = kind
        self.form = form
        self.scope = scope
        self.uses: list[Node] = []

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}@{self.node.start}>"


@dataclass(eq=False)
class Document:
    """Offsets count bytes of ``source``, so that any ASCII-compatible encoding survives an edit.

    ``errors`` are the spans that did not parse, each widened to the function that holds it.
    ``unread`` are valid spans that are not in the tree, and that may mention variables.
    ``unresolved`` are references to names that the file does not declare.

    In a component, ``container`` is ``vue`` or ``svelte`` and ``dialect`` is that of its scripts.
    With ``has_external_markup``, its template or a style is in another file.
    """

    source: bytes
    dialect: Dialect
    root: Node
    comments: list[Span]
    errors: list[Span]
    unread: list[Span] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)
    unresolved: list[Node] = field(default_factory=list)
    container: Dialect | None = None
    has_external_markup: bool = False

    @property
    def file_dialect(self) -> Dialect:
        """What to parse an edited ``source`` as."""
        return self.container or self.dialect

    @property
    def language(self) -> Language:
        return "java" if self.dialect == "java" else "javascript"

    @cached_property
    def line_starts(self) -> list[int]:
        lines = self.source.splitlines(keepends=True)
        ended = lines if self.source.endswith((b"\r", b"\n")) else lines[:-1]
        return list(accumulate(map(len, ended), initial=0))

    @property
    def line_count(self) -> int:
        return len(self.line_starts) - (self.line_starts[-1] == len(self.source))

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1, the column in characters."""
        line = self.line(offset)
        return line, len(self.text(self.line_starts[line - 1], offset)) + 1

    def text(self, start: int, end: int) -> str:
        """For display only: bytes that are not UTF-8 do not survive."""
        return self.source[start:end].decode("utf-8-sig", "replace")

    def line_text(self, line: int) -> str:
        starts = self.line_starts
        end = starts[line] if line < len(starts) else len(self.source)
        return self.text(starts[line - 1], end).rstrip("\r\n")

    def is_damaged(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self.errors)

    def open_scope(self, kind: ScopeKind, node: Node, parent: Scope | None) -> Scope:
        scope = Scope(kind, node, parent)
        self.scopes.append(scope)
        return scope

    def declare(self, node: Node, kind: BindingKind, form: str, scope: Scope) -> Binding:
        binding = node.binding = Binding(node, kind, form, scope)
        node.scope = node.scope or scope
        scope.bindings.append(binding)
        self.bindings.append(binding)
        return binding
