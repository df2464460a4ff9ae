"""What a baseline must not hold, and what it must not lose."""

import json

import pytest

from tests.product.snippets import CLEAN, CRYPTIC, JAVA_CRYPTIC, OTHER_CRYPTIC

BASELINE = ".naturalize/baseline.json"


def entries(project):
    return [(row["path"], row["subject"]) for row in json.loads(project.read(BASELINE))["findings"]]


def before_loop(source, text):
    return source.replace("for (", f"{text} for (")


SECRETS = {
    "string": ("a.js", CRYPTIC.replace("of topics", "of topics['é hunter2']")),
    "template": ("a.js", before_loop(CRYPTIC, "log(`a\nhunter2 ${broker} hunter2`);")),
    "template that goes on": ("a.js", CRYPTIC.replace("topics) {", "topics) { log(`hunter2\n`);")),
    "cut at the left": ("a.js", before_loop(CRYPTIC, f"log('{'hunter2' * 40}');")),
    "cut at the right": ("a.js", CRYPTIC.replace("topics) {", f"topics) {{ f('{'hunter2' * 40}')")),
    "line comment": ("a.js", CRYPTIC.replace("topics) {", "topics) { // hunter2")),
    "block comment": ("a.ts", before_loop(CRYPTIC, "/*\nhunter2 */").replace("\n", "\r\n")),
    "text block": ("Feed.java", before_loop(JAVA_CRYPTIC, 'log("""\nhunter2""");')),
}


@pytest.mark.parametrize(("name", "source"), SECRETS.values(), ids=SECRETS)
def test_no_literal_or_comment_is_stored_and_the_entry_still_matches(repo, name, source):
    repo.write({name: source})
    repo.run("baseline")
    assert entries(repo) == [(name, "t2")]
    assert "hunter" not in repo.read(BASELINE)
    assert repo.run("baseline").out.startswith("Kept")
    repo.write({name: source.replace("publishAll", "publishEach")})
    assert repo.found("scan") == []
    assert repo.report("scan")["files"] == 1


def test_an_entry_with_a_literal_still_matches_and_loses_it_when_rewritten(repo):
    source = CRYPTIC.replace("of topics", "of topics['hunter2']")
    row = {"path": "a.js", "rule": "cryptic-name", "subject": "t2", "function": "publishAll"}
    row["code"] = source.splitlines()[1].strip()
    repo.write({BASELINE: json.dumps({"format": 1, "findings": [row]}), "b.js": OTHER_CRYPTIC})
    repo.write({"a.js": source.replace("publishAll", "publishEach")})
    assert repo.found("scan") == ["b.js u2"]
    repo.write({"a.js": source})
    repo.run("baseline", "b.js")
    assert "hunter2" not in repo.read(BASELINE)
    assert repo.found("scan") == []
    repo.write({"a.js": CLEAN + CRYPTIC.replace("publishAll", "announce")})
    assert repo.found("scan") == ["a.js t2"]


@pytest.mark.parametrize(
    "unchecked",
    [
        f"<<<<<<< HEAD\n{CRYPTIC}=======\n{CLEAN}>>>>>>> side\n",
        CRYPTIC.encode("utf-16"),
        OTHER_CRYPTIC + CRYPTIC.replace("continue;", "let = = ;"),
    ],
    ids=["conflict", "encoding", "syntax"],
)
def test_a_file_that_cannot_be_checked_keeps_its_entries(repo, unchecked):
    repo.write({"a.js": OTHER_CRYPTIC + CRYPTIC, "fixed.js": CRYPTIC, "gone.js": CRYPTIC})
    repo.run("baseline")
    repo.write({"a.js": unchecked, "fixed.js": CLEAN})
    (repo.root / "gone.js").unlink()
    assert repo.run("baseline").status == 0
    assert entries(repo) == [("a.js", "t2"), ("a.js", "u2")]


def test_files_outside_a_sparse_checkout_keep_their_entries(repo):
    repo.write({"api/a.js": CRYPTIC, "web/b.js": OTHER_CRYPTIC})
    repo.run("baseline")
    repo.commit()
    repo.git("sparse-checkout", "set", "web")
    refusal = repo.run("baseline")
    assert refusal.status == 2
    repo.must(*refusal.err.split("`")[-2].split())
    repo.write({"web/b.js": CLEAN})
    repo.run("baseline")
    assert entries(repo) == [("api/a.js", "t2")]


def test_selecting_the_default_rules_keeps_the_entries_of_the_others(repo):
    repo.write({"a.js": CRYPTIC})
    repo.run("baseline")
    repo.write({BASELINE: repo.read(BASELINE).replace("cryptic-name", "misleading-method-name")})
    repo.write({"a.js": CLEAN})
    repo.run("baseline", "--select", "default")
    assert entries(repo) == [("a.js", "t2")]
    repo.run("baseline", "--select", "all")
    assert repo.run("baseline").out.endswith("with 0 accepted findings.\n")
