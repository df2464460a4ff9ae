"""The cache, workers, and runs that are cut short."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from naturalize.engine import checker
from naturalize.engine.checker import Checker
from naturalize.engine.workers import BYTES_A_WORKER
from tests.product.project import NATURALIZE, ROOT, posix_only
from tests.product.snippets import CLEAN, CRYPTIC, JAVA_CRYPTIC, NOTE, OTHER_CRYPTIC, UNCLOSED

PADDING = NOTE * (BYTES_A_WORKER // len(NOTE) // 4)
SAMPLES = {"a.js": CRYPTIC, "b.ts": OTHER_CRYPTIC, "Feed.java": JAVA_CRYPTIC, "Out.java": UNCLOSED}
SHARED = {f"{n}/{name}": f"{code}{PADDING}// {n}" for n in "xyz" for name, code in SAMPLES.items()}
"""Enough to start workers."""


@pytest.fixture
def analysed(monkeypatch):
    """The names of the files that were analysed, rather than answered from the cache."""
    names, check = [], Checker._check
    monkeypatch.setattr(Checker, "_check", lambda *a: names.append(a[2].name) or check(*a))
    return names


def start(project, *options):
    return subprocess.Popen(
        [*NATURALIZE, "scan", *options],
        cwd=project.root,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts a background job with Ctrl-C ignored, and children inherit that.
        preexec_fn=None
        if os.name == "nt"
        else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def workers_of(process):
    """Waits for both, and leaves out the process that multiprocessing keeps for itself."""
    while process.poll() is None:
        listing = subprocess.check_output(["ps", "-Aww", "-o", "ppid=,pid=,args="], text=True)
        rows = (row.split() for row in listing.splitlines() if re.search("spawn_main|scan", row))
        workers = [int(row[1]) for row in rows if int(row[0]) == process.pid]
        if len(workers) == 2:
            return workers
        time.sleep(0.01)
    pytest.fail("the scan started no workers")


@pytest.fixture
def busy(folder):
    folder.write({f"{n:02}.js": CLEAN * 400 + f"// {n}" for n in range(10)})
    with start(folder, "--jobs=2") as process:
        yield process
        process.kill()


def test_output_is_the_same_for_any_workers_order_hash_seed_and_cache(folder):
    folder.write(SHARED)
    expected = folder.run("scan", "--jobs=1", "--no-cache")
    assert expected.out.count("-->") == len(SHARED)
    for seed, paths in (("1", sorted(SHARED)), ("2", sorted(SHARED, reverse=True))):
        options = ("--jobs=3", "--no-cache", *paths)
        assert folder.spawn(*NATURALIZE, "scan", *options, PYTHONHASHSEED=seed) == expected
    assert folder.run("scan", "--jobs=1") == folder.run("scan") == expected


@pytest.mark.parametrize("room", [checker._KEPT_NODES, 0])
def test_a_file_that_was_parsed_for_the_index_is_not_parsed_for_its_check(repo, monkeypatch, room):
    repo.commit({"a.js": CRYPTIC, "b.js": CLEAN})
    parsed, parse = [], checker.parse_source
    monkeypatch.setattr(checker, "parse_source", lambda *a: parsed.append(a) or parse(*a))
    monkeypatch.setattr(checker, "_KEPT_NODES", room)
    assert repo.found("scan") == ["a.js t2"]
    assert len(parsed) == (2 if room else 4)


def test_workers_that_hold_parsed_files_find_the_same(repo):
    repo.commit({name: code + f"// {name}\n" for name, code in SHARED.items()})
    expected = repo.run("scan", "--jobs=1", "--no-cache")
    assert "-->" in expected.out
    assert repo.spawn(*NATURALIZE, "scan", "--jobs=2", "--no-cache") == expected


@pytest.mark.parametrize("can_fork", [sys.platform == "linux", False])
def test_a_hook_that_is_shared_out_finds_the_same(repo, can_fork):
    repo.commit({name: f"{PADDING}// {name}\n" for name in SHARED})
    repo.stage({name: code + f"// {name}\n" for name, code in SHARED.items()})
    expected = repo.run("hook", "--jobs=1", "--no-cache")
    assert "-->" in expected.out
    program = (
        "from naturalize.cli.main import main; from naturalize.engine import workers\n"
        f"workers._can_fork = lambda: {can_fork}; raise SystemExit(main())"
    )
    assert repo.spawn(sys.executable, "-c", program, "hook", "--jobs=2") == expected


@pytest.mark.parametrize("arguments", [("hook",), ("scan", "--format=json"), ("scan", "gone.js")])
def test_the_quick_exit_loses_no_output_and_no_cached_result(repo, analysed, arguments):
    repo.stage({"a.js": CRYPTIC})
    program = "from naturalize.cli.main import program; program()"
    ended = repo.spawn(sys.executable, "-c", program, *arguments, PYTHONUNBUFFERED="")
    assert ended.text
    assert repo.run(*arguments) == ended
    assert not analysed


@pytest.mark.parametrize("options", [(), ("--methods",), ("--docs",)])
def test_workers_suggest_the_same(repo, monkeypatch, options):
    documented = "/** Adds a topic. */\nfunction addTopic(topic) { topics.push(topic); }\n"
    repo.commit(SHARED | {"c.js": documented})
    monkeypatch.setattr("naturalize.cli._engine.cores", lambda: 1)
    expected = repo.run("suggest", *options, ".")
    assert "c.js:2:" in expected.out
    assert repo.spawn(*NATURALIZE, "suggest", *options, ".") == expected


def test_only_what_changed_is_analysed_again(folder, analysed):
    folder.write(SAMPLES)
    first = folder.run("scan")
    analysed.clear()
    assert (folder.run("scan"), analysed) == (first, [])
    folder.write({"a.js": CLEAN})
    assert "a.js" not in folder.run("scan").out
    assert analysed == ["a.js"]


def test_config_profile_and_models_are_part_of_the_key(folder, analysed):
    for part in ("javascript", "rankers"):
        shutil.copytree(ROOT / "models" / part, folder.root / "weights" / part)
    weights = "weights/javascript/names.safetensors"
    changes = [
        {"a.js": CRYPTIC, ".naturalize.yaml": "models: weights"},
        {".naturalize.yaml": "models: weights\nwarn: cryptic-name"},
        {".naturalize/profile.javascript.json": '{"format": 1, "tables": {}}'},
        {weights: (folder.root / weights).read_bytes()},
    ]
    for files in changes:
        folder.write(files)
        assert folder.found("scan") == folder.found("scan") == ["a.js t2"]
    assert len(analysed) == len(changes)


def test_the_old_version_is_analysed_only_if_the_new_one_has_findings(repo, analysed):
    repo.commit({"a.js": CLEAN, "b.js": CLEAN})
    repo.stage({"a.js": NOTE + CLEAN, "b.js": CRYPTIC})
    repo.run("hook")
    assert analysed == ["a.js", "b.js", "b.js"]


def test_no_cache_writes_nothing_and_an_unusable_cache_costs_nothing(folder):
    cache = Path(os.environ["NATURALIZE_CACHE_DIR"])
    folder.write(SAMPLES)
    expected = folder.run("scan", "--no-cache")
    assert not cache.exists()
    cache.write_text("a file in the folder's place")
    assert folder.run("scan") == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database",
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
        lambda content: content.replace(b"topic", b"toxic"),
        lambda content: content.replace(b"outcome", b"outc\xffme"),
    ],
    ids=["foreign", "truncated", "pages", "value", "schema"],
)
def test_a_damaged_cache_is_rebuilt(folder, analysed, damage):
    folder.write(SAMPLES)
    expected = folder.run("scan")
    file = Path(os.environ["NATURALIZE_CACHE_DIR"], "results.sqlite3")
    file.write_bytes(damage(file.read_bytes()))
    assert folder.run("scan") == folder.run("scan") == expected
    analysed.clear()
    assert (folder.run("scan"), analysed) == (expected, [])


def test_parallel_runs_share_a_cache(folder, analysed):
    folder.write(SAMPLES)
    results = {process.communicate() for process in [start(folder) for _ in range(4)]}
    assert results == {(folder.run("scan").out, "")}
    assert analysed == []


@posix_only
def test_a_killed_worker_is_named_and_its_files_are_checked_next_time(folder, busy):
    os.kill(workers_of(busy)[0], signal.SIGKILL)
    out, err = busy.communicate(timeout=120)
    assert busy.returncode == 2
    assert err.endswith(".js: its worker was killed by signal 9; if memory ran out, lower --jobs\n")
    assert out.startswith("Checked 9 files")
    assert folder.run("scan") == (0, "No findings in 10 files.\n", "")


@posix_only
def test_ctrl_c_is_one_line(busy):
    workers_of(busy)
    time.sleep(0.1)
    os.killpg(busy.pid, signal.SIGINT)
    assert busy.communicate(timeout=120) == ("", "naturalize: interrupted\n")
    assert busy.returncode == 130


@posix_only
def test_workers_end_with_a_killed_scan_and_the_cache_still_works(folder, busy):
    workers_of(busy)
    time.sleep(0.1)
    busy.kill()
    # The workers hold these pipes too, so this returns only once they have gone.
    assert busy.communicate(timeout=120) == ("", "")
    folder.write({"a.js": CRYPTIC})
    assert folder.found("scan", "a.js") == ["a.js t2"]


@posix_only
@pytest.mark.parametrize("colour", ["0", "1"])
def test_a_closed_pipe_ends_quietly(folder, monkeypatch, colour):
    monkeypatch.setenv("FORCE_COLOR", colour)
    folder.write({"a.js": CRYPTIC})
    with start(folder) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.parametrize(
    ("cached", "unwanted"),
    [
        (False, {"rich", "yaml", "torch", "multiprocessing", "tree_sitter_java"}),
        (True, {"numpy", "tree_sitter"}),
    ],
)
def test_a_run_imports_only_what_it_needs(folder, cached, unwanted):
    folder.write({"a.js": CRYPTIC})
    if cached:
        folder.run("scan")
    log = folder.spawn(*NATURALIZE, "scan", PYTHONPROFILEIMPORTTIME="1").err
    imported = {line.split()[-1].partition(".")[0] for line in log.splitlines()}
    assert "naturalize" in imported
    assert not imported & unwanted
