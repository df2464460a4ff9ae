"""The stored call model of one language. Every part is decoded when it is first needed."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from naturalize.scoring.calls.keys import port_name, short_name
from naturalize.scoring.calls.protocols import Order, Protocol
from naturalize.scoring.calls.records import Records
from naturalize.scoring.calls.screen import Screen
from naturalize.scoring.store import ModelStore, Weights
from naturalize.semantic.history import EXTRACTOR, Signature
from naturalize.syntax.filetypes import Language
from naturalize.text.words import split

if TYPE_CHECKING:
    from naturalize.scoring.calls.sentences import Sentences

KIND = "calls"
_MOST_WORDS = 12
_LONG_NAME = 3


class CallModel:
    """It serves the analysis as its ``KnownTypes``. ``borrowers`` is as training describes it."""

    def __init__(self, weights: Weights) -> None:
        arrays = weights.arrays
        self.releases = frozenset[str](weights.settings["releases"])
        self._arrays = arrays
        self._types = Records("types", arrays)
        self._protocols = Records("protocols", arrays)
        self._sentences = Records("sentences", arrays)
        self._tables = Records("tables", arrays)
        # Bounded, since every type of the scanned code is looked up, known or not.
        remember = lru_cache(maxsize=1 << 13)
        self._type = remember(self._read_type)
        self.protocol = remember(self._read_protocol)
        self.sentences = remember(self._read_sentences)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> CallModel:
        return cls(store.read(language, KIND, EXTRACTOR))

    def methods(self, type_: str) -> Mapping[str, Signature]:
        return self._type(type_)[0]

    def supertypes(self, type_: str) -> tuple[str, ...]:
        return self._type(type_)[1]

    def protocols(self) -> Mapping[str, Protocol]:
        """All of them, for listing."""
        return {key: self.protocol(key) for key in self._protocols}

    def ends_in_a_release(self, order: Order) -> bool:
        return order.last in self.releases

    def owner_of(self, method: str) -> str:
        return self._owners.get(method, "")

    def stand_in(self, type_: str) -> str:
        words = split(short_name(type_))
        # A long literal of hex digits is a "name" of thousands of words.
        starts = range(max(0, len(words) - _MOST_WORDS), len(words) - 1)
        endings = [port_name(type_), *(" ".join(words[start:]) for start in starts)]
        # A long name is still telling before a last word such as `Compat`.
        endings += [" ".join(words[:-1])] * (len(words) > _LONG_NAME)
        return next((self._namesakes[e] for e in endings if e in self._namesakes), "")

    @cached_property
    def _owners(self) -> dict[str, str]:
        return dict(self._tables["owners"])

    @cached_property
    def _namesakes(self) -> dict[str, str]:
        return dict(self._tables["namesakes"])

    @cached_property
    def borrowers(self) -> dict[str, float]:
        return dict(self._tables["borrowers"])

    @cached_property
    def screen(self) -> Screen:
        """For the calls that may start a learned protocol."""
        return Screen(self._tables["screen"], self.stand_in)

    @cached_property
    def triggers(self) -> frozenset[str]:
        """Names of the methods that put an object under a protocol, wherever it was made."""
        return frozenset(self._tables["triggers"])

    @cached_property
    def sequenced(self) -> Mapping[str, Mapping[str, int]]:
        """By type: the words after which one step is usual, and how many projects take it."""
        return dict(self._tables["sequenced"])

    @cached_property
    def sequenced_screen(self) -> Screen:
        return Screen(self._tables["sequenced screen"])

    def _read_type(self, type_: str) -> tuple[dict[str, Signature], tuple[str, ...]]:
        methods, supertypes = self._types.get(type_, ({}, ()))
        return {name: Signature(*fields) for name, fields in methods.items()}, tuple(supertypes)

    def _read_protocol(self, key: str) -> Protocol:
        record = self._protocols.get(key)
        return Protocol.from_json(record) if record else Protocol()

    def _read_sentences(self, type_: str) -> Sentences | None:
        from naturalize.scoring.calls.rnn import Recurrent
        from naturalize.scoring.calls.sentences import Sentences

        record = self._sentences.get(type_)
        return Sentences(record, Recurrent(self._arrays)) if record else None
