"""What happens to one object in one function: the evidence that the call models score."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from naturalize.semantic.flow import (
    DISCARDED,
    FlowGraph,
    Op,
    as_argument,
    takes_nothing,
    without_arity,
)

EXTRACTOR = 2
"""Raise it when flows, words or histories change, and train again."""

RESULT, RECEIVER = -1, 0
"""Roles of an object in a call. An argument's role is its position, from 1."""

WRAPPED = "~"
SHARING = frozenset({"stored", "captured"})
"""The escapes after which a field or a callback holds an object too."""
ESCAPES, DROPPED = "<escapes>", "<dropped>"
GAP = "<hole>"
"""A hole as a word: ``<hole>120:0`` is the one at byte 120, for the first variable it names."""

UNKNOWN = "?"
HELD, BORROWED = "held ", "borrowed "
"""Before the type in ``made_from``: the wrapped object is in a local, or comes from outside."""

ONLY_READ = frozenset({"iterated", "concatenated"})
"""The escapes after which nothing holds the object."""

MAX_EVENTS = 16
MAX_PATHS = 12
_UNROLLED = 2


class Signature(NamedTuple):
    """What the corpus shows about one method of one type, at one arity.

    A ``fluent`` method returns its receiver; a ``stable`` one returns the same object each time.
    ``discarded`` is the share of calls that are statements, and a method that ``releases`` is one
    that people put in ``finally``. Any of ``parameters`` may be a ``type_argument_mark``.
    ``constants`` are the usual arguments, where there are any. ``overloads`` are the parameters
    of the less usual declarations at this arity.
    """

    returns: str = ""
    fluent: bool = False
    stable: bool = False
    discarded: float = 0.0
    releases: bool = False
    awaited: bool = False
    parameters: Sequence[str] = ()
    constants: Sequence[str] = ()
    throws: Sequence[str] = ()
    overloads: Sequence[Sequence[str]] = ()

    @property
    def is_mostly_a_statement(self) -> bool:
        return self.discarded > 0.5


class KnownTypes(Protocol):
    """Learned knowledge of types, which stands in for a classpath."""

    @property
    def releases(self) -> frozenset[str]:
        """The methods that release objects of any type, such as ``close/0``."""

    def methods(self, type_: str) -> Mapping[str, Signature]:
        """By ``name/arity``; empty for an unknown type."""

    def supertypes(self, type_: str) -> tuple[str, ...]: ...

    def owner_of(self, method: str) -> str:
        """The one type that has a method of this name, or ``""``."""

    def stand_in(self, type_: str) -> str:
        """A known type that an unknown one is named after, or ``""``."""


class Event(NamedTuple):
    """One call that an object takes part in. ``method`` is ``name/arity``.

    ``through`` is ``wrapper`` or ``helper`` when the call is not made on the object right here.
    """

    owner: str
    method: str
    role: int
    through: str = ""

    @property
    def name(self) -> str:
        return without_arity(self.method)

    @property
    def is_direct(self) -> bool:
        """The call is made on the object itself, and right here."""
        return self.role == RECEIVER and not self.through

    @property
    def action(self) -> str:
        """The event as a word of its object's type: ``close/0`` or ``fs.closeSync/1@1``."""
        return as_argument(f"{self.owner}.{self.method}", self.role) if self.role else self.method


class Step:
    """A point on an object's paths: an operation that concerns it, or where paths part or meet.

    ``escape`` says how the object gets out of sight here. ``thrown`` is where an exception leads.
    A step that ``ends`` a path may have successors too.
    """

    __slots__ = ("ends", "escape", "events", "index", "op", "successors", "thrown")

    def __init__(self, index: int, op: Op) -> None:
        self.index = index
        self.op = op
        self.events: tuple[Event, ...] = ()
        self.escape = ""
        self.ends = False
        self.successors: list[Step] = []
        self.thrown: Step | None = None


Path = tuple[Step, ...]


@dataclass(eq=False)
class CallHistory:
    """All paths of one object, as a graph whose size is linear in the function's.

    ``origin`` is the call that makes it, if the function does; ``made_from`` describes a
    constructor's first argument. ``name`` is its first variable, and ``declared`` says that the
    source spells out ``type``. ``steps`` are in source order, from ``first``.
    """

    flow: FlowGraph
    first: Step
    steps: list[Step]
    type: str
    name: str = ""
    declared: bool = False
    origin: Event | None = None
    made_from: str = ""
    wrappers: list[int] = field(default_factory=list)

    def calls(self) -> Iterator[tuple[Step, Event]]:
        """What is done with the object once it exists, in source order."""
        return ((s, e) for s in self.steps for e in s.events if e.role != RESULT)

    @property
    def escapes(self) -> set[str]:
        """The ways in which it gets out of sight."""
        return {step.escape for step in self.steps if step.escape}

    @property
    def is_shared(self) -> bool:
        """Whether a field or a callback holds it too."""
        return not self.escapes.isdisjoint(SHARING)

    def escapes_before(self, step: Step) -> set[str]:
        return {each.escape for each in self.steps if each.index < step.index} - {""}

    def paths(self) -> list[Path]:
        """A bounded sample of its paths, loops unrolled twice, as the steps that have events."""
        normal = _walk(self.first, MAX_EVENTS, False)[None]
        if not any(step.thrown for step in self.steps):
            return normal
        usual = set(reachable([self.first]))
        if all(step in usual for step in self.steps if step.events):
            return normal
        caught = _walk(self.first, MAX_EVENTS, True)[None]
        return normal + [path for path in caught if not usual.issuperset(path)]

    def passages(self) -> list[Path]:
        """Paths that between them pass every step, though a long one may not begin at the start."""
        arrived = _walk(self.first, None, False)
        ends = arrived.pop(None)
        return ends + [paths[0] for paths in arrived.values() if len(paths[0]) > MAX_EVENTS]

    def paths_through(self, step: Step) -> list[Path]:
        """Like :meth:`paths`, but each passes ``step``, however many events come before it."""
        before = _walk(self.first, None, False).get(step) or _walk(self.first, None, True)[step]
        after = _walk(step, MAX_EVENTS // 2, False)[None] or [(step,)]
        count = min(MAX_PATHS, len(before) * len(after))
        turns = (divmod(turn, len(before)) for turn in range(count))
        return [before[head] + after[(lap + head) % len(after)] for lap, head in turns]

    @property
    def closing_word(self) -> str:
        """The last word of an object that is made and dropped here.

        It repeats how the object was made: that decides how it may end, and a trigram forgets it.
        """
        return f"{DROPPED}{self.origin.name}({self.made_from})" if self.origin else DROPPED

    def words(self, path: Path) -> tuple[str, ...]:
        """A path as a sentence. Of the calls on a wrapper, only commands like ``close()`` show."""
        sentence = []
        for step in path:
            for event in step.events:
                if event.through != "wrapper":
                    sentence.append(event.action)
                elif takes_nothing(event.method) and step.op.flags & DISCARDED:
                    sentence.append(WRAPPED + event.action)
            if step.escape and not step.events:
                sentence.append(ESCAPES)
        if self.origin and len(path) < MAX_EVENTS and not any(step.escape for step in path):
            sentence.append(self.closing_word)
        return tuple(sentence)


def reachable(
    starts: Iterable[Step], stops: Callable[[Step], bool] | None = None, thrown: bool = False
) -> dict[Step, Step | None]:
    """Each step reached without entering one that ``stops``, and the step it was reached from."""
    reached: dict[Step, Step | None] = {s: None for s in starts if not (stops and stops(s))}
    queue = deque(reached)
    while queue:
        step = queue.popleft()
        for after in (*step.successors, step.thrown) if thrown else step.successors:
            if after and after not in reached and not (stops and stops(after)):
                reached[after] = step
                queue.append(after)
    return reached


def _walk(first: Step, limit: int | None, thrown: bool) -> dict[Step | None, list[Path]]:
    """The paths that arrive at each step, and under ``None`` those that end.

    Without a ``limit``, a long path forgets its oldest events instead of ending.
    """
    arrived: dict[Step | None, list[Path]] = {None: []}
    stack: list[tuple[Step | None, Path]] = [(first, ())]
    while stack:
        step, path = stack.pop()
        known = arrived.setdefault(step, [])
        if len(known) == MAX_PATHS or path in known:
            continue
        known.append(path)
        if step is None:
            continue
        if step.events or step.escape:
            if path.count(step) == _UNROLLED:
                continue
            path = (*path[-MAX_EVENTS:], step)
        if step.ends or len(path) == limit:
            stack.append((None, path))
        if len(path) != limit:
            if thrown and step.thrown:
                stack.append((step.thrown, path))
            stack += [(after, path) for after in reversed(step.successors)]
    return arrived
