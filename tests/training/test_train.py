import json
import os
import time
from dataclasses import replace
from functools import partial

import pytest

from naturalize.scoring.store import ModelStore
from naturalize.training.copies import held_out_outlines, outline
from naturalize.training.job import Job
from naturalize.training.projects import assign_splits, find_projects, sources
from tests.oracles import require_module
from tests.product.conftest import _isolated, folder  # noqa: F401
from tests.product.project import Project
from tests.training.corpus import write_corpus

# ruff: noqa: F811

TRAIN = ("train", "corpus", "--only", "names", "--jobs", "1")
WEIGHTS = "java/names.safetensors"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    require_module("torch")
    project = Project(tmp_path_factory.mktemp("trained").resolve())
    write_corpus(project.root / "corpus")
    result = project.run(*TRAIN, "--output", "own")
    assert result.status == 0, result.text
    return project


def test_the_config_selects_the_trained_model(trained):
    trained.write({"app/A.java": "class A { void f() { Gizmo g = factory.open(); g.send(1); } }"})

    def first():
        rows = json.loads(trained.run("suggest", "app/A.java", "--format", "json").out)["names"]
        return rows[0]["candidates"][0]["name"]

    assert first() != "doohickey"
    trained.write({"app/.naturalize.yaml": "models: ../own\n"})
    assert first() == "doohickey"


def test_evaluate_measures_held_out_projects(trained):
    result = trained.run("evaluate", *TRAIN[1:], "--models", "own", "--format", "json")
    figures = json.loads(result.out)["figures"]["java"]["names"]
    assert figures["variables"] > 50 and figures["accuracy"] > 0.9


def test_a_cluster_that_loses_a_worker_gives_the_local_weights(trained):
    distributed = require_module("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        marker = trained.root / "killed"
        client.run(_die_in_the_second_project, str(marker))
        address = cluster.scheduler_address
        result = trained.run(*TRAIN, "-o", "remote", "--shards", "new", "--scheduler", address)
    assert result.status == 0, result.text
    assert marker.exists()
    local, remote = ((trained.root / name / WEIGHTS).read_bytes() for name in ("own", "remote"))
    assert local == remote


def _die_in_the_second_project(marker):
    from naturalize.training.names import examples

    read, seen = examples.documents, []

    def documents(project):
        seen.append(project)
        time.sleep(0.1)
        if len(seen) == 2 and not os.path.exists(marker):
            open(marker, "w").close()
            os._exit(9)
        return read(project)

    examples.documents = documents


def _count(project, log, fail):
    if project.name == fail:
        raise KeyboardInterrupt
    log.append(project.name)
    return len(project.files)


def test_an_interrupted_run_resumes_and_a_changed_project_is_redone(tmp_path):
    corpus, log = write_corpus(tmp_path / "corpus"), []
    job = Job("java", find_projects(corpus, "java"), tmp_path / "shards", ModelStore(tmp_path))
    names = [project.name for project in job.projects if project.split == "train"]
    with pytest.raises(KeyboardInterrupt):
        list(job.shards("count", partial(_count, log=log, fail=names[3]), "train"))
    count = partial(_count, log=log, fail=None)
    assert [files for _, files in job.shards("count", count, "train")] == [6] * len(names)
    assert log == names
    (corpus / names[0] / "File0.java").write_text("class Changed {}")
    list(job.shards("count", count, "train"))
    assert log == [*names, names[0]]


def test_a_project_is_redone_when_its_kind_declarations_or_examples_change(tmp_path):
    root, log = tmp_path / "corpus" / "lib", []
    (root / ".snippets").mkdir(parents=True)
    (root / "index.js").write_text("run();")
    (project,) = find_projects(root.parent, "javascript")

    def extractions(project):
        job = Job("javascript", [project], tmp_path / "shards", ModelStore(tmp_path))
        list(job.shards("count", partial(_count, log=log, fail=None), project.split))
        return len(log)

    assert extractions(project) == extractions(project) == 1
    assert extractions(replace(project, kind="library")) == 2
    (root / "index.d.ts").write_text("declare function run(): void;")
    assert extractions(project) == 3
    (root / ".snippets" / "0.js").write_text("run();")
    assert extractions(project) == 4


def test_projects_are_split_by_family_and_by_seed():
    names = [f"{family}-{part}" for family in map("lib{}".format, range(30)) for part in "abc"]
    splits = assign_splits(names, 0)
    assert set(splits.values()) == {"train", "calibrate", "test"}
    assert all(splits[name] == splits[name[:-1] + "a"] for name in names)
    assert splits == assign_splits(names[::-1], 0) != assign_splits(names, 1)


def test_machine_made_and_copied_files_are_not_learned_from(folder):
    code = "function add(first, second) { return first + second; }\n" * 5
    folder.write(
        {
            "one/lib/add.js": code,
            "one/lib/add.mjs": code,
            "one/add.min.js": code,
            "one/built.js": "exports.__esModule = true;\n" + code,
            "one/node_modules/other/sum.js": code,
        }
    )
    (project,) = find_projects(folder.root, "javascript")
    assert [path[:7] for path, _ in sources(project)] == ["lib/add"]


def test_every_file_of_a_held_out_project_is_kept_out_of_training(tmp_path):
    (project,) = find_projects(write_corpus(tmp_path / "corpus", projects=1, files=120), "java")
    job = Job("java", [replace(project, split="test")], tmp_path / "shards", ModelStore(tmp_path))
    assert held_out_outlines(job) == {outline(project.read(path)) for path in project.files}


@pytest.mark.parametrize(
    ("corpus", "reason"), [("gone", "is not a folder"), ("flat", "each is a project")]
)
def test_a_bad_corpus_gets_one_line(folder, corpus, reason):
    folder.write({"flat/A.java": "class A {}"})
    result = folder.run("evaluate", corpus)
    assert result.status == 2 and reason in result.err
