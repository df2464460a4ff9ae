"""Figures on the projects that training never saw."""

from math import exp, log

from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.sentences import Scorer
from naturalize.training.calls.extraction import read_corpus
from naturalize.training.calls.requirements import cases, counts_for, finishing
from naturalize.training.calls.uses import observe
from naturalize.training.job import Job

_TITLES: dict[Scorer, str] = {"trigram": "trigram", "rnn": "RNN", "combined": "combined"}


def evaluate(job: Job) -> dict[str, float]:
    model = CallModel.load(job.store, job.language)
    observed = observe(read_corpus(job, "test"), model)
    losses = dict.fromkeys(_TITLES.values(), 0.0)
    words = 0
    for _, by_type in observed.values():
        for type_, counts in by_type.items():
            if sentences := model.sentences(type_):
                words += sum(len(sentence) + 1 for sentence in counts)
                for scorer, rows in sentences.by_each(list(counts)).items():
                    losses[_TITLES[scorer]] -= sum(log(chance) for row in rows for chance in row)
    figures = {f"perplexity, {name}": exp(loss / words) for name, loss in losses.items() if words}
    kept = uses = 0
    for key, group in cases(observed, model).items():
        requirement = model.protocol(key).requirement
        if requirement and requirement.support.is_reliable:
            counted = [
                c
                for c in group
                if not c.use.test and counts_for(requirement, key, c, model.borrowers)
            ]
            found = finishing(counted, requirement.calls)
            kept, uses = kept + found.kept, uses + found.uses
    if uses:
        figures |= {
            "uses under a reliable requirement": uses,
            "share of them that keep it": kept / uses,
        }
    return {"words": words, **figures}
