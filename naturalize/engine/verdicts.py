"""Decide which of the rules' proposals are reported, and say why each of the others is not."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from math import inf
from typing import NamedTuple

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding, as_shown, reaches
from naturalize.engine.suppressions import Suppressions
from naturalize.project.config import Settings
from naturalize.rules import RULE_IDS, Rule, load_rule
from naturalize.scoring.ranker import Ranker
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits


class Verdict(NamedTuple):
    """``silence`` says why it is not reported, and is empty for one that is."""

    rule_id: str
    rule: Rule
    proposal: Candidate | Finding
    confidence: float
    silence: str = ""

    def finding(self) -> Finding:
        if isinstance(self.proposal, Candidate):
            return self.proposal.report(self.confidence)
        return replace(self.proposal, confidence=self.confidence)


def selected_rules(settings: Settings) -> dict[str, Rule]:
    named = settings.select
    wanted = [rule_id for rule_id in RULE_IDS if rule_id in named or "all" in named]
    loaded = {
        rule_id: load_rule(rule_id)
        for rule_id in (RULE_IDS if "default" in named else wanted)
        if rule_id not in settings.ignore
    }
    return {
        rule_id: rule
        for rule_id, rule in loaded.items()
        if (rule.by_default or rule_id in wanted) and (rule.in_tests or not settings.test)
    }


def contending(rules: dict[str, Rule], rule_ids: Iterable[str]) -> dict[str, Rule]:
    """Those of ``rule_ids``, and those that could speak for the same spot in their place."""
    least = min((rules[rule_id].priority for rule_id in rule_ids), default=-inf)
    return {rule_id: rule for rule_id, rule in rules.items() if rule.priority >= least}


def context_for(
    document: Document, models: ModelStore, habits: Habits, settings: Settings
) -> Context:
    context = Context(document, models, habits, settings.words, settings.protocols)
    context.min_confidence = settings.min_confidence
    return context


def weigh(rule_id: str, rule: Rule, context: Context) -> Iterator[Verdict]:
    """All that one rule proposes."""
    candidates = []
    for proposal in rule.check(context):
        if rule.family == "names" and context.is_settled(proposal.start):
            continue
        if isinstance(proposal, Finding):
            yield Verdict(rule_id, rule, proposal, as_shown(proposal.confidence))
        elif proposal.veto:
            yield Verdict(rule_id, rule, proposal, 0, proposal.veto)
        else:
            candidates.append(proposal)
    if candidates:
        chances = ranker_of(rule, context).probabilities([each.features for each in candidates])
        for candidate, chance in zip(candidates, chances, strict=True):
            yield Verdict(rule_id, rule, candidate, as_shown(chance))


def ranker_of(rule: Rule, context: Context) -> Ranker:
    assert rule.ranker, "a rule that yields candidates names their ranker"
    return context.models.get(Ranker.load, rule.ranker)


def decide(
    verdicts: Iterable[Verdict], document: Document, settings: Settings, suppressions: Suppressions
) -> list[Verdict]:
    """In source order, with at most one at each spot that is not silent."""
    taken: dict[Hashable, str] = {}
    decided = []
    for verdict in sorted(verdicts, key=lambda each: (-each.rule.priority, -each.confidence)):
        silence = verdict.silence or _doubt(verdict, document, settings, taken)
        if not silence:
            # Silencing comes last, so that it does not uncover another rule's finding there.
            taken |= dict.fromkeys(_claims(verdict), verdict.rule_id)
            silence = _waiver(verdict, settings, suppressions)
        decided.append(verdict._replace(silence=silence))
    return sorted(decided, key=lambda verdict: verdict.proposal.start)


def _doubt(
    verdict: Verdict, document: Document, settings: Settings, taken: Mapping[Hashable, str]
) -> str:
    start = verdict.proposal.start
    if not reaches(verdict.confidence, settings.min_confidence):
        return f"it is below the min-confidence of {settings.min_confidence:.0%}"
    if document.is_damaged(start):
        return "the code around it has a syntax error"
    other = next((taken[claim] for claim in _claims(verdict) if claim in taken), "")
    return other and f"{other} speaks for this spot"


def _claims(verdict: Verdict) -> list[Hashable]:
    about = verdict.proposal.about if isinstance(verdict.proposal, Candidate) else None
    return [verdict.proposal.start] if about is None else [verdict.proposal.start, about]


def _waiver(verdict: Verdict, settings: Settings, suppressions: Suppressions) -> str:
    if suppressions.covers(verdict.rule_id, verdict.proposal.start):
        return "a comment or an annotation silences it"
    patterns = settings.allow_names if verdict.rule.family == "names" else ()
    if any(fnmatchcase(verdict.proposal.subject, pattern) for pattern in patterns):
        return "the name is in allow-names"
    return ""
