"""Teach the rankers of `cryptic-name` and `misleading-name`. Each stage reads the one before.

1. Count how the training projects use words.
2. From cheap features, fit a wide screen.
3. For the names that pass it, fit each rule's ranker and that of the suggestions.
4. Fit the screen that linting uses, which foresees what those rankers will say.

All but the first read only projects that the name model and the counts have not seen.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from zlib import crc32

from naturalize.analysis.names import doubts
from naturalize.analysis.names.word_use import WORD_USE
from naturalize.errors import NaturalizeError
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import RANKERS, ModelStore
from naturalize.text.english import is_english
from naturalize.training.job import Job
from naturalize.training.rankers.labels import read_labels
from naturalize.training.rankers.names.examples import (
    PLANTED,
    POOR_KINDS,
    Extraction,
    Reader,
    Rows,
    cheap_rows,
    full_rows,
)
from naturalize.training.rankers.names.planting import Stock
from naturalize.training.rankers.names.words import Sighting, count_words, sightings

_LABELS = "names"


def train(jobs: Sequence[Job], is_used: Callable[[str], bool] = bool) -> list[str]:
    """Returns the weights' names. The two rules' rankers see the features that ``is_used``."""
    from naturalize.training.rankers.names import fitting

    store, seed = jobs[0].store, jobs[0].seed
    seen = sighted(jobs)
    store.write(RANKERS, *WORD_USE, count_words(seen))
    stock = stock_of(jobs, seen)
    cheap = gather(jobs, cheap_rows, stock, [WORD_USE.name])
    if not any(row.label.verdict == PLANTED for rows in cheap.values() for row in rows):
        raise NaturalizeError("the projects give too few examples for the rankers of names")
    store.write(RANKERS, *doubts.SCREEN, fitting.wide_screen(cheap, seed))
    full = gather(jobs, full_rows, stock, [WORD_USE.name, doubts.SCREEN.name])
    rankers = fitting.cryptic(full, seed, is_used), fitting.misleading(full, seed, is_used)
    fitted = {
        doubts.CRYPTIC: rankers[0],
        doubts.MISLEADING: rankers[1],
        doubts.APTNESS: fitting.aptness(full, seed),
        doubts.SCREEN: fitting.screen(cheap, full, rankers, seed),
    }
    for key, weights in fitted.items():
        store.write(RANKERS, *key, weights)
    return [key.name for key in (WORD_USE, *fitted)]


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
        for project, files in read_labels(_LABELS).items()
        for verdicts in files.values()
        for (_, name), label in verdicts.items()
        if label.kind in POOR_KINDS and name.islower()
    }
    poor = [name for name, _, _ in sorted(judged)]
    vague = [name for name, _, kind in sorted(judged) if kind == "vague" and name.isalpha()]
    by_kind: dict[str, list[str]] = {}
    for name, kind in sorted((s.name, s.kind) for project in seen for s in project if s.kind):
        if len(name) > 3 and name.isalpha() and name[0].islower():
            by_kind.setdefault(kind, []).append(name)
    words = ModelStore(jobs[0].store.folder).get(NameModel.load, jobs[0].language).lexicon()
    english = [word for word in words if len(word) > 3 and is_english(word)]
    return Stock(poor, vague, dict(by_kind), english)


def gather(jobs: Sequence[Job], read: Reader, stock: Stock, earlier: Sequence[str]) -> Rows:
    """Shards hold only as long as the labels, the name model and the ``earlier`` rankers do."""
    labels, found = read_labels(_LABELS), {}
    for job in jobs:
        store = job.store
        paths = [store.path(job.language, "names"), *(store.path(RANKERS, e) for e in earlier)]
        inputs = repr((labels, [crc32(path.read_bytes()) for path in paths]))
        label = f"names-{read.__name__}-{doubts.SCREEN.extractor}-{crc32(inputs.encode()):08x}"
        projects = [p for p in job.projects if p.name in labels or p.kind != "library"]
        extraction = Extraction(read, labels, stock, store.folder)
        for project, rows in replace(job, projects=projects).shards(
            label, extraction, "calibrate", "test"
        ):
            found[f"{job.language}/{project.name}"] = rows
    return found
