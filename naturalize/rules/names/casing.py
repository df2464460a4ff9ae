"""How names join their words, and which way a file or a project prefers."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from naturalize.core.document import Document
from naturalize.core.words import camel, split, word_spans
from naturalize.rules.names.analysis import Names

Style = Literal["camelCase", "snake_case", "PascalCase", "UPPER_CASE"]

_MARKS = re.compile(r"([_$#]*)(.*?)([_$]*)", re.DOTALL)
_INNER_UNDERSCORE = re.compile(r"[A-Za-z]\d*_[A-Za-z]")


def unmarked(name: str) -> tuple[str, str, str]:
    """``_total$`` gives ``_``, ``total`` and ``$``: marks that a rename should keep."""
    match = _MARKS.fullmatch(name)
    assert match
    return match[1], match[2], match[3]


@lru_cache(maxsize=1 << 15)
def style(name: str) -> Style | None:
    """``None`` for a name that suits several styles, such as one lower-case word."""
    core = unmarked(name)[1]
    if core[:1].isupper():
        return "UPPER_CASE" if core.isupper() else "PascalCase"
    if _INNER_UNDERSCORE.search(core):
        return "snake_case"
    return None if core == core.lower() else "camelCase"


def join(words: Sequence[str], how: Style | None) -> str:
    if how == "snake_case":
        return "_".join(words)
    if how == "UPPER_CASE":
        return "_".join(words).upper()
    return "".join(map(str.capitalize, words)) if how == "PascalCase" else camel(words)


def replace_word(name: str, place: int, word: str) -> str:
    """``name`` with one word changed, in the case of the word it replaces."""
    start, end = word_spans(name)[place]
    old = name[start:end]
    shouted = old.isupper() and (len(old) > 1 or name.isupper())
    new = word.upper() if shouted else word.capitalize() if old[0].isupper() else word
    return name[:start] + new + name[end:]


def lower_case_styles(document: Document) -> dict[str, Style]:
    """The names that the file chose and that show how it joins words."""
    return {
        binding.name: how
        for binding in document.bindings
        if (how := style(binding.name)) in ("camelCase", "snake_case")
        and binding.kind != "import"
        and binding.form != "constant"
        and binding.node.kind != "shorthand_property_identifier_pattern"
    }


@lru_cache(maxsize=1)
def _prefers_snake_case(document: Document) -> bool:
    counts = Counter(lower_case_styles(document).values())
    return counts["snake_case"] > counts["camelCase"]


def in_local_style(names: Names, present: str, suggestion: str) -> str:
    """The model writes camelCase; ``present`` and its file say how to write it here."""
    before, core, after = unmarked(present)
    how = style(present)
    if how is None and len(split(suggestion)) > 1:
        how = "snake_case" if _prefers_snake_case(names.document) else None
    written = suggestion if how in (None, "camelCase") else join(split(suggestion), how)
    return before + unmarked(written)[1] + after if core else written
