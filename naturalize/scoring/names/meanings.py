"""Word vectors, learned from which words stand near each other in code and comments."""

from collections.abc import Mapping

from naturalize.scoring.store import Array, restored, unpack_strings
from naturalize.text.words import singular, split


class Meanings:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._rows = {word: row for row, word in enumerate(unpack_strings(arrays["meanings.text"]))}
        self._arrays = arrays

    def relatedness(self, name: str, other: str) -> float:
        ours, theirs = ({singular(word) for word in split(text)} for text in (name, other))
        if ours & theirs:
            return 1.0
        return float((self._of(ours) @ self._of(theirs).T).max(initial=0).clip(max=1))

    def _of(self, words: set[str]) -> Array:
        rows = [self._rows[word] for word in words if word in self._rows]
        return restored(self._arrays, "meanings", rows)
