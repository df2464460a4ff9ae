"""Spell the model's words as a name that could stand where the present one does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodText
from naturalize.text.casing import restyled, style
from naturalize.text.words import Words, split

if TYPE_CHECKING:
    from naturalize.scoring.matcher.model import Matcher


def spell(words: Words, present: str) -> str:
    """In the style of ``present``, which stays as it is if these are its words."""
    return present if words == split(present) else restyled(present, words, style(present))


def ranked_names(document: Document, text: MethodText, matcher: Matcher) -> list[tuple[str, float]]:
    """Best first. A keyword is offered only to a method that already has it for a name."""
    reserved = document.traits.reserved - {text.name}
    spelled = ((spell(words, text.name), chance) for words, chance in matcher.rank(text))
    return [(name, chance) for name, chance in spelled if name not in reserved]
