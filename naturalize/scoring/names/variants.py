"""Names that a label suggests: ``getUserIds`` gives ``userIds``, ``userId``, ``ids`` and more."""

from functools import lru_cache

from naturalize.syntax.lexical import is_plain_name
from naturalize.text.casing import MARKS
from naturalize.text.spelling import difference
from naturalize.text.words import (
    alphabetic,
    camel,
    initials,
    is_plural,
    other_number,
    place_of,
    plural,
    singular,
    split,
)

_LONGEST = 5


@lru_cache(maxsize=1 << 15)
def variants(label: str) -> tuple[tuple[str, str], ...]:
    """Each name with how it was derived; the model learns which ways suit which contexts."""
    words = split(label)
    if not words or not words[0].isalpha():
        return ()
    count = len(words)
    size = min(count, 3)
    found: dict[str, str] = {}

    def add(parts: tuple[str, ...], way: str) -> None:
        if _may_be_a_name(parts):
            found.setdefault(camel(parts), f"{way} of {size}")

    last, one = words[-1], singular(words[-1])
    add(words, "whole")
    if count > 1:
        add(words[1:], "tail")
        add(words[-1:], "last")
        add(words[-2:], "last two")
        add(words[:-1], "front")
        add(words[1:-1], "middle")
        add(words[1:2], "second")
        add(words[:1], "first")
        if words[0] == "on":
            add(("handle", *words[1:]), "handler")
    if one != last:
        add((*words[:-1], one), "singular")
        add((*words[1:-1], one), "singular tail")
        add((one,), "singular last")
    elif last.isalpha():
        add((*words[:-1], plural(last)), "plural")
        add((plural(last),), "plural last")
    if label[0].isupper() and not label.isupper():
        add((initials(words),), "initials")
    elif one != last:
        add((last[0],), "initial")
    bare = label.lstrip(MARKS)
    if is_plain_name(bare) and not bare.isupper() and bare[0].islower():
        found.setdefault(bare, "verbatim")
    return tuple(found.items())


def without_size(way: str) -> str:
    """``tail`` for the way ``tail of 3``."""
    return way.partition(" of ")[0]


@lru_cache(maxsize=1 << 15)
def nouns(label: str) -> tuple[tuple[str, ...], ...]:
    """The parts of a label that can stand in a compound: without its first word, and its last."""
    words = alphabetic(label)
    if len(words) > 4 or not words:
        return ()
    return (
        (words,)
        if len(words) == 1
        else (words[1:], words)
        if len(words) == 2
        else (words[1:], words[-1:])
    )


@lru_cache(maxsize=1 << 15)
def numbers(name: str) -> tuple[str, str]:
    """The singular and the plural that the model proposes for a camelCase name; one is ``""``."""
    words = split(name)
    if not words or not words[-1].isalpha() or camel(words) != name:
        return "", ""
    other = camel((*words[:-1], other_number(words[-1])))
    return (other, "") if is_plural(name) else ("", other)


@lru_cache(maxsize=1 << 15)
def by_analogy(name: str, their_label: str, label: str) -> str:
    """What is to ``label`` as ``name`` is to ``their_label``, or ``""``."""
    words = split(name)
    old, new = difference(split(their_label), split(label))
    if (start := place_of(old, words)) is None:
        return ""
    built = (*words[:start], *new, *words[start + len(old) :])
    return camel(built) if _may_be_a_name(built) else ""


def _may_be_a_name(words: tuple[str, ...]) -> bool:
    return 0 < len(words) <= _LONGEST and words[0].isalpha()
