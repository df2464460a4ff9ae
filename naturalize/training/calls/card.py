"""The model card, which training writes beside the weights."""

from collections.abc import Mapping
from typing import Any

from naturalize.scoring.calls.model import KIND
from naturalize.training.calls.evaluation import evaluate
from naturalize.training.calls.extraction import Corpus
from naturalize.training.job import Job

_LANGUAGES = {"java": "Java", "javascript": "JavaScript and TypeScript"}
_CARD = """\
# Call model for {language}

It serves `missing-call`, `call-order`, `unusual-call` and `naturalize complete`. It holds method
signatures, protocols, a Witten-Bell trigram for each type, and one small recurrent network.
Of the source code it keeps only the names of types and methods, usual constants, and counts.

Built by `naturalize train CORPUS --only calls --language {option} --seed {seed} --output FOLDER`.
The corpus of the shipped weights, with each project's licence, is `naturalize/training/corpus.tsv`.

| Training | |
| --- | ---: |
| projects | {projects:,} |
| lines | {lines:,} |
| types with a language model | {types:,} |
| sentences | {sentences:,} |
| duties | {duties:,} |
| orders and preconditions | {orders:,} |

| Threshold, fitted on {held_out:,} held-out projects | |
| --- | ---: |
| trust for a warning | {warning} |
| trust for an error | {error} |
| gain that a repair must bring, in nats | {gain} |

| Measured on {tested:,} other held-out projects | |
| --- | ---: |
{figures}

It knows only the libraries that its corpus uses, and is silent about others until a project
profile adds them.
"""


def write_card(job: Job, corpus: Corpus, settings: Mapping[str, Any]) -> None:
    rows = (
        f"| {n} | {v:,} |" if isinstance(v, int) else f"| {n} | {v:.3f} |"
        for n, v in evaluate(job).items()
    )
    card = _CARD.format(
        language=_LANGUAGES[job.language],
        option=job.language,
        seed=job.seed,
        projects=len(corpus),
        lines=sum(file.lines for _, files in corpus for file in files),
        held_out=sum(project.split == "calibrate" for project in job.projects),
        tested=sum(project.split == "test" for project in job.projects),
        figures="\n".join(rows),
        **settings["sizes"],
        **settings["thresholds"],
    )
    job.store.path(job.language, KIND).with_suffix(".md").write_text(card, encoding="utf-8")
