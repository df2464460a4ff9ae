"""How well each doc summary of a file fits its method.

A copied summary still shares most words with its new method, so its score alone is fair. What
gives it away is that the method it came from has the same summary, and fits it better.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.semantic.methods import MethodText

_CLEARLY_BETTER = 0.5
_COPY_PENALTY = 2.0


class SummaryFit(NamedTuple):
    """``method`` and ``origin`` are places in the texts. The summary was copied from the origin."""

    method: int
    score: float
    origin: int | None


def summary_fits(matcher: Matcher, texts: Sequence[MethodText]) -> Iterator[SummaryFit]:
    phrases = {place: Phrase.summary(text.summary) for place, text in enumerate(texts)}
    places = [place for place, phrase in phrases.items() if phrase.is_telling]
    found = matcher.score([(phrases[place], _with_name(texts[place])) for place in places])
    scores = dict(zip(places, found, strict=True))
    twins: defaultdict[str, list[int]] = defaultdict(list)
    for place in places:
        twins[texts[place].summary].append(place)
    for group in twins.values():
        best = max(group, key=scores.__getitem__)
        for place in group:
            gap = scores[best] - scores[place]
            # Overloads rightly share a summary.
            if texts[place].name != texts[best].name and gap > _CLEARLY_BETTER:
                yield SummaryFit(place, scores[place] - gap - _COPY_PENALTY, best)
            else:
                yield SummaryFit(place, scores[place], None)


def _with_name(text: MethodText) -> MethodText:
    """A summary that restates the name is not stale, however little the body says."""
    return replace(text, namesakes=(*text.namesakes, ("own call", text.name)))
