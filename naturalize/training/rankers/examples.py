"""One project's examples for a ranker, from the same rules and summaries that linting uses."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.rules import Rule, load_rule
from naturalize.scoring.store import ModelStore
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import is_test_path, known_dialect
from naturalize.text.edits import Edit, apply, mover
from naturalize.training.job import store_at
from naturalize.training.projects import CorpusProject, one_at_a_time, sources
from naturalize.training.rankers.labels import AGREEMENT, Verdicts
from naturalize.training.rankers.recipe import Example, Recipe, Summarizer

SUMMARISED_FILES = 150
"""The size of a usual application. Of a larger project, so many files stand for the index."""


def extract(
    recipe: Recipe,
    labels: Mapping[str, Mapping[str, Verdicts]],
    models: Path,
    project: CorpusProject,
) -> list[Example]:
    store, labelled = store_at(models), labels.get(project.name, {})
    examples: list[Example] = []
    with manual_collection():
        indexed = IndexedProject(project, store, recipe.summarize, _index_size(recipe))
        for path in example_files(recipe, labelled, project):
            is_alone = path not in labelled and Random(path).random() < recipe.alone
            with indexed.opened(path, is_alone) as context:
                if path in labelled:
                    examples += _labelled(recipe, context, labelled[path], project.name)
                else:
                    examples += _untouched(recipe, context, project.name)
                    examples += _planted(recipe, context, Random(path), project.name)
    return examples


def example_files(recipe: Recipe, labelled: Collection[str], project: CorpusProject) -> list[str]:
    """The ``labelled`` files, and then the first others that parse and are no tests."""
    indexed = sources(project, _index_size(recipe))
    others = (each for each in indexed if each[0] not in labelled and not is_test_path(each[0]))
    first = islice(one_at_a_time(others), recipe.files if recipe.reads(project) else 0)
    return [*labelled, *(path for path, _ in first)]


def _index_size(recipe: Recipe) -> int:
    return recipe.summarised_files or SUMMARISED_FILES


class IndexedProject:
    """So many ``files`` stand for its index. ``main_files`` are those of them that are no tests."""

    def __init__(
        self, project: CorpusProject, store: ModelStore, summarize: Summarizer, files: int
    ) -> None:
        self._project, self._store = project, store
        read = one_at_a_time(sources(project, files))
        self._summaries = {path: summarize(each, store, is_test_path(path)) for path, each in read}
        self._habits = Habits.merged(self._summaries.values())
        self.main_files = [path for path in self._summaries if not is_test_path(path)]

    @contextmanager
    def opened(self, path: str, is_alone: bool) -> Iterator[Context]:
        """Unless it is to be judged alone, the file has the habits of all the others."""
        between_files()
        document = parse(self._project.read(path), known_dialect(path))
        habits = Habits() if is_alone else self._habits.without(self._summaries.get(path, {}))
        yield Context(document, self._store, habits)
        document.release()


def renamed(declaration: Declaration, name: str) -> list[Edit]:
    spans = {(node.start, node.end) for node in declaration.occurrences}
    return [Edit(start, end, name.encode()) for start, end in sorted(spans)]


def candidates(rules: Iterable[Rule], context: Context) -> Iterator[Candidate]:
    for rule in rules:
        for proposal in rule.check(context):
            if isinstance(proposal, Candidate) and not proposal.veto:
                yield proposal


def _labelled(
    recipe: Recipe, context: Context, verdicts: Verdicts, project: str
) -> Iterator[Example]:
    for candidate in candidates(map(load_rule, recipe.rules), context):
        if label := verdicts.get((context.document.line(candidate.start), candidate.subject)):
            yield Example(
                candidate.features, AGREEMENT[label.verdict], recipe.labelled_weight, project, True
            )


def _untouched(recipe: Recipe, context: Context, project: str) -> Iterator[Example]:
    if recipe.untouched_weight:
        for candidate in candidates(map(load_rule, recipe.rules), context):
            yield Example(candidate.features, 0, recipe.untouched_weight, project)


def _planted(recipe: Recipe, context: Context, random: Random, project: str) -> Iterator[Example]:
    faults = list(recipe.plant(context, random)) if recipe.plant else []
    if not faults:
        return
    edits = [edit for fault in faults for edit in fault.edits]
    placed = [f._replace(start=moved(f.start, edits), end=moved(f.end, edits)) for f in faults]
    for changed in edited(context, edits):
        for candidate in candidates(map(load_rule, recipe.rules), changed):
            if fault := next((f for f in placed if f.start <= candidate.start < f.end), None):
                yield Example(candidate.features, 1, recipe.planted_weight * fault.weight, project)


def edited(context: Context, edits: Sequence[Edit]) -> Iterator[Context]:
    """That of the edited file, if it parses. The file is released afterwards."""
    document = parse(apply(context.document.source, edits), context.document.file_dialect)
    if not document.errors:
        yield replace(context, document=document)
    document.release()


def moved(offset: int, edits: Sequence[Edit]) -> int:
    """What is inserted right at ``offset`` is a part of the fault, and so does not move it."""
    return mover(edit for edit in edits if edit.start < offset)(offset)
