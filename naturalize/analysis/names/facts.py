"""The plain facts about a variable. The index keeps those of every variable, so they are cheap.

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

These are its minor facts:

==============  ================================================================
``of``          the receiver of the call, or the owner of the property, in ``from``
``starts``      the literal, or the kind of expression, that gives its value
``part``        the call whose result it is destructured from, and its position
``slot``        a parameter's position, and how many there are
``returned``    the function that returns it
``beside …``    the other operand of an operator or a subscript
``attribute``   an attribute that it is given to, and ``tag`` that element
``after``       the parameter before it, and ``before`` the next
``follows``     the variable that is declared before it
==============  ================================================================
"""

from naturalize.analysis.names.occurrences import named, occurrences
from naturalize.semantic.name_graph import (
    ELEMENT_MARK,
    Fact,
    FactLists,
    Variable,
    position_mark,
    slot_label,
)
from naturalize.syntax.lexical import is_plain_name
from naturalize.syntax.tree import Node

_LONGEST_TYPE = 60
_ORDER_ROLES = {"parameter": ("after", "before"), "local": ("follows",)}

_Found = dict[tuple[str, str], Fact]


def facts_of(variable: Variable) -> FactLists:
    binding = variable.binding
    document = binding.scope.document
    grammar = document.grammar
    facts: _Found = {}
    minor: _Found = {}

    def add(role: str, leaf: Node | None, suffix: str = "", into: _Found = facts) -> None:
        if leaf and (about := named(leaf)) is not binding and is_plain_name(leaf.text):
            label = leaf.text + suffix
            if (role, label) not in into:
                into[role, label] = Fact(role, label, about, leaf.start)

    def add_minor(role: str, label: str) -> None:
        minor[role, label] = Fact(role, label, None, binding.node.start)

    def add_value(value: Node) -> None:
        value = grammar.unwrap(value)
        if value.kind not in grammar.strings:
            mark = ELEMENT_MARK if value.kind in grammar.subscripts else ""
            add("from", grammar.head(value), mark)
        if value.kind in grammar.calls and (arguments := grammar.call(value)[2]):
            leaf = grammar.head(arguments[0])
            add("literal" if leaf and leaf.parent.kind in grammar.strings else "by", leaf)
        if value.kind in grammar.calls:
            add("of", grammar.head(grammar.call(value)[0]), into=minor)
        elif value.kind in grammar.members:
            add("of", grammar.head(value.children[0]), into=minor)
        elif not value.binding:
            digits = value.text if value.text.isdigit() else ""
            add_minor("starts", f"{value.kind}{''.join(value.tokens)}{digits}")

    def add_part(pattern: Node, whole: Node) -> None:
        place, whole = binding.node.position, grammar.unwrap(whole)
        if whole.kind in grammar.calls:
            add("part", grammar.head(whole), position_mark(place), minor)
            # As in `Promise.all([…])`, whose results come in the order of its argument.
            whole = next(iter(grammar.call(whole)[2]), whole)
        if whole.kind in grammar.tuples and len(whole.children) == len(pattern.children):
            add_value(whole.children[place])

    declaration, start = binding.node, binding.node.start
    form = f"{binding.kind} {binding.form}".strip()
    facts["declared", form] = Fact("declared", form, None, start)
    if (type_ := grammar.declared_type(declaration)) and type_.end - type_.start < _LONGEST_TYPE:
        written = binding.stated_type
        if written and not any(mark in written for mark in document.traits.keywords.quoting):
            facts["type", written] = Fact("type", written, None, type_.start)
    if declaration.parent.kind in grammar.tuples and (
        whole := grammar.stored_value(declaration.parent)
    ):
        add_part(declaration.parent, whole)
    if source := grammar.iterated(declaration):
        add("each", grammar.head(source))
    elif binding.kind == "parameter" and (taker := document.function_of(binding.scope)):
        function, (place, count) = taker.node, taker.slot_of(binding)
        number = position_mark(place)
        add_minor("slot", slot_label(place, count))
        add("parameter", grammar.function_name(function), number)
        if function.parent.kind in grammar.lists and function.parent.parent.kind in grammar.calls:
            owner, callee, _ = grammar.call(function.parent.parent)
            method = grammar.head(callee)
            add("callback", method, number)
            if place == document.traits.library.element_position(method.text if method else ""):
                add("each", grammar.head(owner))

    for node in occurrences(binding):
        node = grammar.whole_reference(node)
        if node.parent.kind in grammar.wrappers:
            node = node.outermost(grammar.wrappers)
        parent = node.parent
        kind = parent.kind
        if kind in grammar.members:
            add("member", parent.children[-1])
        elif kind in grammar.calls:
            if grammar.role(node) == "receiver":
                add("member", grammar.call(parent)[1])
        elif kind in grammar.lists:
            if parent.parent.kind in grammar.calls:
                add("into", grammar.head(parent.parent), position_mark(node.position))
        elif kind in grammar.stores:
            name, value = grammar.stores[kind]
            if node.field == value:
                add("stored", grammar.head(parent))
            elif node.field == name and (given := parent.child(value)):
                add_value(given)
        elif kind in grammar.operations and len(parent.children) == 2:
            place = node.position
            role = f"beside {''.join(parent.tokens) or kind} {place}"
            if kind in grammar.attributes:
                role = "attribute"
                add("tag", grammar.head(parent.parent.children[0]), into=minor)
            add(role, grammar.head(parent.children[1 - place]), into=minor)
        elif grammar.statements.get(kind) == "return" and (owner_scope := binding.scope.function):
            add("returned", grammar.function_name(owner_scope.node), into=minor)
    return list(facts.values()), [*minor.values(), *_order(variable)]


def _order(variable: Variable) -> list[Fact]:
    roles = _ORDER_ROLES.get(variable.binding.kind, ())
    return [
        Fact(role, other.name, other, other.node.start)
        for role, other in zip(roles, (variable.earlier, variable.later), strict=False)
        if other
    ]


def members_used(variable: Variable) -> list[str]:
    return [fact.label for fact in variable.facts if fact.role == "member"]
