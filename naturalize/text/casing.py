"""How names join their words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from naturalize.text.words import camel, word_spans

Style = Literal["camelCase", "snake_case", "PascalCase", "UPPER_CASE"]

MARKS = "_$#"
"""What may stand before the words of a name."""

_MARKED = re.compile(rf"([{MARKS}]*)(.*?)([_$]*)", re.DOTALL)
_INNER_UNDERSCORE = re.compile(r"[A-Za-z]\d*_[A-Za-z]")


def unmarked(name: str) -> tuple[str, str, str]:
    """``_total$`` gives ``_``, ``total`` and ``$``: marks that a rename should keep."""
    match = _MARKED.fullmatch(name)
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
    return replace_span(name, *word_spans(name)[place], word)


def replace_span(name: str, start: int, end: int, word: str) -> str:
    old = name[start:end]
    shouted = old.isupper() and (len(old) > 1 or name.isupper())
    new = word.upper() if shouted else word.capitalize() if old[0].isupper() else word
    return name[:start] + new + name[end:]
