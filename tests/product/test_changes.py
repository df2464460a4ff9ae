"""Which findings a change introduces."""

import textwrap

import pytest

from naturalize.engine import checker
from naturalize.engine.unaltered import settled_functions
from naturalize.languages import parse
from tests.product.project import posix_only
from tests.product.snippets import (
    CLEAN,
    CLOSED,
    CRYPTIC,
    NOTE,
    OTHER_CLEAN,
    OTHER_CRYPTIC,
    UNCLOSED,
)

ZEROS = "0" * 40


@pytest.fixture(params=["hook", "staged", "since", "range"])
def introduced(request, repo):
    """The findings of a change from ``before`` to ``after``, each a whole tree."""

    def findings(before, after):
        base = repo.commit(before)
        for name in before:
            (repo.root / name).unlink()
        repo.write(after)
        if request.param == "since":
            return repo.found("scan", "--since", base)
        if request.param == "range":
            head = repo.commit()
            return repo.found("hook", PRE_COMMIT_FROM_REF=base, PRE_COMMIT_TO_REF=head)
        repo.git("add", "--all")
        return repo.found("hook") if request.param == "hook" else repo.found("scan", "--staged")

    return findings


UNCHANGED = {
    "lines shift": {"a.js": NOTE * 30 + CRYPTIC + OTHER_CLEAN},
    "reindented": {"a.js": textwrap.indent(CRYPTIC.replace("  ", "\t"), "\t") + OTHER_CLEAN},
    "line ends": {"a.js": (CRYPTIC + OTHER_CLEAN).replace("\n", "\r\n")},
    "functions reordered": {"a.js": OTHER_CLEAN + CRYPTIC},
    "function renamed": {"a.js": CRYPTIC.replace("publishAll", "publishEach") + OTHER_CLEAN},
    "its line edited": {"a.js": CRYPTIC.replace("const", "let") + OTHER_CLEAN},
    "file renamed": {"src/b.ts": CRYPTIC + OTHER_CLEAN},
    "function moved out": {"a.js": OTHER_CLEAN + NOTE, "b.js": NOTE * 20 + CRYPTIC},
    "file deleted": {},
}


@pytest.mark.parametrize("after", UNCHANGED.values(), ids=UNCHANGED)
def test_an_old_finding_is_not_new(introduced, after):
    assert introduced({"a.js": CRYPTIC + OTHER_CLEAN}, after) == []


def test_a_new_finding_beside_an_old_one(introduced):
    assert introduced({"a.js": CRYPTIC}, {"a.js": OTHER_CRYPTIC + CRYPTIC}) == ["a.js u2"]


def test_a_copy_is_new(introduced):
    assert introduced({"a.js": CRYPTIC}, {"a.js": CRYPTIC, "b.js": CRYPTIC}) == ["b.js t2"]


def test_a_deleted_call_is_reported_though_no_line_was_added(introduced):
    assert introduced({"Report.java": CLOSED}, {"Report.java": UNCLOSED}) == ["Report.java out"]


def test_the_hook_honours_git_index_file_and_touches_nothing(repo, tmp_path):
    repo.commit({"a.js": CLEAN})
    index = str(tmp_path / "index")
    repo.write({"a.js": CRYPTIC})
    repo.git("add", "a.js", GIT_INDEX_FILE=index)
    repo.write({"a.js": "not what is staged"})
    before = repo.snapshot()
    assert repo.found("hook", GIT_INDEX_FILE=index) == ["a.js t2"]
    assert repo.run("hook") == (0, "", "")
    assert repo.snapshot() == before


def test_a_named_file_with_nothing_staged_is_checked_whole(repo):
    repo.commit({"a.js": CRYPTIC, "b.js": OTHER_CRYPTIC})
    repo.stage({"b.js": NOTE + OTHER_CRYPTIC})
    assert repo.found("hook", "a.js", "b.js") == ["a.js t2"]
    assert repo.found("scan", "--staged", "a.js", "b.js") == []


def test_paths_narrow_a_change_and_are_shown_from_the_working_directory(repo):
    repo.stage({"web/a.js": CRYPTIC, "api/b.js": OTHER_CRYPTIC})
    assert (repo / "web").found("hook") == ["../api/b.js u2", "a.js t2"]
    assert (repo / "web").found("scan", "--staged", ".") == ["a.js t2"]


def test_since_starts_at_the_merge_base(repo):
    repo.commit({"a.js": CRYPTIC})
    repo.git("branch", "side")
    repo.commit({"a.js": CLEAN})
    repo.git("switch", "side")
    repo.commit({"a.js": NOTE + CRYPTIC, "b.js": OTHER_CRYPTIC})
    assert repo.found("scan", "--since", "main") == ["b.js u2"]


def test_an_all_zero_base_makes_everything_new(repo):
    repo.commit({"a.js": CRYPTIC})
    assert repo.found("scan", "--since", ZEROS) == ["a.js t2"]
    assert repo.found("hook", PRE_COMMIT_FROM_REF=ZEROS, PRE_COMMIT_TO_REF="HEAD") == ["a.js t2"]


def test_the_advice_for_a_missing_base_works(repo, tmp_path):
    repo.commit({"a.js": CRYPTIC})
    repo.git("switch", "-c", "side")
    repo.commit({"b.js": OTHER_CRYPTIC})
    clone = repo.clone(tmp_path / "clone", "--depth=1")
    result = clone.run("scan", "--since", "origin/main")
    assert (result.status, result.out) == (2, "")
    clone.must(*result.err.split("`")[-2].split())
    assert clone.found("scan", "--since", "origin/main") == ["b.js u2"]


def test_a_clone_too_shallow_for_the_merge_base(repo, tmp_path):
    repo.commit()
    repo.git("branch", "side")
    repo.commit({"a.js": CLEAN})
    repo.git("switch", "side")
    repo.commit({"b.js": CRYPTIC})
    clone = repo.clone(tmp_path / "clone", "--depth=1", "--no-single-branch")
    result = clone.run("scan", "--since", "origin/main")
    assert result.status == 2
    assert "git fetch --unshallow" in result.err


@pytest.mark.parametrize("revision", ["", "nowhere", "--all"])
def test_a_base_that_is_no_commit_never_passes(repo, revision):
    repo.commit({"a.js": CRYPTIC})
    result = repo.run("scan", f"--since={revision}")
    assert result.status == 2
    assert "revision" in result.err


@pytest.mark.parametrize("command", [["hook"], ["scan", "--staged"], ["scan", "--since", "main"]])
def test_outside_a_repository(folder, command):
    result = folder.run(*command)
    assert result.status == 2
    assert "not in a git repository" in result.err


def test_unresolved_conflicts_are_named(repo):
    repo.commit({"a.js": "// base\n"})
    repo.git("switch", "-c", "side")
    repo.commit({"a.js": "// side\n"})
    repo.git("switch", "main")
    repo.commit({"a.js": "// main\n"})
    repo.spawn("git", "merge", "side")
    result = repo.run("hook")
    assert result.status == 2
    assert "a.js: has unresolved conflicts" in result.err


def test_since_is_not_misled_by_converted_line_ends(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.commit({"a.js": CRYPTIC.replace("\n", "\r\n")})
    assert repo.report("scan", "--since", "HEAD")["files"] == 0


def test_a_sha256_repository(folder):
    folder.git("init", "--object-format=sha256")
    folder.stage({"a.js": CRYPTIC})
    assert folder.found("hook") == ["a.js t2"]
    folder.commit()
    assert folder.report("scan", "--since", "HEAD")["files"] == 0


@posix_only
def test_links_and_files_only_meant_to_be_added_are_not_staged_code(repo):
    repo.write({"later.js": CRYPTIC})
    (repo.root / "link.js").symlink_to("later.js")
    repo.git("add", "link.js")
    repo.git("add", "--intent-to-add", "later.js")
    assert repo.report("hook")["files"] == 0


@pytest.mark.parametrize(
    "command", [["revert", "--no-commit", "HEAD"], ["merge", "--squash"], ["cherry-pick"]]
)
def test_what_git_copies_from_another_commit_is_not_new(repo, command):
    repo.commit({"a.js": "// base\n"})
    repo.git("switch", "-c", "side")
    repo.commit({"c.js": NOTE})
    repo.commit({"a.js": "// side\n" + CRYPTIC})
    if command[0] != "revert":
        repo.git("switch", "main")
        command = [*command, "side"]
    repo.commit({"a.js": "// main\n"})
    repo.spawn("git", *command)
    repo.stage({"a.js": "// both\n" + CRYPTIC + OTHER_CRYPTIC})
    assert repo.found("hook") == ["a.js u2"]
    repo.git("reset", "--hard")
    repo.stage({"a.js": CRYPTIC})
    assert repo.found("hook") == ["a.js t2"]


PACKED = "function publishAll(topics, broker) { for (const t2 of topics) { if (t2.archived) " + (
    "{ continue } broker.open(t2.id, 'it\\'s'); broker.publish(t2.posts.map(post => post.id)); "
    "broker.close(t2.id) } }\n"
)
FORMATTED = """\
function publishAll(topics, broker) {
  for (const t2 of topics) {
    if (t2.archived) {
      continue;
    }
    broker.open(t2.id, "it's");
    broker.publish(
      t2.posts.map((post) => post.id),
    );
    broker.close(t2.id);
  }
}
"""
OLD_CODE = {
    "syntax error": FORMATTED.replace("continue;", "continue; )("),
    "utf-16": FORMATTED.encode("utf-16"),
    "generated": "// @generated\n" + PACKED,
    "conflict": f"<<<<<<< HEAD\n{FORMATTED}=======\n>>>>>>> side\n",
}


@pytest.mark.parametrize("before", OLD_CODE.values(), ids=OLD_CODE)
def test_old_code_that_had_no_finding_yet_is_not_new(repo, introduced, before):
    repo.write({"a.js": before})
    assert repo.found("scan") == []
    assert introduced({"a.js": before}, {"a.js": FORMATTED + OTHER_CRYPTIC}) == ["a.js u2"]


def test_a_finding_that_only_rewrapping_brings_about_is_not_new(repo, introduced):
    confidences = {}
    for code in (PACKED.replace("{ ", "{\n", 1), FORMATTED.replace("\n", "\n\n\n")):
        repo.write({"a.js": code})
        findings = repo.report("scan", "--min-confidence=0")["findings"]
        confidences[code] = next(each["confidence"] for each in findings if each["subject"] == "t2")
    before, after = sorted(confidences, key=confidences.get)
    assert confidences[before] < confidences[after]
    config = {".naturalize.yaml": f"min-confidence: {confidences[after]}"}
    assert introduced({"a.js": before} | config, {"a.js": after} | config) == []
    assert repo.found("scan") == ["a.js t2"]


WRAPPED = f"module.exports = function (app) {{\n{CRYPTIC}{OTHER_CRYPTIC}}};\n"
EDITS = {
    "one function": (CRYPTIC + OTHER_CLEAN, CRYPTIC + OTHER_CRYPTIC),
    "a copy": (CRYPTIC, CRYPTIC + CRYPTIC),
    "a reformatted copy": (CRYPTIC, CRYPTIC + CRYPTIC.replace("  ", "\t")),
    "a copy deleted": (CRYPTIC * 2, CRYPTIC),
    "an inner function": (WRAPPED.replace("u2", "user"), WRAPPED),
    "a silencer deleted": (f"// naturalize-disable-file\n{CRYPTIC}", CRYPTIC),
}


@pytest.mark.parametrize(("before", "after"), EDITS.values(), ids=EDITS)
def test_passing_over_untouched_functions_changes_no_report(repo, monkeypatch, before, after):
    repo.commit({"a.js": before})
    repo.stage({"a.js": after})
    command = ("hook", "--no-cache", "--min-confidence=0.1")
    quick = repo.report(*command)
    monkeypatch.setattr(checker, "settled_functions", lambda *_: ())
    assert repo.report(*command) == quick


@pytest.mark.parametrize("old_name", ["t2", "topic", "Topic", "topci"])
def test_running_only_the_rules_that_contend_on_an_old_version_changes_no_report(
    repo, monkeypatch, old_name
):
    repo.commit({"a.js": CRYPTIC.replace("t2", old_name)})
    repo.stage({"a.js": CRYPTIC.replace("continue;", "break;")})
    command = ("hook", "--no-cache", "--min-confidence=0.3")
    quick = repo.report(*command)
    assert bool(quick["findings"]) == (old_name != "t2")
    monkeypatch.setattr(checker, "contending", lambda rules, _: rules)
    assert repo.report(*command) == quick


def test_a_function_is_settled_only_if_both_versions_hold_it():
    document = parse(WRAPPED.encode(), "javascript")
    before = WRAPPED.replace("u2", "user").encode()
    assert [document.text(*span) for span in settled_functions(document, before)] == [CRYPTIC[:-1]]


def test_code_that_is_moved_from_a_file_with_bare_crs_is_not_new(introduced):
    before = {"a.js": (CRYPTIC + OTHER_CLEAN).replace("\n", "\r")}
    moved = NOTE * 40 + CRYPTIC.replace("continue;", "break;")
    assert introduced(before, {"a.js": OTHER_CLEAN, "b.js": moved}) == []


def test_code_that_is_moved_and_reformatted_is_not_new(introduced):
    after = {"a.js": OTHER_CLEAN, "b.js": NOTE * 40 + FORMATTED}
    assert introduced({"a.js": PACKED + OTHER_CLEAN}, after) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"a.js": CLEAN}, {"a.js": FORMATTED}),
        ({"a.js": PACKED}, {"a.js": PACKED + FORMATTED}),
        ({"a.js": PACKED}, {"a.js": PACKED + NOTE, "b.js": FORMATTED}),
        ({"a.js": "/* naturalize-disable */\n" + CRYPTIC}, {"a.js": CRYPTIC}),
        ({"a.js": f"/*\n{CRYPTIC}*/"}, {"a.js": CRYPTIC}),
        ({"A.java": "// @generated\n" + CLOSED}, {"A.java": UNCLOSED}),
        ({"A.java": CLOSED}, {"A.java": UNCLOSED.replace("    ", "\t")}),
    ],
    ids=["edited", "copied", "copied out", "unsilenced", "uncommented", "generated", "deleted"],
)
def test_reformatting_hides_no_real_change(repo, before, after):
    repo.commit(before)
    repo.stage(after)
    assert len(repo.found("hook")) == 1


OFF, ON = "/* naturalize-disable */\n", "/* naturalize-enable */\n"
SILENCED = {
    "ended": (OFF + ON + CRYPTIC, 1),
    "narrowed": (OFF.replace(" */", " call-order */") + CRYPTIC, 1),
    "ended below": (OFF + CRYPTIC + ON, 0),
}


@pytest.mark.parametrize(("after", "count"), SILENCED.values(), ids=SILENCED)
def test_a_finding_that_a_comment_covers_no_longer_is_new(repo, after, count):
    repo.commit({"a.js": OFF + CRYPTIC})
    repo.stage({"a.js": after})
    assert len(repo.found("hook")) == count


COUNTING = "function count(items) {\n  const lenght = items.length; %s\n  return lenght;\n}\n"
ON_ITS_LINE = COUNTING % "// naturalize-disable-line misspelled-name"


@pytest.mark.parametrize("directive", ["lin", "line TODO", "next-line"])
def test_a_finding_whose_comment_stops_working_is_new(repo, directive):
    repo.commit({"a.js": ON_ITS_LINE})
    repo.stage({"a.js": COUNTING % f"// naturalize-disable-{directive} misspelled-name"})
    assert repo.found("hook") == repo.found("scan") == ["a.js lenght"]


def test_a_comment_that_takes_another_form_makes_nothing_new(repo):
    above = "  // naturalize-disable-next-line misspelled-name\n  const"
    repo.commit({"a.js": ON_ITS_LINE + PACKED})
    repo.stage({"a.js": (COUNTING % "").replace("  const", above) + FORMATTED})
    assert (repo.found("hook"), len(repo.found("scan"))) == ([], 1)


WAIVED = {
    "SpotBugs": ("void save", '@SuppressFBWarnings("OS_OPEN_STREAM")', ""),
    "Android": ("void save", '@android.annotation.SuppressLint("Recycle")', ""),
    "narrowed": ("class", '@SuppressWarnings({"resource", "x"})', '@SuppressWarnings("x")'),
    "IntelliJ": ("FileOutputStream out", "//noinspection resource\n", "//noinspection unused\n"),
    "Sonar": ("FileOutputStream out", "/* NOSONAR */", ""),
    "PMD": ("FileOutputStream out", "/* NOPMD */", ""),
}


@pytest.mark.parametrize(("place", "before", "after"), WAIVED.values(), ids=WAIVED)
def test_a_finding_that_another_linters_waiver_covers_no_longer_is_new(repo, place, before, after):
    repo.commit({"A.java": UNCLOSED.replace(place, f"{before} {place}")})
    assert repo.found("scan") == []
    repo.stage({"A.java": UNCLOSED.replace(place, f"{after} {place}").replace("    ", "\t")})
    assert repo.found("scan", "--staged") == ["A.java out"]


def test_a_finding_that_a_comment_waived_in_javascript_is_new(repo):
    code = (
        'const pool = require("mysql").createPool();\n'
        "function run(sql) { pool.getConnection((error, link) => { %s\n link.query(sql); }); }\n"
    )
    repo.commit({"a.js": code % "// NOSONAR"})
    assert repo.found("scan") == []
    repo.stage({"a.js": code % ""})
    assert repo.found("scan", "--staged") == repo.found("scan") != []
