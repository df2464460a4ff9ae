"""Where an import or a ``require`` takes a declared name from."""

from naturalize.syntax.tree import Node

_PARTS = frozenset(
    {"import_clause", "named_imports", "import_specifier", "namespace_import"}
    | {"object_pattern", "pair_pattern"}
)


def taken_from(name: Node) -> tuple[Node | None, str]:
    """An import's string or a variable's value, and the path from there: ``.a`` for ``{ a }``."""
    node, holder, members = name, name.parent, ""
    while holder.kind in _PARTS:
        if holder.kind == "import_specifier":
            imported = holder.child_text("name")
            members = "" if imported == "default" else f".{imported}"
        elif key := node.text if holder.kind == "object_pattern" else holder.child_text("key"):
            members = f".{key}{members}"
        node, holder = holder, holder.parent
    return holder.child("value" if holder.kind == "variable_declarator" else "source"), members


def required(value: Node) -> Node | None:
    """The argument, if ``value`` is a call of ``require``."""
    if value.kind != "call_expression" or value.child_text("function") != "require":
        return None
    return next(iter(value.children_of("arguments")), None)


def module_of(name: Node) -> Node | None:
    source, _ = taken_from(name)
    return required(source) if source and source.field == "value" else source
