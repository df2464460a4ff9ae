"""Run the rules about uses with the shipped weights."""

from naturalize.analysis.context import Context
from naturalize.analysis.uses.habits import habits
from naturalize.engine.verdicts import weigh
from naturalize.project.config import Settings
from naturalize.rules import RULE_IDS, load_rule
from naturalize.semantic.habits import Habits
from naturalize.text.edits import apply
from tests.checking import MODELS, marked_offsets, parse_marked

RULES = {name: rule for name in RULE_IDS if (rule := load_rule(name)).family == "uses"}


def document(code):
    """Java is told by its first word."""
    is_java = code.lstrip().startswith(("class", "record", "interface"))
    return parse_marked(code, "java" if is_java else "tsx")


def findings_in(parsed, others=()):
    """The surest at each spot."""
    context = Context(parsed, MODELS, Habits.merged(map(habits, others)))
    verdicts = [v for name, rule in RULES.items() for v in weigh(name, rule, context)]
    spots = {
        verdict.proposal.start: verdict.finding()
        for verdict in sorted(verdicts, key=lambda verdict: verdict.confidence)
        if verdict.confidence >= Settings().min_confidence
    }
    return [spots[start] for start in sorted(spots)]


def findings(code, *others):
    return findings_in(document(code), map(document, others))


def proposed(rule, code, *others):
    """The subjects that reach the ranker."""
    context = Context(document(code), MODELS, Habits.merged(habits(document(o)) for o in others))
    return [each.subject for each in RULES[rule].check(context) if not each.veto]


def repaired(rule, code, *others):
    """The code after the first fix of its one finding, which must be at the mark."""
    found = findings(code, *others)
    mark = marked_offsets(code)[0]
    assert [(finding.rule, finding.start) for finding in found] == [(rule, mark)], found
    assert found[0].evidence and not any(fix.safe for fix in found[0].fixes)
    edits = found[0].fixes[0].edits if found[0].fixes else ()
    return apply(document(code).source, edits).decode()
