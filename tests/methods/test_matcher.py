import math
from dataclasses import replace

import numpy as np
import pytest

from naturalize.errors import NaturalizeError
from naturalize.scoring.matcher.inputs import Batch
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.network import FILTERS, Network
from naturalize.scoring.store import ModelStore
from naturalize.training import matcher as training
from naturalize.training.job import Job
from naturalize.training.matcher.data import training_data
from naturalize.training.matcher.patches import patches_of
from naturalize.training.matcher.ranking import POOL, ndcg, pools
from naturalize.training.projects import find_projects
from tests.oracles import require_module
from tests.training.corpus import write_corpus


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    require_module("torch")
    require_module("tomotopy")
    root = tmp_path_factory.mktemp("matcher")
    projects = find_projects(write_corpus(root / "corpus"), "java")
    job = Job("java", projects, root / "shards", ModelStore(root / "models"))
    training.train(job)
    return job


def all_pairs(data, count=12):
    phrases, bodies = np.divmod(np.arange(count * count), count)
    return Batch(data.phrases, data.bodies, phrases, bodies)


def test_training_learns_to_match_in_a_held_out_project(job):
    figures = training.evaluate(job)
    # Only the noun of these names can be told from the body; chance is one in six.
    assert figures["names, random, nDCG@1"] > 0.5
    assert figures["names, random, nDCG@6"] > figures["names, random, nDCG@1"]


def test_the_same_seed_gives_the_same_weights(job, tmp_path):
    again = replace(job, store=ModelStore(tmp_path))
    training.train(again)
    first, second = (each.store.path("java", "matcher").read_bytes() for each in (job, again))
    assert first == second


def test_too_few_methods_are_refused(job):
    tiny = [replace(project, files=project.files[:1]) for project in job.projects[:2]]
    with pytest.raises(NaturalizeError, match="needs at least"):
        training.train(replace(job, projects=tiny))


def test_numpy_scores_as_pytorch_does(job):
    from naturalize.training.matcher import network
    from naturalize.training.matcher.fitting import fit

    vocabulary, data = training_data(job)
    patches = Matcher.load(job.store, "java").network.patches
    fitted = fit(lambda: network.MatcherNetwork(vocabulary, patches, network.SHIPPED), data, seed=1)
    expected = fitted(all_pairs(data)).detach().numpy()
    assert expected.std() > 0.3
    assert Network(fitted.arrays()).score(all_pairs(data)) == pytest.approx(expected, abs=0.05)


def test_a_patch_is_silent_unless_both_texts_touch_it(job):
    network = Matcher.load(job.store, "java").network
    patches, data = network.patches, training_data(job)[1]
    batch = all_pairs(data)
    gates, outputs = batch.gates(patches), network.patch_layers(batch)
    for pair in range(batch.size):
        phrase, body = np.divmod(np.array([pair]), 12)
        of_phrase = set(patches.phrase[data.phrases.tokens.take(phrase)[0]].ravel()) - {-1}
        of_body = set(patches.body[data.bodies.tokens.take(body)[0]].ravel()) - {-1}
        assert set(gates.patches[gates.pairs == pair]) == of_phrase & of_body
        above = [set(patches.parents[list(side)].ravel()) for side in (of_phrase, of_body)]
        assert set(np.flatnonzero(outputs[pair]) // FILTERS) == above[0] & above[1]


def test_a_fine_patch_feeds_the_coarse_one_that_it_overlaps():
    # Six words a side. Coarse topic k has words 2k and 2k + 1 of both, and fine topic k word k.
    fine = np.hstack([np.eye(6)] * 2)
    coarse = np.hstack([np.repeat(np.eye(3), 2, axis=1)] * 2)
    patches = patches_of(fine, coarse, offset=6)
    assert patches.parents[:, 0].tolist() == [0, 0, 1, 1, 2, 2]
    assert patches.phrase[:, 0].tolist() == patches.body[:, 0].tolist() == list(range(6))


def test_a_pool_has_one_right_phrase_and_five_that_differ(job):
    pairs = training_data(job)[1].pairs
    rows = pools(pairs, summaries=False, same_file=False, seed=0)
    assert rows[:, 0].tolist() == list(range(len(pairs.texts)))
    assert all(len({pairs.phrases[number] for number in row}) == POOL for row in rows)


@pytest.mark.parametrize(
    ("scores", "at_one", "at_six"),
    [
        ([9, 1, 1, 1, 1, 1], 1, 1),
        ([5, 9, 8, 1, 1, 1], 0, 0.5),
        ([5, 5, 1, 1, 1, 1], 0.5, (1 + 1 / math.log2(3)) / 2),
    ],
)
def test_ndcg_gives_a_tie_no_advantage(scores, at_one, at_six):
    assert [ndcg(np.array([scores]), cutoff) for cutoff in (1, 6)] == pytest.approx(
        [at_one, at_six]
    )
