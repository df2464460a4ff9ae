"""Count how the corpus uses callees and members, and measure how much of other code that covers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from naturalize.analysis.uses import habits
from naturalize.analysis.uses.callees import (
    DROPPED,
    USED,
    initial,
    is_on_any_owner,
    is_overload_key,
    owner_in,
    owner_key,
    times,
    verb_key,
)
from naturalize.analysis.uses.proposals import RANKER
from naturalize.scoring.store import Weights
from naturalize.scoring.uses import EXTRACTOR, KIND, MOST_VALUES, UseCounts, pack
from naturalize.semantic.habits import MEMBERS, commonest_first
from naturalize.syntax import filetypes
from naturalize.training.job import Job, stamp_of
from naturalize.training.manifest import Split
from naturalize.training.rankers.labels import read_labels
from naturalize.training.uses import changes
from naturalize.training.uses.votes import Votes, library_signatures, votes

LANGUAGES = filetypes.LANGUAGES

_ROWS = {
    habits.CALLEES: 11_500,
    habits.ARGUMENTS: 3_000,
    habits.ORDERS: 2_000,
    MEMBERS: 32_000,
    habits.OWNERS: 800,
}
"""The most that are kept of each table: those that most projects have."""
_LONGEST_ROW = {habits.ARGUMENTS: 24, habits.OWNERS: 120}
_GROUPS = 700
_GROUP_VOTES = 3
_WITNESSES = 2
_SELDOM = 0.15
_SPELLED = 3_000
"""So many members are kept as text, to be suggested."""


def train(job: Job) -> None:
    totals: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    projects: dict[str, Counter[str]] = defaultdict(Counter)
    owners: Counter[str] = Counter()
    count = 0
    for shard, _ in _shards(job, "train"):
        count += 1
        owners.update({owner_in(key) for table, key in shard if table == habits.CALLEES})
        for (table, key), row in shard.items():
            projects[table][key] += 1
            for value, weight in row.items():
                totals[table, key][value] += weight
    rows: Votes = {}
    for table, most in _ROWS.items():
        for key, witnesses in projects[table].most_common(most):
            if witnesses >= _WITNESSES:
                rows[table, key] = _commonest(
                    totals[table, key], _LONGEST_ROW.get(table, MOST_VALUES)
                )
    changed = changes.rows(own for _, own in _shards(job, "train"))
    rows.update({key: _commonest(row) for key, row in changed.items()})
    rows.update(_groups(totals))
    rows.update(_spellings(projects[MEMBERS]))
    callees = _of_shared_owners(projects[habits.CALLEES], owners)
    valued = {owner_in(key) for key in callees if _is_valued(rows, owner_key(key))}
    for project in job.projects_in("train"):
        if callees and project.kind == "library":
            rows.update(library_signatures(project, callees, valued))
    arrays = pack({key: row for key, row in rows.items() if row})
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, {"projects": count}))


def evaluate(job: Job) -> dict[str, float]:
    """Of the held-out projects' keys, weighed by use, the share that the model has a row for."""
    model = UseCounts.load(job.store, job.language)
    known: dict[str, float] = defaultdict(float)
    seen: dict[str, float] = defaultdict(float)
    for shard, _ in _shards(job, "test"):
        for (table, key), row in shard.items():
            seen[table] += sum(row.values())
            if model.row(table, key):
                known[table] += sum(row.values())
    return {f"{table} known": known[table] / seen[table] for table in _ROWS if seen[table]}


def _shards(job: Job, split: Split) -> Iterator[tuple[Votes, changes.WordChanges]]:
    labelled = {project: list(files) for project, files in read_labels(RANKER.name).items()}
    label = f"{KIND}-{EXTRACTOR}-{stamp_of(labelled, (), ())}"
    return (shard for _, shard in job.shards(label, partial(votes, labelled), split))


def _of_shared_owners(callees: Counter[str], owners: Counter[str]) -> set[str]:
    """The keys with a number of arguments, as a language with declared types has them."""
    return {key for key in callees if is_overload_key(key) and owners[owner_in(key)] > _WITNESSES}


def _is_valued(rows: Votes, group: str) -> bool:
    row = rows.get((habits.CALLEES, group), {})
    return times(row, DROPPED) < _SELDOM * times(row, USED)


def _commonest(row: Mapping[str, float], most: int = MOST_VALUES) -> dict[str, float]:
    return {value: row[value] for value in commonest_first(row)[:most] if row[value] >= 0.5}


def _groups(totals: Mapping[tuple[str, str], Mapping[str, float]]) -> Votes:
    """How an owner's methods are used, and those that start with one word. All count alike."""
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for (table, key), row in totals.items():
        total = sum(row.values())
        if table == habits.CALLEES and total >= _WITNESSES:
            group = verb_key(key) if is_on_any_owner(key) else owner_key(key)
            sums[group].update(
                {outcome: _GROUP_VOTES * count / total for outcome, count in row.items()}
            )
    kept = commonest_first({group: row.total() for group, row in sums.items() if group})[:_GROUPS]
    return {(habits.CALLEES, group): _commonest(sums[group]) for group in kept}


def _spellings(members: Counter[str]) -> Votes:
    rows: Votes = defaultdict(dict)
    for name, witnesses in members.most_common(_SPELLED):
        if len(name) > 2 and witnesses >= _WITNESSES:
            rows[habits.SPELLINGS, initial(name)][name] = witnesses
    return {key: _commonest(row) for key, row in rows.items()}
