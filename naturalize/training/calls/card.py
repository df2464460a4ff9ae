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
Of the corpus it keeps only the names of types and methods, usual constant arguments of at most 32
characters, and counts. It keeps no statements, comments or names of variables. The weights are
offered under this project's MIT licence.

Built by `naturalize train CORPUS --only calls --language {option} --seed {seed} --output FOLDER`,
from {corpus}.
It reads a sample of each project's files, tests included, and the examples in its manuals.

| Training | |
| --- | ---: |
| projects | {projects:,} |
| lines | {lines:,} |
| types with a language model | {types:,} |
| sentences | {sentences:,} |
| requirements | {requirements:,} |
| orders and preconditions | {orders:,} |
| types whose order the language model checks | {sequenced:,} |

| Measured on {tested:,} held-out projects | |
| --- | ---: |
{figures}

It knows only the libraries that its corpus uses, and `docs/protocols.md` lists them. Stated
protocols and the project's own files add others.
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
        corpus=_origin(job),
        tested=len(job.projects_in("test")),
        figures="\n".join(rows),
        **settings["sizes"],
    )
    job.store.path(job.language, KIND).with_suffix(".md").write_text(card, encoding="utf-8")


def _origin(job: Job) -> str:
    edition = next((project.edition for project in job.projects if project.edition), None)
    if edition is None:
        return "a folder of projects without a manifest"
    return (
        f"edition {edition} of `naturalize/training/corpus.tsv`, which gives each project's licence"
    )
