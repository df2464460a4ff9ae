"""Find the stated protocols that a call starts."""

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

import yaml

from naturalize.analysis.calls.stated.entries import StatedProtocol, managed_entry, read_entry
from naturalize.analysis.calls.stated.patterns import CallFacts, CallPattern
from naturalize.syntax.filetypes import Language

FOLLOWED = frozenset({"release", "then", "never", "needs"})
"""The kinds for which an object is followed through its function."""

Start = tuple[CallPattern, StatedProtocol]


class StatedProtocols:
    def __init__(self, entries: Sequence[StatedProtocol]) -> None:
        self.handlers = [entry for entry in entries if entry.kind == "answer"]
        self._by_name: dict[str, list[Start]] = {}
        self._wildcards: list[Start] = []
        self._keywords: dict[tuple[str, bool], set[str]] = {}
        for entry in entries:
            for start in entry.starts:
                is_whole = "*" not in start.name
                listed = self._by_name.setdefault(start.name, []) if is_whole else self._wildcards
                listed.append((start, entry))
                if entry.kind in FOLLOWED or entry.kind == "undo":
                    key = start.word, entry.kind == "undo"
                    self._keywords.setdefault(key, set()).add(start.owner_word)
        self.amending = lru_cache(maxsize=1 << 14)(self._amending)
        self.named = lru_cache(maxsize=1 << 14)(self._named)

    def started_by(self, call: CallFacts, kinds: Collection[str]) -> list[StatedProtocol]:
        starts = [start for start in self.named(call.name) if start[1].kind in kinds]
        if len(starts) > 1:
            call = call._replace(owners=tuple(call.owners()).__iter__)
        return list({id(entry): entry for start, entry in starts if start.fits(call)}.values())

    def says(self, call: CallFacts, kind: str) -> bool:
        return bool(self.started_by(call, (kind,)))

    def keywords(self, words: frozenset[bytes], undone: bool = False) -> Iterator[bytes]:
        """Those of a file's words that may start a protocol: of ``undo``, or else of the others."""
        for (word, is_undone), owners in self._keywords.items():
            if is_undone != undone or not any(not o or o.encode() in words for o in owners):
                continue
            if "*" in word:
                yield from (w for w in words if fnmatchcase(w, word.encode()))
            elif word.encode() in words:
                yield word.encode()

    def _amending(self, name: str) -> list[Start]:
        """Those that say what a call gives."""
        giving = ("returns-itself", "returns-the-same")
        return [(start, p) for start, p in self.named(name) if p.gives or p.kind in giving]

    def _named(self, name: str) -> list[Start]:
        loose = (start for start in self._wildcards if fnmatchcase(name, start[0].name))
        return [*self._by_name.get(name, ()), *loose]


@lru_cache(maxsize=16)
def stated_protocols(language: Language, own: tuple[StatedProtocol, ...] = ()) -> StatedProtocols:
    """``own`` are those of a project's config."""
    return StatedProtocols([*own, *documented(language)])


@cache
def documented(language: Language) -> list[StatedProtocol]:
    text = Path(__file__).with_name(f"{language}.yaml").read_bytes()
    # The base loader leaves `on` and `off` as names.
    content = yaml.load(text, yaml.CBaseLoader)
    entries = (
        {key: [value] if isinstance(value, str) else value for key, value in entry.items()}
        for entry in content["protocols"]
    )
    return [*map(read_entry, entries), *map(managed_entry, content.get("managed", ()))]
