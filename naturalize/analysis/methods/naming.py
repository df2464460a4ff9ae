"""Spell the model's words as a name that could stand where the present one does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodText
from naturalize.text.casing import acronyms_in, join, marked_like, style, unmarked
from naturalize.text.words import Words, split

if TYPE_CHECKING:
    from naturalize.scoring.matcher.model import Matcher


def spell(words: Words, present: str) -> str:
    """In the style of ``present``, with its sigils, and with its acronyms left as they are."""
    if words == split(present):
        return present
    core = unmarked(present)[1]
    return marked_like(present, join(words, style(present), acronyms_in(core)))


def ranked_names(document: Document, text: MethodText, matcher: Matcher) -> list[tuple[str, float]]:
    """Best first. A keyword is offered only to a method that already has it for a name."""
    reserved = document.traits.reserved - {text.name}
    spelled = ((spell(words, text.name), chance) for words, chance in matcher.rank(text))
    return [(name, chance) for name, chance in spelled if name not in reserved]
