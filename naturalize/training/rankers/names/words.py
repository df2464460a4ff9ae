"""Count how the training projects use each word in the names of variables."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np

from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.analysis.names.word_use import COLUMNS, keys
from naturalize.engine.memory import between_files, manual_collection
from naturalize.scoring.store import Weights, pack_strings
from naturalize.text.words import singular, stems
from naturalize.training.projects import CorpusProject, documents
from naturalize.training.rankers.labels import AGREEMENT, read_labels

LABELS = "names"
POOR_KINDS = ("cryptic", "vague")

_FILES = 24
_FEWEST_PROJECTS = 2


class Sighting(NamedTuple):
    name: str
    kind: str | None
    source: str


def sightings(project: CorpusProject) -> set[Sighting]:
    """A project's habit counts once, however often it is repeated."""
    found = set()
    with manual_collection():
        for _, document in documents(project, _FILES):
            for variable in name_graph(document).variables:
                if not variable.is_shorthand:
                    source = variable.fact("from") or variable.fact("each")
                    kind = "function" if variable.binding.function else value_kind(variable)
                    found.add(Sighting(variable.name, kind, source.label if source else ""))
            document.release()
            between_files()
    return found


def judgements() -> dict[str, dict[str, float]]:
    """For each name, how poor the labellers found it in each project. Not for numbered ones."""
    verdicts: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for project, files in read_labels(LABELS).items():
        for (_, name), label in chain.from_iterable(file.items() for file in files.values()):
            if not name[-1].isdigit():
                poverty = AGREEMENT[label.verdict] if label.kind in POOR_KINDS else 0
                verdicts[next(keys(name))][project].append(poverty)
    return {key: {p: fmean(each) for p, each in own.items()} for key, own in verdicts.items()}


def count_words(projects: Iterable[set[Sighting]]) -> Weights:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    witnesses: Counter[str] = Counter()
    for seen in projects:
        witnesses.update({key for sighting in seen for key in keys(sighting.name)})
        for name, kind, source in seen:
            for key in keys(name):
                counts[key].update(["uses", kind or ""] + ["numbered"] * name[-1].isdigit())
                if source:
                    sources[key][source] += 1
                    counts[key]["sourced"] += 1
                    counts[key]["spelled"] += singular(key[1:].rpartition(" ")[2]) in stems(source)
    kept = sorted(key for key, count in witnesses.items() if count >= _FEWEST_PROJECTS)
    table, judged = np.zeros((len(kept) + 1, len(COLUMNS)), np.float16), judgements()
    for row, key in enumerate(kept, 1):
        table[row] = [min(counts[key][column], 60_000) for column in COLUMNS]
        total = counts[key]["sourced"]
        pairs = sum(count * (count - 1) for count in sources[key].values())
        table[row, COLUMNS.index("alike")] = pairs / max(total * (total - 1), 1)
        poverties = judged.get(key, {}).values()
        table[row, [COLUMNS.index("judged"), COLUMNS.index("poor")]] = (
            len(poverties),
            sum(poverties),
        )
    totals = (table.sum(axis=0, dtype=np.float64) + 1).tolist()
    return Weights({"keys": pack_strings(kept), "counts": table}, {"totals": totals})
