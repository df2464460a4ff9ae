"""A finding's fixes: as data, as a preview and as a choice. `--fix` makes only the safe ones."""

import pytest

from tests.product.project import posix_only
from tests.product.snippets import CRYPTIC, NOTE, UNCLOSED

COPIED = """\
function isWide(photo) {
  const width = photo.getHeight();
  return width > 1920;
}
"""
UNIT = """\
class Lease {
    boolean isLong(java.time.Duration term) {
        long termMinutes = term.toSeconds();
        return termMinutes > 90;
    }
}
"""
SWAPPED = """\
function show(post, page) {
  const author = post.getTitle();
  const title = post.getAuthor();
  page.add(title, author);
}
"""
DISAGREEMENTS = [
    ("a.js", COPIED, COPIED.replace("width", "height"), COPIED.replace("getHeight", "getWidth")),
    (
        "Lease.java",
        UNIT,
        UNIT.replace("termMinutes", "termSeconds"),
        UNIT.replace("toSeconds", "toMinutes"),
    ),
    (
        "a.js",
        SWAPPED,
        SWAPPED.replace("author", "@").replace("title", "author").replace("@", "title"),
        SWAPPED.replace("Author", "@").replace("Title", "Author").replace("@", "Title"),
    ),
]


def applied(code, fix):
    """As an outside script would apply it."""
    lines = code.splitlines(keepends=True)

    def offset(line, column):
        return sum(map(len, lines[: line - 1])) + column - 1

    for edit in reversed(fix["edits"]):
        start = offset(edit["line"], edit["column"])
        code = code[:start] + edit["text"] + code[offset(edit["end_line"], edit["end_column"]) :]
    return code


@pytest.mark.parametrize(("path", "code", "renamed", "revalued"), DISAGREEMENTS)
def test_both_repairs_are_offered_and_neither_is_made(folder, path, code, renamed, revalued):
    folder.write({path: code})
    found = folder.report("scan")["findings"][0]
    assert [applied(code, fix) for fix in found["fixes"]] == [renamed, revalued]
    assert not any([found["fixable"], *(fix["safe"] for fix in found["fixes"])])
    for format in ("full", "concise", "github", "sarif", "gitlab"):
        out = folder.run("scan", "--format", format).out
        assert all(fix["title"] in out for fix in found["fixes"])
    folder.run("scan", "--fix")
    assert folder.read(path) == code


@pytest.mark.parametrize(("path", "code", "renamed", "revalued"), DISAGREEMENTS)
def test_either_repair_can_be_chosen(folder, path, code, renamed, revalued):
    for key, expected in (("y", renamed), ("2", revalued)):
        folder.write({path: code})
        assert folder.run("scan", "--interactive", stdin=f"{key}\n").status == 0
        assert folder.read(path) == expected


def test_a_misplaced_call_that_has_no_repair_is_to_be_moved(folder):
    body = "var in = new FileInputStream(file);\nin.close();\nreturn in.read();"
    folder.write({"A.java": f"import java.io.*;\nclass A {{ int f(File file) {{\n{body}\n}} }}\n"})
    assert "help: move `close`\n" in folder.run("scan").out


def test_the_hook_does_not_recommend_hiding_a_bug(repo):
    repo.stage({"a.js": COPIED})
    result = repo.run("hook")
    assert result.status == 1
    assert "call `getWidth`" in result.out
    assert "--fix" not in result.out


def test_a_finding_without_a_suggestion_offers_the_other_value(folder):
    code = "function f(photo) {\n  const width = photo.height, height = photo.height;\n}\n"
    folder.write({"a.js": code})
    (found,) = folder.report("scan")["findings"]
    assert found["suggestions"] == []
    assert "use `width`" in folder.run("scan", "--format", "concise").out
    folder.run("scan", "--interactive", stdin="y\n")
    assert folder.read("a.js") == code.replace("photo.height", "photo.width", 1)


def test_a_rename_holds_and_shows_all_its_edits(folder):
    code = (
        "/** @param {Mail} repsonse */\r\nfunction f(repsonse) {\r\n\tg('é', { a: repsonse });\r\n}"
    )
    folder.write({"a.js": code})
    first, cached = folder.report("scan"), folder.report("scan")
    assert first == cached
    (fix,) = first["findings"][0]["fixes"]
    assert (fix["safe"], applied(code, fix)) == (True, code.replace("repsonse", "response"))
    assert "3 ~     g('é', { a: response });" in folder.run("scan").out


def test_a_skipped_finding_is_not_asked_again_after_lines_move(folder):
    code = UNCLOSED.replace("class Report {", "class Report {\n    void f(int paramater) {}")
    code = code.removesuffix("}\n") + "    void g(int repsonse) {}\n}\n"
    folder.write({"Report.java": code})
    result = folder.run("scan", "--interactive", stdin="s\ny\ny\n")
    assert result.err.count("[q]uit") == 3
    assert "Renamed 1 variable.\nMade 1 repair." in result.out
    assert [found["subject"] for found in folder.report("scan")["findings"]] == ["paramater"]


def test_fix_makes_exactly_the_renames_that_were_announced(folder):
    # Mending the slip in `first_messgae` uncovers a finding about its casing.
    code = """\
function send(firstName, lastName, homeTown, postCode, streetName, houseNumber, phoneNumber) {
  const lastMessgae = 1, nextMessgae = 2, firstMessgae = 3;
  return [lastMessgae, nextMessgae, firstMessgae];
}
function pick(broker, first_messgae) {
  broker.open(first_messgae);
}
"""
    folder.write({"a.js": code, "b.js": CRYPTIC + COPIED})
    expected = {"a.js": code, "b.js": CRYPTIC + COPIED}
    fixable = [found for found in folder.report("scan")["findings"] if found["fixable"]]
    for path, text in expected.items():
        edits = [
            e for found in fixable if found["path"] == path for e in found["fixes"][0]["edits"]
        ]
        edits.sort(key=lambda edit: (edit["line"], edit["column"]))
        expected[path] = applied(text, {"edits": edits})
    assert f"Renamed {len(fixable)} variables." in folder.run("scan", "--fix").out
    assert {path: folder.read(path) for path in expected} == expected
    assert "first_message" in [found["subject"] for found in folder.report("scan")["findings"]]


def test_a_partly_staged_file_is_not_announced_as_fixable(repo):
    repo.stage({"a.js": CRYPTIC})
    repo.write({"a.js": CRYPTIC + NOTE})
    out = repo.run("hook").out
    assert "not fixable: it is partly staged" in out
    assert "--fix" not in out


@posix_only
def test_a_read_only_file_is_not_announced_as_fixable(folder):
    folder.write({"a.js": CRYPTIC})
    (folder.root / "a.js").chmod(0o444)
    assert not folder.report("scan")["findings"][0]["fixable"]
