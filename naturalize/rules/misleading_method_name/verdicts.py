"""The model's say: a contradiction becomes a finding only if another name fits far better."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial

from naturalize.analysis.findings import Finding
from naturalize.analysis.methods.naming import spell
from naturalize.analysis.methods.texts import method_text
from naturalize.rules.misleading_method_name.exchanges import Trade
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodHead
from naturalize.syntax.filetypes import Language
from naturalize.text.edits import offer

_RULE = "misleading-method-name"

# The margin that the matcher is trained to keep between a right and a wrong name.
_FAR_BETTER = 1.0
_VERB_PRIOR = 0.5

# Rounded from a logistic regression of planted trades against real pairs, in held-out projects.
# The more methods a file has, the more chances a pair has to look traded.
_MUTUAL, _DOCUMENTED, _RELATED, _LOG_METHODS = 0.7, 1.25, -2.0, -1.2
_MOST_DOCUMENTED = 2
_LEAST_GAIN = -0.5
# JavaScript's is the lowest that keeps noise under 0.05 per 1,000 lines in held-out projects.
_LEAST_EVIDENCE: dict[Language, float] = {"java": 1.5, "javascript": 0.0}


def confirm(
    document: Document, matcher: Matcher, suspect: Suspect, heads: Sequence[MethodHead]
) -> Finding | None:
    head, text = suspect.head, method_text(document, suspect.head)
    phrases = [Phrase.name(head.name), *(Phrase(words, False) for words in suspect.better)]
    present, *fits = matcher.score([(phrase, text) for phrase in phrases])
    priors = matcher.proposer.verb_priors(text, suspect.better)
    ranked = sorted(
        (-fit - _VERB_PRIOR * prior, spell(words, head.name))
        for words, fit, prior in zip(suspect.better, fits, priors, strict=True)
        if fit - present >= _FAR_BETTER
    )
    taken = {other.name for other in heads if other.owner is head.owner}
    names = tuple(name for _, name in ranked if name not in taken)
    # Where a sibling has the better name already, what is left to change is the body.
    if suspect.better and not names and not (ranked and suspect.repair):
        return None
    return Finding(
        _RULE,
        head.node.start,
        head.node.end,
        head.name,
        suspect.message,
        names[:3],
        (suspect.evidence,),
        suspect.confidence,
        fixes=offer("use the field that the name promises", suspect.repair),
    )


def confirm_trades(
    document: Document, matcher: Matcher, trades: Sequence[Trade], methods: int
) -> Iterator[Finding]:
    """Each method takes part in its strongest trade only."""
    needed = _LEAST_EVIDENCE[document.language] - _LOG_METHODS * math.log(max(methods, 1))
    weighed = sorted(_weigh(document, matcher, trades), key=lambda pair: -pair[1])
    traded: set[MethodHead] = set()
    for trade, evidence in weighed:
        if evidence >= needed and traded.isdisjoint((trade.first, trade.second)):
            traded |= {trade.first, trade.second}
            confidence = min(0.61 + 0.05 * (evidence - needed), 0.89)
            for head, other in ((trade.first, trade.second), (trade.second, trade.first)):
                if not head.imposed:
                    yield _traded(document, head, other, confidence)


def _weigh(
    document: Document, matcher: Matcher, trades: Sequence[Trade]
) -> Iterator[tuple[Trade, float]]:
    """The trades that leave neither body with a clearly worse name, and the evidence for each."""
    text = cache(partial(method_text, document))
    pairs = [
        (Phrase.name(named.name), text(head, other.name if trade.related else ""))
        for trade in trades
        for head, other in ((trade.first, trade.second), (trade.second, trade.first))
        for named in (head, other)
    ]
    scores = matcher.score(pairs)
    gains = [new - present for present, new in zip(scores[::2], scores[1::2], strict=True)]
    for trade, first, second in zip(trades, gains[::2], gains[1::2], strict=True):
        if min(first, second) >= _LEAST_GAIN:
            documented = max(-_MOST_DOCUMENTED, min(trade.documented, _MOST_DOCUMENTED))
            visible = _MUTUAL * trade.mutual + _DOCUMENTED * documented + _RELATED * trade.related
            yield trade, first + second + visible


def _traded(document: Document, head: MethodHead, other: MethodHead, confidence: float) -> Finding:
    line = document.line(other.node.start)
    return Finding(
        _RULE,
        head.node.start,
        head.node.end,
        head.name,
        f"`{head.name}` and `{other.name}` seem to have each other's names",
        (other.name,),
        (f"this body fits `{other.name}`, and the body on line {line} fits `{head.name}`",),
        confidence,
    )
