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

from bisect import bisect_left
from operator import attrgetter

from naturalize.core.document import Binding, Document
from naturalize.core.names import Cue
from naturalize.core.tree import Node
from naturalize.languages.names.syntax import Syntax, named, occurrences

_START = attrgetter("start")
_LONGEST_TYPE = 60


def position(node: Node) -> int:
    return bisect_left(node.parent.children, node.start, key=_START)


def cues_of(binding: Binding, syntax: Syntax, document: Document) -> list[Cue]:
    cues: dict[tuple[str, str], Cue] = {}

    def add(role: str, leaf: Node | None, suffix: str = "") -> None:
        if leaf and (about := named(leaf)) is not binding and leaf.text.isidentifier():
            label = leaf.text + suffix
            if (role, label) not in cues:
                cues[role, label] = Cue(role, label, about, leaf.start)

    def add_value(value: Node) -> None:
        value = syntax.unwrap(value)
        if value.kind not in syntax.strings:
            add("from", syntax.head(value), "[]" if value.kind in syntax.subscripts else "")
        if value.kind in syntax.calls and (arguments := syntax.call(value)[2]):
            leaf = syntax.head(arguments[0])
            add("literal" if leaf and leaf.parent.kind in syntax.strings else "by", leaf)

    declaration, start = binding.node, binding.node.start
    form = f"{binding.kind} {binding.form}".strip()
    cues["declared", form] = Cue("declared", form, None, start)
    if (type_ := syntax.declared_type(declaration)) and type_.end - type_.start < _LONGEST_TYPE:
        written = type_.text or "".join(document.text(type_.start, type_.end).split())
        # `typeof other` would spell out a variable, and a literal type a string.
        if written != "var" and "typeof" not in written and not {'"', "'", "/"} & set(written):
            cues["type", written] = Cue("type", written, None, type_.start)
    if source := syntax.iterated(declaration):
        add("each", syntax.head(source))
    elif binding.kind == "parameter":
        function, slot = binding.scope.node, declaration
        while slot.parent is not function and slot.parent.parent is not function:
            slot = slot.parent
        number = f"#{position(slot) if slot.parent is not function else 0}"
        add("parameter", syntax.function_name(function), number)
        if function.parent.kind in syntax.lists and function.parent.parent.kind in syntax.calls:
            owner, callee, _ = syntax.call(function.parent.parent)
            add("callback", syntax.head(callee), number)
            if number == "#0":
                add("each", syntax.head(owner))

    for node in occurrences(binding):
        if node.field in ("field", "property") and node.parent.kind in syntax.members:
            node = node.parent
        while node.parent.kind in syntax.wrappers:
            node = node.parent
        parent = node.parent
        kind = parent.kind
        if kind in syntax.members:
            add("member", parent.children[-1])
        elif kind in syntax.calls:
            if node.field == "object":
                add("member", syntax.call(parent)[1])
        elif kind in syntax.lists:
            if parent.parent.kind in syntax.calls:
                add("into", syntax.head(parent.parent), f"#{position(node)}")
        elif kind in syntax.stores:
            name, value = syntax.stores[kind]
            if node.field == value:
                add("stored", syntax.head(parent))
            elif node.field == name and (given := parent.child(value)):
                add_value(given)
    return list(cues.values())
