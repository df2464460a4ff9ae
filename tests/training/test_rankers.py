"""A ranker, from planted faults to a verdict, with a toy rule that doubts every variable."""

import json
from random import Random

import numpy as np
import pytest
from safetensors.numpy import save_file

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding, RankerKey
from naturalize.analysis.names import doubts
from naturalize.analysis.names.spellings import POOR, Spellings
from naturalize.analysis.names.word_use import WordUse
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.verdicts import decide, weigh
from naturalize.errors import ModelError
from naturalize.languages import parse
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import Rule, load_rule
from naturalize.scoring.ranker import Ranker
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits
from naturalize.text.edits import Edit
from naturalize.training import rankers
from naturalize.training.job import Job
from naturalize.training.projects import find_projects
from naturalize.training.rankers import examples
from naturalize.training.rankers import names as name_rankers
from naturalize.training.rankers.labels import Label
from naturalize.training.rankers.names import directions
from naturalize.training.rankers.names.examples import PLANTED, UNTOUCHED, Row
from naturalize.training.rankers.names.words import Sighting, count_words
from naturalize.training.rankers.recipe import Example, Fault, Recipe
from tests.oracles import require_module

WORDS = ("total", "invoice", "customer", "amount", "address", "title", "receipt", "balance")


def check(context):
    for binding in context.document.bindings:
        if binding.kind == "local":
            features = {"letters": len(binding.name), "line": context.document.line(binding.start)}
            place = (binding.start, binding.end, binding.name, "short", (), ())
            yield Candidate(
                binding.start,
                binding.name,
                features,
                lambda confidence, place=place: Finding("toy", *place, confidence),
                "it is unused on purpose" if binding.name == "_" else "",
            )


def shorten(context, random):
    for binding in random.sample(context.document.bindings[1:], 3):
        yield Fault([Edit(binding.start + 1, binding.end, b"")], binding.start, binding.end)


TOY = Rule(check, "names", RankerKey("toy", 1))


@pytest.fixture
def store(tmp_path, monkeypatch):
    require_module("lightgbm")
    random = Random(0)
    for project in range(6):
        for file in range(8):
            body = "".join(f"  var {word} = readSetting();\n" for word in random.sample(WORDS, 8))
            path = tmp_path / "corpus" / f"p{project}" / f"f{file}.js"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"function run{file}() {{\n{body}}}\n")
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "javascript").symlink_to(shipped("models") / "javascript")
    for module in (rankers, examples):
        monkeypatch.setattr(module, "load_rule", lambda _: TOY)
    projects = find_projects(tmp_path / "corpus", "javascript")
    job = Job("javascript", projects, tmp_path / "shards", ModelStore(tmp_path / "models"))
    assert rankers.train([job], Recipe(("toy",), shorten, reads=bool, trees=80)) == "toy"
    return job.store


def test_planted_faults_teach_the_ranker_and_each_silence_has_its_reason(store):
    document = parse(b"function f() { var q = 1, price = 2, _ = 3, db = 4; }", "javascript")
    verdicts = list(weigh("toy", TOY, Context(document, store, Habits())))

    def silences(settings):
        decided = decide(verdicts, document, settings, Suppressions(document))
        return {verdict.proposal.subject: verdict.silence for verdict in decided}

    assert silences(Settings(allow_names=("db",))) == {
        "q": "",
        "price": "it is below the min-confidence of 60%",
        "_": "it is unused on purpose",
        "db": "the name is in allow-names",
    }
    assert silences(Settings(min_confidence=0))["price"] == ""
    ranker = store.get(Ranker.load, TOY.ranker)
    (feature, weight), _ = ranker.attribution({"letters": 1, "line": 3})
    assert feature == "letters" and weight > 1


def test_a_ranker_for_other_features_names_the_command_that_rebuilds_it(store):
    with pytest.raises(ModelError, match="train CORPUS --only rankers"):
        store.get(Ranker.load, RankerKey("toy", 2))


@pytest.mark.parametrize("versions", [2, None, ["1", 1]])
def test_a_header_with_versions_of_another_shape_is_damaged(tmp_path, versions):
    models = ModelStore(tmp_path)
    header = json.dumps({"kind": ["java", "names"], "versions": versions})
    (tmp_path / "java").mkdir()
    save_file({}, models.path("java", "names"), {"naturalize": header})
    with pytest.raises(ModelError, match="is damaged"):
        models.read("java", "names", 1)


def test_confidence_is_the_share_of_reviewers_who_agree():
    require_module("lightgbm")
    from naturalize.training.rankers.fit import fit

    random = np.random.default_rng(0)
    shares = random.choice([0.1, 0.5, 0.9], 6000)
    labelled = [
        Example({"sign": share}, float(random.random() < share), 1, f"p{n % 20}", True)
        for n, share in enumerate(shares)
    ]
    weights, _ = fit(labelled, Recipe(()), 0)
    found = Ranker(weights).probabilities([{"sign": share} for share in (0.1, 0.5, 0.9)])
    assert found == pytest.approx([0.1, 0.5, 0.9], abs=0.04)


def test_a_stored_tree_tells_zero_from_less():
    require_module("lightgbm")
    from naturalize.training.rankers.fit import fit

    given = [Example({"gain": -(n % 2)}, n % 2, 1, f"p{n % 7}") for n in range(400)]
    weights, _ = fit(given, Recipe(("toy",), anchors=(0.6, 0.9)), 0)
    at_zero, below = Ranker(weights).probabilities([{"gain": 0}, {"gain": -1}])
    assert at_zero < 0.1 < 0.9 < below


def test_a_correction_counts_as_far_as_its_feature_says():
    require_module("lightgbm")
    from naturalize.training.rankers.fit import corrected, fit

    recipe = Recipe(("toy",), trees=40, rate=0.3, anchors=(0.6, 0.9))
    rows = [{"letters": letters, "habit": habit} for letters in (1, 9) for habit in (0, 1)] * 50
    first = [Example({"letters": row["letters"]}, 0.8 / row["letters"], 1, "p") for row in rows]
    answers = [Example(row, row["letters"] == 1 and not row["habit"], 1, "p") for row in rows]
    base, _ = fit(first, recipe, 0)
    ranker = Ranker(corrected(base, "settled", answers, recipe, 0))
    habit = [{"letters": 1, "habit": 1, "settled": share} for share in (0, 0.5, 1)]
    young, between, settled = ranker.probabilities(habit)
    assert young == pytest.approx(Ranker(base).probabilities(habit[:1])[0])
    assert settled < 0.1 < between < young
    assert ranker.probabilities([{"letters": 1, "habit": 0, "settled": 1}])[0] > 0.9
    assert (
        dict(ranker.attribution(habit[2]))["habit"]
        < -1
        < dict(ranker.attribution(habit[0]))["habit"]
    )


def test_shards_hold_only_for_the_settings_that_made_them(tmp_path, monkeypatch):
    monkeypatch.setattr(rankers, "load_rule", lambda _: TOY)
    job = Job("javascript", [], tmp_path, ModelStore(tmp_path / "models"))
    for settings in ({}, {"alone": 0.5}, {"summarised_files": 9}):
        assert not list(rankers.gather([job], Recipe(("toy",), **settings), "toy"))
    assert len(list((tmp_path / "javascript").iterdir())) == 3


@pytest.mark.parametrize("kind", ["names", "matcher"])
def test_shards_hold_only_for_the_models_that_made_them(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(rankers, "load_rule", lambda _: TOY)
    job = Job("javascript", [], tmp_path, ModelStore(tmp_path / "models"))
    path = job.store.path(job.language, kind)
    path.parent.mkdir(parents=True)
    for content in (b"one", b"other", b"one"):
        path.write_bytes(content)
        assert not list(rankers.gather([job], Recipe(("toy",), models=(kind,)), "toy"))
    assert len(list((tmp_path / "javascript").iterdir())) == 2


def test_every_direction_names_a_feature_of_the_shipped_ranker():
    """Fitting passes over any other, so a misspelled one would constrain nothing."""
    directed = [
        (load_rule(recipe.rules[0]).ranker, each.directions)
        for recipe in rankers.RECIPES
        for each in filter(None, (recipe, recipe.correction))
    ]
    directed += [
        (doubts.CRYPTIC, directions.CRYPTIC_CORRECTION),
        (doubts.MISLEADING, directions.MISLEADING),
        (doubts.APTNESS, directions.APTNESS),
    ]
    # The rules about uses give these, but no example had them.
    unseen = {
        "differs in a digit",
        "other stand-ins",
        "the change leads to it",
        "the name is declared for this owner",
        "the two are exchanged",
    }
    models = ModelStore(shipped("models"))
    for key, names in directed:
        assert not names.keys() - unseen - set(Ranker.load(models, key).features), key.name


def poverty_in_training(name, use, project="new", verdict=UNTOUCHED):
    row = Row({}, Label(verdict), name, ("A.java", 1), screened=({},))
    name_rankers.without_own_labels({f"java/{project}": [row]}, use)
    assert row.screened == (row.features,)
    return row.features[POOR]


def test_a_name_is_as_poor_in_training_as_in_linting():
    spellings = Spellings.load(ModelStore(shipped("models")), "java")
    for name in ("stuff", "fooBar", "data", "tmp2", "invoice"):
        assert poverty_in_training(name, spellings.use) == spellings.of(name).features[POOR]


@pytest.mark.parametrize(
    ("name", "project", "verdict", "share"),
    [
        ("temp", "new", UNTOUCHED, 1.7 / 5),
        ("stuff", "two", UNTOUCHED, 1.2 / 4),
        ("temp", "two", PLANTED, 0.2 / 3),
        ("rare", "one", UNTOUCHED, 0.2 / 2),
    ],
)
def test_no_example_sees_its_own_verdict(monkeypatch, name, project, verdict, share):
    judged = {"=temp": {"one": 1, "two": 0.5, "three": 0}, "=rare": {"one": 1, "two": 1}}
    for module in (name_rankers, name_rankers.words):
        monkeypatch.setattr(module, "judgements", lambda: judged)
    use = WordUse(count_words([{Sighting("temp", None, "", "Map", "", ())}] * 4))
    assert poverty_in_training(name, use, project, verdict) == pytest.approx(share)
