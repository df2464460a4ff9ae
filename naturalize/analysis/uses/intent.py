"""Signs that an author did something unusual on purpose."""

import re

from naturalize.semantic.comments import (
    comment_texts,
    comments_between,
    comments_on_lines,
    is_only_code,
)
from naturalize.semantic.document import Document
from naturalize.semantic.statements import Statement
from naturalize.text.words import alphabetic, distinct_words

_TURNING = re.compile(
    "(un|[hv])?(rotat|transpos|flip|swap|rever[st]|inver[st]|mirror)"
    "|landscape|perpendic|recipro|opposit|(perps?|undo(s|es|ne|ing|able)?|reply(ing)?)$"
)
"""Stems that start a word, or follow a prefix as in ``hflip``, and then whole words."""
_EVEN = re.compile("square|circle|uniform|symmetr")
_ABOVE = 4


def is_turning(name: str) -> bool:
    """A function that rotates, mirrors or transposes exchanges things on purpose."""
    return any(map(_TURNING.match, distinct_words(name)))


def is_evening_out(name: str) -> bool:
    """Such a function gives one value to several places, or exchanges values, on purpose."""
    return is_turning(name) or any(map(_EVEN.search, distinct_words(name)))


def are_easily_confused(one: str, other: str) -> bool:
    """The fingers take ``res`` for ``req``, and hardly ``data`` for ``err``."""
    return one[:2] == other[:2]


def differ_only_in_numbers(one: str, other: str) -> bool:
    """Such names are alike by design."""
    return alphabetic(one) == alphabetic(other)


def is_said_to_turn(document: Document, offset: int) -> bool:
    """Whether a comment on that line, or on one of the few above, speaks of an exchange."""
    return any(map(is_turning, comments_on_lines(document, offset, _ABOVE)))


def is_in_comment(document: Document, name: str, start: int, end: int) -> bool:
    """Whether a comment between two offsets has the name, as when its use is commented out."""
    return any(name in text for text in comment_texts(document, start, end))


def is_commented(document: Document, offset: int) -> bool:
    """Whether a comment stands on that line or the one above. Code that is put aside is none."""
    terminator = document.traits.keywords.terminator
    return not all(
        is_only_code(each, terminator) for each in comments_on_lines(document, offset, 1)
    )


def follows_a_comment(statement: Statement) -> bool:
    """Of any length, with no other statement between them."""
    before = statement.preceding
    start = before.end if before else holder.start if (holder := statement.parent) else 0
    return bool(comments_between(statement.document, start, statement.start))
