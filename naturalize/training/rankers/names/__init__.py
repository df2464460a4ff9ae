"""Teach the rankers of `cryptic-name` and `misleading-name`. Each stage reads the one before.

1. Count how the training projects use words.
2. Fit each rule's ranker and that of the suggestions.
3. Fit the two screens, which foresee from cheap features what those rankers will say.

All but the first read projects that the name model and the counts have not seen, and labelled
files of the others.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from naturalize.analysis.names import doubts
from naturalize.analysis.names.spellings import POOR, counted_as
from naturalize.analysis.names.word_use import WORD_USE, WordUse, keys
from naturalize.errors import NaturalizeError
from naturalize.scoring.names.model import KIND, NameModel
from naturalize.scoring.store import RANKERS, ModelStore
from naturalize.semantic.library import ValueKind
from naturalize.text.english import is_english
from naturalize.training.job import Job, stamp_of
from naturalize.training.manifest import SPLITS
from naturalize.training.rankers.labels import read_labels
from naturalize.training.rankers.names.examples import (
    PLANTED,
    Extraction,
    Row,
    Rows,
)
from naturalize.training.rankers.names.planting import Stock
from naturalize.training.rankers.names.words import (
    LABELS,
    POOR_KINDS,
    Sighting,
    count_words,
    judgements,
    labelled_names,
    sightings,
)

ANSWERS = "proposals"


def train(jobs: Sequence[Job], is_used: Callable[[str], bool] = bool) -> list[str]:
    """Returns the weights' names. The two rules' rankers see the features that ``is_used``."""
    from naturalize.training.rankers.names import fitting

    store, seed = jobs[0].store, jobs[0].seed
    seen = sighted(jobs)
    counts = count_words(seen)
    store.write(RANKERS, *WORD_USE, counts)
    use = WordUse(counts)
    rows = without_own_labels(gather(jobs, LABELS, stock_of(jobs, seen)), use)
    answers = without_own_labels(gather(jobs, ANSWERS), use)
    if not any(row.label.verdict == PLANTED for own in rows.values() for row in own):
        raise NaturalizeError("the projects give too few examples for the rankers of names")
    fitted = fitting.rankers(rows, answers, seed, is_used)
    for key, weights in fitted.items():
        store.write(RANKERS, *key, weights)
    return [key.name for key in (WORD_USE, *fitted)]


def without_own_labels(rows: Rows, use: WordUse) -> Rows:
    """No example may see its own verdict: that of its project, or the one it was planted from."""
    judged = judgements()

    def mend(project: str, row: Row) -> None:
        name = counted_as(row.name)
        verdicts = dict(judged.get(next(keys(name)), {}))
        own = [verdicts.pop(project)] if project in verdicts else []
        if row.label.verdict == PLANTED and verdicts:
            own.append(max(verdicts.values()))
        for features in (row.features, *row.screened):
            features[POOR] = use.poor_without(name, own)

    for project, own_rows in rows.items():
        for row in own_rows:
            mend(project.partition("/")[2], row)
    return rows


def sighted(jobs: Sequence[Job]) -> list[set[Sighting]]:
    """npm's many small libraries would outvote its applications."""
    found = []
    for job in jobs:
        read = [p for p in job.projects if p.kind != "library" or job.language == "java"]
        label = f"{WORD_USE.name}-{WORD_USE.extractor}"
        found += [seen for _, seen in replace(job, projects=read).shards(label, sightings, "train")]
    return found


def stock_of(jobs: Sequence[Job], seen: Sequence[set[Sighting]]) -> Stock:
    judged = {
        (name, project, label.kind)
        for project, name, label in labelled_names()
        if label.kind in POOR_KINDS and name.islower()
    }
    poor = [name for name, _, _ in sorted(judged)]
    vague = [name for name, _, kind in sorted(judged) if kind == "vague" and name.isalpha()]
    by_kind: dict[ValueKind, list[str]] = {}
    for name, kind in sorted((s.name, s.kind) for project in seen for s in project if s.kind):
        if len(name) > 3 and name.isalpha() and name[0].islower():
            by_kind.setdefault(kind, []).append(name)
    words = ModelStore(jobs[0].store.folder).get(NameModel.load, jobs[0].language).lexicon()
    english = [word for word in words if len(word) > 3 and is_english(word)]
    return Stock(poor, vague, dict(by_kind), english)


def gather(jobs: Sequence[Job], table: str, stock: Stock | None = None) -> Rows:
    """Shards hold only as long as their labels, the name model and the words' counts do."""
    labels, found = read_labels(table), {}
    for job in jobs:
        store, version = job.store, doubts.SCREEN.extractor
        paths = [store.path(job.language, KIND), store.path(RANKERS, WORD_USE.name)]
        read = [project for project in job.projects if project.name in labels]
        if stock:
            # There are too many libraries to sample them all.
            sampled = (p for p in job.projects if p.name in labels or p.kind != "library")
            read = [project for project in sampled if project.split != "train"]
        extraction = Extraction(labels, store.folder, stock)
        label = f"{table}-rows-{version}-{stamp_of(labels, (), paths)}"
        for project, rows in replace(job, projects=read).shards(label, extraction, *SPLITS):
            found[f"{job.language}/{project.name}"] = rows
    return found
