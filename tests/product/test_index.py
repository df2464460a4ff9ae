"""What a file learns from its project's other files, and how that is kept up to date."""

import json
import os
import random
import re
import sqlite3
import subprocess
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from naturalize.analysis.summary import summarize
from naturalize.analysis.uses.habits import CALLEES, OWNERS, own_table
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.engine.cache import usable_cache_folder
from naturalize.engine.checker import Checker
from naturalize.engine.index import indexes
from naturalize.engine.index.counts import ASKED, FREQUENT, ROUGH_COUNT
from naturalize.engine.workers import BYTES_A_WORKER, Runner
from naturalize.project.project import Project, read_document
from naturalize.semantic.habits import ANY, SEALED, Habits, rough_counts
from tests.product.project import NATURALIZE, posix_only
from tests.product.snippets import CLEAN, NOTE


def till(name, last="ledger.settle();"):
    return (
        f"class {name} {{\n    void record(int amount) {{\n"
        f"        Ledger ledger = Books.ledger();\n        ledger.post(amount);\n        {last}\n"
        "    }\n}\n"
    )


def tills(count, folder=""):
    return {f"{folder}Till{n}.java": till(f"Till{n}") for n in range(count)}


FORGETFUL = {"Tips.java": till("Tips", "")}
WORDS = ["rows", "page", "limit", "sort", "cursor", "total"]
MANY = 30
"""More than an overlay holds, so that there is a base."""


def witnesses(project, *arguments, **more):
    """How many other files vouch for `settle`, by the one finding's evidence."""
    findings = project.report(*(arguments or ["scan"]), **more)["findings"]
    counts = [int(finding["evidence"][0].split()[0]) for finding in findings]
    assert len(counts) <= 1
    return sum(counts)


def cache():
    return Path(os.environ["NATURALIZE_CACHE_DIR"])


@pytest.fixture
def work(monkeypatch):
    """The names of the files that were summarized, and of those that were checked."""
    done, call = {"SummaryTask": [], "Task": []}, Checker.__call__

    def noted(checker, task):
        done[type(task).__name__].append(task.name)
        return call(checker, task)

    def take():
        taken = tuple(sorted(names) for names in done.values())
        for names in done.values():
            names.clear()
        return taken

    monkeypatch.setattr(Checker, "__call__", noted)
    return take


@pytest.mark.parametrize("count", [5, MANY])
def test_every_way_to_check_knows_the_same_files(repo, count):
    base = repo.commit(tills(count))
    repo.stage(FORGETFUL)
    for way in (["hook"], ["scan"], ["scan", "Tips.java"], ["scan", "--since=HEAD"]):
        assert witnesses(repo, *way) == witnesses(repo, *way, "--no-cache") == count
    assert witnesses(repo, "scan", "--stdin-filename=New.java", stdin=till("Tips", "")) == count
    assert f"{count} of {count} files" in repo.run("explain", "Tips.java:3").out
    refs = {"PRE_COMMIT_FROM_REF": base, "PRE_COMMIT_TO_REF": repo.commit()}
    assert witnesses(repo, "hook", **refs) == count
    repo.run("baseline")
    assert "ledger" in repo.read(".naturalize/baseline.json")


def test_the_evidence_does_not_hide_the_files_that_lend_the_object(repo):
    lenders = {
        f"Desk{n}.java": till(f"Desk{n}", "ledger.sort(); Audit.check(ledger);") for n in range(2)
    }
    repo.commit(tills(8) | lenders | FORGETFUL)
    [finding] = repo.report("scan", "Tips.java")["findings"]
    assert finding["evidence"][0].endswith("`settle`; it is passed on instead in at least 2 more")


def test_the_version_being_checked_is_the_one_that_counts(repo):
    base = repo.commit(tills(8))
    refs = {"PRE_COMMIT_FROM_REF": base, "PRE_COMMIT_TO_REF": repo.commit(FORGETFUL)}
    repo.git("rm", "Till0.java")
    repo.write({"Till1.java": "class Till1 {}", "Untracked.java": till("Untracked")})
    assert witnesses(repo, "hook", **refs) == 8
    assert witnesses(repo, "hook", "Tips.java") == 7
    assert witnesses(repo, "scan") == 6


def test_outside_git_files_are_judged_alone(folder):
    folder.write(tills(5) | FORGETFUL)
    assert witnesses(folder) == 0


def test_an_old_version_is_judged_against_the_same_index(repo):
    repo.commit(FORGETFUL)
    repo.stage(tills(5) | {"Tips.java": till("Tips", "// A remark.")})
    assert (witnesses(repo, "hook"), witnesses(repo, "scan")) == (0, 5)


def test_what_a_team_does_not_maintain_adds_nothing(repo):
    repo.commit(
        tills(5)
        | FORGETFUL
        | {
            "Copy.java": till("Till0"),
            "old/A.java": till("A"),
            "B.java": "// @generated\n" + till("B"),
            "made/C.java": till("C"),
            "theirs/D.java": till("D"),
            "third_party/E.java": till("E"),
            "node_modules/x/F.java": till("F"),
            "src/shop/vendor/Counted.java": till("Counted"),
            ".naturalize.yaml": "exclude: [old/]",
            ".gitattributes": "made/** linguist-generated\ntheirs/** linguist-vendored\n",
        }
    )
    assert witnesses(repo) == 6


def test_a_change_of_config_or_attributes_is_noticed(repo):
    repo.commit(tills(MANY, "a/") | {"b/B.java": till("B"), "c/C.java": till("C")} | FORGETFUL)
    assert witnesses(repo) == MANY + 2
    repo.write({"b/.naturalize.yaml": ""})
    assert witnesses(repo) == MANY + 1
    repo.write({".gitattributes": "c/** linguist-generated"})
    assert witnesses(repo) == MANY
    repo.write({".naturalize.yaml": "exclude: [Till1*]"})
    assert witnesses(repo) == MANY - 11


def test_each_project_of_a_monorepo_has_its_own_index(repo):
    inner = {"shop/.naturalize.yaml": "", "shop/Tips.java": till("Tips", "")}
    repo.commit(tills(9) | tills(4, "shop/") | inner)
    assert witnesses(repo) == witnesses(repo / "shop") == 4


def test_line_ends_that_git_converts_change_nothing(repo, work):
    repo.git("config", "core.autocrlf", "true")
    repo.commit({name: code.replace("\n", "\r\n") for name, code in (tills(5) | FORGETFUL).items()})
    assert witnesses(repo, "hook", "Tips.java") == 5
    work()
    assert witnesses(repo) == 5
    assert work()[0] == []


def test_a_variables_own_name_cannot_reach_its_prediction(repo):
    def candidates(files):
        repo.commit(files)
        rows = json.loads(repo.run("suggest", "--format=json", "--top=20", "a.js:2").out)
        [row] = rows["names"]
        return {each["name"]: each["probability"] for each in row["candidates"]}

    def named(name, *paths):
        return {
            path: CLEAN.replace("const topic ", "const @ ")
            .replace("topic.", "@.")
            .replace("@", name)
            for path in paths
        }

    repo.commit({f"{n}.js": f"function f{n}(first) {{ return first; }}" for n in range(MANY)})
    seen = [candidates(named(name, "a.js", "copy.js")) for name in ("doohickey", "gizmo")]
    assert seen[0] == seen[1]
    # The same name in files that are not copies does arrive, so the test can fail.
    others = {f"{n}.js": named("gizmo", "")[""] + f"// {n}" for n in range(8)}
    assert "gizmo" in candidates(others).keys() - seen[1].keys()


def test_the_index_answers_as_summaries_in_memory_do(repo):
    dice = random.Random(1)

    def code():
        first, second, call = dice.sample(WORDS, 3)
        return f"function f({first}) {{ const {second} = {first}.{call}(); return {second}; }}"

    files = {f"{n}.js": code() for n in range(60)}
    # None, then an overlay, then so many that the base is written anew from the old one.
    for changes in (0, 3, 20):
        files |= {name: code() for name in dice.sample(sorted(files), changes)}
        repo.commit(files)
        project = Project.find(folder=repo.root)
        documents = {text: read_document(repo.root / name) for name, text in files.items()}
        summaries = {t: summarize(d, project.models, False) for t, d in documents.items()}
        expected = Habits.merged(summaries.values()).without(summaries[files["0.js"]])
        with closing(indexes.Indexes(usable_cache_folder(), Runner(1), None)) as opened:
            file, document = str(repo.root / "0.js"), documents[files["0.js"]]
            assert opened.ask(project, file, document, plain) == plain(expected)


def plain(habits):
    keys = {name: WORDS if name in SEALED else table for name, table in habits.tables.items()}
    rows = ((name, key, habits.table(name).get(key, {})) for name in keys for key in keys[name])
    return {(name, key, value): row[value] for name, key, row in rows for value in row}


def test_only_changed_files_are_summarized_and_only_their_dependants_checked(repo, work):
    aside = {f"Note{n}.java": f"class Note{n} {{}}" for n in range(MANY)}
    repo.commit(tills(5) | aside | FORGETFUL)
    assert witnesses(repo) == 5
    work()
    repo.write({"Note0.java": "class Note0 { /* Edited. */ }"})
    assert (witnesses(repo), work()) == (5, (["Note0.java"], ["Note0.java"]))
    repo.write({"Till0.java": "class Till0 {}"})
    assert witnesses(repo) == 4
    summarized, checked = work()
    assert summarized == ["Till0.java"]
    assert "Tips.java" in checked
    assert aside.keys().isdisjoint(checked)


def test_one_more_use_of_a_common_call_does_not_have_its_other_users_checked(repo, work):
    def greeter(n, times=1):
        return f"function greet{n}(guest) {{ {'lobby.welcome(guest); ' * times}}}"

    repo.commit({f"{n}.js": greeter(n) for n in range(34)})
    repo.run("scan")
    work()
    repo.write({"0.js": greeter(0, 2)})
    repo.run("scan")
    assert work() == (["0.js"], ["0.js"])


def test_a_count_that_no_rule_asked_for_does_not_have_a_calls_other_users_checked(repo, work):
    greeter = "async function greet(guest) { if (await lobby.has(guest)) lobby.open(); }"
    asker = "function ask(guest) { if (lobby.has(guest)) return guest; }"
    closer = "function close(guest) {{ if (guest) {{ {} }} bow(); }}".format
    repo.commit({"a.js": greeter, "b.js": asker, "c.js": closer("lobby.has(); wave();")})
    repo.run("scan")
    work()
    repo.write({"c.js": closer("wave(); lobby.has();")})
    repo.run("scan")
    assert work() == (["c.js"], ["c.js"])


@pytest.mark.parametrize("leaving", [0, 4, 9])
def test_asking_first_whether_a_tally_may_be_enough_changes_no_report(repo, monkeypatch, leaving):
    def usher(n, then):
        return f"function usher{n}(guest) {{ if (guest.late) {{ lobby.bar(); {then} }} seat(); }}"

    repo.commit({f"{n}.js": usher(n, "return;" * (n < leaving)) for n in range(10)})
    command = ("scan", "--no-cache", "--min-confidence=0", "--select=missing-return")
    quick = repo.report(*command)
    assert len(quick["findings"]) == (leaving == 9)
    monkeypatch.setattr(Knowledge, "may_reach", lambda *_: True)
    assert repo.report(*command) == quick


def test_rough_counts_are_those_of_summaries_in_memory_and_their_changes_are_noticed(repo):
    def ask(habits):
        own = own_table(document, CALLEES)["lobby.welcome"]
        counts = habits.rough_count(OWNERS, "lobby", "welcome"), habits.rough_count(OWNERS, "lobby")
        return habits.rough_row(CALLEES, "lobby.welcome", own), counts, habits

    replies = {}
    for times in (1, 2, 15, 16, 17, 18, 19, 20, 21):
        files = {"a.js": "lobby.welcome(); lobby.open();", "b.js": "lobby.welcome();" * times}
        repo.commit(files)
        project = Project.find(folder=repo.root)
        document = read_document(repo.root / "a.js")
        other = summarize(read_document(repo.root / "b.js"), project.models, False)
        with closing(indexes.Indexes(usable_cache_folder(), Runner(1), None)) as opened:
            file = str(repo.root / "a.js")
            *answers, view = opened.ask(project, file, document, ask)
            digest = opened.others(project, file, document.source).counts.digest(view.lookups)
        assert answers == list(ask(Habits.merged([other]))[:2])
        assert replies.setdefault(digest, answers) == answers
    assert len(replies) == 6


def test_asking_only_what_the_overlay_touches_tells_the_same_as_asking_everything(repo):
    def code():
        owner, call = dice.sample(WORDS, 2)
        return f"function f({owner}) {{ {f'{owner}.{call}(); ' * dice.randrange(1, 9)}}}"

    def lookups(word):
        rows = [(OWNERS, word), ("names", ANY, word), (OWNERS,), ()]
        asked = (ASKED, OWNERS, word, rough_counts.__module__, rough_counts.__name__)
        rough = [asked, (ROUGH_COUNT, OWNERS, word, "sort", "1")]
        return [*rows, *rough, (FREQUENT, OWNERS, "24")]

    dice, earlier, verdicts = random.Random(0), [], set()
    files = {f"{n}.js": code() + f"// {n}" for n in range(MANY)}
    for _ in range(8):
        repo.commit(files)
        with closing(indexes.Indexes(usable_cache_folder(), Runner(1), None)) as opened:
            project = Project.find(folder=repo.root)
            counts = opened.others(project, str(repo.root / "new.js"), b"").counts
            for lookup, then in earlier:
                is_same = counts.digest([lookup]) == then.replies
                assert counts.agrees_with(then) == is_same
                verdicts.add((is_same, then.base == counts.dependencies([]).base))
            earlier += [(each, counts.dependencies([each])) for w in WORDS for each in lookups(w)]
        files |= {name: code() + f"// {name}" for name in dice.sample(sorted(files), 3)}
    assert len(verdicts) == 4


def test_init_builds_the_index_and_writes_no_profile(repo, work):
    repo.commit(tills(MANY))
    assert f"Indexed {MANY} files" in repo.run("init").out
    assert not list(repo.root.glob(".naturalize/profile*"))
    work()
    repo.stage(FORGETFUL)
    assert (witnesses(repo, "hook"), work()[0]) == (MANY, ["Tips.java"])


def test_an_interrupted_first_run_is_resumed(repo, work, monkeypatch):
    repo.commit(tills(MANY) | FORGETFUL)
    calls, summarize_one = iter(range(20)), Checker._summarize

    def until_interrupted(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return summarize_one(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Checker, "_summarize", until_interrupted)
        assert repo.run("scan").status == 130
    work()
    assert (witnesses(repo), len(work()[0])) == (MANY, MANY + 1 - 20)


def change_a_count(file):
    file.write_bytes(re.sub(rb"(settle/0.)\x1e", b"\\1\x1d", file.read_bytes()))


def drop_rows(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("DELETE FROM entries WHERE key >= 0")


DAMAGE = {
    "a count": ("index-*", change_a_count),
    "lost rows": ("index-*", drop_rows),
    "a truncated base": ("index-*", lambda file: os.truncate(file, 5000)),
    "no base": ("index-*", Path.unlink),
    "no summaries": ("summaries.*", Path.unlink),
    "foreign summaries": ("summaries.*", lambda file: file.write_text("Something else." * 99)),
}


@pytest.mark.parametrize(("pattern", "damage"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_index_costs_only_time(repo, pattern, damage):
    repo.commit(tills(MANY) | FORGETFUL)
    assert witnesses(repo) == MANY
    [file] = cache().glob(pattern)
    before = file.read_bytes()
    damage(file)
    assert not file.exists() or file.read_bytes() != before
    repo.write({"Till0.java": "class Till0 {}"})
    assert witnesses(repo) == witnesses(repo) == MANY - 1


def test_without_a_cache_folder_the_findings_are_the_same(repo):
    repo.commit(tills(MANY) | FORGETFUL)
    assert witnesses(repo, "scan", "--no-cache") == MANY
    assert not cache().exists()
    cache().write_text("a file in the folder's place")
    assert witnesses(repo) == MANY


def test_parallel_runs_on_different_versions_do_not_mix(repo):
    padding = NOTE * (2 * BYTES_A_WORKER // len(NOTE) // MANY)
    repo.stage({name: code + padding for name, code in tills(MANY).items()} | FORGETFUL)
    repo.write({f"Till{n}.java": f"class Till{n} {{}}{padding}" for n in range(20)})
    ways = {("scan",): MANY - 20, ("hook",): MANY}
    options = {"cwd": repo.root, "stdout": subprocess.PIPE, "text": True}
    runs = {way: subprocess.Popen([*NATURALIZE, *way, "--jobs=2"], **options) for way in ways}
    for way, run in runs.items():
        assert f"{ways[way]} of {ways[way]} files" in run.communicate()[0]


def test_a_sparse_partial_clone_knows_what_it_holds_and_fetches_nothing(repo, tmp_path):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit(tills(4) | {f"far/Far{n}.java": till(f"Far{n}") for n in range(3)})
    clone = repo.clone(tmp_path.resolve() / "clone", "--filter=blob:none", "--sparse")
    missing = clone.git("rev-list", "--objects", "--missing=print", "HEAD")
    base = clone.git("rev-parse", "HEAD")
    clone.stage(FORGETFUL)
    assert witnesses(clone, "hook") == witnesses(clone) == 4
    assert witnesses(clone, "hook", PRE_COMMIT_FROM_REF=base, PRE_COMMIT_TO_REF=clone.commit()) == 4
    assert missing.count("?") == 3
    assert clone.git("rev-list", "--objects", "--missing=print", base) == missing


@posix_only
def test_the_index_is_private_and_holds_no_secrets(repo):
    cache().mkdir(mode=0o755)
    code = """const client = require('https://ann:swordfish@example.com/q.js');
        function f{n}() {{ const queue = client.open('hunter2', 'hunter2'); queue.flush(); }}
        // opensesame"""
    repo.commit({f"{n}.js": code.format(n=n) for n in range(MANY)})
    repo.run("init")
    [base] = cache().glob("index-*")
    assert {file.stat().st_mode & 0o777 for file in cache().iterdir()} == {0o600}
    with closing(sqlite3.connect(cache() / "summaries.sqlite3")) as database:
        values = [
            zlib.decompress(value) for (value,) in database.execute("SELECT value FROM entries")
        ]
    for content in (base.read_bytes(), b"".join(values)):
        assert b"queue" in content
        assert not [word for word in (b"swordfish", b"hunter2", b"opensesame") if word in content]


def test_complete_learns_from_tracked_files_in_other_folders(repo):
    repo.commit(tills(5, "books/") | {"app/Tips.java": till("Tips", "/*? ledger */")})
    [hole] = json.loads(repo.run("complete", "--format=json", "app/Tips.java").out)["holes"]
    assert hole["candidates"][0]["code"] == "ledger.settle();"
