"""What is expected of a type's histories: the corpus's models, mixed with the local usage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

from naturalize.analysis.calls.stated.lookup import StatedProtocols
from naturalize.analysis.calls.stated.patterns import CallFacts
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.ngram import Trigram, WittenBell, trigrams
from naturalize.scoring.calls.sentences import Scorer
from naturalize.semantic.document import Document
from naturalize.semantic.flow import DISCARDED, NEW
from naturalize.semantic.history import GAP, CallHistory
from naturalize.tools.complete.places import Place, statements_of

Sourced = tuple[Document, CallHistory]

TRUST = 0.67
"""What a log probability counts for. ``benchmarks.hole_weights`` fits it."""
_LOCAL_WEIGHT = 0.5
_FEW_WORDS = 8
_RARE_WORDS = 30
"""How many words share the probability of the class that a word outside the vocabulary falls in."""
_WITHOUT_A_MODEL = 0.02
_CANDIDATES = 40
_CORPUS_CALLS = 3
_SELDOM = 0.002


class Mixture:
    """``histories`` are those of the file's objects of this type, ``nearby`` its neighbours'."""

    def __init__(
        self,
        model: CallModel,
        type_: str,
        histories: Iterable[Sourced],
        nearby: Iterable[Sourced],
        scorer: Scorer,
        stated: StatedProtocols,
    ) -> None:
        self._stated = stated
        self._owners = (type_, *model.supertypes(type_))
        self._lasts = {o.last for o in model.protocol(type_).orders if model.ends_in_a_release(o)}
        self.type = type_
        self.signatures = model.methods(type_)
        self._corpus = model.sentences(type_)
        self._scorer = scorer
        self._calls: Counter[str] = Counter()
        self._statements: Counter[str] = Counter()
        self.places: dict[str, list[Place]] = {}
        """By name: where the project makes a call as a statement."""
        self._local = [model for model in map(self._learn, (nearby, histories)) if model]

    def _learn(self, histories: Iterable[Sourced]) -> WittenBell | None:
        counts: Counter[Trigram] = Counter()
        for document, history in histories:
            for name, place in statements_of(document, history):
                self.places.setdefault(name, []).append(place)
            spoken = {t for path in history.passages() for t in trigrams(history.words(path))}
            counts.update(t for t in spoken if not any(word.startswith(GAP) for word in t))
            for step, event in history.calls():
                if event.is_direct and not event.method.startswith(GAP):
                    self._calls[event.method] += 1
                    self._statements[event.method] += bool(step.op.flags & DISCARDED)
        return WittenBell(counts) if counts else None

    def methods(self) -> list[str]:
        """Those most often called as statements, here or in the corpus."""
        counts = self._corpus.trigram.unigrams if self._corpus else Counter[str]()
        # A type that is too rare for a language model still has its signatures.
        known = [m for m in counts or self.signatures if m in self.signatures and name_of(m) != NEW]
        known.sort(key=lambda method: -(counts[method] or 1) * self.as_statement(method))
        return list(dict.fromkeys([*known[:_CANDIDATES], *sorted(self._calls)]))

    def as_statement(self, method: str) -> float:
        """The share of a method's calls that are statements, as a hole is."""
        signature = self.signatures.get(method)
        usual = signature.discarded if signature else 0.5
        weight = _CORPUS_CALLS if signature else 1
        return max(
            _SELDOM, (self._statements[method] + weight * usual) / (self._calls[method] + weight)
        )

    def is_final(self, method: str) -> bool:
        """Whether a counted or a stated protocol lets no use of the object follow it."""
        call = CallFacts(name_of(method), self._owners.__iter__)
        return method in self._lasts or self._stated.says(call, "never")

    def knows(self, word: str) -> bool:
        is_local = any(word in local.unigrams for local in self._local)
        return is_local or bool(self._corpus and word in self._corpus)

    def score(self, sentences: Sequence[tuple[str, ...]]) -> list[float]:
        return [
            TRUST
            * sum(
                log(self._mixed(trigram, p))
                for trigram, p in zip(trigrams(sentence), row, strict=True)
            )
            for sentence, row in zip(sentences, self._by_corpus(sentences), strict=True)
        ]

    def _mixed(self, trigram: Trigram, by_corpus: float) -> float:
        """The file backs off to its neighbours, and they to the corpus."""
        is_rare = self._corpus is not None and trigram[2] not in self._corpus
        estimate = by_corpus / _RARE_WORDS if is_rare else by_corpus
        for local in self._local:
            # A call or two say little, least of all those around the hole itself.
            weight = _LOCAL_WEIGHT * local.size / (local.size + _FEW_WORDS)
            estimate += weight * (local.probability(*trigram, estimate) - estimate)
        return estimate

    def _by_corpus(self, sentences: Sequence[tuple[str, ...]]) -> list[list[float]]:
        corpus = self._corpus
        if corpus is None:
            return [[_WITHOUT_A_MODEL] * (len(sentence) + 1) for sentence in sentences]
        return corpus.by_each(sentences)[self._scorer]
