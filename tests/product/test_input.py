"""Files as people save them, files past the limits, and repositories that are not trusted."""

import json
import os
import random
import sys

import pytest

from naturalize.engine.alternatives import _copies_an_escape
from naturalize.languages import parse
from naturalize.languages.sources import MAX_BYTES
from naturalize.syntax.parser import MAX_DEPTH
from naturalize.syntax.tree import Node
from naturalize.text.edits import Edit, Fix
from tests.product.project import posix_only
from tests.product.snippets import CLOSED, CRYPTIC, JAVA_CRYPTIC, NOTE, OTHER_CRYPTIC, UNCLOSED

SAMPLES = {"Feed.java": JAVA_CRYPTIC, "Report.java": UNCLOSED, "a.js": CRYPTIC, "b.tsx": CRYPTIC}

SAVED = {
    "crlf": lambda code: code.replace("\n", "\r\n").encode(),
    "mixed line ends": lambda code: code.replace("{\n", "{\r\n").encode(),
    "bare cr": lambda code: code.replace("\n", "\r").encode(),
    "bom": lambda code: code.encode("utf-8-sig"),
    "latin-1": lambda code: f"{code}// café señor\n".encode("latin-1"),
    "no last line end": lambda code: code.rstrip().encode(),
    "trailing spaces": lambda code: code.replace("\n", " \t\n").encode(),
}


def places(project):
    report = project.report("scan")
    assert report["problems"] == []
    keys = ("path", "line", "column", "end_column", "subject", "suggestions", "confidence")
    return [[found[key] for key in keys] for found in report["findings"]]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_how_a_file_is_saved_changes_no_finding(folder, save):
    # A line comment runs to the end of its line, however that is spelled.
    samples = {name: code.replace("{\n", "{ // why\n", 1) for name, code in SAMPLES.items()}
    folder.write(samples)
    expected = places(folder)
    folder.write({name: save(code) for name, code in samples.items()})
    assert len(expected) == len(SAMPLES)
    assert places(folder) == expected


@pytest.mark.parametrize(
    ("code", "line", "column"),
    [
        (CRYPTIC.replace("  ", "\t").encode(), 2, 13),
        (("#!/usr/bin/env node\n" + CRYPTIC).encode(), 3, 14),
        (CRYPTIC.replace("for (", "for (/*é名😀*/").encode(), 2, 21),
        (CRYPTIC.replace("for (", "for (/*é*/").encode("latin-1"), 2, 19),
        (CRYPTIC.replace("broker", "größe名").encode(), 2, 14),
        (CRYPTIC.replace("{\n  for", "{ for").encode("utf-8-sig"), 1, 50),
    ],
    ids=["tabs", "shebang", "wide", "latin-1", "non-ASCII name", "bom"],
)
def test_columns_count_characters(folder, code, line, column):
    folder.write({"a.js": code})
    assert [place[1:5] for place in places(folder)] == [[line, column, column + 2, "t2"]]


def test_the_mark_stands_under_the_name_after_tabs_and_wide_letters(folder):
    folder.write({"a.js": CRYPTIC.replace("  for (", "\tfor (/*名*/")})
    lines = folder.run("scan").out.splitlines()
    assert lines[4].index("^") == lines[3].index("t2") + 1


REFUSED = {
    "binary": (bytes(range(256)), "binary"),
    "utf-16": (CRYPTIC.encode("utf-16"), "save it as UTF-8"),
    "utf-16 without bom": (CRYPTIC.encode("utf-16-le"), "UTF-16"),
    "conflict": (f"<<<<<<< HEAD\n{CRYPTIC}=======\n>>>>>>> side\n", "conflict markers at line 1"),
    "flow": ("// @flow\nfunction size(x: ?string): number { return 1; }\n", "Flow"),
    "large": ("\n" * (MAX_BYTES + 1), "larger than the limit of 4 MiB"),
    "deep": ("[\n" * (MAX_DEPTH + 1) + "]\n" * (MAX_DEPTH + 1), "nested more than 10,000"),
}


@pytest.mark.parametrize(("content", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_checked_is_one_line_and_no_failure(repo, content, reason):
    repo.stage({"bad.js": content, "good.js": CRYPTIC})
    for command in ("scan", "hook"):
        result = repo.run(command, "--exit-zero")
        assert (result.status, result.err.count("\n")) == (0, 1)
        assert result.err.startswith("note: bad.js: not checked: ")
        assert reason in result.err
        assert "good.js:2:14" in result.out


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("Feed.java", "import module java.base;"),
        ("a.js", "import data from './data.json' assert { type: 'json' };"),
        ("a.js", "const SEPARATOR = '\0'; // The raw character: \0"),
        ("a.ts", "export type * from './types';"),
        ("a.ts", "let node: import('preact').VNode<string>, all: import('x').Row[];"),
        ("a.tsx", "const real = await load<typeof import('./real')>();"),
    ],
)
def test_syntax_newer_than_the_grammars_is_no_error(folder, name, head):
    code = f"{head}\n{JAVA_CRYPTIC if name == 'Feed.java' else CRYPTIC}"
    folder.write({name: code})
    assert folder.run("scan", "--fix")[::2] == (0, "")
    assert folder.read(name) == code.replace("t2", "topic")


def test_a_syntax_error_costs_only_its_function(folder):
    folder.write({"a.js": CRYPTIC.replace("continue;", "let = = 1;") + OTHER_CRYPTIC})
    report = folder.report("scan")
    assert [found["subject"] for found in report["findings"]] == ["u2"]
    assert report["problems"][0]["reason"].startswith("syntax error in lines 1-10")


@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [
        ("a.js", "if (ready) {\n", "}\n"),
        ("a.js", "run(() => {\n", "});\n"),
        ("a.js", "if (read()) run();\nelse ", "run();\n"),
        ("Report.java", "try {\n", "} finally {}\n"),
        ("Report.java", "if (ready) {\n", "}\n"),
    ],
)
def test_deep_nesting_within_the_limit_is_checked(folder, name, opening, closing):
    nest = opening * 1200 + closing * 1200
    java = UNCLOSED.replace("class Report {", f"class Report {{\nvoid nest() {{\n{nest}}}")
    folder.write(
        {name: java if name == "Report.java" else f"function nest() {{\n{nest}}}{CRYPTIC}"}
    )
    assert len(json_of(folder)["findings"]) == 1


def json_of(project):
    """From a process of its own, since running out of stack would take this one down."""
    result = project.spawn("naturalize", "scan", "--format=json")
    assert (result.status, result.err) == (1, "")
    return json.loads(result.out)


def test_a_chain_of_operators_is_not_nesting(folder):
    chain = " +\n".join(["'x'"] * (2 * MAX_DEPTH))
    folder.write({"a.js": f"const banner = {chain};\n{CRYPTIC}"})
    assert len(json_of(folder)["findings"]) == 1


def test_the_parser_fills_in_every_part_of_a_node():
    nodes = list(parse(CRYPTIC.encode(), "javascript").root.walk())
    assert all(hasattr(node, slot) for node in nodes for slot in Node.__slots__)


@pytest.mark.parametrize("seed", range(3))
def test_mutated_source_never_crashes_a_scan_or_a_fix(folder, seed):
    generator = random.Random(seed)
    samples = [*SAMPLES.items(), ("Closed.java", CLOSED), ("c.ts", CRYPTIC + OTHER_CRYPTIC)]
    donors = " ".join(code for _, code in samples).split(" ")
    donors += [*"(){}[]<>`'\"\\@#?:.,=é", "=>", "->", "/*", "${", "...", "try", "case", "return"]
    for number in range(80):
        name, code = generator.choice(samples)
        pieces = code.replace("(", " ( ").replace(")", " ) ").replace(".", " . ").split(" ")
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(pieces))
            pieces[at : at + generator.randint(0, 3)] = generator.sample(donors, at % 3)
        folder.write({f"{number}{name}": " ".join(pieces)})
    result = folder.run("scan", "--fix", "--select=all", NATURALIZE_DEBUG="1")
    assert result.status in (0, 1), result.err
    fixed = folder.snapshot()
    folder.run("scan", "--fix", "--select=all")
    assert folder.snapshot() == fixed


@posix_only
def test_links_are_not_followed_and_pipes_are_not_read(folder):
    folder.write({"src/a.js": CRYPTIC})
    (folder.root / "src" / "up").symlink_to("..")
    (folder.root / "loop.js").symlink_to("loop.js")
    (folder.root / "again.js").symlink_to("src/a.js")
    os.mkfifo(folder.root / "pipe.js")
    assert folder.found("scan") == ["src/a.js t2"]
    assert folder.found("scan", "again.js") == ["again.js t2"]
    result = folder.run("scan", "loop.js", "pipe.js")
    assert result.status == 2
    assert result.err.splitlines() == [
        "error: loop.js: Too many levels of symbolic links",
        "error: pipe.js: Not a regular file",
    ]


def test_an_unreadable_file_fails_the_run_and_the_rest_is_checked(folder, monkeypatch):
    # Permissions do not bind root, whom containers often run tests as.
    def guarded(path, *arguments):
        if path.endswith("locked.js"):
            raise PermissionError(13, "Permission denied", path)
        return open(path, *arguments)

    monkeypatch.setattr("naturalize.languages.sources.open", guarded, raising=False)
    folder.write({"locked.js": CRYPTIC, "a.js": CRYPTIC})
    result = folder.run("scan")
    assert (result.status, result.err) == (2, "error: locked.js: Permission denied\n")
    assert "a.js:2:14" in result.out


@posix_only
def test_a_repository_is_only_data(repo, tmp_path):
    marker = tmp_path / "ran"
    trap = f"open({str(marker)!r}, 'w')\n"
    modules = ("numpy", "yaml", "signal", "pickle", "sitecustomize", "naturalize/__init__")
    repo.commit({"a.js": CRYPTIC, ".gitattributes": "*.js filter=own diff=own\n"})
    repo.git("mv", "a.js", "b.js")
    repo.stage({"b.js": CRYPTIC + OTHER_CRYPTIC, **{f"{name}.py": trap for name in modules}})
    repo.write({f"large{n}.js": NOTE * 9000 for n in range(2)})
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv"):
        repo.git("config", key, f"touch {marker}")
    repo.git("config", "filter.own.clean", f"touch {marker}; cat")
    # As pip writes the program: without -P, which workers would inherit.
    script = tmp_path / "program"
    script.write_text("from naturalize.cli.main import main\nif __name__ == '__main__': main()")
    before = repo.snapshot()
    for options in (["--jobs=2"], ["--staged", "--diff"], ["--since=HEAD"]):
        assert "b.js:12:14" in repo.spawn(sys.executable, script, "scan", *options).text
    assert repo.snapshot() == before

    repo.write({".naturalize.yaml": f"ignore: !!python/object/apply:os.mkdir [{marker}]"})
    assert repo.run("scan").status == 2
    assert not marker.exists()


ACCENTED = """class Names {
  void fill(java.util.Map<String, String> names, String first, String second) {
    names.put("é", first);
    names.put("%s", second);
  }
}
"""


@pytest.mark.parametrize(("key", "count"), [("è", 0), ("€", 0), ("é", 1)])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accented_keys_are_told_apart_in_any_encoding(folder, encoding, key, count):
    folder.write({"Names.java": (ACCENTED % key).encode(encoding)})
    report = folder.report("scan", "--select=wrong-reference")
    assert (report["problems"], len(report["findings"])) == ([], count)


@pytest.mark.parametrize("choice", ['words.say("{}")', 'words["{}"].label', 'words["{}"].say()'])
@pytest.mark.parametrize(("letter", "count"), [("è", 0), ("é", 1)])
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_accented_choices_are_told_apart_in_any_encoding(folder, encoding, letter, count, choice):
    code = f"show(isFormal ? {choice.format('é')} : {choice.format(letter)});"
    folder.write({"a.js": code.encode(encoding)})
    report = folder.report("scan", "--select=wrong-reference")
    assert (report["problems"], len(report["findings"])) == ([], count)


def test_an_accented_name_that_is_not_utf_8_gets_a_message_with_the_cause(folder):
    folder.write({"Box.java": "class Box { int año = 1; }".encode("latin-1")})
    (problem,) = folder.report("scan")["problems"]
    assert "not UTF-8" in str(problem)


@pytest.mark.parametrize(("encoding", "is_dropped"), [("utf-8", False), ("latin-1", True)])
def test_no_repair_copies_text_that_is_not_utf_8(encoding, is_dropped):
    document = parse('locks["é"].hold("\\x00");'.encode(encoding), "javascript")
    copy = Edit(0, 0, document.calls[0].text.encode())
    assert _copies_an_escape(document, Fix("repeat it", (copy,))) == is_dropped
