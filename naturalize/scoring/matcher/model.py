"""One language's weights: the matcher, and the proposer of names that builds on it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from naturalize.scoring.matcher.encoding import MatcherVocabulary
from naturalize.scoring.matcher.inputs import Batch
from naturalize.scoring.matcher.network import Network
from naturalize.scoring.matcher.proposals import Proposals, Proposer
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.scoring.store import Array, ModelStore
from naturalize.semantic.methods import MethodText
from naturalize.syntax.filetypes import Language
from naturalize.text.words import Words

KIND = "matcher"
EXTRACTOR = 1

# A batch holds a table of pairs by patches, so its size bounds memory.
_PAIRS_A_BATCH = 2000


class Matcher:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays
        self.vocabulary = MatcherVocabulary.from_arrays(arrays)
        self.network = Network(arrays)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Matcher":
        return cls(store.read(language, KIND, EXTRACTOR).arrays)

    @cached_property
    def proposer(self) -> Proposer:
        return Proposer(self.arrays, self.vocabulary)

    def score(self, pairs: Sequence[tuple[Phrase, MethodText]]) -> list[float]:
        """Higher fits better. Training asks for a gap of 1 between a right and a wrong phrase."""
        scores: list[float] = []
        for start in range(0, len(pairs), _PAIRS_A_BATCH):
            chunk = pairs[start : start + _PAIRS_A_BATCH]
            phrases: dict[Phrase, int] = {}
            texts = {id(text): text for _, text in chunk}
            places = {identity: place for place, identity in enumerate(texts)}
            phrase_numbers = [phrases.setdefault(phrase, len(phrases)) for phrase, _ in chunk]
            batch = Batch(
                self.vocabulary.phrases(list(phrases)),
                self.vocabulary.bodies(list(texts.values())),
                np.array(phrase_numbers),
                np.array([places[id(text)] for _, text in chunk]),
            )
            scores += self.network.score(batch).tolist()
        return scores

    def propose(self, text: MethodText) -> Proposals:
        return self.proposer.propose(
            text, lambda names: self.score([(Phrase(name, False), text) for name in names])
        )

    def rank(self, text: MethodText) -> list[tuple[Words, float]]:
        """Names for a body, best first, each with the probability that its author chose it."""
        return self.proposer.rank(self.propose(text))
