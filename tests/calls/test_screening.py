"""Screening functions by their calls' names is a shortcut, and must change no finding."""

from pathlib import Path

import pytest

from naturalize.analysis.calls.screening import NamedCalls, calls_stored_in
from naturalize.analysis.calls.survey import survey
from naturalize.analysis.context import Context
from naturalize.languages import parse
from naturalize.syntax.filetypes import dialect_of
from tests.calls.checking import MODELS, NO_HABITS, findings, java
from tests.calls.test_harmless import PAIRS

SOURCES = {
    path.name: (path.read_text(), dialect_of(path.name))
    for path in sorted(Path(__file__).with_name("cases").iterdir())
} | {name: (java(body % faulty), "java") for name, (body, _, faulty) in PAIRS.items()}
CHAINS = (
    "new Thread(this::run).run();",
    "return javax.json.Json.createReader(new StringReader(text)).readObject();",
    "StringBuilder all = new StringBuilder(); all.append(text);",
    "Thread job = new Thread(a); job.start(); job = new Thread(b); job.setDaemon(true);",
    "InputStream in = flag ? first() : second(); in.read();",
)
SOURCES |= {body: (java(body), "java") for body in CHAINS}


@pytest.mark.parametrize(("source", "dialect"), SOURCES.values(), ids=SOURCES)
def test_following_every_function_finds_the_same(source, dialect, monkeypatch):
    screened = findings(source, dialect)
    everything = lambda self, _: set(range(len(self._source.functions)))  # noqa: E731
    monkeypatch.setattr(NamedCalls, "functions", everything)
    assert findings(source, dialect) == screened


@pytest.mark.parametrize(
    "body",
    [
        "List<String> all = new ArrayList<>(); all.add(text); return all;",
        "AtomicInteger count = new AtomicInteger(); count.set(1); return count.get();",
        "throw new RuntimeException(text);",
    ],
)
def test_a_plain_function_is_not_lowered(body):
    found = survey(Context(parse(java(body).encode(), "java"), MODELS, NO_HABITS))
    assert not found.file.facts.functions._flows


def test_the_test_of_a_choice_is_none_of_its_values():
    (variable,) = parse(b"const a = isOpen() ? kept : isNew() ? make() : find();", "tsx").bindings
    assert [call.name for call in calls_stored_in(variable)] == ["make", "find"]
