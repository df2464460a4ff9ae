"""Train and evaluate the transformer of ``deminify``."""

from collections.abc import Iterator

from naturalize.scoring.store import Weights
from naturalize.scoring.transformer.model import EXTRACTOR, KIND, Transformer
from naturalize.syntax.lexical import is_plain_name
from naturalize.tools.deminify.leaves import leaves
from naturalize.training.copies import held_out_outlines
from naturalize.training.job import Job
from naturalize.training.projects import one_at_a_time, sources
from naturalize.training.transformer.examples import MOST_LEAVES, Corpus, extract

LANGUAGES = ("javascript",)

_MEASURED_FILES = 10


def train(job: Job) -> None:
    from naturalize.training.transformer.fit import exported, fit

    shards = job.shards(f"{KIND}-{EXTRACTOR}-{MOST_LEAVES}", extract, "train")
    corpus = Corpus((shard for _, shard in shards), held_out_outlines(job))
    checkpoint = job.unfinished / f"{KIND}-{EXTRACTOR}.pt"
    arrays = exported(fit(corpus, job.seed, checkpoint)) | corpus.vocabulary.arrays()
    settings = {"files": len(corpus.files), "leaves": sum(len(f.leaves) for f in corpus.files)}
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, settings))


def evaluate(job: Job) -> dict[str, float]:
    """With every local hidden, of those whose names the code does not spell out."""
    ranks = list(_ranks(job))
    shares = {"accuracy": 1, "in the first five": 5}
    return {"variables": len(ranks)} | {
        title: sum(rank < count for rank in ranks) / len(ranks)
        for title, count in shares.items()
        if ranks
    }


def _ranks(job: Job) -> Iterator[int]:
    model = Transformer.load(job.store, job.language)
    for project in job.projects_in("test"):
        for _, document in one_at_a_time(sources(project, _MEASURED_FILES)):
            hidden = {b for b in document.bindings if b.is_a_chosen_local}
            for binding, guess in model.guesses(list(leaves(document, hidden))):
                yield [*filter(is_plain_name, guess.names), binding.name].index(binding.name)
