"""Follow the corpus's objects, and keep of each what the protocols and language models need."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from naturalize.analysis.calls.object_events import ObjectEvent, object_events
from naturalize.analysis.calls.objects import ObjectFinder
from naturalize.engine.memory import between_files
from naturalize.scoring.calls.keys import origin_keys
from naturalize.semantic import flow as f
from naturalize.semantic.history import UNKNOWN, CallHistory, KnownTypes, Step
from naturalize.training.calls.extraction import Corpus, File

_ALIKE_A_PROJECT = 200
_PATHS_A_HISTORY = 4
_ALL = -1

Sentence = tuple[str, ...]


class ObjectUse(NamedTuple):
    """One object. A set of ``actions`` is a bit mask of their positions.

    ``later`` holds what may follow each action, and ``always`` what follows it on every path;
    their last entries are for the start of the history. ``keys`` is empty for an object that comes
    from outside the function.
    """

    type: str
    keys: tuple[str, ...]
    test: bool
    escapes: bool
    wrapped: bool
    actions: tuple[str, ...]
    own: int
    commands: int
    finals: int
    later: tuple[int, ...]
    always: tuple[int, ...]

    def among(self, mask: int) -> list[str]:
        return [action for position, action in enumerate(self.actions) if mask >> position & 1]


class Observed(NamedTuple):
    """One project's objects, and its sentences by type."""

    uses: Counter[ObjectUse]
    sentences: dict[str, Counter[Sentence]]


Counted = tuple[str, int, ObjectUse]
"""A project, and how many of its objects are used so."""


def counted_uses(observed: Mapping[str, Observed]) -> Iterator[Counted]:
    return ((p, number, use) for p, (uses, _) in observed.items() for use, number in uses.items())


def observe(corpus: Corpus, library: KnownTypes, aliases: bool = True) -> dict[str, Observed]:
    return {project: _observe(files, library, aliases) for project, files in corpus}


def _observe(files: Iterable[File], library: KnownTypes, aliases: bool) -> Observed:
    uses: Counter[ObjectUse] = Counter()
    sentences: defaultdict[str, Counter[Sentence]] = defaultdict(Counter)
    for test, history in histories(files, library, aliases):
        done = object_events(history, library)
        if done or history.origin:
            uses[_use(history, done, test)] += 1
        if library.methods(history.type) and (done or history.wrappers):
            paths = history.paths()
            # `evenly` may take only half as many as it could, and a history has few paths.
            spread = paths[:: max(1, len(paths) // _PATHS_A_HISTORY)][:_PATHS_A_HISTORY]
            for sentence in dict.fromkeys(map(history.words, spread)):
                sentences[history.type][tuple(map(sys.intern, sentence))] += 1
    return Observed(uses, dict(sentences))


def histories(
    files: Iterable[File], library: KnownTypes, aliases: bool = True
) -> Iterator[tuple[bool, CallHistory]]:
    """Each with whether it is in a test. Common kinds of object are sampled, tests last."""
    seen: Counter[tuple[str, str]] = Counter()
    for file in sorted(files, key=lambda file: file.is_test):
        analysis, test = ObjectFinder(file.unit(), library, aliases), file.is_test
        for number in range(len(analysis.unit.flows)):
            for site in analysis.sites(number):
                known = site.origin and site.origin.owner != UNKNOWN
                kind = site.type, site.origin.name if site.origin and known else ""
                seen[kind] += site.type != UNKNOWN
                if seen[kind] <= _ALIKE_A_PROJECT and site.is_worth_following:
                    yield from ((test, history) for history in analysis.follow(number, site))
        del analysis
        between_files()


def _use(history: CallHistory, done: list[ObjectEvent], test: bool) -> ObjectUse:
    bits = {
        action: 1 << n for n, action in enumerate(dict.fromkeys(event.action for event in done))
    }
    own = queries = finals = 0
    at: defaultdict[Step, list[int]] = defaultdict(list)
    for event in done:
        bit = bits[event.action]
        at[event.step].append(bit)
        own |= bit if event.own else 0
        queries |= 0 if event.command else bit
        finals |= bit if event.step.op.flags & f.IN_FINALLY else 0
    later, always = dict.fromkeys(bits.values(), 0), dict.fromkeys(bits.values(), _ALL)
    may: dict[Step, int] = {}
    must: dict[Step, int] = {}
    # Going backwards, the only steps not yet seen are heads of loops, which add nothing.
    for step in reversed(history.steps):
        some, every = 0, 0 if step.ends else _ALL
        for after in step.successors:
            some |= may.get(after, 0)
            every &= must.get(after, _ALL)
        for bit in reversed(at.get(step, ())):
            later[bit] |= some
            always[bit] &= every
            some, every = some | bit, every | bit
        may[step], must[step] = some, every
    everything = (1 << len(bits)) - 1
    return ObjectUse(
        history.type,
        origin_keys(history.type, history.origin, history.made_from),
        test,
        bool(history.escapes),
        bool(history.wrappers),
        tuple(map(sys.intern, bits)),
        own,
        everything & ~queries,
        finals,
        (*later.values(), everything),
        tuple(mask & everything for mask in (*always.values(), must[history.first])),
    )
