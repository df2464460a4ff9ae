"""Train and measure DeepMatch, which scores a method's name or doc summary against its body."""

from random import Random

from naturalize.errors import NaturalizeError
from naturalize.scoring.matcher.model import EXTRACTOR, KIND, Matcher
from naturalize.scoring.store import Weights
from naturalize.syntax import filetypes
from naturalize.training.counts import some_of
from naturalize.training.job import Job
from naturalize.training.matcher.data import EncodedPairs, load_pairs, training_data
from naturalize.training.matcher.ranking import figures, name_figures

LANGUAGES = filetypes.LANGUAGES

_RANKER_METHODS, _MEASURED_METHODS = 8000, 2000


def train(job: Job) -> None:
    # Measuring needs no PyTorch.
    from naturalize.training.matcher.fitting import fit
    from naturalize.training.matcher.network import SHIPPED, MatcherNetwork
    from naturalize.training.matcher.patches import build_patches
    from naturalize.training.matcher.proposer import fit_ranker, fit_retrieval

    vocabulary, data = training_data(job)
    patches = build_patches(vocabulary, data.phrases, data.bodies, data.pairs.bodies, job.seed)
    arrays = fit(lambda: MatcherNetwork(vocabulary, patches, SHIPPED), data, job.seed).arrays()
    arrays |= fit_retrieval(data, vocabulary, job.seed)
    # With fewer than three projects, none is held out.
    unseen = load_pairs(job, "calibrate", namesakes=1).texts or data.pairs.texts
    arrays |= fit_ranker(
        Matcher(arrays), some_of(unseen, _RANKER_METHODS, Random(job.seed)), job.seed
    )
    settings = {"methods": len(data.pairs.texts), "summaries": int(data.pairs.is_summary.sum())}
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, settings))


def evaluate(job: Job) -> dict[str, float]:
    matcher = Matcher.load(job.store, job.language)
    pairs = load_pairs(job, "test", namesakes=0)
    if not pairs.texts:
        raise NaturalizeError(f"the held-out {job.language} projects have no methods to measure")
    texts = some_of(load_pairs(job, "test", namesakes=1).texts, _MEASURED_METHODS, Random(job.seed))
    return {
        "methods": len(pairs.texts),
        **figures(matcher.network.score, EncodedPairs.of(pairs, matcher.vocabulary), job.seed),
        **name_figures(matcher, texts),
    }
