"""Turn each type's sentences into a vocabulary and trigram counts."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.ngram import UNSEEN, Trigram, WittenBell, trigrams
from naturalize.scoring.calls.sentences import RESERVED, is_making, known_as
from naturalize.scoring.calls.steps import usual_step
from naturalize.semantic.habits import commonest_first
from naturalize.semantic.history import UNKNOWN, KnownTypes
from naturalize.training.calls.uses import Observed, Sentence

_FEWEST_SENTENCES = 8
_FEWEST_OF_TWO_PROJECTS = 30
_LARGEST_VOCABULARY = 160
_AGREEING_PROJECTS = 3
_NEARLY_ALL = 0.7


class Text(NamedTuple):
    """One type's sentences, in its ``words``. These start at the network's ``row``."""

    words: list[str]
    row: int
    sentences: Counter[Sentence]

    def trigram_counts(self) -> Counter[Trigram]:
        counts: Counter[Trigram] = Counter()
        for sentence, count in self.sentences.items():
            for trigram in trigrams(sentence):
                counts[trigram] += count
        return counts

    def record(self) -> dict[str, object]:
        positions = {word: position for position, word in enumerate(self.words)}
        rows = sorted(
            (*(positions[word] for word in trigram), count)
            for trigram, count in self.trigram_counts().items()
        )
        return {
            "words": self.words[len(RESERVED) :],
            "row": self.row,
            "trigrams": list(zip(*rows, strict=True)),
        }


def texts(observed: Mapping[str, Observed]) -> dict[str, Text]:
    pooled: defaultdict[str, Counter[Sentence]] = defaultdict(Counter)
    projects: Counter[str] = Counter()
    for _, sentences in observed.values():
        projects.update(sentences.keys())
        for type_, counts in sentences.items():
            # A project that repeats itself adds less than another that agrees with it.
            pooled[type_].update(
                {sentence: ceil(sqrt(count)) for sentence, count in counts.items()}
            )
    found, row = {}, 0
    for type_, counts in sorted(pooled.items()):
        fewest = _FEWEST_SENTENCES if projects[type_] > 2 else _FEWEST_OF_TWO_PROJECTS
        if counts.total() >= fewest and (own := _vocabulary(counts)):
            words = [*RESERVED, *own]
            known, spelled = set(words), Counter[Sentence]()
            for sentence, count in counts.items():
                spelled[tuple(known_as(word, known) for word in sentence)] += count
            found[type_] = Text(words, row, spelled)
            row += len(words)
    return found


def usual_steps(
    observed: Mapping[str, Observed], by_type: Mapping[str, Text], library: KnownTypes
) -> dict[str, dict[str, int]]:
    """By type: the words after which nearly all histories take one step, and in how many projects.

    Elsewhere, what the language model proposes is a matter of taste.
    """
    projects: Counter[tuple[str, str, str]] = Counter()
    for _, sentences in observed.values():
        projects.update(
            {
                (type_, last, name_of(word))
                for type_, counts in sentences.items()
                for sentence in counts
                for last, word in pairwise(sentence)
            }
        )
    found: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for type_, text in by_type.items():
        trigram, methods = WittenBell(text.trigram_counts()), library.methods(type_)
        for last in text.words if type_ != UNKNOWN else ():
            is_own = last in methods or is_making(last)
            step = usual_step(trigram, last, methods) if is_own else None
            if step and step.share >= _NEARLY_ALL:
                agreeing = projects[type_, last, name_of(step.word)]
                if agreeing >= _AGREEING_PROJECTS:
                    found[type_][last] = agreeing
    return dict(found)


def _vocabulary(sentences: Counter[Sentence]) -> list[str]:
    """Nearly all calls on the object, and the commonest of those that make it or take it."""
    counts: Counter[str] = Counter()
    for sentence, count in sentences.items():
        counts.update(dict.fromkeys(sentence, count))
    worth = {w: n if _is_call(w) else n / 8 for w, n in counts.items() if w not in RESERVED}
    kept = commonest_first(worth, (word for word in worth if worth[word] >= 0.75))
    return kept[:_LARGEST_VOCABULARY] if any(map(_is_call, kept)) else []


def _is_call(word: str) -> bool:
    return known_as(word, ()) == UNSEEN
