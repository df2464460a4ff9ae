"""Run the name rules with the shipped weights."""

from naturalize.analysis.context import Context
from naturalize.analysis.names.habits import habits
from naturalize.engine.verdicts import weigh
from naturalize.project.config import Settings
from naturalize.rules import load_rule
from naturalize.semantic.habits import Habits
from tests.checking import MODELS, marked_offsets, parse_marked

RULES = ("cryptic-name", "misspelled-name", "misleading-name", "inconsistent-name")


def document(code):
    """Java is told by its first word, TypeScript by a comment."""
    is_java = code.lstrip().startswith(("class", "import java"))
    dialect = (
        "java" if is_java else "typescript" if code.lstrip().startswith("//ts") else "javascript"
    )
    return parse_marked(code, dialect)


def profile(*files, tests=()):
    marked = [(code, False) for code in files] + [(code, True) for code in tests]
    return Habits.count(habits(document(code), MODELS, is_test) for code, is_test in marked)


def findings(rule, code, learned=None):
    context = Context(document(code), MODELS, learned or Habits())
    found = [verdict.finding() for verdict in weigh(rule, load_rule(rule), context)]
    return sorted(
        (finding for finding in found if finding.confidence >= Settings().min_confidence),
        key=lambda finding: finding.start,
    )


def suggested(rule, code, learned=None):
    """The first suggestions, once the findings are known to be exactly at the marks."""
    found = findings(rule, code, learned)
    assert [finding.start for finding in found] == marked_offsets(code), found
    assert all(finding.evidence for finding in found)
    return [(*finding.suggestions, None)[0] for finding in found]


def java(body, head="void run()", members=""):
    return f"class Sample {{\n{members}\n{head} {{\n{body}\n}}\n}}\n"
