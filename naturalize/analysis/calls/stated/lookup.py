"""Find the stated protocols that a call starts."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from naturalize.analysis.calls.stated.entries import StatedProtocol, managed_entry, read_entry
from naturalize.analysis.calls.stated.patterns import CallFacts, CallPattern
from naturalize.scoring.calls.screen import AND, Condition, Entry, Screen, tabulate
from naturalize.semantic.flow import CONSTRUCTED, NEW
from naturalize.syntax.filetypes import Language

FOLLOWED = frozenset({"release", "then", "never", "needs"})
"""The kinds for which an object is followed through its function."""

_USUAL_RELEASE = 3

Start = tuple[CallPattern, StatedProtocol]


class StatedProtocols:
    def __init__(self, entries: Sequence[StatedProtocol]) -> None:
        self.handlers = [entry for entry in entries if entry.kind == "answer"]
        self.releasing = releasing = [entry for entry in entries if entry.kind == "release"]
        self.pair_ends = {c.name for entry in releasing if not entry.of_result for c in entry.calls}
        usual = Counter(entry.calls[0].name for entry in releasing if entry.of_result)
        self.releases = {name for name, count in usual.items() if count >= _USUAL_RELEASE}
        """The names by which many libraries release what they make."""
        self.release_words = {c.name for entry in releasing if entry.of_result for c in entry.calls}
        self.told_by_text = {c.name for entry in entries for c in entry.on_error if c.argument}
        """The calls whose argument says what they do, as a query's does."""
        self._by_name: dict[str, list[Start]] = {}
        self._wildcards: list[Start] = []
        for entry in entries:
            for start in entry.starts:
                if start.is_whole:
                    self._by_name.setdefault(start.name, []).append((start, entry))
                else:
                    self._wildcards.append((start, entry))
        self.screen = Screen(
            tabulate(
                [*_entries(entries, FOLLOWED), *((name, Condition()) for name in self.releases)]
            )
        )
        self.undo_screen = Screen(tabulate(_entries(entries, ("undo",))))
        self._owned = lru_cache(maxsize=1 << 14)(self._owned_by)
        self.may_amend = lru_cache(maxsize=1 << 14)(self._may_amend)
        self._kinds = lru_cache(maxsize=1 << 14)(self._kinds_of)
        self.named = lru_cache(maxsize=1 << 14)(self._named)

    def started_by(self, call: CallFacts, kinds: Collection[str]) -> list[StatedProtocol]:
        if self._kinds(call.name).isdisjoint(kinds):
            return []
        return [protocol for protocol in self._fitting(call) if protocol.kind in kinds]

    def binding_the_result(self, call: CallFacts) -> list[StatedProtocol]:
        """Those under which what it gives is followed."""
        return [protocol for protocol in self.started_by(call, FOLLOWED) if protocol.of_result]

    def binding_the_receiver(self, call: CallFacts) -> list[StatedProtocol]:
        """Those under which what it is called on is followed."""
        return list(filter(binds_the_receiver, self.started_by(call, FOLLOWED)))

    def owed_after(self, call: CallFacts, kind: str) -> list[StatedProtocol]:
        """Those of one kind that it starts, unless someone else manages what it gives."""
        return [] if self.says(call, "managed") else self.started_by(call, (kind,))

    def amending(self, call: CallFacts) -> StatedProtocol | None:
        """The first that says what the call gives."""
        return next(filter(_says_what_it_gives, self._fitting(call)), None)

    def _fitting(self, call: CallFacts) -> list[StatedProtocol]:
        starts = self._owned(call.name, tuple(call.owners()))
        return list({id(entry): entry for start, entry in starts if start.fits(call)}.values())

    def says(self, call: CallFacts, kind: str) -> bool:
        return bool(self.started_by(call, (kind,)))

    def _owned_by(self, name: str, owners: tuple[str, ...]) -> list[Start]:
        return [s for s in self.named(name) if s[0].has_one_of(owners)]

    def _kinds_of(self, name: str) -> set[str]:
        return {protocol.kind for _, protocol in self.named(name)}

    def _may_amend(self, name: str) -> bool:
        return any(_says_what_it_gives(protocol) for _, protocol in self.named(name))

    def _named(self, name: str) -> list[Start]:
        loose = (start for start in self._wildcards if fnmatchcase(name, start[0].name))
        return [*self._by_name.get(name, ()), *loose]


def binds_the_receiver(protocol: StatedProtocol) -> bool:
    return protocol.kind in FOLLOWED and not protocol.of_result


def _says_what_it_gives(protocol: StatedProtocol) -> bool:
    return bool(protocol.gives) or protocol.kind in ("returns-itself", "returns-the-same")


def _entries(protocols: Sequence[StatedProtocol], kinds: Collection[str]) -> Iterator[Entry]:
    for protocol in protocols:
        by_kind = {"never": protocol.calls, "undo": protocol.only_with}
        others = by_kind.get(protocol.kind, protocol.needing)
        for start in protocol.starts if protocol.kind in kinds else ():
            name = CONSTRUCTED + start.word if start.name == NEW else start.word
            names = [call.name for call in others]
            for text in [call.text for call in protocol.only_with] or [""]:
                yield name, Condition(start.owner_text + AND + text, names)


@lru_cache(maxsize=16)
def stated_protocols(language: Language, own: tuple[StatedProtocol, ...] = ()) -> StatedProtocols:
    """``own`` are those of a project's config."""
    return StatedProtocols([*own, *documented(language)])


@cache
def documented(language: Language) -> list[StatedProtocol]:
    content = json.loads(compiled_path(language).read_bytes())
    return [*map(read_entry, content["protocols"]), *map(managed_entry, content["managed"])]


def compiled_path(language: Language) -> Path:
    """``training.calls.stated`` writes it from the YAML beside it, which is slow to read."""
    return Path(__file__).with_name(f"{language}.json")
