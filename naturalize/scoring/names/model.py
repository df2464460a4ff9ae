"""The name model: unary and pairwise potentials, and each name's conditional given the others."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain

import numpy as np

from naturalize.scoring.hashes import rows_of
from naturalize.scoring.names import features
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.composition import forms_of
from naturalize.scoring.names.features import VISIBLE
from naturalize.scoring.names.hashing import EncodedVariable
from naturalize.scoring.names.meanings import Meanings
from naturalize.scoring.names.vocabulary import NameVocabulary
from naturalize.scoring.store import (
    Array,
    ModelStore,
    Weights,
    restored,
    unpack_strings,
)
from naturalize.scoring.sums import sum_features, sum_into
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import Edge, NameGraph, Neighbourhood, Variable
from naturalize.syntax.filetypes import Language

KIND = "names"

_BATCH = 64
_RARITY = 0.3
_CARE = 0.5


class NameModel:
    def __init__(self, weights: Weights) -> None:
        self.arrays = weights.arrays
        self.temperature = float(weights.settings["temperature"])
        self._last_graph = 0
        """Which file the recalled scores belong to. Those of earlier files are dropped."""

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "NameModel":
        return cls(store.read(language, KIND, features.EXTRACTOR))

    @cached_property
    def vocabulary(self) -> NameVocabulary:
        return NameVocabulary(self.arrays)

    def lexicon(self) -> dict[str, int]:
        """Words of the corpus's code and comments, with the number of files each stands in."""
        words = unpack_strings(self.arrays["lexicon.text"])
        return dict(zip(words, self.arrays["lexicon.files"].tolist(), strict=True))

    def predict(
        self, graph: NameGraph, variables: Sequence[Variable], habits: Habits
    ) -> Iterator[Belief]:
        """Each variable's name given all the others. Its own name plays no part."""
        return (belief for _, belief in self.survey(graph, variables, habits, lambda _: ()))

    def survey(
        self,
        graph: NameGraph,
        variables: Sequence[Variable],
        habits: Habits,
        unknown: Callable[[Variable], Collection[Declaration]],
    ) -> Iterator[tuple[Neighbourhood, Belief]]:
        """The same without each one's ``unknown`` names, and with what the model was shown."""
        for start in range(0, len(variables), _BATCH):
            batch = variables[start : start + _BATCH]
            nears, hidden = list(map(graph.neighbourhood, batch)), list(map(unknown, batch))
            yield from zip(nears, self._beliefs(graph, batch, nears, habits, hidden), strict=True)

    def beliefs(
        self,
        graph: NameGraph,
        variables: Sequence[Variable],
        neighbourhoods: Sequence[Neighbourhood],
        habits: Habits,
        unknown: Collection[Declaration] = (),
    ) -> list[Belief]:
        """The names of ``unknown`` do not count. When given, it includes ``variables``."""
        hidden = unknown if isinstance(unknown, Set | Mapping) else frozenset(unknown)
        each = [hidden] * len(variables)
        return self._beliefs(graph, variables, neighbourhoods, habits, each)

    def _beliefs(
        self,
        graph: NameGraph,
        variables: Sequence[Variable],
        neighbourhoods: Sequence[Neighbourhood],
        habits: Habits,
        unknown: Sequence[Collection[Declaration]],
    ) -> list[Belief]:
        """The same, where each variable has its own ``unknown`` names."""
        if id(graph) != self._last_graph:
            self._last_graph = id(graph)
            self.vocabulary.recall.cache_clear()
        asked = list(zip(variables, neighbourhoods, unknown, strict=True))
        barred = [graph.barred(v, hidden) for v, _, hidden in asked]
        encoded = [
            features.encode(graph, variable, near, habits, taken, hidden)
            for (variable, near, hidden), taken in zip(asked, barred, strict=True)
        ]
        unary, units = self._queries([example.context for example in encoded])
        extras = self._judge(encoded, np.hstack([unary, units]), barred)
        edges = [features.known_edges(near, hidden) for _, near, hidden in asked]
        terseness = np.array([[example.terseness] for example in encoded], np.float32)
        queries = unary + self._messages(edges) + terseness * self.arrays["terse"]
        self._add_number_bonuses(edges, extras)
        return [
            Belief(self.vocabulary, query, extra, taken, self.temperature)
            for query, extra, taken in zip(queries, extras, barred, strict=True)
        ]

    def good_names(self, belief: Belief) -> Belief:
        """What a careful author would call it: the distribution to take suggestions from.

        ``belief`` imitates the corpus, with its letters, numbered names and catch-alls. Training
        finds which names go with terse code, other things being equal, and this leans against them.
        """
        novel = list(belief.novel)
        merits = self._merits(novel).tolist() if novel else []
        return belief.shifted(self._vocabulary_merits, dict(zip(novel, merits, strict=True)))

    def _merits(self, names: Sequence[str]) -> Array:
        terseness = self.vocabulary.embed(names) @ self.arrays["terse"]
        merits: Array = list(map(_merit, names)) - _CARE * terseness
        return merits

    @cached_property
    def _vocabulary_merits(self) -> Array:
        names = self.vocabulary.names
        rarity = np.log((np.arange(len(names)) + 10) / (len(names) + 10))
        return np.append(self._merits(names) + _RARITY * rarity, 0).astype(np.float32)

    def relatedness(self, name: str, other: str) -> float:
        """How close the two names' closest words are in meaning: 1 for a shared word, and about
        0 for unrelated or unknown ones."""
        return self.meanings.relatedness(name, other)

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.arrays)

    def glances(self, graph: NameGraph, variables: Sequence[Variable]) -> Array:
        """Rough vectors, cheap enough for every variable. Each scores a name by their product."""
        contexts = [features.glance(graph, variable) for variable in variables]
        return self._queries(contexts)[0]

    def relations(self, edges: Sequence[Edge]) -> Array:
        """For each edge, the vector ``r`` of its potential ``own · (r * turn(other))``."""
        vectors = self._rows("relations", [f for e in edges for f in features.relation_features(e)])
        summed = vectors[0::2] + vectors[1::2]
        return np.where(np.array([[edge.first] for edge in edges]), summed, turn(summed))

    def bonuses(self, number_features: Sequence[int]) -> Array:
        hashes = np.array(number_features, np.uint32)
        return np.take(self.arrays["bonuses"], rows_of(self.arrays["ways.hashes"], hashes))

    def _rows(self, table: str, hashes: Sequence[int]) -> Array:
        rows = rows_of(self.arrays[f"{table}.hashes"], np.array(hashes, np.uint32))
        return restored(self.arrays, table, rows)

    def _queries(self, contexts: Sequence[Collection[int]]) -> tuple[Array, Array]:
        """Each context's vector, and the hidden units that gave it."""
        arrays = self.arrays
        hashes = np.fromiter(chain.from_iterable(contexts), np.uint32)
        rows = rows_of(arrays["context.hashes"], hashes)
        sums = sum_features(arrays, "context", rows, np.cumsum([0, *map(len, contexts)]))
        sums += arrays["modes"][VISIBLE]
        inner = sums @ arrays["inner.weight"].T + arrays["inner.bias"]
        half = inner.shape[1] // 2
        units = np.maximum(inner[:, :half], 0) * np.tanh(inner[:, half:] + 1)
        return sums + units @ arrays["outer.weight"].T + arrays["outer.bias"], units

    def _judge(
        self, encoded: list[EncodedVariable], contexts: Array, barred: Sequence[Collection[str]]
    ) -> list[dict[str, float]]:
        """What the ways of building each candidate add to its score."""
        arrays, vocabulary = self.arrays, self.vocabulary
        ways = [way for example in encoded for way in example.candidates.values()]
        if not ways:
            return [{} for _ in encoded]
        starts = np.cumsum([0, *map(len, ways[:-1])])
        evidence = np.add.reduceat(self._rows("ways", list(chain.from_iterable(ways))), starts)
        spelled = np.array([vocabulary.spell(name) for e in encoded for name in e.candidates])
        evidence += arrays["forms"][forms_of(spelled)]
        for table, words in (("last_ways", spelled[:, 1]), ("first_ways", spelled[:, 2])):
            evidence += restored(arrays, table, words)
        gates = contexts @ arrays["gate.weight"].T + arrays["gate.bias"]
        counts = [len(example.candidates) for example in encoded]
        shifts, weights = np.split(np.repeat(gates, counts, axis=0), 2, axis=1)
        first = np.maximum(evidence + shifts, 0)
        # The second layer sets each candidate against the mean of those that are free.
        means, start = np.zeros((len(encoded), first.shape[1]), np.float32), 0
        for mean, example, taken in zip(means, encoded, barred, strict=True):
            is_free = np.array([name not in taken for name in example.candidates], np.float32)
            mean += is_free @ first[start : start + len(is_free)] / max(is_free.sum(), 1)
            start += len(is_free)
        second = first @ arrays["own.weight"].T
        second += np.repeat(means @ arrays["others.weight"].T, counts, axis=0)
        totals = np.einsum("ij,ij->i", first + np.maximum(second, 0), weights)
        scores = iter((totals + arrays["built_bonus"]).tolist())
        return [dict(zip(example.candidates, scores, strict=False)) for example in encoded]

    def _messages(self, edges: list[list[Edge]]) -> Array:
        if not (flat := list(chain.from_iterable(edges))):
            return np.zeros((len(edges), len(self.arrays["terse"])), np.float32)
        each = self.relations(flat) * turn(self.vocabulary.embed([e.other.name for e in flat]))
        owners = np.repeat(np.arange(len(edges)), [len(own) for own in edges])
        return sum_into(len(edges), owners, each)

    def _add_number_bonuses(self, edges: list[list[Edge]], extras: list[dict[str, float]]) -> None:
        found = [
            (extra, name, way)
            for own, extra in zip(edges, extras, strict=True)
            for edge in own
            for name, way in features.number_candidates(edge, edge.other.name)
            if name in extra or name in self.vocabulary.places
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
