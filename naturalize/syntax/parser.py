"""Parse bytes with tree-sitter and copy the result into plain nodes, in one walk."""

import re
import sys
from functools import cache
from importlib import import_module
from typing import Any

from tree_sitter import Language, Parser, Tree
from tree_sitter import Node as RawNode

from naturalize.errors import SourceError
from naturalize.syntax.filetypes import Dialect
from naturalize.syntax.grammars import GRAMMARS
from naturalize.syntax.tree import ESCAPING, Node, Span, SyntaxTree

MAX_DEPTH = 10_000
"""Nesting past this is refused. An ``else if`` chain takes up to two levels a branch."""

# The operands of a longer chain, such as a generated concatenation, become siblings. That keeps
# the tree shallow, so the passes over it can recurse.
_LONGEST_CHAIN = 64
_FRAMES_A_LEVEL = 8

_BARE_CR = re.compile(rb"\r(?!\n)")
_PUNCTUATION = frozenset("(){}[],;.:\"'`") | {"${"}
_NAMED, _TOKEN, _SKIPPED, _COMMENT, _KEYWORDS = range(5)


class _Grammar:
    def __init__(self, dialect: Dialect) -> None:
        source = GRAMMARS[dialect]
        language = Language(getattr(import_module(source.module), source.loader)())
        self.operation = source.operation
        self.parser = Parser(language)
        self.fields: dict[int | None, str] = {None: ""}
        for number in range(1, language.field_count + 1):
            self.fields[number] = sys.intern(language.field_name_for_id(number) or "")
        self.kinds: dict[int, tuple[int, str]] = {0xFFFF: (_NAMED, "ERROR")}
        for number in range(language.node_kind_count):
            kind = sys.intern(language.node_kind_for_id(number) or "")
            if language.node_kind_is_named(number):
                self.kinds[number] = (_COMMENT if kind in source.comments else _NAMED, kind)
            elif " " in kind:
                # JavaScript's grammar makes one token of `static get` before a line break.
                self.kinds[number] = (_KEYWORDS, kind)
            else:
                self.kinds[number] = (_SKIPPED if kind in _PUNCTUATION else _TOKEN, kind)


_grammar = cache(_Grammar)


def parse_syntax(source: bytes, dialect: Dialect) -> SyntaxTree:
    """The tree, comments and errors of ``source``; names are not yet resolved."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH * _FRAMES_A_LEVEL))
    # A bare CR ends a line in these languages, but a `//` comment does not in their grammars.
    known = _BARE_CR.sub(b"\n", source)
    # Nor do the grammars allow a NUL in a string.
    known = known.replace(b"\0", b"\1")
    tree = _parse(known, dialect)
    unread: list[Span] = []
    if tree.root_node.has_error:
        from naturalize.syntax.grammar_workarounds import reparse

        tree, unread = reparse(known, dialect, _parse) or (tree, unread)
    root, nodes, comments = _copy(tree, _grammar(dialect), source)
    errors = _error_spans(tree, GRAMMARS[dialect].functions)
    return SyntaxTree(source, dialect, root, nodes, comments, errors, unread)


def _parse(source: bytes, dialect: Dialect) -> Tree:
    return _grammar(dialect).parser.parse(source)


def _copy(tree: Tree, grammar: _Grammar, source: bytes) -> tuple[Node, list[Node], list[Span]]:
    # Every node of every file passes through this loop. Hence the local names, and nodes that
    # are filled in here: calling their constructor makes the loop a third slower.
    kinds, fields, blank = grammar.kinds, grammar.fields, object.__new__
    cursor: Any = tree.walk()
    down, right, up = cursor.goto_first_child, cursor.goto_next_sibling, cursor.goto_parent
    root = parent = Node("program", "", None, 0, len(source))
    plain = source.decode() if source.isascii() else ""
    nodes: list[Node] = []
    comments: list[Span] = []
    above: list[Node] = []
    no_children: list[Node] = []  # Half of the nodes are leaves, and they share it.
    operation, binaries, deepest = grammar.operation, [0], MAX_DEPTH
    if not down():
        return root, nodes, comments
    while True:
        raw = cursor.node
        role, kind = kinds[raw.kind_id]
        if role == _NAMED:
            node = blank(Node)
            node.kind = kind
            node.field = fields[cursor.field_id]
            node.parent = parent
            node.start = start = raw.start_byte
            node.end = end = raw.end_byte
            node.tokens = ()
            node.binding = node.scope = None
            parent.children.append(node)
            nodes.append(node)
            if down():
                node.text = ""
                node.children = []
                above.append(parent)
                if kind == operation:
                    chain = binaries[-1] + 1 if node.field == "left" else 0
                    if chain > _LONGEST_CHAIN:
                        parent.children.pop()
                        nodes.pop()
                        node = parent
                        deepest += 1
                    binaries.append(chain)
                if len(above) > deepest:
                    raise SourceError(f"nested more than {MAX_DEPTH:,} levels deep")
                parent = node
                continue
            node.children = no_children
            node.text = plain[start:end] if plain else source[start:end].decode(errors=ESCAPING)
        elif role == _TOKEN:
            if kind not in parent.tokens:
                parent.tokens += (kind,)
        elif role == _COMMENT:
            comments.append(raw.byte_range)
        elif role == _KEYWORDS:
            parent.tokens += tuple(kind.split())
        while not right():
            if not above:
                return root, nodes, comments
            up()
            if parent.kind == operation:
                deepest -= binaries.pop() > _LONGEST_CHAIN
            parent = above.pop()


def _error_spans(tree: Tree, functions: tuple[str, ...]) -> list[Span]:
    """An error costs the innermost function that holds it, not the file."""
    spans: set[Span] = set()
    root = tree.root_node
    stack: list[tuple[RawNode, Span | None]] = [(root, None)] if root.has_error else []
    while stack:
        raw, function = stack.pop()
        if raw.is_error or raw.is_missing:
            spans.add(function or raw.byte_range)
            continue
        if raw.type in functions:
            function = raw.byte_range
        broken = [(child, function) for child in raw.children if child.has_error]
        # A missing token that the grammar hides marks its parent and no child.
        if not broken:
            spans.add(function or raw.byte_range)
        stack += broken
    return sorted(spans)
