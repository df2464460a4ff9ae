"""The single edit that makes an object's history far likelier under the language model.

The corpus's trigram is mixed with the pairs of calls that the project's other files show.
"""

from collections.abc import Iterator, Sequence
from math import log, log1p
from typing import Literal, NamedTuple

from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.pairs import TABLE
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import is_setter, name_of, simple_name, verb
from naturalize.scoring.calls.ngram import trigrams
from naturalize.scoring.calls.sentences import Sentences, known_as
from naturalize.semantic import flow as f
from naturalize.semantic.history import DROPPED, RECEIVER, Signature

_SURPRISE = 0.03
_LEAST_GAIN = log(20)
_FEWEST_SEEN = 8
_FOLLOWERS = 4

Words = tuple[str, ...]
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
        if (
            event is None
            or len(step.events) != 1
            or event.call.role != RECEIVER
            or event.call.through
        ):
            break
        events.append(event)
    search = _Search(subject, sentences, words, events)
    edit = max(search.edits(), key=lambda each: search.score(each.words), default=None)
    gain = search.score(edit.words) - search.score(words) if edit else 0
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
        self.methods = subject.file.model.methods(subject.history.type)

    def probabilities(self, words: Words) -> list[float]:
        """The project's pairs back off to the corpus, by Witten and Bell's rule."""
        mixed = []
        for (_, last, word), estimate in zip(
            trigrams(words), self.sentences.by_trigram(words), strict=True
        ):
            row = self._in_project(last)
            total = sum(row.values()) + len(row)
            mixed.append((row.get(word, 0) + len(row) * estimate) / total if row else estimate)
        return mixed

    def score(self, words: Words) -> float:
        return sum(map(log, self.probabilities(words)))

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
                yield from self._edits_at(place, is_call)

    def _edits_at(self, place: int, is_call: bool) -> Iterator[_Edit]:
        words = self.words
        before, here, rest = words[:place], words[place], words[place + 1 :]
        made = {event.call.name for event in self.subject.events}
        seen = self.sentences.trigram.after(words[place - 1])
        for word, count in seen.most_common(_FOLLOWERS):
            if not self._has_effect(word) or name_of(word) in made:
                continue
            # A call that most histories do without is not missing.
            if 2 * count > seen.total():
                yield _Edit("insert", place, word, (*before, word, here, *rest))
            if is_call and self.events[place - 1].command and word[-2:] == here[-2:]:
                yield _Edit("replace", place, word, (*before, word, *rest))
        if not is_call:
            return
        for later in range(place + 1, len(self.events) + 1):
            word = words[later]
            if self._has_effect(word) and word not in words[:later]:
                moved = (*before, word, *words[place:later], *words[later + 1 :])
                yield _Edit("move", place, word, moved, later)
        if here == words[place - 1] and here.endswith("/0") and self.events[place - 1].command:
            yield _Edit("delete", place, here, (*before, *rest))

    def _has_effect(self, word: str) -> bool:
        """A release is left to the requirements, which know who owns the object."""
        signature = self.methods.get(word)
        return (
            signature is not None
            and not signature.releases
            and (signature.discarded > 0 or signature.fluent)
        )

    def _in_project(self, word: str) -> dict[str, int]:
        key = f"{self.subject.history.type} {word}"
        return dict(self.subject.file.habits.table(TABLE).get(key) or {})

    def describe(self, edit: _Edit, gain: float) -> LikelierHistory:
        subject, last, here = self.subject, self.words[edit.place - 1], self.words[edit.place]
        event = self.events[edit.place - 1] if edit.place <= len(self.events) else None
        seen = self.sentences.trigram.after(known_as(last, self.sentences))
        usual = seen.most_common(1)[0][0] if edit.kind == "delete" else edit.word
        share, rarity = seen[usual] / seen.total(), seen[here] / seen.total()
        point = f"`{name_of(last)}`" if edit.place > 1 else "it is made"
        this = f"`{name_of(here)}`" if event else "nothing"
        that = f"`{name_of(usual)}`" if usual in self.methods else "the end"
        evidence = (
            f"in the corpus's uses of `{simple_name(subject.history.type)}`, {that} comes after"
            f" {point} {share:.0%} of the time, and {this} {rarity:.0%}"
        )
        signature = self.methods.get(edit.word, Signature())
        features = {
            "proposed by the language model": 1.0,
            f"the edit is to {edit.kind}": 1.0,
            "gain of the edit": gain,
            "share of the expected call": share,
            "share of the present call": rarity,
            "histories at this point (log)": log1p(seen.total()),
            "the project does the same": self._in_project(last).get(here, 0),
            "both calls have one verb": verb(name_of(edit.word)) == verb(name_of(here)),
            "the expected call is a setter": is_setter(edit.word),
            "the expected call has arguments": not edit.word.endswith("/0"),
            "the expected call is a builder's step": signature.fluent,
            "at the end of the history": event is None,
            "in a loop": bool(event and event.step.op.flags & f.IN_LOOP),
        }
        moved = self.events[edit.source - 1] if edit.source else None
        return LikelierHistory(subject, edit.kind, event, edit.word, moved, evidence, features)
