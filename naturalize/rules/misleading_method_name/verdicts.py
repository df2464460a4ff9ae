"""The model's say: a contradiction becomes a finding only if another name fits far better."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from naturalize.analysis.findings import Finding
from naturalize.analysis.methods.naming import spell
from naturalize.analysis.methods.texts import bodies, method_text
from naturalize.analysis.names.file_names import MOST_SUGGESTIONS
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.rules.misleading_method_name.swaps import Swap
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.swaps import needed_evidence, visible_evidence
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.text.edits import offer

_RULE = "misleading-method-name"

# The margin that the matcher is trained to keep between a right and a wrong name.
_FAR_BETTER = 1.0
_VERB_PRIOR = 0.5

_LEAST_GAIN = -0.5


def confirm(
    document: Document, matcher: Matcher, suspect: Suspect, methods: Sequence[Function]
) -> Finding | None:
    method, text = suspect.method, method_text(document, suspect.method)
    phrases = [Phrase.name(method.name), *(Phrase(words, False) for words in suspect.better)]
    present, *fits = matcher.score([(phrase, text) for phrase in phrases])
    priors = matcher.proposer.verb_priors(text, suspect.better)
    ranked = sorted(
        (-fit - _VERB_PRIOR * prior, spell(words, method.name))
        for words, fit, prior in zip(suspect.better, fits, priors, strict=True)
        if fit - present >= _FAR_BETTER
    )
    taken = {other.name for other in methods if other.owner == method.owner}
    names = tuple(name for _, name in ranked if name not in taken)
    # Where a sibling has the better name already, what is left to change is the body.
    if suspect.better and not names and not (ranked and suspect.repair):
        return None
    return _finding(method)(
        suspect.message,
        names[:MOST_SUGGESTIONS],
        (suspect.evidence,),
        suspect.confidence,
        fixes=offer("use the field that the name promises", suspect.repair),
    )


def confirm_swaps(
    document: Document, matcher: Matcher, swaps: Sequence[Swap], methods: int
) -> Iterator[Finding]:
    """Each method takes part in its strongest swap only."""
    needed = needed_evidence(bodies(document.language).LEAST_SWAP_EVIDENCE, methods)
    weighed = sorted(_weigh(document, matcher, swaps), key=lambda pair: -pair[1])
    swapped: set[Function] = set()
    for swap, evidence in weighed:
        if evidence >= needed and swapped.isdisjoint((swap.first, swap.second)):
            swapped |= {swap.first, swap.second}
            confidence = min(0.61 + 0.05 * (evidence - needed), 0.89)
            for method, other in ((swap.first, swap.second), (swap.second, swap.first)):
                if not method.is_imposed:
                    yield _swapped(document, method, other, confidence)


def _weigh(
    document: Document, matcher: Matcher, swaps: Sequence[Swap]
) -> Iterator[tuple[Swap, float]]:
    """The swaps that leave neither body with a clearly worse name, and the evidence for each."""
    text = cache(partial(method_text, document))
    pairs = [
        (Phrase.name(named.name), text(method, other.name if swap.related else ""))
        for swap in swaps
        for method, other in ((swap.first, swap.second), (swap.second, swap.first))
        for named in (method, other)
    ]
    scores = matcher.score(pairs)
    gains = [new - present for present, new in zip(scores[::2], scores[1::2], strict=True)]
    for swap, first, second in zip(swaps, gains[::2], gains[1::2], strict=True):
        if min(first, second) >= _LEAST_GAIN:
            visible = visible_evidence(swap.mutual, swap.documented, swap.related)
            yield swap, first + second + visible


def _swapped(document: Document, method: Function, other: Function, confidence: float) -> Finding:
    line = document.line(other.name_start)
    return _finding(method)(
        f"`{method.name}` and `{other.name}` seem to have each other's names",
        (other.name,),
        (f"this body fits `{other.name}`, and the body on line {line} fits `{method.name}`",),
        confidence,
    )


def _finding(method: Function) -> Callable[..., Finding]:
    return partial(Finding, _RULE, method.name_start, method.name_end, method.name)
