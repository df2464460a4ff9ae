"""Run the call rules with the shipped weights."""

from naturalize.analysis.context import Context
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.verdicts import decide, weigh
from naturalize.languages import parse
from naturalize.project.config import Settings
from naturalize.rules import load_rule
from naturalize.scoring.calls.model import CallModel
from naturalize.semantic.habits import Habits
from naturalize.text.edits import apply
from tests.checking import MODELS

RULES = ("missing-call", "call-order", "unusual-call")
NO_HABITS = Habits()
IMPORTS = "".join(
    f"import {package}.*; "
    for package in (
        *("java.io", "java.net", "java.nio.file", "java.security", "java.sql", "java.util"),
        *("java.util.concurrent", "java.util.concurrent.locks", "java.util.regex", "javax.crypto"),
        *("android.content", "android.content.res", "android.database", "android.widget"),
    )
)


def model(language):
    return MODELS.get(CallModel.load, language)


def java(body, members=""):
    parameters = "File file, byte[] bytes, String text, boolean flag"
    method = f"  Object f({parameters}) throws Exception {{\n    {body}\n  }}"
    return f"{IMPORTS}\nclass A {{\n{method}\n  {members}\n}}\n"


def findings(source, dialect="java", habits=NO_HABITS, models=MODELS, protocols=()):
    document = parse(source.encode(), dialect)
    context = Context(document, models, habits, protocols=protocols)
    verdicts = [verdict for rule in RULES for verdict in weigh(rule, load_rule(rule), context)]
    decided = decide(verdicts, document, Settings(), Suppressions(document))
    return [verdict.finding() for verdict in decided if not verdict.silence]


def repaired(source, finding):
    return apply(source.encode(), finding.fixes[0].edits).decode()


def assert_only_the_fault(template, correct, faulty, dialect="java"):
    """``template`` has a gap for either."""
    assert findings(template % correct, dialect) == []
    assert len(findings(template % faulty, dialect)) == 1
