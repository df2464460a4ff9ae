import os
import subprocess
from pathlib import Path

import pytest

from naturalize.cli.main import main
from tests.fixes.cases import sides

BEFORE, AFTER = sides("function f(«t→topic») {\n  return {«t→t: topic», u: g};\n}\n")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    Path("a.js").write_bytes(BEFORE)


def rename(place, old="t", new="topic"):
    return main(["rename", place, old, new])


@pytest.mark.parametrize("place", ["a.js:1", "a.js:2", "a.js:1:12", "a.js:1:12:", "a.js:2:70"])
def test_any_occurrence_selects_the_variable(place, capsys):
    assert rename(place) == 0
    assert Path("a.js").read_bytes() == AFTER
    assert capsys.readouterr() == ("Renamed `t` to `topic` in 2 places in a.js.\n", "")


def test_a_second_run_changes_nothing():
    assert [rename("a.js:1"), rename("a.js:1"), rename("a.js:1", "topic")] == [0, 2, 0]
    assert Path("a.js").read_bytes() == AFTER


@pytest.mark.parametrize(
    ("path", "case"),
    [
        ("a.js", "function f(«t→topic») {\n\treturn «t→topic»; }"),
        ("a b.tsx", "const f = («t→topic»: T) =>\n\t<a>{«t→topic»}</a>;"),
        ("A.java", "class A { int f(int «t→topic») {\n\treturn «t→topic»; } }"),
    ],
)
@pytest.mark.parametrize(
    "saved",
    [
        lambda source: source.replace(b"\n", b"\r\n") + b"\n\r\n",
        lambda source: b"\xef\xbb\xbf" + source,
        lambda source: b"/* caf\xe9 */ " + source,
        lambda source: "/* 😀 日本 */ ".encode() + source,
        lambda source: "/* 日本 */ ".encode("shift-jis") + source,
    ],
    ids=["mixed line ends", "BOM", "Latin-1", "UTF-8", "Shift JIS"],
)
def test_every_other_byte_survives(path, case, saved):
    before, after = map(saved, sides(case))
    Path(path).write_bytes(before)
    assert rename(f"{path}:2") == 0
    assert Path(path).read_bytes() == after


def test_a_column_chooses_between_namesakes(capsys):
    before, after = sides("g('é', t => t, «t→topic» => «t→topic»);")
    Path("a.js").write_bytes(before)
    assert [rename("a.js:1"), rename("a.js:1:14")] == [2, 2]
    assert "2 variables here are called `t`; add a column: 8 or 16" in capsys.readouterr().err
    assert rename("a.js:1:21") == 0
    assert Path("a.js").read_bytes() == after


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("a.js:1", "t", "g"), "a.js:1: cannot rename `t` to `g`: `g` on line 2 would mean"),
        (("a.js:1", "t", "class"), "not a legal name"),
        (("a.js:1", "t", "\x1b[2J"), "`\\x1b[2J`"),
        (("a.js:1", "f", "h"), "a function, not a variable"),
        (("a.js:2", "g", "h"), "not declared in the file"),
        (("a.js:2", "u", "h"), "no variable here is called `u`"),
        (("a.js:3",), "one is declared on line 1"),
        (("a.js:4",), "a.js has no line 4"),
        (("a.js:0",), "a.js has no line 0"),
        (("a.js",), "write FILE:LINE"),
        (("b.js:1",), "b.js: No such file"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(arguments, message, capsys):
    assert rename(*arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert Path("a.js").read_bytes() == BEFORE


@pytest.mark.parametrize(
    ("path", "source", "message"),
    [
        ("a.js", BEFORE.decode().encode("utf-16"), "UTF-16"),
        ("a.js", BEFORE + b"let = = 1;", "syntax error near line 4"),
        ("a.js", BEFORE + b"<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n", "conflict markers"),
        ("a.py", BEFORE, "not a Java, JavaScript, TypeScript, Vue or Svelte file"),
    ],
)
def test_what_cannot_be_read_is_not_touched(path, source, message, capsys):
    Path(path).write_bytes(source)
    assert rename(f"{path}:1") == 2
    assert message in capsys.readouterr().err
    assert Path(path).read_bytes() == source


def test_a_partly_staged_file_is_left_alone(capsys):
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "a.js"], check=True)
    Path("a.js").write_bytes(BEFORE + b"// more\n")
    assert rename("a.js:1") == 2
    assert "partly staged" in capsys.readouterr().err
    subprocess.run(["git", "add", "a.js"], check=True)
    assert rename("a.js:1") == 0
    assert Path("a.js").read_bytes() == AFTER + b"// more\n"
