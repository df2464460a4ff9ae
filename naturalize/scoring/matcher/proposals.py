"""Better names for a body: retrieved from the corpus, or composed of a verb and the body's words.

The matcher says whether a name fits, not whether anyone would write it: all composed names fit.
So a small ranker weighs its score against how usual the name and its verb are for such a body.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from naturalize.scoring.activations import log_softmax, softmax_of_some
from naturalize.scoring.matcher.encoding import MatcherVocabulary
from naturalize.scoring.matcher.inputs import Bag
from naturalize.scoring.matcher.network import embed
from naturalize.scoring.matcher.objects import ORIGINS, Object, objects
from naturalize.scoring.rows import Rows
from naturalize.scoring.store import Array, restored, unpack_strings
from naturalize.semantic.methods import MethodText
from naturalize.text.words import Words

FEATURES = ORIGINS + 12

_RETRIEVED, _VERBS = 12, 4


@dataclass(frozen=True)
class Proposals:
    """One row of ``features`` a name, and the number of its first word among the verbs."""

    names: list[Words]
    features: Array
    verbs: Array


class _Classes:
    """A softmax over the corpus's common names, or verbs. Class 0 stands for all others."""

    def __init__(self, arrays: Mapping[str, Array], kind: str) -> None:
        self.labels = [tuple(label.split()) for label in unpack_strings(arrays[f"{kind}.labels"])]
        self.numbers = {label: number for number, label in enumerate(self.labels)}
        self.weight = restored(arrays, f"{kind}.weight")
        self.bias = arrays[f"{kind}.bias"]

    def log_probabilities(self, body: Array) -> Array:
        return log_softmax(self.weight @ body + self.bias)

    def best(self, log_probabilities: Array, count: int) -> list[Words]:
        order = np.argsort(-log_probabilities[1:], kind="stable")[:count] + 1
        return [self.labels[number] for number in order]


class Proposer:
    def __init__(self, arrays: Mapping[str, Array], vocabulary: MatcherVocabulary) -> None:
        self.arrays, self.vocabulary = arrays, vocabulary
        self.names, self.verbs = _Classes(arrays, "names"), _Classes(arrays, "verbs")

    def propose(self, text: MethodText, fit: Callable[[list[Words]], Sequence[float]]) -> Proposals:
        body = self._embed(text)
        of_name, of_verb = self.names.log_probabilities(body), self.verbs.log_probabilities(body)
        sources = {name: (Object(), False) for name in self.names.best(of_name, _RETRIEVED)}
        verbs = self.verbs.best(of_verb, _VERBS)
        for words, source in objects(text).items():
            for verb in verbs:
                if verb[0] not in words:
                    sources[verb + words] = source, False
            if words not in sources or not sources[words][0].origins:
                sources[words] = source, True
        names = [name for name in sources if name[0].isalpha()]
        name_numbers = np.array([self.names.numbers.get(name, 0) for name in names], np.int64)
        verb_numbers = np.array([self.verbs.numbers.get(name[:1], 0) for name in names], np.int64)
        scores = np.array(fit(names))
        promise = np.log1p([sources[name][0].promise for name in names])
        columns = [
            scores / 2,
            scores - scores.max(initial=0),
            of_name[name_numbers] * (name_numbers > 0) / 4,
            name_numbers > 0,
            of_verb[verb_numbers] / 4,
            verb_numbers > 0,
            promise,
            promise - promise.max(initial=0),
            np.array([sources[name][1] for name in names]),
            np.log([len(name) for name in names]),
            np.full(len(names), np.log1p(len(text.mentions)) / 2),
            np.full(len(names), np.exp(of_name[0])),
        ]
        features = np.zeros((len(names), FEATURES), np.float32)
        features[:, ORIGINS:] = np.column_stack(columns)
        for row, name in enumerate(names):
            features[row, list(sources[name][0].origins)] = 1
        return Proposals(names, features, verb_numbers)

    def rank(self, proposals: Proposals) -> list[tuple[Words, float]]:
        """What the probabilities leave over is for names that were not proposed."""
        weights = self.arrays
        hidden = proposals.features @ weights["ranker.hidden.weight"].T
        hidden += weights["ranker.hidden.bias"] + weights["ranker.verbs"][proposals.verbs]
        logits = np.maximum(hidden, 0) @ weights["ranker.output.weight"][0]
        logits += weights["ranker.output.bias"]
        probabilities = softmax_of_some(logits).tolist()
        return sorted(zip(proposals.names, probabilities, strict=True), key=lambda pair: -pair[1])

    def verb_priors(self, text: MethodText, names: Sequence[Words]) -> list[float]:
        """The log probability of each name's verb, for such a body."""
        priors = self.verbs.log_probabilities(self._embed(text))
        priors[0] = priors.min()
        return [float(priors[self.verbs.numbers.get(name[:1], 0)]) for name in names]

    def _embed(self, text: MethodText) -> Array:
        bag = Bag.of(Rows.of([self.vocabulary.body_words(text)]), np.array([0]))
        vector: Array = embed(self.arrays, "retrieval", bag)[0]
        return vector
