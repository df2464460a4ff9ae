"""Spell the model's words as a name that could stand where the present one does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from naturalize.scoring.matcher.tokens import Words
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodText
from naturalize.text.casing import MARKS
from naturalize.text.words import split, word_spans

if TYPE_CHECKING:
    from naturalize.scoring.matcher.model import Matcher


def spell(words: Words, present: str) -> str:
    """In the style of ``present``, with its sigils, and with its acronyms left as they are."""
    if words == split(present):
        return present
    bare = present.lstrip(MARKS)
    sigils = present[: len(present) - len(bare)]
    if "_" in bare.rstrip("_") and (bare.islower() or bare.isupper()):
        return sigils + "_".join(word.upper() if bare.isupper() else word for word in words)
    capitals = {bare[i:j].lower(): bare[i:j] for i, j in word_spans(bare) if bare[i].isupper()}
    spelled = [capitals.get(word, word.capitalize()) for word in words]
    return sigils + "".join(spelled if bare[:1].isupper() else [words[0], *spelled[1:]])


def ranked_names(document: Document, text: MethodText, matcher: Matcher) -> list[tuple[str, float]]:
    """Best first. A keyword is offered only to a method that already has it for a name."""
    reserved = document.traits.reserved - {text.name}
    spelled = ((spell(words, text.name), chance) for words, chance in matcher.rank(text))
    return [(name, chance) for name, chance in spelled if name not in reserved]
