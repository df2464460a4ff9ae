"""Protocols come from the corpus: a library invented here is learned like any other."""

import shutil

import pytest

from naturalize.languages import parse
from naturalize.scoring.calls.model import KIND, CallModel
from naturalize.scoring.store import ModelStore
from naturalize.tools.complete.completion import complete
from naturalize.training import calls
from naturalize.training.job import Job
from naturalize.training.manifest import MANIFEST
from naturalize.training.projects import find_projects
from tests.calls.checking import MODELS, findings
from tests.oracles import require_module

PROJECTS = 8
USES = [
    "const kiln = pottery.kiln(); kiln.heat(9); try { kiln.bake(1); } finally { kiln.cool(); }",
    "const kiln = pottery.kiln(); kiln.heat(9); kiln.bake(2); kiln.cool();",
]


def source(language, *bodies):
    if language == "javascript":
        functions = "".join(f"\nfunction f{n}() {{ {body} }}" for n, body in enumerate(bodies))
        return f"import pottery from 'pottery';{functions}\n"
    methods = "".join(f"\nvoid f{n}() {{ {body} }}" for n, body in enumerate(bodies))
    methods = methods.replace("const kiln = pottery.kiln()", "Kiln kiln = new Kiln()")
    return f"package app; import com.pottery.Kiln; class A {{{methods}\n}}\n"


@pytest.fixture(scope="module", params=["java", "javascript"])
def job(request, tmp_path_factory):
    require_module("torch")
    language, folder = request.param, tmp_path_factory.mktemp("calls")
    # It lies beside the corpus, and so is not its manifest.
    shutil.copy(MANIFEST, folder)
    for number in range(PROJECTS):
        project = folder / "corpus" / f"project{number}"
        project.mkdir(parents=True)
        (project / ("A.java" if language == "java" else "a.js")).write_text(
            source(language, *USES * 3)
        )
    job = Job(
        language,
        find_projects(folder / "corpus", language),
        folder / "shards",
        ModelStore(folder / "models"),
    )
    calls.train(job)
    shutil.copytree(MODELS.folder / "rankers", job.store.folder / "rankers")
    return job


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("kiln.heat(9); kiln.bake(1); kiln.cool();", []),
        ("kiln.heat(9); kiln.bake(1);", [("missing-call", "cool")]),
        ("kiln.bake(1); kiln.heat(9); kiln.cool();", [("call-order", "heat")]),
        ("kiln.heat(9); kiln.cool(); kiln.bake(1);", [("call-order", "cool")]),
    ],
)
def test_the_rules_hold_code_to_what_was_learned(job, body, expected):
    checked = source(job.language, f"const kiln = pottery.kiln(); {body}")
    found = findings(checked, job.language, models=job.store)
    assert [(finding.rule, finding.suggestions[0]) for finding in found] == expected
    assert all("36 of 36" in f.evidence[0] and "6 projects" in f.evidence[0] for f in found)


@pytest.mark.parametrize("scorer", ["trigram", "rnn", "combined"])
def test_each_model_fills_a_hole(job, scorer):
    text = source(
        job.language, "const kiln = pottery.kiln(); /*? kiln */ kiln.bake(1); kiln.cool();"
    )
    (hole,) = complete(
        parse(text.encode(), job.language), CallModel.load(job.store, job.language), scorer
    )
    assert hole.candidates[0].code == "kiln.heat(9);"


def test_it_is_measured_on_held_out_projects_and_gets_a_card(job):
    figures = calls.evaluate(job)
    assert figures["perplexity, combined"] < 2
    assert figures["share of them that keep it"] == 1
    assert (
        "| projects | 6 |" in job.store.path(job.language, "calls").with_suffix(".md").read_text()
    )


def test_the_card_names_no_manifest_that_was_not_used(job):
    card = job.store.path(job.language, KIND).with_suffix(".md").read_text()
    assert "without a manifest" in " ".join(card.split())
