"""Figures on the projects that training never saw."""

from collections import Counter
from math import exp, log

from naturalize.scoring.calls.model import CallModel
from naturalize.training.calls.calibration import trials
from naturalize.training.calls.extraction import read_corpus
from naturalize.training.calls.uses import observe
from naturalize.training.job import Job


def evaluate(job: Job) -> dict[str, float]:
    model = CallModel.load(job.store, job.language)
    observed = observe(read_corpus(job, "test"), model)
    losses = dict.fromkeys(("trigram", "RNN", "combined"), 0.0)
    words = 0
    for _, spoken in observed.values():
        for type_, counts in spoken.items():
            if sentences := model.sentences(type_):
                for sentence, by_network in zip(
                    counts, sentences.by_network(list(counts)), strict=True
                ):
                    for first, second in zip(
                        sentences.by_trigram(sentence), by_network, strict=True
                    ):
                        losses["trigram"] -= log(first)
                        losses["RNN"] -= log(second)
                        losses["combined"] -= log((first + second) / 2)
                        words += 1
    figures = {f"perplexity, {name}": exp(loss / words) for name, loss in losses.items() if words}
    kept: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for trust, support in trials(observed, model):
        if trust >= model.thresholds.warning:
            level = "errors" if trust >= model.thresholds.error else "warnings"
            kept[level] += support.kept
            uses[level] += support.uses
    for level in sorted(uses):
        figures[f"uses of a duty whose breaches are {level}"] = uses[level]
        figures[f"duties kept, where breaches are {level}"] = kept[level] / uses[level]
    return {"words": words, **figures}
