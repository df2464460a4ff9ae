"""Each output format, read back as its consumer reads it."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from naturalize.engine.identity import Mark, fingerprints, pair
from naturalize.engine.results import Diagnostic, Problem, Report, Reported
from naturalize.report import terminal
from naturalize.report.formats import render
from tests.product.project import posix_only
from tests.product.snippets import CRYPTIC, NOTE, UNCLOSED

FILES = {"src/a b.js": CRYPTIC, "Report.java": UNCLOSED, "a.min.js": CRYPTIC}
MARKUP = "::error::a,b:50%0A [red]x[/] [a](b) <img src=x> *b* | &lt; @me #1 {0} ##[group]"


@pytest.fixture
def scan(folder):
    folder.write(FILES)
    return lambda name, *options: folder.run("scan", f"--format={name}", *options).out


def report_with(text):
    """A report that has ``text`` wherever a user's text can stand."""
    place = (0, 1, 1, 1, 2)
    found = Diagnostic("cryptic-name", *place, text, ["topic"], text, [text], 1, "error", "", text)
    return Report(1, 1, [Reported(text, found, "0")], [Problem(text, text)])


def workflow_commands(log):
    """As GitHub's runner reads a log: in ActionCommand.cs, ``%25`` is decoded last."""
    for line in log.splitlines():
        match = re.match(r"\s*::(\w+) ?(.*?)::(.*)", line)
        assert match or "##[" not in line
        if match:
            pairs = (pair.split("=", 1) for pair in match[2].split(",") if pair)
            yield match[1], {key: unquote(value) for key, value in pairs}, unquote(match[3])


def test_json(scan):
    report = json.loads(scan("json"))
    call, name = report.pop("findings")
    problem = {"path": "a.min.js", "reason": "not checked: minified"}
    assert report == {"format": 1, "files": 2, "lines": 20, "problems": [problem]}
    assert (call["rule"], call["suggestions"][0], call["fixable"]) == (
        "missing-call",
        "close",
        False,
    )
    assert name.pop("suggestions")[0] == "topic"
    assert 0.9 <= name.pop("confidence") <= 1
    assert all(name.pop(key) for key in ("message", "evidence", "fixes", "fingerprint"))
    assert name == {
        "rule": "cryptic-name",
        "path": "src/a b.js",
        "line": 2,
        "column": 14,
        "end_line": 2,
        "end_column": 16,
        "subject": "t2",
        "severity": "error",
        "fixable": True,
    }


def test_concise(scan):
    call, name, *_ = scan("concise").splitlines()
    assert re.fullmatch(r"Report\.java:7:\d+: error\[missing-call\] .*close.*", call)
    assert re.fullmatch(r"src/a b\.js:2:14: error\[cryptic-name\] .*`topic`.*", name)


def test_github(scan):
    _, (level, properties, message) = workflow_commands(scan("github"))
    place = {"file": "src/a b.js", "line": "2", "endLine": "2", "col": "14", "endColumn": "16"}
    assert (level, properties) == ("error", place | {"title": "naturalize (cryptic-name)"})
    assert "`topic`" in message


def test_gitlab(scan):
    call, name = json.loads(scan("gitlab"))
    assert call["fingerprint"] != name.pop("fingerprint")
    assert "`topic`" in name.pop("description")
    location = {"path": "src/a b.js", "lines": {"begin": 2, "end": 2}}
    assert name == {"check_name": "cryptic-name", "severity": "major", "location": location}


def test_sarif(scan):
    log = json.loads(scan("sarif"))
    [run] = log["runs"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert all(0 < len(rule[f"{key}Description"]["text"]) < 1024 for key in ("short", "full"))
        assert rule["help"]["text"]
        assert result["properties"]["suggestions"][0] in result["message"]["text"]
    assert run["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "src/a%20b.js"},
        "region": {"startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 16},
    }
    [invocation] = run["invocations"]
    assert invocation["executionSuccessful"]
    assert len(invocation["toolExecutionNotifications"]) == 1


def test_no_findings_is_still_a_document(scan):
    assert json.loads(scan("gitlab", "a.min.js")) == []
    assert json.loads(scan("sarif", "a.min.js"))["runs"][0]["results"] == []
    assert scan("github", "a.min.js") == ""


def test_fingerprints_are_distinct_and_outlive_shifts_and_the_working_directory(repo):
    def prints(place):
        return [found["fingerprint"] for found in place.report("scan")["findings"]]

    repo.write({"web/a.js": CRYPTIC, "web/b.js": CRYPTIC})
    before = prints(repo)
    repo.write({"web/b.js": NOTE + CRYPTIC.replace("  ", "\t").replace("\n", "\r\n")})
    assert len(set(before)) == 2
    assert prints(repo / "web") == before


def test_findings_that_look_the_same_are_told_apart():
    twins = [Mark("cryptic-name", "t2", "publish", "for (const t2 of topics) {")] * 2
    assert len(set(fingerprints("a.js", twins))) == 2
    assert pair(twins, twins[:1]) == {0: 0}


@pytest.mark.parametrize("name", ["full", "concise", "github", "markdown"])
@posix_only
def test_escapes_in_source_and_paths_are_shown_and_not_obeyed(folder, name):
    escapes = "\x1b[2J\x9b\u202e\x07"
    code = CRYPTIC.replace("topics) {", f"topics) {{ /* {escapes} */")
    folder.write({f"a{escapes}\n::stop-commands::x.js": code, f"{escapes}.min.js": ""})
    text = folder.run("scan", f"--format={name}").text
    assert "a\\x1b" in text.replace("&#92;", "\\")
    assert text.replace("\n", "").isprintable()
    assert {command for command, _, _ in workflow_commands(text)} <= {"error"}


def test_terminal_lines_hold_no_workflow_command():
    report = report_with(MARKUP)
    [found] = report.findings
    lines = [*terminal.full(found), terminal.concise(found), *terminal.problems(report)]
    log = "\n".join("".join(text for text, _ in line) for line in lines)
    assert list(workflow_commands(log)) == []
    assert "[red]x[/]" in log


def test_an_annotation_reads_back_as_the_same_text():
    text = MARKUP.removesuffix("##[group]").strip()
    [(_, properties, message)] = workflow_commands(render(report_with(text), "github"))
    assert (properties["file"], message.splitlines()[1]) == (text, text)


def test_sarif_text_has_no_link_or_placeholder():
    [result] = json.loads(render(report_with(MARKUP), "sarif"))["runs"][0]["results"]
    assert r"\[a\](b)" in result["message"]["text"]
    assert "{{0}}" in result["message"]["text"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert (unquote(uri), ":" in uri) == (MARKUP, False)


def test_markdown_renders_as_the_same_text():
    text = MARKUP.removesuffix("##[group]") + "`"
    tags, pieces, reader = set(), [], HTMLParser()
    reader.handle_starttag = lambda tag, _: tags.add(tag)
    reader.handle_data = pieces.append
    reader.feed(MarkdownIt().enable("table").render(render(report_with(text), "markdown")))
    assert tags == {"h3", "p", "table", "thead", "tbody", "tr", "th", "td", "code"}
    assert f"{text}:1" in pieces


def test_a_summary_makes_no_link_of_an_address():
    summary = render(report_with("www.example.com"), "markdown")
    assert "www&#46;example.com" in summary and "www." not in summary


def test_a_summary_stays_within_what_github_shows():
    report = report_with("x" * 1000)
    report.findings *= 1000
    summary = render(report, "markdown")
    assert len(summary.encode()) < 1 << 20
    assert summary.endswith("more rows did not fit.\n")
