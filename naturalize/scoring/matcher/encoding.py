"""Texts as flat arrays, so that any number of pairs is scored in a few numpy calls."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from naturalize.scoring.matcher import tokens
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.scoring.rows import Rows
from naturalize.scoring.store import Array, pack_strings, unpack_strings
from naturalize.semantic.methods import MethodText


@dataclass(frozen=True)
class Phrases:
    """A probe is its kind, its key, and its word in the phrases' and the bodies' vocabularies."""

    tokens: Rows
    probes: Rows


@dataclass(frozen=True)
class Bodies:
    """``keys`` holds a body's number above each of its keys, sorted: one search serves a batch."""

    tokens: Rows
    keys: Array
    marks: Array
    sizes: Array


class MatcherVocabulary:
    """A word on each side is a different word. Number 0 is the unknown word on both.

    ``rarity`` is each body word's inverse document frequency, scaled to end at 1.
    """

    def __init__(self, phrase: Sequence[str], body: Sequence[str], rarity: Array) -> None:
        self.phrase = {word: number for number, word in enumerate(phrase)}
        self.body = {word: number for number, word in enumerate(body)}
        self.rarity = rarity

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "MatcherVocabulary":
        sides = unpack_strings(arrays["phrase.words"]), unpack_strings(arrays["body.words"])
        return cls(*sides, arrays["body.rarity"])

    def arrays(self) -> dict[str, Array]:
        return {
            "phrase.words": pack_strings(self.phrase),
            "body.words": pack_strings(self.body),
            "body.rarity": self.rarity,
        }

    def phrases(self, phrases: Sequence[Phrase]) -> Phrases:
        known = Rows.of(_known(self.phrase, tokens.phrase_tokens(phrase)) for phrase in phrases)
        return Phrases(known, Rows.of(map(self._probes, phrases), width=4))

    def bodies(self, texts: Sequence[MethodText]) -> Bodies:
        keys, marks, sizes = array("q"), array("i"), []
        for number, text in enumerate(texts):
            found, role_sizes = tokens.body_keys(text)
            ordered = sorted(found)
            keys.extend([number << 32 | key for key in ordered])
            marks.extend([found[key] for key in ordered])
            sizes.append(role_sizes)
        # A last key that no search can pass.
        keys.append(len(texts) << 32)
        marks.append(0)
        return Bodies(
            Rows.of(map(self.body_words, texts)),
            np.array(keys),
            np.array(marks),
            np.array(sizes, np.float32).reshape(-1, len(tokens.ROLES)),
        )

    def body_words(self, text: MethodText) -> list[int]:
        """The numbers of its known tokens."""
        return _known(self.body, tokens.body_tokens(text))

    def _probes(self, phrase: Phrase) -> list[int]:
        row: list[int] = []
        for kind, key, word in tokens.probes(phrase):
            token = tokens.lead_token(word) if kind == tokens.LEAD else word
            row += kind, key, self.phrase.get(token, 0), self.body.get(tokens.stem(word), 0)
        return row


def _known(numbers: Mapping[str, int], words: Iterable[str]) -> list[int]:
    return [numbers[word] for word in words if word in numbers]
