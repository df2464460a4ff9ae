"""Where a short name is the right name. Each veto is a reason for ``cryptic-name`` to be quiet."""

from collections.abc import Callable

from naturalize.core.document import Binding
from naturalize.core.names import Variable
from naturalize.core.tree import Node
from naturalize.core.words import split
from naturalize.rules.names.analysis import Names
from naturalize.rules.names.casing import unmarked

_OPERATORS = ("+", "-", "*", "/", "%", "**", "<<", ">>", ">>>", "&", "|", "^", "~")
_ARITHMETIC = frozenset([*_OPERATORS, *(operator + "=" for operator in _OPERATORS)])
_NUMBERS = frozenset({"byte", "short", "int", "long", "float", "double", "number"})
_AXES = ("xyz", "uv", "wh", "rgba", "hsl", "ab", "pq", "mn", "ijk")
_SHORT_CATCH = 15


def is_unused(names: Names, variable: Variable) -> bool:
    return not variable.binding.uses


def is_loop_index(names: Names, variable: Variable) -> bool:
    binding = variable.binding
    if binding.scope.node.kind == "for_statement" or _is_in_loop_head(binding.node):
        return True
    counts = (
        use.parent.kind == "update_expression" or use.field == "index" for use in binding.uses
    )
    callback = variable.cue("callback")
    if callback and callback.label.endswith("#1") and variable.name in "ij":
        return True
    return variable.name[0] in "ijkn" and len(variable.name) < 3 and any(counts)


def _is_in_loop_head(node: Node) -> bool:
    return node.parent.parent.parent.kind == "for_statement" and node.parent.parent.field in (
        "init",
        "initializer",
    )


def is_short_catch(names: Names, variable: Variable) -> bool:
    """Also a short handler, of an error or of an event."""
    is_handler = variable.name in ("e", "ev") and variable.binding.kind == "parameter"
    is_handler &= names.document.language == "javascript" and not variable.cue("each")
    return (is_handler or variable.binding.form == "catch") and names.span(variable) <= _SHORT_CATCH


def is_coordinate(names: Names, variable: Variable) -> bool:
    """One of a set such as ``x`` and ``y``, ``dx`` and ``dy``, or ``a`` and ``b``."""
    name = variable.name
    near = {binding.name for binding in _neighbours(variable)}
    return len(name) < 4 and any(
        name[:place] + other + name[place + 1 :] in near
        for place, letter in enumerate(name)
        for axes in _AXES
        if letter in axes
        for other in axes.replace(letter, "")
    )


def is_one_of_a_series(names: Names, variable: Variable) -> bool:
    """``p1`` beside a ``p2`` of the same kind: the number is what tells them apart."""
    stem = variable.name.rstrip("0123456789")
    holder = variable.binding.node.parent
    return stem != variable.name and any(
        other.name.rstrip("0123456789") == stem
        and other.name not in (stem, variable.name)
        and other.node.parent.kind == holder.kind
        for other in _neighbours(variable)
    )


def is_the_second(names: Names, variable: Variable) -> bool:
    """``res2`` after a ``res`` or a ``response``: it says as much as the first one does."""
    stem, start = variable.name[:-1], variable.binding.node.start
    return (
        len(stem) > 2
        and variable.name[-1] in "23456789"
        and any(
            other.node.start < start and other.name.startswith(stem) and other.name.islower()
            for other in _neighbours(variable)
        )
    )


def is_in_formula(names: Names, variable: Variable) -> bool:
    """A number, in a function that has other symbols too."""
    if len(variable.name.rstrip("0123456789")) > 2:
        return False
    binding, type_ = variable.binding, variable.cue("type")
    nodes = (*binding.uses, binding.node.parent.children[-1])
    sums = sum(_is_arithmetic(node.parent) or _is_arithmetic(node) for node in nodes)
    if not sums and not (type_ and type_.label in _NUMBERS):
        return False
    symbols = {other.name for other in _neighbours(variable) if len(other.name) < 3}
    return 2 * sums >= len(nodes) or len(symbols - {"i", "j", "e", variable.name}) >= 2


def _is_arithmetic(node: Node) -> bool:
    if not _ARITHMETIC.intersection(node.tokens):
        return False
    return not any("string" in child.kind for child in node.children)


def is_named_elsewhere(names: Names, variable: Variable) -> bool:
    """It repeats the spelling of a property, a key or a module that it is read from or put in."""
    words = set(split(unmarked(variable.name)[1]))
    for cue in variable.cues:
        if cue.role == "from" and cue.label in ("require", "import"):
            return True
        # A word is an API's when a longer name has it too, as `uid` in `getUid`.
        if cue.role != "member" and words and words <= set(split(cue.label.partition("#")[0])):
            return True
    return variable.imposed


def is_a_property(names: Names, variable: Variable) -> bool:
    """A field whose accessors publish its name, so that renaming it alone would part them."""
    name = variable.name[0].upper() + variable.name[1:]
    return variable.binding.kind == "field" and f"get{name}" in names.tokens


def is_the_files_habit(names: Names, variable: Variable) -> bool:
    """Like variables in three other places are called the same, and not by number."""
    twins = {
        other
        for cue, others in names.graph.alike(variable)
        if cue.role != "declared"
        for other, _ in others
        if other.name == variable.name
    }
    return len(twins) >= 3 and not variable.name[-1].isdigit()


def _neighbours(variable: Variable) -> list[Binding]:
    """What its own scope and those around it declare, as far as its function."""
    scope = variable.binding.scope
    found = scope.bindings[:60]
    while scope.kind == "block" and scope.parent:
        scope = scope.parent
        found += scope.bindings[:60]
    return found


VETOES: tuple[Callable[[Names, Variable], bool], ...] = (
    is_unused,
    is_loop_index,
    is_short_catch,
    is_named_elsewhere,
    is_a_property,
    is_coordinate,
    is_one_of_a_series,
    is_the_second,
    is_in_formula,
    is_the_files_habit,
)
