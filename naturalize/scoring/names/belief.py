"""One variable's distribution over all names."""

from collections.abc import Collection, Mapping
from copy import copy
from functools import cached_property
from math import exp, log

import numpy as np

from naturalize.scoring.names.vocabulary import NameVocabulary
from naturalize.scoring.store import Array

_NEVER = -1e4


class Belief:
    """``scores`` covers the vocabulary and, last, all unknown names together; ``novel`` covers the
    candidates outside the vocabulary. Both are logarithms, divided by the temperature."""

    def __init__(
        self,
        vocabulary: NameVocabulary,
        query: Array,
        scores: Array,
        extras: Mapping[str, float],
        barred: Collection[str],
        temperature: float,
    ) -> None:
        self.vocabulary, self.query, self.built = vocabulary, query, extras.keys()
        places = vocabulary.places
        known = [name for name in extras if name in places]
        scores[[places[name] for name in known]] += [extras[name] for name in known]
        taken = [places[name] for name in barred if name in places]
        self._taken, self._taken_scores = taken, scores[taken] / temperature
        self._novel_taken = {n: extras[n] for n in barred if n in extras and n not in places}
        self._temperature = temperature
        scores[taken] = _NEVER
        self.scores = scores / temperature
        self.novel: dict[str, float] = {}
        if novel := [name for name in extras if name not in places and name not in barred]:
            totals = (
                vocabulary.embed(novel) @ query + [extras[name] for name in novel]
            ) / temperature
            self.novel = dict(zip(novel, totals.tolist(), strict=True))

    def shifted(self, known: Array, novel: Mapping[str, float]) -> "Belief":
        """The distribution with ``known`` added to its ``scores``, and ``novel`` to its own."""
        other = copy(self)
        other.scores = self.scores + known
        other.novel = {name: score + novel[name] for name, score in self.novel.items()}
        vars(other).pop("log_total", None)
        return other

    def best_taken(self) -> tuple[str, float]:
        """The barred name that it would like most, and its log-odds against all free names."""
        known = map(self.vocabulary.names.__getitem__, self._taken)
        ranked = list(zip(self._taken_scores.tolist(), known, strict=True))
        if novel := self._novel_taken:
            totals = self.vocabulary.embed(list(novel)) @ self.query + list(novel.values())
            ranked += zip((totals / self._temperature).tolist(), novel, strict=True)
        score, name = max(ranked, default=(_NEVER, ""))
        return name, score - self.log_total

    def all_scores(self) -> Array:
        return np.append(self.scores, np.array(list(self.novel.values()), np.float32))

    @cached_property
    def log_total(self) -> float:
        scores = self.all_scores()
        top = float(scores.max())
        return top + log(float(np.exp(np.maximum(scores - top, -60)).sum()))

    @cached_property
    def word_scores(self) -> Array:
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
        share = self.vocabulary.log_share(name, self.word_scores)
        return float(self.scores[-1]) + share - self.log_total

    def best(self, count: int) -> list[tuple[str, float]]:
        """The likeliest names with their probabilities, best first."""
        scores = self.scores[:-1]
        top = (
            np.argpartition(scores, -count)[-count:] if count < len(scores) else range(len(scores))
        )
        ranked = [(self.vocabulary.names[place], float(scores[place])) for place in top]
        ranked += self.novel.items()
        ranked.sort(key=lambda item: (-item[1], item[0]))
        return [(name, exp(score - self.log_total)) for name, score in ranked[:count]]
