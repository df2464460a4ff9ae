"""Find a file's holes, and fill those of each function together."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

from naturalize.analysis.calls.objects import ObjectFinder
from naturalize.analysis.calls.stated.lookup import stated_protocols
from naturalize.analysis.calls.tracing import gap_word
from naturalize.languages.calls.facts import SourceFacts
from naturalize.languages.calls.units import Functions
from naturalize.scoring.calls.keys import spelled_word
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.search import Filling, Gap, Thread, fill
from naturalize.scoring.calls.sentences import Scorer
from naturalize.semantic import flow as f
from naturalize.semantic.document import Document
from naturalize.semantic.flow import FlowGraph, Hole, Op
from naturalize.semantic.history import RECEIVER, UNKNOWN, CallHistory, Step, reachable
from naturalize.semantic.visibility import visible_at
from naturalize.tools.complete.arguments import Writer
from naturalize.tools.complete.features import Situation
from naturalize.tools.complete.mixture import Mixture, Sourced
from naturalize.tools.complete.options import WrittenCall, options
from naturalize.tools.complete.places import place_of

HOLE_OPENING = "/*?"

_HOLE = re.compile(rf"{re.escape(HOLE_OPENING)}(.*)\*/", re.DOTALL)
_CANDIDATES = 5
_BEFORE, _AFTER = 8, 4
_PATHS = 4
_INVENTED = 0.3

Neighbours = Callable[[bytes], Iterable[Document]]
"""Gives other files of the project that spell a word."""


class Proposal(NamedTuple):
    calls: tuple[str, ...]
    code: str
    probability: float


class Completion(NamedTuple):
    """``problem`` says why the hole cannot be filled as it is written.

    ``singles`` are all the calls that were weighed alone, with their probabilities.
    """

    hole: Hole
    candidates: Sequence[Proposal] = ()
    problem: str = ""
    singles: Sequence[tuple[WrittenCall, float]] = ()


def complete(
    document: Document,
    model: CallModel,
    scorer: Scorer = "combined",
    aliases: bool = True,
    neighbours: Neighbours = lambda _: (),
) -> list[Completion]:
    """In source order. ``scorer`` and ``aliases`` are there to be measured."""
    holes = list(_holes(document))
    found = {h: Completion(h, problem=problem) for h in holes if (problem := _problem(document, h))}
    functions = Functions(document, [hole for hole in holes if hole not in found])
    analysis = ObjectFinder(functions.unit(), model, aliases)
    completer = _Completer(document, analysis, model, scorer, neighbours)
    for number in {functions.holding(hole.start) for hole in holes if hole not in found}:
        if number is not None:
            found |= {c.hole: c for c in completer.function(number, {h.start: h for h in holes})}
    return [
        found.get(h) or Completion(h, problem="the hole is not between the statements of a block")
        for h in holes
    ]


def _holes(document: Document) -> Iterator[Hole]:
    for start, end in document.comments:
        if match := _HOLE.fullmatch(document.text(start, end)):
            yield Hole(start, end, tuple(dict.fromkeys(match[1].replace(",", " ").split())))


def _problem(document: Document, hole: Hole) -> str:
    if not hole.names:
        return "the hole names no variable: write it as /*? name */"
    if document.is_damaged(hole.start):
        return "the function around the hole has a syntax error"
    visible = visible_at(document, hole.start)
    return next(
        (f"no variable `{n}` is in scope at the hole" for n in hole.names if n not in visible), ""
    )


class _Completer:
    def __init__(
        self,
        document: Document,
        analysis: ObjectFinder,
        model: CallModel,
        scorer: Scorer,
        neighbours: Neighbours,
    ) -> None:
        self.document = document
        self.analysis = analysis
        self.model = model
        self.scorer: Scorer = scorer
        self.neighbours = neighbours
        self.mixture = cache(self._mixture)

    def function(self, number: int, holes: dict[int, Hole]) -> Iterator[Completion]:
        linked = self.analysis.linked(number)
        # A `finally` block is copied for each way out, and its holes with it.
        ops = list({op.start: op for op in linked.flow.ops if op.kind == f.HOLE}.values())
        gaps = {
            gap_word(op, n): Gap(hole, n)
            for hole, op in enumerate(ops)
            for n in range(len(op.inputs))
        }
        threads = []
        types: dict[Gap, str] = {}
        around: dict[Gap, tuple[list[str], list[str]]] = {}
        for history in self.analysis.histories(number):
            if steps := [step for step in history.steps if step.op.kind == f.HOLE and step.events]:
                types |= {gaps[e.method]: history.type for step in steps for e in step.events}
                around |= {
                    gaps[e.method]: _calls_around(history, s) for s in steps for e in s.events
                }
                threads.append((history, steps))
        mixtures = {
            gap: self._mixture_at(number, ops[gap.hole], gap, types.get(gap, UNKNOWN))
            for gap in gaps.values()
        }
        scored = [
            Thread(_paths(h, steps, gaps), mixtures[gaps[steps[0].events[0].method]].score)
            for h, steps in threads
        ]
        scored += [
            Thread([[gap]], mixture.score) for gap, mixture in mixtures.items() if gap not in types
        ]
        inferred = {
            slot.name: type_ for slot, type_ in zip(linked.flow.slots, linked.types, strict=True)
        }
        choices = []
        for hole, op in enumerate(ops):
            writer = Writer(self.document, op.start, self.analysis.type_names, inferred)
            named = [mixtures[Gap(hole, n)] for n in range(len(op.inputs))]
            situations = [
                self._situation(linked.flow, op, n, around.get(Gap(hole, n), ([], [])), writer)
                for n in range(len(op.inputs))
            ]
            choices.append(list(options(holes[op.start].names, named, situations, writer)))
        for op, ranking in zip(ops, fill(choices, scored), strict=True):
            singles = [(filling[0].call, p) for filling, p in ranking if len(filling) == 1]
            yield Completion(holes[op.start], _candidates(ranking), singles=singles)

    def _situation(
        self,
        flow: FlowGraph,
        hole: Op,
        position: int,
        calls: tuple[list[str], list[str]],
        writer: Writer,
    ) -> Situation:
        document, slot = self.document, hole.inputs[position]
        statements = (op for op in flow.ops if op.kind == f.CALL and op.flags & f.DISCARDED)
        return Situation(
            place_of(document, hole.start, hole.end, flow.slots[slot].name, flow.name),
            *calls,
            [op.name for op in statements if op.inputs[RECEIVER] != slot],
            writer.has_unused,
            bool(hole.flags & f.IN_FINALLY),
        )

    def _mixture_at(self, number: int, op: Op, gap: Gap, held: str) -> Mixture:
        """By the variable's type, which decides what compiles, or else by that of what it holds."""
        linked, slot = self.analysis.linked(number), op.inputs[gap.position]
        type_ = linked.types[slot] or held
        return self.mixture(type_, linked.flow.slots[slot].name if type_ == UNKNOWN else "")

    def _mixture(self, type_: str, name: str) -> Mixture:
        """Variables of no known type are taken to be alike when their names are."""
        word = name or spelled_word(type_)
        nearby = (
            history
            for document in (self.neighbours(word.encode()) if word else ())
            for history in self._alike_in(document, word, type_, name)
        )
        numbers = range(len(self.analysis.unit.flows))
        here = zip(repeat(self.document), _alike(self.analysis, numbers, type_, name))
        stated = stated_protocols(self.document.language)
        return Mixture(self.model, type_, here, nearby, self.scorer, stated)

    def _alike_in(self, document: Document, word: str, type_: str, name: str) -> Iterator[Sourced]:
        """Only in the functions that spell ``word``, or use a variable of such a type."""
        source = SourceFacts(document)
        typed = (each for each in document.bindings if each.type_name == word)
        offsets = [
            *source.offsets(word.encode()),
            *(use.start for each in typed for use in each.uses),
        ]
        analysis = ObjectFinder(source.functions.unit(), self.model, self.analysis.aliases)
        return zip(repeat(document), _alike(analysis, sorted(source.holders(offsets)), type_, name))


def _calls_around(history: CallHistory, hole: Step) -> tuple[list[str], list[str]]:
    """The names of the object's own calls before the hole and after it, the nearest first."""
    following = reachable(hole.successors)
    own = [(step, e.name) for step, e in history.calls() if e.role == RECEIVER and e.name]
    earlier = [name for step, name in reversed(own) if step.index < hole.index]
    return earlier, [name for step, name in own if step.index > hole.index and step in following]


def _alike(
    analysis: ObjectFinder, numbers: Iterable[int], type_: str, name: str
) -> Iterator[CallHistory]:
    for number in numbers:
        for site in analysis.sites(number):
            if site.name == name if name else site.type == type_:
                yield from analysis.follow(number, site)


def _paths(
    history: CallHistory, steps: Sequence[Step], gaps: dict[str, Gap]
) -> list[tuple[str | Gap, ...]]:
    """For each hole, a few stretches of history around it."""
    found: dict[tuple[str | Gap, ...], None] = {}
    for step in steps:
        mark = step.events[0].method
        sentences = (history.words(path) for path in history.paths_through(step))
        around = (
            s[max(0, s.index(mark) - _BEFORE) : s.index(mark) + _AFTER + 1] for s in sentences
        )
        for words in list(dict.fromkeys(around))[:_PATHS]:
            found[tuple(gaps.get(word, word) for word in words)] = None
    return list(found)


def _candidates(ranking: Sequence[tuple[Filling[WrittenCall], float]]) -> list[Proposal]:
    """Overloads are one candidate, written as a likely one whose arguments are at hand."""
    totals: Counter[tuple[str, ...]] = Counter()
    codes: dict[tuple[str, ...], tuple[float, str]] = {}
    for filling, probability in ranking:
        calls = tuple(option.call.name for option in filling)
        totals[calls] += probability  # type: ignore[assignment]
        merit = probability * _INVENTED ** sum(option.call.invented for option in filling)
        if calls not in codes or merit > codes[calls][0]:
            codes[calls] = merit, " ".join(option.call.code for option in filling)
    return [Proposal(calls, codes[calls][1], p) for calls, p in totals.most_common(_CANDIDATES)]
