"""The stored call model of one language. Every part is decoded when it is first needed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from naturalize.core.filetypes import Language
from naturalize.core.history import EXTRACTOR, Signature
from naturalize.scoring.calls.ngram import END, START, UNSEEN, WittenBell
from naturalize.scoring.calls.protocols import Duty, Order, Precondition, Protocol
from naturalize.scoring.calls.records import Records
from naturalize.scoring.calls.rnn import Recurrent
from naturalize.scoring.store import ModelStore, Weights

KIND = "calls"
RESERVED = (START, END, UNSEEN)
"""The first words of every type's vocabulary."""


class Sentences:
    """The language models of one type. Words outside its vocabulary count as ``UNSEEN``."""

    def __init__(self, record: Mapping[str, Any], network: Recurrent) -> None:
        self.words: list[str] = record["words"]
        self._positions = {word: position for position, word in enumerate(self.words)}
        self._rows = range(record["row"], record["row"] + len(self.words))
        self._network = network
        *columns, counts = record["trigrams"]
        spelled = zip(*([self.words[position] for position in c] for c in columns), strict=True)
        self.trigram = WittenBell(dict(zip(spelled, counts, strict=True)))

    def __contains__(self, word: str) -> bool:
        return word in self._positions

    def by_trigram(self, sentence: Sequence[str]) -> list[float]:
        return self.trigram.probabilities([w if w in self._positions else UNSEEN for w in sentence])

    def by_network(self, sentences: Sequence[Sequence[str]]) -> list[list[float]]:
        position, unseen = self._positions.get, self._positions[UNSEEN]
        encoded = [[position(word, unseen) for word in (START, *s, END)] for s in sentences]
        return self._network.probabilities(self._rows, encoded)


class CallModel:
    """It serves the analysis as its ``Library``."""

    def __init__(self, weights: Weights) -> None:
        self.settings = weights.settings
        self._arrays = weights.arrays
        self.types = Records("types", weights.arrays)
        self.protocols = Records("protocols", weights.arrays)
        self._sentences = Records("sentences", weights.arrays)
        self._tables = Records("tables", weights.arrays)
        self._type = cache(self._read_type)
        self.protocol = cache(self._read_protocol)
        self.sentences = cache(self._read_sentences)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> CallModel:
        return cls(store.read(language, KIND, EXTRACTOR))

    def methods(self, type_: str) -> Mapping[str, Signature]:
        return self._type(type_)[0]

    def supertypes(self, type_: str) -> tuple[str, ...]:
        return self._type(type_)[1]

    def owner_of(self, method: str) -> str:
        return self._owners.get(method, "")

    @cached_property
    def _owners(self) -> dict[str, str]:
        return dict(self._tables["owners"])

    @cached_property
    def releases(self) -> dict[str, frozenset[str]]:
        """Methods that release an object of any type, each with the events that leave it due."""
        return {method: frozenset(events) for method, events in self._tables["releases"].items()}

    @cached_property
    def cues(self) -> dict[bytes, list[bytes]]:
        """A protocol can only concern a function that spells one of these and one of its partners."""
        return {
            cue.encode(): [p.encode() for p in partners]
            for cue, partners in self._tables["cues"].items()
        }

    def _read_type(self, type_: str) -> tuple[dict[str, Signature], tuple[str, ...]]:
        methods, supertypes = self.types.get(type_, ({}, ()))
        return {name: Signature(*fields) for name, fields in methods.items()}, tuple(supertypes)

    def _read_protocol(self, key: str) -> Protocol | None:
        if (record := self.protocols.get(key)) is None:
            return None
        duties, preconditions, orders = record
        return Protocol(
            [Duty(*fields) for fields in duties],
            [Precondition(*fields) for fields in preconditions],
            [Order(*fields) for fields in orders],
        )

    def _read_sentences(self, type_: str) -> Sentences | None:
        record = self._sentences.get(type_)
        return Sentences(record, Recurrent(self._arrays)) if record else None
