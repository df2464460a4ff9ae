"""Word vectors, learned from which words stand near each other in code and comments."""

from collections.abc import Mapping
from functools import lru_cache

from naturalize.scoring.store import Array, restored, unpack_strings
from naturalize.text.words import singulars


class Meanings:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._rows = {word: row for row, word in enumerate(unpack_strings(arrays["meanings.text"]))}
        self._arrays = arrays
        self._of = lru_cache(maxsize=1 << 10)(self._vectors)

    def relatedness(self, name: str, other: str) -> float:
        ours, theirs = singulars(name), singulars(other)
        if ours & theirs:
            return 1.0
        return float((self._of(ours) @ self._of(theirs).T).max(initial=0).clip(max=1))

    def of_name(self, name: str) -> Array:
        """The sum of its words' vectors."""
        total: Array = self._of(singulars(name)).sum(axis=0)
        return total

    def _vectors(self, words: frozenset[str]) -> Array:
        rows = [self._rows[word] for word in words if word in self._rows]
        return restored(self._arrays, "meanings", rows)
