"""Run the name rules with the shipped weights. ``«name»`` marks where a finding is expected."""

import re

from naturalize.analysis.context import Context
from naturalize.analysis.names.habits import habits
from naturalize.engine.verdicts import weigh
from naturalize.languages import parse
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits

MODELS = ModelStore(shipped("models"))
RULES = ("cryptic-name", "misspelled-name", "misleading-name", "inconsistent-name")


def document(code):
    """Java is told by its first word, TypeScript by a comment."""
    is_java = code.lstrip().startswith(("class", "import java"))
    dialect = (
        "java" if is_java else "typescript" if code.lstrip().startswith("//ts") else "javascript"
    )
    parsed = parse(re.sub("[«»]", "", code).encode(), dialect)
    assert not parsed.errors
    return parsed


def profile(*files):
    return Habits.count(habits(document(code), MODELS) for code in files)


def findings(rule, code, learned=None):
    context = Context(document(code), MODELS, learned or Habits())
    found = [verdict.finding() for verdict in weigh(rule, load_rule(rule), context)]
    return sorted(
        (finding for finding in found if finding.confidence >= Settings().min_confidence),
        key=lambda finding: finding.start,
    )


def suggested(rule, code, learned=None):
    """The first suggestions, once the findings are known to be exactly at the marks."""
    marks = [
        len(re.sub("[«»]", "", code[: mark.start()]).encode()) for mark in re.finditer("«", code)
    ]
    found = findings(rule, code, learned)
    assert [finding.start for finding in found] == marks, found
    assert all(finding.evidence for finding in found)
    return [(*finding.suggestions, None)[0] for finding in found]


def java(body, head="void run()", members=""):
    return f"class Sample {{\n{members}\n{head} {{\n{body}\n}}\n}}\n"
