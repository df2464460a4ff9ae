import subprocess
import sys
from random import Random

import numpy as np
import pytest

from naturalize.errors import NaturalizeError
from naturalize.languages import parse
from naturalize.scoring.store import ModelStore, Weights
from naturalize.scoring.transformer.model import Transformer
from naturalize.scoring.transformer.window import LENGTH
from naturalize.tools.deminify.leaves import leaves
from naturalize.training import transformer
from naturalize.training.deminify.examples import scrambled
from naturalize.training.job import Job
from naturalize.training.projects import find_projects
from tests.checking import MODELS
from tests.oracles import require_module

SOURCE = b"""/** Loads one.
 * @param {string} accountId Whose it is. */
async function load(accountId, options) {
  const invoices = await api.fetchInvoices(accountId, { options, label: "all of them" });
  for (const invoice of invoices) console.log(`${invoice.total} due`);
}"""


def hidden_leaves(document):
    return list(leaves(document, {binding for binding in document.bindings if binding.is_local}))


def guesses(model, document):
    return {binding.name: guess for binding, guess in model.guesses(hidden_leaves(document))}


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """Each variable is named after the getter that fills it, with a word that is seen only once."""
    require_module("torch")
    from naturalize.training.transformer import fit

    root, random = tmp_path_factory.mktemp("transformer"), Random(0)
    for project in range(4):
        (folder := root / "corpus" / f"project{project}").mkdir(parents=True)
        for file in range(4):
            words = ["".join(random.choices("bcdfglmnprtaeiou", k=7)) for _ in range(12)]
            functions = (
                f"run(() => {{ const {word} = shop.get{word.title()}(); show({word}); }});\n"
                for word in words
            )
            (folder / f"file{file}.js").write_text("".join(functions))
    projects = find_projects(root / "corpus", "javascript")
    job = Job("javascript", projects, root / "shards", ModelStore(root / "models"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"WIDTH": 64, "DEPTH": 2, "_BATCH": 1, "_FEWEST_STEPS": 60}.items():
            patch.setattr(fit, name, value)
        transformer.train(job)
    return job


def test_it_learns_to_copy_words_that_it_has_never_seen(job):
    figures = transformer.evaluate(job)
    assert figures["variables"] == 48 and figures["accuracy"] > 0.9


def test_numpy_gives_the_probabilities_that_training_raises(job, monkeypatch):
    import torch

    from naturalize.scoring.transformer.texts import Texts, places_in
    from naturalize.training.optimising import arrays_of
    from naturalize.training.transformer.examples import SolvedWindow
    from naturalize.training.transformer.fit import log_likelihoods
    from naturalize.training.transformer.network import TransformerNetwork

    vocabulary = Transformer.load(job.store, "javascript").vocabulary
    torch.manual_seed(0)
    network = TransformerNetwork(vocabulary, 64, 2).requires_grad_(False)
    for weights in network.parameters():
        weights += 0.05 * torch.randn_like(weights)
    model = Transformer(Weights(arrays_of(network) | vocabulary.arrays(), {}))
    windows, scores = [], model.network.scores
    monkeypatch.setattr(model.network, "scores", lambda w: windows.append(w) or scores(w))
    monkeypatch.setattr("naturalize.scoring.transformer.model._KEPT", 1000)
    row = hidden_leaves(parse(SOURCE, "javascript"))
    found = [guess for _, guess in model.guesses(row)]

    texts = Texts(leaf.text for leaf in row if not leaf.variable)
    answer = "fetchInvoices", "invoices", "fetch"
    known = vocabulary.names, vocabulary.words, vocabulary.words
    places = [places_in(own, [text])[0] for own, text in zip(known, answer, strict=True)]
    numbers = np.tile(places_in(texts.numbers, answer), (4, 1))
    solved = SolvedWindow(windows[0], numbers, np.tile(places, (4, 1)), np.ones(4))
    expected = log_likelihoods(network(windows), [solved]).exp()
    chances = [[part[text] for part, text in zip(guess, answer, strict=True)] for guess in found]
    assert np.allclose(chances, expected, rtol=1e-3)


def test_no_hidden_name_reaches_a_guess():
    model = MODELS.get(Transformer.load, "javascript")
    original = parse(SOURCE, "javascript")
    document, truth = scrambled(parse(SOURCE, "javascript"))
    assert b"accountId" not in document.source
    before, after = guesses(model, original), guesses(model, document)
    assert before == {name: after[binding.name] for binding, name in truth.items()}
    assert next(iter(before["invoices"].names)) == "invoices"


def test_every_variable_of_a_long_file_gets_one_guess():
    document = parse(
        b"run(() => {" + b"{ let a = b.getTitle(); c(a); }" * 1500 + b"})", "javascript"
    )
    row = hidden_leaves(document)
    assert len(row) > 4 * LENGTH
    found = list(MODELS.get(Transformer.load, "javascript").guesses(row))
    assert [binding for binding, _ in found] == document.bindings
    assert all("title" in list(guess.names)[:3] for _, guess in found)


def test_a_corpus_without_variables_is_refused(tmp_path):
    require_module("torch")
    (folder := tmp_path / "corpus" / "project").mkdir(parents=True)
    (folder / "calls.js").write_text("console.log(1);\n" * 30)
    projects = find_projects(tmp_path / "corpus", "javascript")
    job = Job("javascript", projects, tmp_path / "shards", ModelStore(tmp_path / "models"))
    with pytest.raises(NaturalizeError, match="no variables"):
        transformer.train(job)


def test_an_interrupted_fit_goes_on_to_the_same_weights(job, tmp_path, monkeypatch):
    from naturalize.training.transformer import examples, fit

    for name, value in {"WIDTH": 32, "DEPTH": 1, "_BATCH": 1, "_STEPS_A_CHECKPOINT": 7}.items():
        monkeypatch.setattr(fit, name, value)
    monkeypatch.setattr(fit, "EPOCHS", 0)
    corpus = examples.Corpus(map(examples.extract, job.projects), ())
    whole = fit.exported(fit.fit(corpus, 0, tmp_path / "checkpoint"))
    steps, likelihoods = [], fit.log_likelihoods
    monkeypatch.setattr(fit, "log_likelihoods", lambda *a: steps.append(1) or likelihoods(*a))
    resumed = fit.exported(fit.fit(corpus, 0, tmp_path / "checkpoint"))
    assert len(steps) == 3
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_copies_within_a_project_are_dropped_and_each_file_has_its_own_number(tmp_path):
    (folder := tmp_path / "project").mkdir()
    for number, callee in enumerate(("show", "show", "send")):
        code = f"function run(item) {{\n  return {callee}(item, {number});\n}}\n"
        (folder / f"file{number}.js").write_text(code * 8)
    [shard] = map(transformer.extract, find_projects(tmp_path, "javascript"))
    assert len(shard.files) == 3
    corpus = transformer.Corpus([shard], ())
    assert [file.leaves["file"][0] for file in corpus.files] == [0, 1]


def test_it_is_evaluated_without_pytorch():
    code = "import sys, naturalize.training.transformer; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
