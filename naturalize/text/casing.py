"""How names join their words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from naturalize.text.words import camel, word_spans

Style = Literal["camelCase", "snake_case", "PascalCase", "UPPER_CASE"]

MARKS = "_$#"
"""What may stand before the words of a name."""

_SURE_ACRONYM = 3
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


@lru_cache(maxsize=1 << 14)
def folded(name: str) -> str:
    """Without case and marks, which tell spellings of one name apart."""
    return name.replace("_", "").lstrip("#").lower() or name


def acronyms_in(name: str) -> list[str]:
    """Its words that have more capitals than a first letter, as they are written."""
    written = (name[start:end] for start, end in word_spans(name))
    return [word for word in written if word[1:] != word[1:].lower()]


def join(words: Sequence[str], how: Style | None, acronyms: Iterable[str] = ()) -> str:
    """Where capitals set the words apart, ``acronyms`` keep theirs."""
    if how == "snake_case":
        return "_".join(words)
    if how == "UPPER_CASE":
        return "_".join(words).upper()
    kept = {acronym.lower(): acronym for acronym in acronyms}
    # In PascalCase, the first word is written as a later one is.
    row = ("", *words) if how == "PascalCase" else words
    return camel(row, lambda word: kept.get(word) or word.capitalize())


def restyled(
    present: str, words: Sequence[str], how: Style | None, acronyms: Iterable[str] = ()
) -> str:
    """``words`` as a name to replace ``present``, whose marks and acronyms it keeps."""
    before, core, after = unmarked(present)
    own = acronyms_in(core)
    if how != style(present):
        # The capitals may be the very fault, as in `page_SIZE`.
        own = [] if core.isupper() else [each for each in own if len(each) <= _SURE_ACRONYM]
    written = join(words, how, (*acronyms, *own))
    return before + written + after if core else written


def replace_word(name: str, place: int, word: str) -> str:
    """``name`` with one word changed, in the case of the word it replaces."""
    return replace_span(name, *word_spans(name)[place], word)


def replace_span(name: str, start: int, end: int, word: str) -> str:
    is_acronym = end - start > 1 and name[start:end].isupper()
    how = "UPPER_CASE" if is_acronym else style_at(name, start)
    return name[:start] + join((word,), how) + name[end:]


def style_at(name: str, start: int) -> Style:
    """In which to write the words that are to stand in ``name`` from ``start`` on."""
    if name.isupper():
        return "UPPER_CASE"
    if name[start].isupper():
        return "PascalCase"
    return "snake_case" if style(name) == "snake_case" else "camelCase"


def capitalized(name: str) -> str:
    """Its other capitals stay."""
    return name[:1].upper() + name[1:]


def prefixed(prefix: str, name: str) -> str:
    """In camelCase: ``getFirstName`` for ``get``, and ``firstName`` without a prefix."""
    return prefix + capitalized(name) if prefix else name[:1].lower() + name[1:]


def cut_first_word(name: str) -> tuple[str, str]:
    """``get`` and ``FirstName``, as they are written. The name has two words at least."""
    cut = word_spans(name)[1][0]
    return name[:cut], name[cut:]
