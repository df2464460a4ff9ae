"""Where a short name is the right name. Each veto is a reason for ``cryptic-name`` to be quiet."""

from collections.abc import Callable

from naturalize.analysis.names.file_names import Names
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Variable
from naturalize.text.casing import unmarked
from naturalize.text.words import split

_NUMBERS = frozenset({"byte", "short", "int", "long", "float", "double", "number"})
_AXES = ("xyz", "uv", "wh", "rgba", "hsl", "ab", "pq", "mn", "ijk")
_SHORT_CATCH = 15


def is_unused(names: Names, variable: Variable) -> bool:
    return not variable.binding.uses


def is_loop_index(names: Names, variable: Variable) -> bool:
    binding = variable.binding
    if binding.is_in_loop_head:
        return True
    counts = (use.role in ("stepped", "index") for use in binding.references)
    callback = variable.cue("callback")
    if callback and callback.label.endswith("#1") and variable.name in "ij":
        return True
    return variable.name[0] in "ijkn" and len(variable.name) < 3 and any(counts)


def is_short_catch(names: Names, variable: Variable) -> bool:
    """Also a short handler, of an error or of an event."""
    is_handler = variable.name in ("e", "ev") and variable.binding.kind == "parameter"
    is_handler &= names.document.traits.has_untyped_callbacks and not variable.cue("each")
    return (
        is_handler or variable.binding.form == "catch"
    ) and variable.binding.lines <= _SHORT_CATCH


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
    return stem != variable.name and any(
        other.name.rstrip("0123456789") == stem
        and other.name not in (stem, variable.name)
        and other.kind == variable.binding.kind
        for other in _neighbours(variable)
    )


def is_the_second(names: Names, variable: Variable) -> bool:
    """``res2`` after a ``res`` or a ``response``: it says as much as the first one does."""
    stem, start = variable.name[:-1], variable.binding.start
    return (
        len(stem) > 2
        and variable.name[-1] in "23456789"
        and any(
            other.start < start and other.name.startswith(stem) and other.name.islower()
            for other in _neighbours(variable)
        )
    )


def is_in_formula(names: Names, variable: Variable) -> bool:
    """A number, in a function that has other symbols too."""
    if len(variable.name.rstrip("0123456789")) > 2:
        return False
    binding, type_ = variable.binding, variable.cue("type")
    places = [*(use.user for use in binding.references), binding.value]
    sums = sum(place.is_arithmetic for place in places if place)
    if not sums and not (type_ and type_.label in _NUMBERS):
        return False
    symbols = {other.name for other in _neighbours(variable) if len(other.name) < 3}
    return 2 * sums >= len(places) or len(symbols - {"i", "j", "e", variable.name}) >= 2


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


def _neighbours(variable: Variable) -> list[Declaration]:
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
