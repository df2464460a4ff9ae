"""One variable's distribution over all names."""

from collections.abc import Collection, Mapping
from copy import copy
from functools import cached_property
from math import exp, log

import numpy as np

from naturalize.scoring.activations import NEVER
from naturalize.scoring.names.vocabulary import NameVocabulary
from naturalize.scoring.store import Array


class Belief:
    """``scores`` covers the vocabulary and, last, all unknown names together; ``novel`` covers the
    candidates outside the vocabulary. Both are logarithms, divided by the temperature."""

    def __init__(
        self,
        vocabulary: NameVocabulary,
        query: Array,
        extras: Mapping[str, float],
        barred: Collection[str],
        temperature: float,
    ) -> None:
        self.vocabulary, self.query, self.built = vocabulary, query, extras
        places = vocabulary.places
        known = [name for name in extras if name in places]
        self._known = [places[name] for name in known], [extras[name] for name in known]
        self._taken = np.array([places[name] for name in barred if name in places], np.int32)
        self._novel_taken = {n: extras[n] for n in barred if n in extras and n not in places}
        self._temperature = temperature
        self._origin: tuple[Belief, Array] | None = None
        self.novel: dict[str, float] = {}
        if novel := {n: extras[n] for n in extras if n not in places and n not in barred}:
            self.novel = dict(zip(novel, self._novel_scores(novel), strict=True))

    def _novel_scores(self, extras: Mapping[str, float]) -> list[float]:
        totals = self.vocabulary.embed(list(extras)) @ self.query + list(extras.values())
        scores: list[float] = (totals / self._temperature).tolist()
        return scores

    @property
    def scores(self) -> Array:
        return self.vocabulary.recall(Belief._free_scores, self)

    def _free_scores(self) -> Array:
        if self._origin:
            belief, shift = self._origin
            scores: Array = belief.scores + shift
            return scores
        scores = self.vocabulary.recall(Belief._unbarred_scores, self).copy()
        scores[self._taken] = NEVER / self._temperature
        return scores

    def _unbarred_scores(self) -> Array:
        scores, (places, extras) = self.vocabulary.name_scores(self.query), self._known
        scores[places] += extras
        return scores / self._temperature

    def shifted(self, known: Array, novel: Mapping[str, float]) -> "Belief":
        """The distribution with ``known`` added to its ``scores``, and ``novel`` to its own."""
        other = copy(self)
        other._origin = self, known
        other.novel = {name: score + novel[name] for name, score in self.novel.items()}
        vars(other).pop("log_total", None)
        return other

    def best_taken(self) -> tuple[str, float]:
        """The barred name that it would like most, and its log-odds against all free names."""
        known = map(self.vocabulary.names.__getitem__, self._taken.tolist())
        scores = self.vocabulary.recall(Belief._unbarred_scores, self)[self._taken]
        ranked = list(zip(scores.tolist(), known, strict=True))
        if novel := self._novel_taken:
            ranked += zip(self._novel_scores(novel), novel, strict=True)
        score, name = max(ranked, default=(NEVER, ""))
        return name, score - self.log_total

    def all_scores(self) -> Array:
        return np.append(self.scores, np.array(list(self.novel.values()), np.float32))

    @cached_property
    def log_total(self) -> float:
        scores = self.all_scores()
        top = float(scores.max())
        return top + log(float(np.exp(np.maximum(scores - top, -60)).sum()))

    def _word_scores(self) -> Array:
        return self.vocabulary.word_scores(self.query)

    @property
    def unknown_probability(self) -> float:
        """Of all the names that are neither in the vocabulary nor built from the neighbourhood."""
        return exp(float(self.scores[-1]) - self.log_total)

    def log_probability(self, name: str) -> float:
        if (place := self.vocabulary.places.get(name)) is not None:
            return float(self.scores[place]) - self.log_total
        if name in self.novel:
            return self.novel[name] - self.log_total
        share = self.vocabulary.log_share(name, self.vocabulary.recall(Belief._word_scores, self))
        return float(self.scores[-1]) + share - self.log_total

    def best(self, count: int) -> list[tuple[str, float]]:
        """The likeliest names with their probabilities, best first."""
        scores = self.scores[:-1]
        top = np.argpartition(scores, -min(count, len(scores)))[-count:]
        names = map(self.vocabulary.names.__getitem__, top.tolist())
        ranked = list(zip(names, scores[top].tolist(), strict=True))
        ranked += self.novel.items()
        ranked.sort(key=lambda item: (-item[1], item[0]))
        return [(name, exp(score - self.log_total)) for name, score in ranked[:count]]
