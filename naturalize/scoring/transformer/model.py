"""What the transformer expects each hidden variable of a file to be called."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from naturalize.scoring.activations import softmax
from naturalize.scoring.store import Array, ModelStore, Weights
from naturalize.scoring.transformer.network import Network, Scores
from naturalize.scoring.transformer.texts import (
    HIDDEN,
    OFFERS,
    WAY_COLUMNS,
    Texts,
    Vocabulary,
    places_in,
)
from naturalize.scoring.transformer.window import BLOCK, COPY_COST, LENGTH, Leaf, Window, window_of
from naturalize.semantic.declarations import Declaration
from naturalize.syntax.filetypes import Language

KIND = "transformer"
EXTRACTOR = 1
"""Raise this with any change to ``tools.deminify.leaves``, or to ``texts`` or ``window`` here."""

_KEPT = 24
_BEFORE, _AFTER = 96, 224
"""How many leaves a declaration has around it at least. Its uses come after it."""


class Guess(NamedTuple):
    """The probabilities of the likeliest, best first. A name of one word has ``""`` for its first.

    ``UNKNOWN`` stands for all that are neither in the vocabulary nor offered by a leaf.
    """

    names: dict[str, float]
    last_words: dict[str, float]
    first_words: dict[str, float]


class Transformer:
    def __init__(self, weights: Weights) -> None:
        self.vocabulary = Vocabulary.from_arrays(weights.arrays)
        self.network = Network(weights.arrays, self.vocabulary)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Transformer":
        return cls(store.read(language, KIND, EXTRACTOR))

    def guesses(self, leaves: Sequence[Leaf]) -> Iterator[tuple[Declaration, Guess]]:
        """For each variable that a leaf declares, in order."""
        vocabulary = self.vocabulary
        shown = [HIDDEN if leaf.variable else leaf.text for leaf in leaves]
        texts = Texts(shown)
        inputs, numbers = texts.inputs(vocabulary), places_in(texts.numbers, shown)
        shapes = vocabulary.shape_places([leaf.shape for leaf in leaves])
        groups: dict[object, int] = {}
        keys = np.array([groups.setdefault(x.variable or x.text, len(groups)) for x in leaves])
        declared = {n: x.variable for n, x in enumerate(leaves) if x.variable and x.declares}
        waiting = np.array(list(declared))
        strings = list(texts.numbers)
        known = vocabulary.names, vocabulary.words, vocabulary.words
        places = [places_in(own, strings) for own in known]
        while len(waiting):
            start = max(0, min(waiting[0] - _BEFORE, len(leaves) - LENGTH))
            end = min(start + LENGTH, len(leaves))
            asked, waiting = np.split(
                waiting, [np.searchsorted(waiting, end if end == len(leaves) else end - _AFTER)]
            )
            # The last leaf is repeated to fill the blocks, as if it were another file.
            padded = np.arange(start, end + BLOCK // 2 + -(end - start + BLOCK // 2) % BLOCK)
            rows, files = np.minimum(padded, end - 1), padded >= end
            own = numbers[rows]
            window = window_of(
                inputs[own], shapes[rows], texts.offers[own], files, keys[rows], asked - start
            )
            scores = self.network.scores(window)
            parts = [
                _likeliest(window, scores, part, known[part], places[part], strings)
                for part in range(len(OFFERS))
            ]
            for place, *found in zip(asked.tolist(), *parts, strict=True):
                yield declared[place], Guess(*found)


def _likeliest(
    window: Window,
    scores: Scores,
    part: int,
    known: Sequence[str],
    places: Array,
    strings: Sequence[str],
) -> Iterator[dict[str, float]]:
    """``places`` are those of the file's ``strings`` among the ``known`` ones."""
    offers, ways = window.offers[:, OFFERS[part]], WAY_COLUMNS[part]
    order = np.argsort(offers, axis=None)[np.count_nonzero(offers == 0) :]
    leaf, way = np.unravel_index(order, offers.shape)
    copies = scores.leaves[part][:, leaf] + scores.ways_by_variable[:, ways][:, way]
    copies += scores.ways_by_leaf[:, ways][leaf, way] - COPY_COST
    chances = softmax(np.hstack([scores.known[part], copies]))
    offered, starts = np.unique(offers[leaf, way], return_index=True)
    copied, is_known = np.add.reduceat(chances, starts + len(known), axis=1), places[offered] > 0
    chances[:, places[offered[is_known]]] += copied[:, is_known]
    chances = np.hstack([chances[:, : len(known)], copied[:, ~is_known]])
    texts = [*known, *map(strings.__getitem__, offered[~is_known].tolist())]
    kept = min(_KEPT, len(texts))
    for row, best in zip(chances, np.argpartition(-chances, kept - 1)[:, :kept], strict=True):
        best = best[np.argsort(-row[best])]
        yield dict(zip(map(texts.__getitem__, best.tolist()), row[best].tolist(), strict=True))
