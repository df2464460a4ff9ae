"""The name model: unary and pairwise potentials, and each name's conditional given the others."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from naturalize.scoring.names import features
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.features import ALONE, MOST_EDGES, VISIBLE, Encoded
from naturalize.scoring.names.speller import Speller
from naturalize.scoring.names.spelling import FORMS
from naturalize.scoring.store import Array, ModelStore, Weights, unpack_strings
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import Edge, NameGraph, Neighbourhood, Variable
from naturalize.syntax.filetypes import Language
from naturalize.text.words import singular, split

_BATCH = 64
_RARITY = 0.3
# Most training projects are too small to have habits, so the network underrates a profile. This
# makes up for it, and was fitted on the held-out projects of 40 files or more.
_HABIT = 2.8


class NameModel:
    def __init__(self, weights: Weights) -> None:
        self.arrays = weights.arrays
        self.temperature = float(weights.settings["temperature"])

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "NameModel":
        return cls(store.read(language, "names", features.EXTRACTOR))

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.arrays)

    def lexicon(self) -> dict[str, int]:
        """Words of the corpus's code and comments, with the number of files each stands in."""
        words = unpack_strings(self.arrays["lexicon.text"])
        return dict(zip(words, self.arrays["lexicon.files"].tolist(), strict=True))

    def predict(
        self, graph: NameGraph, variables: Sequence[Variable], habits: Habits
    ) -> Iterator[Belief]:
        """Each variable's name given all the others. Its own name plays no part."""
        for start in range(0, len(variables), _BATCH):
            batch = variables[start : start + _BATCH]
            yield from self.beliefs(graph, batch, list(map(graph.neighbourhood, batch)), habits)

    def beliefs(
        self,
        graph: NameGraph,
        variables: Sequence[Variable],
        neighbourhoods: Sequence[Neighbourhood],
        habits: Habits,
        mode: int = VISIBLE,
        unknown: Collection[Declaration] = (),
    ) -> list[Belief]:
        """Outside mode ``VISIBLE``, present names count only through edges.

        The names of ``unknown``, which includes ``variables`` when given, do not count at all.
        """
        encoded = [
            features.encode(graph, variable, near, habits, mode == VISIBLE, unknown)
            for variable, near in zip(variables, neighbourhoods, strict=True)
        ]
        unary = self._queries([example.context for example in encoded], mode)
        extras = self._judge(encoded, unary)
        for extra, example in zip(extras, encoded, strict=True):
            for name, share in example.habits.items():
                extra[name] += _HABIT * self.temperature * share
        edges = [
            [e for e in near.edges[:MOST_EDGES] if mode != ALONE and e.other.binding not in unknown]
            for near in neighbourhoods
        ]
        queries = unary + self._messages(edges)
        self._add_number_bonuses(edges, extras)
        scores = queries @ self.speller.vectors.T + self.arrays["name_bias"]
        beliefs = []
        for variable, query, row, extra in zip(variables, queries, scores, extras, strict=True):
            barred = set(graph.reserved) if mode != VISIBLE else graph.barred(variable, unknown)
            beliefs.append(Belief(self.speller, query, row, extra, barred, self.temperature))
        return beliefs

    def good_names(self, belief: Belief) -> Belief:
        """What a careful author would call it: the distribution to take suggestions from.

        ``belief`` imitates the corpus, with its letters, numbered names and catch-alls.
        """
        return belief.shifted(self._merits, {name: _merit(name) for name in belief.novel})

    @cached_property
    def _merits(self) -> Array:
        names = self.speller.names
        rarity = np.log((np.arange(len(names)) + 10) / (len(names) + 10))
        return np.append(list(map(_merit, names)) + _RARITY * rarity, 0).astype(np.float32)

    def relatedness(self, name: str, other: str) -> float:
        """How close the two names' closest words are in meaning: 1 for a shared word, and about
        0 for unrelated or unknown ones."""
        ours, theirs = ({singular(word) for word in split(text)} for text in (name, other))
        if ours & theirs:
            return 1.0
        ours, theirs = ours & self.speller.words.keys(), theirs & self.speller.words.keys()
        if not ours or not theirs:
            return 0.0
        first, second = (self.speller.embed(sorted(words)) for words in (ours, theirs))
        lengths = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
        return float((first @ second.T / lengths).max())

    def glances(self, graph: NameGraph, variables: Sequence[Variable]) -> Array:
        """Rough vectors, cheap enough for every variable. Each scores a name by their product."""
        return self._queries([features.glance(graph, variable) for variable in variables], VISIBLE)

    def relations(self, edges: Sequence[Edge]) -> Array:
        """For each edge, the vector ``r`` of its potential ``own · (r * turn(other))``."""
        vectors = self._rows("relations", [f for e in edges for f in features.relation_features(e)])
        summed = vectors[0::2] + vectors[1::2]
        return np.where(np.array([[edge.first] for edge in edges]), summed, turn(summed))

    def bonuses(self, number_features: Sequence[int]) -> Array:
        hashes = np.array(number_features, np.uint32)
        return np.take(self.arrays["bonuses"], features.rows_of(self.arrays["ways.hashes"], hashes))

    def _rows(self, table: str, hashes: Sequence[int]) -> Array:
        rows = features.rows_of(self.arrays[f"{table}.hashes"], np.array(hashes, np.uint32))
        vectors: Array = self.arrays[table][rows] * self.arrays[f"{table}.scales"][rows, None]
        return vectors

    def _queries(self, contexts: Sequence[Collection[int]], mode: int) -> Array:
        arrays = self.arrays
        hashes = np.fromiter(chain.from_iterable(contexts), np.uint32)
        rows = features.rows_of(arrays["context.hashes"], hashes)
        starts = np.cumsum([0, *map(len, contexts)])
        scales, vectors = arrays["context.scales"][rows], arrays["context"][rows].astype(np.float32)
        # Row 0, for unknown features, is all zeros.
        sums = np.array([scales[a:b] @ vectors[a:b] for a, b in pairwise(starts.tolist())])
        sums /= np.sqrt(np.maximum(np.add.reduceat(rows > 0, starts[:-1]), 1))[:, None]
        sums += arrays["modes"][mode]
        hidden = np.maximum(sums @ arrays["inner.weight"].T + arrays["inner.bias"], 0)
        queries: Array = sums + hidden @ arrays["outer.weight"].T + arrays["outer.bias"]
        return queries

    def _judge(self, encoded: list[Encoded], unary: Array) -> list[dict[str, float]]:
        """What the ways of building each candidate add to its score."""
        arrays, speller = self.arrays, self.speller
        ways = [way for example in encoded for way in example.candidates.values()]
        if not ways:
            return [{} for _ in encoded]
        starts = np.cumsum([0, *map(len, ways[:-1])])
        evidence = np.add.reduceat(self._rows("ways", list(chain.from_iterable(ways))), starts)
        spelled = np.array([speller.spell(name) for e in encoded for name in e.candidates])
        evidence += arrays["forms"][spelled[:, 4] + (spelled[:, 0] < 0) * (FORMS // 2)]
        gates = unary @ arrays["gate.weight"].T + arrays["gate.bias"]
        evidence += np.repeat(gates, [len(example.candidates) for example in encoded], axis=0)
        scores = iter((np.maximum(evidence, 0) @ arrays["judge"]).tolist())
        return [dict(zip(example.candidates, scores, strict=False)) for example in encoded]

    def _messages(self, edges: list[list[Edge]]) -> Array:
        messages = np.zeros((len(edges), self.arrays["context"].shape[1]), np.float32)
        if flat := list(chain.from_iterable(edges)):
            each = self.relations(flat) * turn(self.speller.embed([e.other.name for e in flat]))
            counts = np.array([len(own) for own in edges])
            messages[counts > 0] = np.add.reduceat(each, (np.cumsum(counts) - counts)[counts > 0])
        return messages

    def _add_number_bonuses(self, edges: list[list[Edge]], extras: list[dict[str, float]]) -> None:
        found = [
            (extra, name, way)
            for own, extra in zip(edges, extras, strict=True)
            for edge in own
            for name, way in features.number_candidates(edge, edge.other.name)
            if name in extra or name in self.speller.places
        ]
        bonuses = self.bonuses([way for _, _, way in found]).tolist()
        for (extra, name, _), bonus in zip(found, bonuses, strict=True):
            extra[name] = extra.get(name, 0) + bonus


def _merit(name: str) -> float:
    if len(name) == 1 or name[-1].isdigit():
        return -8.0
    return -2.0 if len(name) == 2 else 0.0


def turn(vectors: Array) -> Array:
    """Exchange the two halves, which lets a potential tell its first name from its second."""
    half = vectors.shape[-1] // 2
    return np.concatenate([vectors[..., half:], vectors[..., :half]], axis=-1)
