"""Names that the code still spells out for its functions, classes and imports.

The name model is trained on variables, and these are the most visible names of a bundle.
"""

from collections.abc import Iterator

from naturalize.languages.javascript.kinds import DEFINING_VALUES, plain_text
from naturalize.semantic.declarations import Declaration, module_stem
from naturalize.syntax.tree import Node
from naturalize.text.words import camel, split

_LABELS = frozenset({"displayName", "name"})
_NAMELESS = frozenset({"default", "exports", "prototype", "constructor", "value", "get", "set"})


def hints(binding: Declaration) -> list[str]:
    """Best first."""
    nodes = binding.occurrences
    found = [name for node in nodes for name in _published(node, binding)]
    if is_constructor(binding):
        found = [*_labels(binding), *found]
    # Bundlers shorten the keys of their own exports too.
    shortest = 2 if _is_a_module(binding) else 3
    return [n for n in dict.fromkeys(found) if len(n) >= shortest and n not in _NAMELESS]


def is_constructor(binding: Declaration) -> bool:
    """Whether it holds a class or a component, whose name begins with a capital."""
    if binding.kind == "class" or _definition(binding).kind == "class":
        return True
    if binding.kind == "function" or ((value := binding.value) and value.kind == "function"):
        return any(use.is_used_as_a_class for use in binding.references)
    # Helpers such as `inherits(child, parent)` ask plain variables for their prototypes too.
    return any(use.is_used_as_a_type for use in binding.references)


def _definition(binding: Declaration) -> Node:
    """Its value, or else what declares it, such as a function or a class."""
    return value.node if (value := binding.value) else binding.node.parent


def _published(node: Node, binding: Declaration) -> Iterator[str]:
    parent = node.parent
    if parent.kind in ("import_specifier", "export_specifier"):
        yield from (other.text for other in parent.children if other is not node)
    elif node is binding.node and _is_a_module(binding):
        yield camel(split(module_stem(binding.module)))
    # A minifier spells `{ size }` out as `{ size: a }`.
    target = parent if node.field == "left" and parent.kind == "assignment_pattern" else node
    if node is binding.node and target.parent.kind == "pair_pattern" and target.field == "value":
        yield target.parent.children[0].text
    if binding.kind == "parameter":
        return
    # Bundlers export through getters: `{ name: () => x }`, or `d(exports, "name", getter)`.
    getter = parent.parent.parent if parent.kind == "return_statement" else parent
    if getter.kind in ("arrow_function", "function_expression") and _only_returns(getter, node):
        if binding.node.start not in range(getter.start, getter.end):
            yield from _key(getter)
    elif (
        binding.kind != "local"
        or _definition(binding).kind in DEFINING_VALUES
        or _is_export(parent)
    ):
        yield from _key(node)


def _is_a_module(binding: Declaration) -> bool:
    return (imported := binding.imported) is not None and not imported.members


def _only_returns(function: Node, node: Node) -> bool:
    parameters, body = function.child("parameters"), function.children[-1]
    return bool(parameters and not parameters.children) and (
        body is node or body.children == [node.parent]
    )


def _is_export(assignment: Node) -> bool:
    target = assignment.children[0]
    return target.kind == "member_expression" and target.children[0].text == "exports"


def _key(value: Node) -> Iterator[str]:
    """What ``value`` is stored under."""
    holder = value.parent
    if holder.kind == "pair" and value.field == "value":
        key = holder.children[0].text
        if key == "get" and holder.parent.parent.kind == "arguments":
            yield from _key(holder.parent)
        yield key
    elif holder.kind == "assignment_expression" and value.field == "right":
        yield holder.children[0].child_text("property")
    elif holder.kind == "arguments" and holder.children[2:] == [value]:
        yield plain_text(holder.children[1])


def _labels(binding: Declaration) -> Iterator[str]:
    """``X.displayName = "Menu"``, and ``this.name = "ParseError"`` in its own body."""
    inside = [node for node in _definition(binding).walk() if node.kind == "this"]
    for owner in (*binding.uses, *inside):
        member = owner.parent
        is_label = member.field == "left" and member.child_text("property") in _LABELS
        if is_label and (label := plain_text(member.parent.children[-1]))[:1].isupper():
            yield label
