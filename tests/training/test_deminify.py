import shutil
from random import Random

import numpy as np
import pytest

from naturalize.languages import parse
from naturalize.scoring.names.reranker import Reranker
from naturalize.scoring.store import ModelStore, Weights
from naturalize.training import deminify
from naturalize.training.deminify.examples import scrambled
from naturalize.training.job import Job
from naturalize.training.projects import find_projects
from tests.checking import MODELS
from tests.oracles import require_module

WORDS = ["budget", "camera", "height", "pitch", "quota", "rank", "salt", "ticket", "volume", "zone"]


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """Each parameter is named by the last word of the message beside it."""
    require_module("torch")
    root, random = tmp_path_factory.mktemp("deminify"), Random(0)
    for project in range(4):
        (folder := root / "corpus" / f"project{project}").mkdir(parents=True)
        for file in range(6):
            functions = (
                f'exports.check{random.randrange(99)} = ({w}) => {{ q(r, s, t, u, v, w); p("{w}");'
                f" return {w} + one.two.three.four.five.six.seven.eight.nine; }};\n"
                for w in random.sample(WORDS, 7)
            )
            (folder / f"file{file}.js").write_text("".join(functions))
    store = ModelStore(root / "models")
    store.path("javascript", "names").parent.mkdir(parents=True)
    for kind in ("names", "transformer"):
        shutil.copy(MODELS.path("javascript", kind), store.path("javascript", kind))
    job = Job("javascript", find_projects(root / "corpus", "javascript"), root / "shards", store)
    deminify.train(job)
    return job


def test_the_reranker_learns_what_the_name_model_misses(job):
    figures = deminify.evaluate(job)
    assert figures["variables"] > 30 and figures["accuracy"] > 0.9


def test_numpy_scores_as_pytorch_does(job):
    import torch

    from naturalize.training.deminify.fit import RerankerNetwork
    from naturalize.training.optimising import arrays_of

    held_out = [project for project in job.projects if project.split == "test"]
    shortlists = next(deminify.solved(job, held_out)).shortlists
    terms = torch.from_numpy(np.float32(shortlists.terms))
    networks = torch.nn.ModuleList(RerankerNetwork(terms.shape[2]) for _ in range(2))
    arrays = arrays_of(networks) | {"centres": np.zeros(1), "spreads": np.ones(1)}
    scores = torch.stack([network(terms) for network in networks])
    odds = scores.exp().detach().numpy() * shortlists.is_free
    found = Reranker(Weights(arrays, {"networks": 2})).probabilities(shortlists)
    assert np.allclose(found, (odds / (1 + odds.sum(axis=2, keepdims=True))).mean(0), atol=1e-4)


def test_scrambling_hides_only_the_locals():
    source = b"function area(width) { const twice = 2 * width; return { twice }; }"
    document, truth = scrambled(parse(source, "javascript"))
    assert document.source == b"function area(a) { const b = 2 * a; return { twice: b }; }"
    assert {binding.name: name for binding, name in truth.items()} == {"a": "width", "b": "twice"}
