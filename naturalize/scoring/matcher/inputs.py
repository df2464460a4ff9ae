"""What the network reads about a batch of pairs. Training and inference share all of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from naturalize.scoring.matcher import tokens
from naturalize.scoring.matcher.encoding import Bodies, Phrases
from naturalize.scoring.rows import Rows
from naturalize.scoring.store import Array

PROBE_WIDTH = tokens.MARKS + tokens.PROBE_KINDS + 3
COVERAGE_WIDTH = len(tokens.ROLES) + 4


@dataclass(frozen=True)
class Patches:
    """The architecture that the topic models give.

    ``phrase`` and ``body`` list each word's first-layer patches, padded with -1. ``parents`` are
    the second-layer patches that each first-layer patch feeds.
    """

    phrase: Array
    body: Array
    parents: Array

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Patches":
        return cls(
            *(arrays[f"patches.{n}"].astype(np.int64) for n in ("phrase", "body", "parents"))
        )

    def arrays(self) -> dict[str, Array]:
        tables = {"phrase": self.phrase, "body": self.body, "parents": self.parents}
        return {f"patches.{name}": table.astype(np.int16) for name, table in tables.items()}

    @cached_property
    def edges(self) -> Array:
        matrix = np.zeros((len(self.parents), self.parents.max() + 1), np.float32)
        np.put_along_axis(matrix, self.parents, 1, axis=1)
        return matrix


@dataclass(frozen=True)
class Bag:
    """The known tokens of one side's texts. A long text's tokens weigh less each."""

    tokens: Array
    owners: Array
    weights: Array
    count: int

    @classmethod
    def of(cls, texts: Rows, chosen: Array) -> "Bag":
        values, owners = texts.take(chosen)
        weights = np.bincount(owners, minlength=len(chosen))[owners] ** -0.5
        return cls(values, owners, weights.astype(np.float32), len(chosen))


@dataclass(frozen=True)
class Touches:
    """One side's words inside patches. A cell is one text in one patch that it touches.

    ``slots`` are rows of that side's patch weights, each summed into one of ``cells``.
    """

    slots: Array
    cells: Array
    touched: Array
    numbers: Array
    count: int

    @classmethod
    def of(cls, bag: Bag, table: Array, patch_count: int) -> "Touches":
        entries, columns = np.nonzero(table[bag.tokens] >= 0)
        words = bag.tokens[entries]
        places = bag.owners[entries], table[words, columns]
        touched = np.zeros((bag.count, patch_count), bool)
        touched[places] = True
        numbers = np.cumsum(touched).reshape(touched.shape) - 1
        slots = words * table.shape[1] + columns
        return cls(slots, numbers[places], touched, numbers, int(np.count_nonzero(touched)))


@dataclass(frozen=True)
class Gates:
    """The first-layer patches that both texts of a pair touch: no other is ever computed.

    ``second`` says the same of the second layer, whose patches hold their children's words.
    ``targets`` are the cells of ``second`` that the first-layer patches feed, parent by parent.
    """

    phrase: Touches
    body: Touches
    pairs: Array
    patches: Array
    phrase_cells: Array
    body_cells: Array
    second: Array
    targets: Array


@dataclass(frozen=True)
class Overlap:
    """One row of ``features`` a probe, and one row of ``coverage`` a pair."""

    features: Array
    words: Array
    pairs: Array
    weights: Array
    coverage: Array


class Batch:
    """Pair ``i`` is ``phrases[phrase_numbers[i]]`` with ``bodies[body_numbers[i]]``."""

    def __init__(
        self, phrases: Phrases, bodies: Bodies, phrase_numbers: Array, body_numbers: Array
    ) -> None:
        self._phrases, self._bodies = phrases, bodies
        self._phrase_numbers, self._body_numbers = phrase_numbers, body_numbers
        self.size = len(phrase_numbers)
        # A text in several pairs is read once.
        chosen, self.phrase_of = np.unique(phrase_numbers, return_inverse=True)
        self.phrase = Bag.of(phrases.tokens, chosen)
        chosen, self.body_of = np.unique(body_numbers, return_inverse=True)
        self.body = Bag.of(bodies.tokens, chosen)

    def gates(self, patches: Patches) -> Gates:
        phrase = Touches.of(self.phrase, patches.phrase, len(patches.parents))
        body = Touches.of(self.body, patches.body, len(patches.parents))
        pairs, active = np.nonzero(phrase.touched[self.phrase_of] & body.touched[self.body_of])
        second = (phrase.touched @ patches.edges > 0)[self.phrase_of]
        second &= (body.touched @ patches.edges > 0)[self.body_of]
        return Gates(
            phrase,
            body,
            pairs,
            active,
            phrase.numbers[self.phrase_of[pairs], active],
            body.numbers[self.body_of[pairs], active],
            second,
            (pairs[:, None] * second.shape[1] + patches.parents[active]).ravel(),
        )

    def overlap(self, rarity: Array) -> Overlap:
        probes, pairs = self._phrases.probes.take(self._phrase_numbers)
        kinds, keys, words, body_words = probes.T
        wanted = self._body_numbers[pairs] << 32 | keys
        places = np.searchsorted(self._bodies.keys, wanted)
        found = self._bodies.keys[places] == wanted
        is_word = kinds <= tokens.LAST
        rare = rarity[body_words] * is_word

        features = np.zeros((len(pairs), PROBE_WIDTH), np.float32)
        hits = np.flatnonzero(found)
        marks = self._bodies.marks[places[hits], None] >> np.arange(tokens.MARKS) & 1
        features[hits, : tokens.MARKS] = marks
        features[np.arange(len(pairs)), tokens.MARKS + kinds] = 1
        features[:, -3], features[:, -2], features[:, -1] = found, rare, rare * found

        def total(values: Array) -> Array:
            return np.bincount(pairs, values, self.size)

        sizes = self._bodies.sizes[self._body_numbers]
        length = np.maximum(total(is_word), 1)
        coverage = np.zeros((self.size, COVERAGE_WIDTH), np.float32)
        rows, roles = np.nonzero(marks[:, : len(tokens.ROLES)] * is_word[hits, None])
        np.add.at(coverage, (pairs[hits[rows]], roles), np.float32(1))
        coverage[:, : len(tokens.ROLES)] /= np.maximum(sizes, 1)
        coverage[:, -4] = total(rare * found) / np.maximum(total(rare), 1e-6)
        coverage[:, -3] = total(is_word & found) / length
        coverage[:, -2] = np.log(length)
        coverage[:, -1] = np.log1p(sizes.sum(axis=1)) / 4
        return Overlap(features, words, pairs, (length[pairs] ** -0.5).astype(np.float32), coverage)
