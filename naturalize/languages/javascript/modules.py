"""Which module and export a name stands for."""

from collections.abc import Callable
from itertools import takewhile

from naturalize.languages.javascript.kinds import TRANSPARENT, plain_text
from naturalize.semantic.declarations import DEFAULT, Declaration, Imported
from naturalize.syntax.tree import Node

_PARTS = frozenset(
    {"import_clause", "named_imports", "import_specifier", "namespace_import"}
    | {"object_pattern", "pair_pattern", "assignment_pattern"}
)


Aliases = Callable[[Declaration, tuple[str, ...]], bool]
"""Whether a variable that is taken from another, by these keys of a pattern, is only its alias."""


def _is_atop_the_file(binding: Declaration, keys: tuple[str, ...]) -> bool:
    """In a function, a variable that is taken from an import is one more value that is read."""
    return binding.scope.kind == "module"


def imported(node: Node, is_alias: Aliases = _is_atop_the_file) -> Imported | None:
    """For a name, a member or a loader's call."""
    node = node.unwrapped(TRANSPARENT)
    if node.kind == "member_expression":
        return _extended(imported(node.children[0], is_alias), (node.children[-1].text,))
    if not (binding := node.binding):
        return _whole(_given_to("require", node) or _awaited_module(node))
    source, keys = _taken_from(binding.node)
    if source is None:
        return None
    if binding.kind == "import":
        return _extended(_whole(source), keys)
    root = source.unwrapped(TRANSPARENT)
    while root.kind == "member_expression":
        root = root.children[0].unwrapped(TRANSPARENT)
    if not (origin := root.binding):
        return _extended(imported(source), keys)
    is_set_later = origin.start >= binding.start and origin.scope.function is binding.scope.function
    if is_set_later or not is_alias(binding, keys):
        return None
    found = _extended(imported(source, is_alias), keys)
    return found if found and not binding.is_reassigned else None


def _taken_from(name: Node) -> tuple[Node | None, tuple[str, ...]]:
    """An import's string or a variable's value, and the keys that lead from there to the name."""
    node, holder, keys = name, name.parent, tuple[str, ...]()
    if holder.kind == "import_clause":
        keys = (DEFAULT,)
    elif holder.kind == "object_assignment_pattern":
        holder = holder.parent
    while holder.kind in _PARTS:
        if key := holder.child("name" if holder.kind == "import_specifier" else "key"):
            if not (text := plain_text(key) or key.text):
                return None, ()  # A computed key may be any export.
            keys = (text, *keys)
        elif holder.kind == "object_pattern" and node.text:
            keys = (node.text, *keys)
        node, holder = holder, holder.parent
    return holder.child("value" if holder.kind == "variable_declarator" else "source"), keys


def _awaited_module(value: Node) -> Node | None:
    is_awaited = value.parent.kind == "await_expression"
    return _given_to("import", value) if is_awaited else None


def _given_to(loader: str, value: Node) -> Node | None:
    if value.kind != "call_expression" or loader not in (
        value.children[0].text,
        value.children[0].kind,
    ):
        return None
    return next(iter(value.children_of("arguments")), None)


def _whole(source: Node | None) -> Imported | None:
    name = plain_text(source).removeprefix("node:")
    return Imported(name, ()) if name else None


def _extended(found: Imported | None, keys: tuple[str, ...]) -> Imported | None:
    return found and Imported(found.module, found.path + keys)


def is_marked_exported(name: Node) -> bool:
    """What a block declares is not exported along with the function or namespace around it."""
    around = takewhile(lambda node: node.kind != "statement_block", name.ancestors())
    return any("export" in node.tokens for node in around)
