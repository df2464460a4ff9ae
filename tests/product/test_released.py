"""A project that release 0.1.0 set up: its config, comments, baseline, profile and findings."""

import json
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("released")
STABLE = ("rule", "path", "line", "column", "subject", "severity", "fingerprint")


@pytest.fixture(params=["in git", "outside git"])
def project(request, folder):
    shutil.copytree(RELEASED, folder.root, dirs_exist_ok=True)
    if request.param == "in git":
        folder.git("init")
        folder.commit()
    return folder


def essence(report):
    return [([f[key] for key in STABLE], f["suggestions"][:1]) for f in report["findings"]]


def test_it_gets_the_findings_that_the_release_gave(project):
    before = project.snapshot()
    report, then = project.report("scan"), json.loads(project.read("findings.json"))
    assert essence(report) == essence(then)
    assert (report["files"], report["problems"]) == (then["files"], [])
    assert project.snapshot() == before


def test_files_in_both_the_profile_and_the_index_count_once(project):
    [finding] = project.report("scan", "src/Tips.java")["findings"]
    assert "5 of 5 files" in finding["evidence"][0]


def test_the_profile_speaks_for_files_that_are_gone(project):
    for name in ("Sales", "Refunds", "Wages", "Taxes"):
        (project.root / f"src/{name}.java").unlink()
    assert project.found("scan", "src/Tips.java") == ["src/Tips.java ledger"]
