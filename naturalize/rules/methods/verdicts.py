"""The model's say: a contradiction becomes a finding only if another name fits far better."""

from collections.abc import Iterator, Sequence
from functools import cache

from naturalize.core.document import Document
from naturalize.core.filetypes import Language
from naturalize.core.findings import Finding
from naturalize.core.methods import MethodHead
from naturalize.languages.methods import method_text
from naturalize.rules.methods.naming import spell
from naturalize.rules.methods.suspects import Suspect
from naturalize.rules.methods.trades import Trade
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.tokens import Phrase

_RULE = "misleading-method-name"

# The margin that the matcher is trained to keep between a right and a wrong name.
_FAR_BETTER = 1.0
_VERB_PRIOR = 0.5

# Rounded from a logistic regression of planted trades against real pairs, in held-out projects.
_MUTUAL, _DOCUMENTED, _RELATED = 0.6, 0.75, -1.4
_MOST_DOCUMENTED = 2
_LEAST_GAIN = 0.5
_LEAST_EVIDENCE: dict[Language, float] = {"java": 4.5, "javascript": 4.0}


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
    if not names and not (ranked and suspect.repair):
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
        repair=suspect.repair,
    )


def confirm_trades(
    document: Document, matcher: Matcher, trades: Sequence[Trade]
) -> Iterator[Finding]:
    """Each method takes part in its strongest trade only."""
    weighed = sorted(
        zip(_surplus(document, matcher, trades), trades, strict=True), key=lambda p: -p[0]
    )
    traded: set[MethodHead] = set()
    for surplus, trade in weighed:
        if surplus >= 0 and traded.isdisjoint((trade.first, trade.second)):
            traded |= {trade.first, trade.second}
            for head, other in ((trade.first, trade.second), (trade.second, trade.first)):
                if not head.imposed:
                    yield _traded(document, head, other, min(0.62 + 0.06 * surplus, 0.89))


def _surplus(document: Document, matcher: Matcher, trades: Sequence[Trade]) -> Iterator[float]:
    """By how much the evidence for each trade passes what is needed."""
    text = cache(lambda head, hidden: method_text(document, head, hidden))
    pairs = [
        (Phrase.name(named.name), text(head, other.name if trade.related else ""))
        for trade in trades
        for head, other in ((trade.first, trade.second), (trade.second, trade.first))
        for named in (head, other)
    ]
    scores = iter(matcher.score(pairs))
    for trade in trades:
        gains = [-next(scores) + next(scores) for _ in range(2)]
        documented = max(-_MOST_DOCUMENTED, min(trade.documented, _MOST_DOCUMENTED))
        evidence = sum(gains) + _MUTUAL * trade.mutual + _DOCUMENTED * documented
        evidence += _RELATED * trade.related
        yield evidence - _LEAST_EVIDENCE[document.language] if min(gains) >= _LEAST_GAIN else -1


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
