"""What the built-in objects and types show about values."""

from itertools import takewhile

from naturalize.semantic.library import FINDERS_OF_SEVERAL, Library, ValueKind, kinds_by_type

_TYPES: dict[ValueKind, str] = {
    "boolean": "boolean Boolean",
    "number": "number Number bigint",
    "text": "string String",
    "collection": "Array ReadonlyArray Set ReadonlySet WeakSet Iterable Uint8Array Uint16Array "
    "Uint32Array Int8Array Int16Array Int32Array Float32Array Float64Array",
    "table": "Map ReadonlyMap WeakMap",
    "function": "Function",
}
_SCALAR_MEMBERS = (
    "toFixed toPrecision toExponential charAt charCodeAt codePointAt startsWith endsWith "
    "localeCompare padStart padEnd repeat split substr substring toLowerCase toUpperCase "
    "trim trimStart trimEnd"
)


def _tag_of(selector: str) -> str:
    """``input`` for ``input[name=age]``."""
    return "" if " " in selector else "".join(takewhile(str.isalnum, selector)).lower()


LIBRARY = Library(
    kinds=kinds_by_type(_TYPES),
    open_types=frozenset({"any", "unknown", "Object", "Promise"}),
    cursors=frozenset({"Iterator", "IterableIterator", "Generator", "Observable"}),
    function_mark="=>",
    collection_members=frozenset(
        {"forEach", "map", "filter", "some", "every", "reduce", "push", "join"}
    ),
    scalar_members=frozenset(_SCALAR_MEMBERS.split()),
    element_positions={"reduce": 1, "reduceRight": 1},
    queries=frozenset({"find", *FINDERS_OF_SEVERAL, "toArray"}),
    makers={"setTimeout": "timeout", "setInterval": "interval"},
    tag_of=_tag_of,
    element_finders=frozenset({"createElement", "querySelector"}),
    tag_words=frozenset({"div", "ul", "ol", "li", "td", "tr", "textarea"}),
    module_getters=frozenset({"require", "import"}),
    type_words=frozenset({"class", "component", "comp", "constructor", "ctor"}),
    hook_words=frozenset({"use"}),
    output_words=frozenset({"console"}),
    conversions=frozenset(),
)
