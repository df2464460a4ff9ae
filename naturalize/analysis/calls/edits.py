"""The single edit that makes an object's history far likelier under the language model.

The corpus's trigram is mixed with the pairs of calls that the project's other files show.
"""

from collections.abc import Iterator, Sequence
from math import log, log1p
from typing import Literal, NamedTuple

from naturalize.analysis.calls.evidence import expectation_features
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.pairs import TABLE, pair_key
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import fills_in, is_getter, name_of, short_name, verb, verb_of
from naturalize.scoring.calls.ngram import backed_off, trigrams
from naturalize.scoring.calls.sentences import Sentences
from naturalize.scoring.calls.steps import UsualStep, is_command, next_calls, usual_step
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import DROPPED, Signature, reachable
from naturalize.text.words import Words

_SURPRISE = 0.05
_LEAST_GAIN = log(10)
_FEWEST_SEEN = 5
_NEARLY_ALL = 0.85

Kind = Literal["insert", "move", "replace", "delete"]


class LikelierHistory(NamedTuple):
    """At ``event``, or at the end if there is none, ``word`` is inserted, moved to or put instead.

    ``moved`` is the later call that a move brings forward.
    """

    subject: Subject
    kind: Kind
    event: ObjectEvent | None
    word: str
    moved: ObjectEvent | None
    evidence: str
    features: dict[str, float]


class _Edit(NamedTuple):
    kind: Kind
    place: int
    word: str
    words: Words
    source: int = 0


def likelier_history(subject: Subject) -> LikelierHistory | None:
    """Only for an object whose whole life is in sight up to the edit."""
    history, model = subject.history, subject.file.model
    if history.wrappers or not subject.events:
        return None
    sentences = model.sentences(history.type)
    path = max(history.paths(), key=len, default=())
    if sentences is None or len(set(path)) < len(path):
        return None
    words, by_step = history.words(path), {event.step: event for event in subject.events}
    events: list[ObjectEvent] = []
    for step in path[1:]:
        event = by_step.get(step)
        if event is None or len(step.events) != 1 or not event.call.is_direct:
            break
        events.append(event)
    search = _Search(subject, sentences, words, events)
    edit = max(search.edits(), key=search.gain, default=None)
    gain = search.gain(edit) if edit else 0
    return search.describe(edit, gain) if edit and gain >= _LEAST_GAIN else None


class _Search:
    """``events`` stand for the words after the first, as far as they are plain calls."""

    def __init__(
        self, subject: Subject, sentences: Sentences, words: Words, events: Sequence[ObjectEvent]
    ) -> None:
        self.subject = subject
        self.sentences = sentences
        self.words = words
        self.events = events
        self.methods = subject.methods
        self.projects = subject.file.model.sequenced[subject.history.type]

    def probabilities(self, words: Words) -> list[float]:
        """The project's pairs back off to the corpus, by Witten and Bell's rule."""
        mixed = []
        for (_, last, word), estimate in zip(
            trigrams(words), self.sentences.by_trigram(words), strict=True
        ):
            row = self._in_project(last)
            mixed.append(backed_off(row, sum(row.values()), word, estimate))
        return mixed

    def gain(self, edit: _Edit) -> float:
        """In nats. An insertion is judged up to the call that it prepares: the rest is noise."""
        edited, present = self.probabilities(edit.words), self.probabilities(self.words)
        if edit.kind == "insert":
            edited, present = edited[: edit.place + 2], present[: edit.place + 1]
        return sum(map(log, edited)) - sum(map(log, present))

    def edits(self) -> Iterator[_Edit]:
        words, counts = self.words, self.sentences.trigram.unigrams
        chances = self.probabilities(words)
        for place in range(1, min(len(words), len(self.events) + 2)):
            is_call = place <= len(self.events)
            if counts[words[place - 1]] < _FEWEST_SEEN:
                # A call that is hardly known may do anything, for all that follows.
                return
            is_surprising = chances[place] < _SURPRISE and counts[words[place]] >= _FEWEST_SEEN
            if is_surprising and (is_call or words[place].startswith(DROPPED)):
                yield from self._toward_the_usual_step(place, is_call)
                yield from self._reorderings(place) if is_call else ()

    def _toward_the_usual_step(self, place: int, is_call: bool) -> Iterator[_Edit]:
        """A shorter sentence is always likelier, so only a like call is taken to stand for it."""
        before, here, rest = self.words[:place], self.words[place], self.words[place + 1 :]
        step = self._step_at(place)
        # What is to go into a builder is its author's choice.
        if step is None or (self.subject.is_fluent(step.word) and fills_in(step.word)):
            return
        name = name_of(step.word)
        if all(event.call.name != name for event in self.subject.events):
            if is_call and verb_of(here) == verb(name):
                yield _Edit("replace", place, step.word, (*before, step.word, *rest))
            elif not self._may_come_elsewhere(here):
                yield _Edit("insert", place, step.word, (*before, step.word, here, *rest))

    def _may_come_elsewhere(self, here: str) -> bool:
        """A factory only sets its object up, and whoever is given that takes the next step."""
        is_handed_on = bool(self.subject.history.escapes or self.subject.lent)
        return is_handed_on and (fills_in(here) or is_getter(name_of(here)))

    def _reorderings(self, place: int) -> Iterator[_Edit]:
        words = self.words
        before, here = words[:place], words[place]
        for later in range(place + 1, len(self.events) + 1):
            word = words[later]
            is_first = is_command(self.methods.get(word, Signature())) and word not in words[:later]
            if is_first and self._comes_too_late(place, later):
                moved = (*before, word, *words[place:later], *words[later + 1 :])
                yield _Edit("move", place, word, moved, later)
        if here == before[-1] and takes_nothing(here) and self._is_repeated(place):
            yield _Edit("delete", place, here, (*before, *words[place + 1 :]))

    def _is_repeated(self, place: int) -> bool:
        """Not so a second try in a ``catch`` block."""
        event = self.events[place - 1]
        return event.command and event.step in reachable([self.subject.history.first])

    def _comes_too_late(self, place: int, later: int) -> bool:
        """A step that prepares the object, or a setting that nothing is left to read.

        A builder's steps, and settings among themselves, go in any order.
        """
        words = self.words
        if fills_in(words[place]) or self.subject.is_fluent(words[later]):
            return False
        if any(word.startswith(DROPPED) for word in words[later + 1 : later + 2]):
            return fills_in(words[later])
        step = self._step_at(place)
        name, present = name_of(words[later]), name_of(words[place])
        return step is not None and name_of(step.word) == name and verb(name) != verb(present)

    def _step_at(self, place: int) -> UsualStep | None:
        """Unless a fair share of histories do without it, and some go on as this one does."""
        last, trigram = self.words[place - 1], self.sentences.trigram
        step = usual_step(trigram, last, self.methods) if last in self.projects else None
        is_seen = trigram.after(last)[self.words[place]] > 0
        return step if step and (step.share >= _NEARLY_ALL or not is_seen) else None

    def _in_project(self, word: str) -> dict[str, int]:
        key = pair_key(self.subject.history.type, word)
        return dict(self.subject.file.habits.rough_row(TABLE, key, {}))

    def describe(self, edit: _Edit, gain: float) -> LikelierHistory:
        subject, last, here = self.subject, self.words[edit.place - 1], self.words[edit.place]
        event = self.events[edit.place - 1] if edit.place <= len(self.events) else None
        seen = next_calls(self.sentences.trigram, last, self.methods)
        usual = max(seen, key=seen.__getitem__, default="")
        usual = usual if edit.kind == "delete" else name_of(edit.word)
        total = seen.total() or 1
        share, rarity = seen[usual] / total, seen[event.call.name if event else ""] / total
        point = f"`{name_of(last)}`" if edit.place > 1 else "it is made"
        this = f"`{name_of(here)}`" if event else "nothing"
        that = f"`{usual}`" if usual else "the end"
        evidence = (
            f"in the corpus's uses of `{short_name(subject.history.type)}`, {that} comes after"
            f" {point} {share:.0%} of the time, and {this} {rarity:.0%}"
        )
        is_reached = "captured" in subject.history.escapes or bool(subject.lent)
        is_shared = subject.comes_from_an_object or is_reached
        features = {
            "proposed by the language model": 1.0,
            f"the edit is to {edit.kind}": 1.0,
            "gain of the edit": gain,
            "share of the expected call": share,
            "share of the present call": rarity,
            "histories at this point (log)": log1p(total),
            "projects with this step (log)": log1p(self.projects.get(last, 0)),
            "the project does the same": self._in_project(last).get(here, 0),
            "both calls have one verb": verb_of(edit.word) == verb_of(here),
            "the present call is a setter": fills_in(here),
            "the expected call has arguments": not takes_nothing(edit.word),
            "the expected call is a builder's step": subject.is_fluent(edit.word),
            "at the end of the history": event is None,
            **expectation_features(edit.word, event.step.op if event else None, is_shared),
        }
        moved = self.events[edit.source - 1] if edit.source else None
        return LikelierHistory(subject, edit.kind, event, edit.word, moved, evidence, features)
