"""Count how the training projects use each word in the names of variables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np

from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.labels import declared_labels, is_named_otherwise, usage
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.analysis.names.word_use import (
    COLUMNS,
    LABEL_COLUMNS,
    keys,
    label_keys,
    last_word_in,
)
from naturalize.engine.memory import manual_collection
from naturalize.scoring.store import Weights, pack_strings
from naturalize.semantic.library import ValueKind
from naturalize.semantic.name_graph import Variable
from naturalize.text.words import is_plural, singular, stems
from naturalize.training.projects import CorpusProject, one_at_a_time, sources
from naturalize.training.rankers.labels import AGREEMENT, Label, read_labels

LABELS = "names"
POOR_KINDS = ("cryptic", "vague")

_FILES = 150
_FEWEST_PROJECTS = 4
_LARGEST_COUNT = 60_000
"""A half-precision float holds it."""


class Sighting(NamedTuple):
    """``source`` is what gives its value anywhere, and ``given`` what does in its declaration."""

    name: str
    kind: ValueKind | None
    source: str
    type: str
    given: str
    usage: tuple[str, ...]


def sightings(project: CorpusProject) -> set[Sighting]:
    """A project's habit counts once, however often it is repeated."""
    found = set()
    with manual_collection():
        for _, document in one_at_a_time(sources(project, _FILES)):
            for variable in name_graph(document).variables:
                if not variable.is_shorthand:
                    found.add(_sighting(variable))
    return found


def _sighting(variable: Variable) -> Sighting:
    binding, fact = variable.binding, variable.fact("from") or variable.fact("each")
    kind = "function" if binding.function else value_kind(variable)
    type_, given = declared_labels(binding.stated_type, binding.value)
    return Sighting(variable.name, kind, fact.label if fact else "", type_, given, usage(variable))


def labelled_names() -> Iterator[tuple[str, str, Label]]:
    """Each with its project before it."""
    for project, files in read_labels(LABELS).items():
        for verdicts in files.values():
            yield from ((project, name, label) for (_, name), label in verdicts.items())


def judgements() -> dict[str, dict[str, float]]:
    """For each name, how poor the labellers found it in each project. Not for numbered ones."""
    verdicts: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for project, name, label in labelled_names():
        if not name[-1].isdigit():
            poverty = AGREEMENT[label.verdict] if label.kind in POOR_KINDS else 0
            verdicts[next(keys(name))][project].append(poverty)
    return {key: {p: fmean(each) for p, each in own.items()} for key, own in verdicts.items()}


def count_words(projects: Sequence[set[Sighting]]) -> Weights:
    words = _tabulated(projects, _word_counts, COLUMNS)
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    for seen in chain.from_iterable(projects):
        for key in keys(seen.name) if seen.source else ():
            sources[key][seen.source] += 1
    judged = judgements()
    for key, counts in words.items():
        total, poverties = sources[key].total(), judged.get(key, {}).values()
        pairs = sum(count * (count - 1) for count in sources[key].values())
        counts["alike"] = pairs / max(total * (total - 1), 1)
        counts |= {"judged": len(poverties), "poor": sum(poverties)}
    arrays, totals = {}, {}
    tables = {"words": words, "labels": _tabulated(projects, _label_counts, LABEL_COLUMNS)}
    for (name, rows), columns in zip(tables.items(), (COLUMNS, LABEL_COLUMNS), strict=True):
        table = np.array([[0] * len(columns), *([*row.values()] for row in rows.values())], float)
        arrays[f"{name}.keys"], totals[name] = pack_strings([*rows]), (table.sum(0) + 1).tolist()
        # A row is scaled as a whole, which keeps its shares.
        scales = np.maximum(table.max(1, keepdims=True) / _LARGEST_COUNT, 1)
        arrays[name] = (table / scales).astype(np.float16)
    return Weights(arrays, totals)


def _tabulated(
    projects: Sequence[set[Sighting]],
    count: Callable[[Sighting], Iterable[tuple[str, dict[str, bool]]]],
    columns: Sequence[str],
) -> dict[str, dict[str, float]]:
    """The rows that several projects count in, in order."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    witnesses: Counter[str] = Counter()
    for seen in projects:
        rows = list(chain.from_iterable(map(count, seen)))
        witnesses.update({key for key, _ in rows})
        for key, holds in rows:
            counts[key].update(column for column in holds if holds[column])
    kept = sorted(key for key in counts if witnesses[key] >= _FEWEST_PROJECTS)
    return {key: {column: counts[key][column] for column in columns} for key in kept}


def _word_counts(seen: Sighting) -> Iterator[tuple[str, dict[str, bool]]]:
    holds = {"uses": True, seen.kind or "": True, "numbered": seen.name[-1].isdigit()}
    holds["sourced"] = bool(seen.source)
    for key in keys(seen.name):
        yield key, holds | {"spelled": singular(last_word_in(key)) in stems(seen.source)}


def _label_counts(seen: Sighting) -> Iterator[tuple[str, dict[str, bool]]]:
    for label in filter(None, (seen.type, seen.given)):
        holds = {"uses": True, "plural": is_plural(seen.name)}
        holds["named otherwise"] = is_named_otherwise(seen.name, label)
        yield from ((key, holds) for key in label_keys(label))
    yield from ((key, {"uses": True, "plural": is_plural(seen.name)}) for key in seen.usage)
