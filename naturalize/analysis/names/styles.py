"""Which way a file prefers to join the words of its names."""

from collections import Counter

from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.text.casing import Style, acronyms_in, restyled, style
from naturalize.text.words import split

_FEWEST_OF_A_HABIT = 2


@once_a_file
def style_counts(document: Document) -> Counter[Style | None]:
    """Of the names that the file chose for its variables, how many are in each style."""
    return Counter(map(style, {each.name for each in document.bindings if _is_plain(each)}))


def _is_plain(binding: Declaration) -> bool:
    if binding.is_imposed or binding.kind not in VARIABLES:
        return False
    # A capital on a constant says nothing of the habit: it may hold a class or a component.
    return not (style(binding.name) in ("PascalCase", "UPPER_CASE") and binding.is_final)


def usual_style(document: Document) -> Style | None:
    counts = style_counts(document)
    shown = [how for how in counts if how]
    return min(shown, key=lambda how: (-counts[how], how != "camelCase", how), default=None)


def in_local_style(document: Document, present: str, suggestion: str) -> str:
    """The model writes camelCase; ``present`` and its file say how to write it here."""
    # One capital is no sign of a constant.
    how, words = style(present) if present[1:] else None, split(suggestion)
    if how is None and len(words) > 1:
        is_a_habit = style_counts(document)["snake_case"] >= _FEWEST_OF_A_HABIT
        how = "snake_case" if is_a_habit and usual_style(document) == "snake_case" else None
    return restyled(present, words, how, acronyms_in(suggestion)) if words else suggestion
