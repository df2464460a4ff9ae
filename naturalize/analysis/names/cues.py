"""The plain facts about a variable. They are found for every variable, so they must be cheap.

==============  ================================================================
``type``        its declared type, as written
``from``        the call, property or variable that gives its value
``by``          the constant or variable that is that call's first argument
``literal``     the same, when that argument is a string; never put in a profile
``each``        what its loop or its callback runs over
``parameter``   its function and position, as ``name#0``
``callback``    the call that its function is passed to, and its position
``member``      a property or method used on it
``into``        a call that it is passed to, and the position
``stored``      a field, key or variable that it is stored in
``declared``    the form of its declaration
==============  ================================================================
"""

from naturalize.analysis.names.occurrences import named, occurrences
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.grammar import Grammar
from naturalize.semantic.name_graph import Cue
from naturalize.syntax.tree import Node

_LONGEST_TYPE = 60


def cues_of(binding: Declaration, grammar: Grammar, document: Document) -> list[Cue]:
    cues: dict[tuple[str, str], Cue] = {}

    def add(role: str, leaf: Node | None, suffix: str = "") -> None:
        if leaf and (about := named(leaf)) is not binding and leaf.text.isidentifier():
            label = leaf.text + suffix
            if (role, label) not in cues:
                cues[role, label] = Cue(role, label, about, leaf.start)

    def add_value(value: Node) -> None:
        value = grammar.unwrap(value)
        if value.kind not in grammar.strings:
            add("from", grammar.head(value), "[]" if value.kind in grammar.subscripts else "")
        if value.kind in grammar.calls and (arguments := grammar.call(value)[2]):
            leaf = grammar.head(arguments[0])
            add("literal" if leaf and leaf.parent.kind in grammar.strings else "by", leaf)

    declaration, start = binding.node, binding.node.start
    form = f"{binding.kind} {binding.form}".strip()
    cues["declared", form] = Cue("declared", form, None, start)
    if (type_ := grammar.declared_type(declaration)) and type_.end - type_.start < _LONGEST_TYPE:
        written = type_.text or "".join(document.text(type_.start, type_.end).split())
        # `typeof other` would spell out a variable, and a literal type a string.
        if written != "var" and "typeof" not in written and not {'"', "'", "/"} & set(written):
            cues["type", written] = Cue("type", written, None, type_.start)
    if source := grammar.iterated(declaration):
        add("each", grammar.head(source))
    elif binding.kind == "parameter":
        function, slot = binding.scope.node, declaration
        while slot.parent is not function and slot.parent.parent is not function:
            slot = slot.parent
        number = f"#{slot.position if slot.parent is not function else 0}"
        add("parameter", grammar.function_name(function), number)
        if function.parent.kind in grammar.lists and function.parent.parent.kind in grammar.calls:
            owner, callee, _ = grammar.call(function.parent.parent)
            add("callback", grammar.head(callee), number)
            if number == "#0":
                add("each", grammar.head(owner))

    for node in occurrences(binding):
        if node.field in ("field", "property") and node.parent.kind in grammar.members:
            node = node.parent
        while node.parent.kind in grammar.wrappers:
            node = node.parent
        parent = node.parent
        kind = parent.kind
        if kind in grammar.members:
            add("member", parent.children[-1])
        elif kind in grammar.calls:
            if node.field == "object":
                add("member", grammar.call(parent)[1])
        elif kind in grammar.lists:
            if parent.parent.kind in grammar.calls:
                add("into", grammar.head(parent.parent), f"#{node.position}")
        elif kind in grammar.stores:
            name, value = grammar.stores[kind]
            if node.field == value:
                add("stored", grammar.head(parent))
            elif node.field == name and (given := parent.child(value)):
                add_value(given)
    return list(cues.values())
