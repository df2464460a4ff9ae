"""The workspace that a long-lived process holds."""

import gc
from contextlib import closing

import pytest

from naturalize.engine.workspace import Workspace
from naturalize.errors import NaturalizeError
from naturalize.project.project import Project, refuse
from tests.product.snippets import CLEAN, CRYPTIC
from tests.product.test_index import MANY, till, tills


@pytest.fixture
def check(repo):
    def subjects(name, text):
        workspace.refresh()
        if (target := workspace.target(repo.root / name)) is None:
            return []
        report = workspace.check(target, text.encode())
        assert not report.problems
        return [found.diagnostic.subject for found in report.findings]

    with closing(Workspace()) as workspace:
        yield subjects


def test_unsaved_text_is_judged_by_the_other_files_as_they_are_now(repo, check):
    repo.commit(tills(3))
    forgetful = till("Tips", "")
    assert check("Tips.java", forgetful) == ["ledger"]
    # Its own saved text is not among the three witnesses that it takes.
    assert check("Till0.java", forgetful) == []
    repo.write({"Till1.java": "class Till1 {}"})
    assert check("Tips.java", forgetful) == []
    repo.stage(tills(MANY))
    assert check("Tips.java", forgetful) == ["ledger"]


def test_config_baseline_and_profile_are_read_anew(repo, check):
    repo.commit({"a.js": CRYPTIC})
    assert check("a.js", CRYPTIC) == ["t2"]
    for config in ("allow-names: [t2]", "exclude: [a.js]"):
        repo.write({".naturalize.yaml": config})
        assert check("a.js", CRYPTIC) == []
    repo.write({".naturalize.yaml": "selcet: [all]"})
    with pytest.raises(NaturalizeError, match="select"):
        check("a.js", CRYPTIC)
    repo.write({".naturalize.yaml": ""})
    assert check("a.js", CRYPTIC) == ["t2"]
    repo.run("baseline")
    assert check("a.js", CRYPTIC) == []

    assert check("Tips.java", till("Tips", "")) == []
    repo.write(tills(4))
    repo.run("learn")
    assert check("Tips.java", till("Tips", "")) == ["ledger"]


def test_memory_stays_flat(repo, check):
    repo.commit({f"{n}.js": f"{CLEAN}// {n}" for n in range(MANY)})

    def objects_after(rounds):
        for n in rounds:
            repo.write({"1.js": f"{CLEAN}// saved {n}"})
            check("0.js", f"{CRYPTIC}// typed {n}")
        gc.collect()
        return len(gc.get_objects())

    first = objects_after(range(10))
    assert objects_after(range(10, 40)) - first < 300


@pytest.mark.parametrize("in_git", [True, False])
@pytest.mark.parametrize("opened", ["", "out", "node_modules/q"])
def test_a_file_is_a_target_just_if_scan_reads_it(folder, in_git, opened):
    names = ["a.js", "a.log.js", "out/b.js", "out/deep/c.js", "node_modules/q/d.js"]
    names += ["inner/e.log.js", "inner/f.js", "out/inner/g.js"]
    folder.write(dict.fromkeys(names, CLEAN) | {"node_modules/q/.naturalize.yaml": ""})
    folder.write({".gitignore": "out/\n*.log.js", "inner/.gitignore": "f.js"})
    for place in ("inner", "out/inner", *["."] * in_git):
        folder.git("init", place)
    start = folder.root / opened
    read = {target.file for target in Project.find(folder=start).targets([start], refuse)}
    with closing(Workspace()) as workspace:
        assert {str(file) for file in start.rglob("*.js") if workspace.target(file, start)} == read
        assert workspace.target(start / "unsaved.js", start)
