"""Turn each type's sentences into a vocabulary and trigram counts."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations
from math import ceil, sqrt
from typing import NamedTuple

from naturalize.scoring.calls.keys import is_setter
from naturalize.scoring.calls.ngram import UNSEEN, Trigram, WittenBell, trigrams
from naturalize.scoring.calls.sentences import RESERVED, known_as
from naturalize.semantic.history import Signature
from naturalize.training.calls.uses import ObjectUse, Observed, Sentence

_FEWEST_SENTENCES = 8
_FEWEST_OF_TWO_PROJECTS = 30
_LARGEST_VOCABULARY = 160
_FIRST_CALLS = 12
_AGREEING_PROJECTS = 4
_COMMON = 0.004
USUALLY = 0.5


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


def sequenced(observed: Mapping[str, Observed], spoken: Mapping[str, Text]) -> list[str]:
    """The types that several projects make and then call in much the same order.

    The commonest types, such as lists, are left out: their order is free, and following every one
    would cost more than all the rest.
    """
    orders: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    objects: Counter[str] = Counter()
    for uses, _ in observed.values():
        seen: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        for use, number in uses.items():
            if use.keys and use.type in spoken:
                objects[use.type] += number
                calls = use.among(use.own)
                seen[use.type].update(
                    pair
                    for pair in combinations(calls[:_FIRST_CALLS], 2)
                    if _has_an_order(use, *pair)
                )
        for type_, pairs in seen.items():
            orders[type_].update(pairs)
    common = {t for t, number in objects.items() if number > _COMMON * objects.total()}
    return sorted(
        type_
        for type_, pairs in orders.items()
        if type_ not in common
        and any(n >= _AGREEING_PROJECTS and not pairs[b, a] for (a, b), n in pairs.items())
    )


def commands(methods: Mapping[str, Signature]) -> set[str]:
    """Those that are called for their effect, and neither fill an object in nor release it."""
    return {
        method
        for method, signature in methods.items()
        if signature.discarded > USUALLY and not (signature.releases or is_setter(method))
    }


def expects_a_command(trigram: WittenBell, methods: Mapping[str, Signature]) -> bool:
    """Whether at some point most histories go on with one call that is made for its effect.

    Without such a point, what the language model proposes is a matter of taste.
    """
    known = commands(methods)
    return any(
        word in known and word != last and count >= max(_FEWEST_SENTENCES, USUALLY * seen.total())
        for last in trigram.unigrams
        if (seen := trigram.after(last))
        for word, count in seen.most_common(1)
    )


def _has_an_order(use: ObjectUse, first: str, second: str) -> bool:
    """Only a call with an effect prepares for another, and setters go in any order."""
    return first in use.among(use.commands) and not is_setter(second)


def _vocabulary(sentences: Counter[Sentence]) -> list[str]:
    """Nearly all calls on the object, and the commonest of those that make it or take it."""
    counts: Counter[str] = Counter()
    for sentence, count in sentences.items():
        counts.update(dict.fromkeys(sentence, count))
    worth = {w: n if _is_call(w) else n / 8 for w, n in counts.items() if w not in RESERVED}
    kept = sorted((w for w in worth if worth[w] >= 0.75), key=lambda word: (-worth[word], word))
    return kept[:_LARGEST_VOCABULARY] if any(map(_is_call, kept)) else []


def _is_call(word: str) -> bool:
    return known_as(word, ()) == UNSEEN
