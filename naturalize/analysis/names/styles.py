"""Which way a file prefers to join the words of its names."""

from collections import Counter

from naturalize.semantic.document import Document, once_a_file
from naturalize.text.casing import Style, join, style, unmarked
from naturalize.text.words import split


def lower_case_styles(document: Document) -> dict[str, Style]:
    """The names that the file chose and that show how it joins words."""
    return {
        binding.name: how
        for binding in document.bindings
        if (how := style(binding.name)) in ("camelCase", "snake_case")
        and not binding.is_imposed
        and binding.form != "constant"
    }


@once_a_file
def _prefers_snake_case(document: Document) -> bool:
    counts = Counter(lower_case_styles(document).values())
    return counts["snake_case"] > counts["camelCase"]


def in_local_style(document: Document, present: str, suggestion: str) -> str:
    """The model writes camelCase; ``present`` and its file say how to write it here."""
    before, core, after = unmarked(present)
    how = style(present)
    if how is None and len(split(suggestion)) > 1:
        how = "snake_case" if _prefers_snake_case(document) else None
    written = suggestion if how in (None, "camelCase") else join(split(suggestion), how)
    return before + unmarked(written)[1] + after if core else written
