"""Train and measure the call model: signatures, protocols, a trigram and a recurrent network."""

from collections.abc import Mapping

from naturalize.engine.memory import manual_collection
from naturalize.scoring.calls.model import KIND
from naturalize.scoring.calls.protocols import Protocol
from naturalize.scoring.store import Array, Weights
from naturalize.semantic.history import EXTRACTOR
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.training.calls import orders, requirements
from naturalize.training.calls.card import write_card
from naturalize.training.calls.evaluation import evaluate
from naturalize.training.calls.extraction import read_corpus
from naturalize.training.calls.language import Text, texts, usual_steps
from naturalize.training.calls.library import Learned, learn_library
from naturalize.training.calls.packing import pack
from naturalize.training.calls.uses import Observed, observe
from naturalize.training.job import Job

__all__ = ["LANGUAGES", "evaluate", "train"]


def train(job: Job, aliases: bool = True) -> None:
    """Without ``aliases``, each variable is an object of its own: that is for comparison only."""
    from naturalize.training.calls.network import fit

    # The tallies are millions of objects that the collector would walk again and again.
    with manual_collection():
        corpus = read_corpus(job, "train")
        library = learn_library(job, corpus)
        observed = observe(corpus, library, aliases)
        by_type = texts(observed)
    network = fit(by_type, job.seed).export()
    with manual_collection():
        weights = assemble(library, observed, by_type, network)
    job.store.write(job.language, KIND, EXTRACTOR, weights)
    write_card(job, corpus, weights.settings)


def assemble(
    library: Learned,
    observed: Mapping[str, Observed],
    by_type: Mapping[str, Text],
    network: Mapping[str, Array],
) -> Weights:
    by_key = requirements.cases(observed, library)
    borrowers = requirements.borrowers(by_key, library)
    protocols = requirements.requirements(by_key, borrowers, library)
    for type_, late in orders.orders(observed, protocols, library).items():
        protocols[type_] = Protocol(orders=late)
    for key, early in orders.preconditions(observed, library).items():
        protocols[key] = protocols.get(key, Protocol())._replace(preconditions=early)
    steps = usual_steps(observed, by_type, library)
    arrays = {**pack(library, protocols, borrowers, by_type, steps), **network}
    sizes = {
        "sequenced": len(steps),
        "types": len(by_type),
        "sentences": sum(text.sentences.total() for text in by_type.values()),
        "requirements": sum(protocol.requirement is not None for protocol in protocols.values()),
        "orders": sum(len(p.orders) + len(p.preconditions) for p in protocols.values()),
    }
    return Weights(arrays, {"releases": sorted(library.releases), "sizes": sizes})
