"""What a language's own library shows about values."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from naturalize.semantic.type_names import is_array, is_union, outside_arguments, simple_name

ValueKind = Literal["boolean", "number", "text", "collection", "table", "function", "object"]
_SCALARS: tuple[ValueKind, ...] = ("boolean", "number", "text")
FINDERS_OF_SEVERAL = ("findAll", "findMany")


def kinds_by_type(types: Mapping[ValueKind, str]) -> dict[str, ValueKind]:
    """``types`` has the names of each kind's types, with spaces between them."""
    return {name: kind for kind, names in types.items() for name in names.split()}


class Library(NamedTuple):
    kinds: Mapping[str, ValueKind]
    """The types that are more than an object, without their arguments."""
    open_types: frozenset[str]
    """Types that may hold any kind of value."""
    cursors: frozenset[str]
    """Types that go through several things, and may be named after those."""
    function_mark: str
    """What only a function's type has in it; empty where functions have no such types."""
    collection_members: frozenset[str]
    """Members that show an untyped value to be a collection."""
    scalar_members: frozenset[str]
    """Members that show an untyped value to be a number or a text."""
    element_positions: Mapping[str, int]
    """Which parameter of a method's callback is given the element, where it is not the first."""
    queries: frozenset[str]
    """Calls that, awaited and given at most a filter, give several of what they are called on."""
    makers: Mapping[str, str]
    """Calls whose results are mistaken for each other, with the word for each."""
    tag_of: Callable[[str], str]
    """The tag of the one element that a finder's text asks for, or ``""``."""
    element_finders: frozenset[str]
    """Calls whose first argument starts with the tag of the element that they give."""
    tag_words: frozenset[str]
    """Words that can only mean an element with that tag. A `button` may well be a `div`."""
    module_getters: frozenset[str]
    """Calls that give a module, whose variable is named by convention."""
    type_words: frozenset[str]
    """What a name ends in that says that it holds a class or a component."""
    hook_words: frozenset[str]
    """What the name of a framework's hook starts with."""
    output_words: frozenset[str]
    """Words that mark a call as printing, beyond the English ones."""
    conversions: frozenset[str]
    """Between units of time. A type that has one of these members has them all."""
    finders_of_one: tuple[str, ...] = ("findById", "findFirst", "findOne", "findUnique")
    finders_of_several: tuple[str, ...] = FINDERS_OF_SEVERAL
    """How the names start of calls that give one, or several, of what their receiver stores."""
    finders_of_either: tuple[str, ...] = ("find",)
    """Whole names of such calls, which give one or several by their library."""
    counts: frozenset[str] = frozenset({"size", "length", "count"})
    """Members that say how many things a value has."""

    def element_position(self, method: str) -> int:
        return self.element_positions.get(method, 0)

    def kind_of(self, written: str) -> ValueKind | None:
        """What a type holds; ``None`` where it does not say."""
        if self.function_mark and self.function_mark in outside_arguments(written):
            return "function"
        # `(a|b)[]` is an array, and `a|b[]` need not be.
        if is_array(written) and (not is_union(written) or written.endswith(")[]")):
            return "collection"
        name = simple_name(written)
        if not name or name in self.open_types or is_union(written):
            return None
        return self.kinds.get(name, "object")

    def is_scalar(self, written: str) -> bool:
        """The type allows only booleans, numbers and texts."""
        return all(self.kinds.get(each) in _SCALARS for each in written.split("|"))
