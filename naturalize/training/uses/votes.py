"""What one project adds to the corpus's tables of uses."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import PurePosixPath

from naturalize.analysis.uses import copies, habits
from naturalize.analysis.uses.callees import overload_key, owner_in
from naturalize.analysis.uses.signatures import declared
from naturalize.budget import until_spent
from naturalize.engine.memory import manual_collection
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import MEMBERS
from naturalize.semantic.type_names import simple_type
from naturalize.syntax.filetypes import is_test_path
from naturalize.text.casing import folded
from naturalize.training.projects import (
    CorpusProject,
    declarations,
    examples,
    one_at_a_time,
    sources,
)
from naturalize.training.rankers.examples import example_files
from naturalize.training.rankers.uses import RECIPE
from naturalize.training.uses.changes import WordChanges

Votes = dict[tuple[str, str], dict[str, float]]

_CODE_BYTES = {"application": 600_000, "client": 250_000}
_LIBRARY_BYTES = {"java": 900_000, "javascript": 50_000}
_DECLARATION_BYTES = 20_000
_EXAMPLES = 15
_MOST_EFFECTS = 0.1
_OF_ONE_PROJECT = (habits.FUNCTIONS, habits.SPELLINGS, habits.SUPERTYPES, habits.VALUES)
_MOST_VOTES = 5
"""For one key, so that a large project does not outvote many small ones."""


def votes(
    labelled: Mapping[str, Collection[str]], project: CorpusProject
) -> tuple[Votes, WordChanges]:
    """``labelled`` has each project's files with a verdict for the ranker."""
    budget = _CODE_BYTES.get(project.kind or "application", _LIBRARY_BYTES[project.language])
    code = ((path, source) for path, source in sources(project) if not is_test_path(path))
    files = [*_sample(code, budget), *islice(examples(project), _EXAMPLES)]
    rows: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    changes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with manual_collection():
        # The ranker would trust the table too much if it were fitted on the lines counted here.
        spared = example_files(RECIPE, labelled.get(project.name, ()), project)
        for path, document in one_at_a_time(files):
            for (table, key, value), count in habits.habits(document).items():
                rows[table, key][value] += count
            if path not in spared:
                for word, after in copies.word_changes(document):
                    changes[word][after] += 1
        for _, document in one_at_a_time(_sample(declarations(project), _DECLARATION_BYTES)):
            for member in document.keys:
                rows[MEMBERS, member.text]["declared"] += 1
    shared = {key: row for key, row in rows.items() if key[0] not in _OF_ONE_PROJECT}
    return _capped(shared, _MOST_VOTES), _capped(changes, 1)


def _capped(rows: Mapping[tuple[str, str], Counter[str]], most: int) -> Votes:
    return {
        key: {value: n * min(1, most / row.total()) for value, n in row.items()}
        for key, row in rows.items()
    }


def library_signatures(
    project: CorpusProject, callees: Collection[str], valued: Collection[str]
) -> Votes:
    """From the files that are named as the owners of ``callees``, which are exact keys.

    ``valued`` are the owners whose methods are hardly ever called for an effect.
    """
    owners = {owner_in(key) for key in callees}
    paths = (path for path in project.files if folded(PurePosixPath(path).stem) in owners)
    files = ((path, project.read(path)) for path in paths if not is_test_path(path))
    found: Votes = defaultdict(dict)
    with manual_collection():
        for _, document in one_at_a_time(files):
            copying = _copying_methods(document, valued)
            for name, signature in declared(document):
                signature = signature._replace(callees=())
                key = overload_key(signature.owner, name, len(signature.names))
                if (signature.owner, name) in copying:
                    found[habits.FUNCTIONS, key][signature._replace(result="pure").encode()] = 1
                elif key in callees and len(signature.names) > 1:
                    found[habits.FUNCTIONS, key][signature.encode()] = 1
    return found


def _copying_methods(document: Document, valued: Collection[str]) -> set[tuple[str, str]]:
    """Of a class with next to no methods for effect, those that give a value of that class."""
    own = document.class_name
    results = [each.result for _, each in declared(document) if each.owner == folded(own)]
    if sum(result in ("nothing", "self") for result in results) > _MOST_EFFECTS * len(results):
        return set()
    methods = [
        each
        for each in document.functions
        if each.class_name == own == simple_type(each.result_type) and not _is_a_default(each)
    ]
    # One without a body may as well give its object back, as a builder's does.
    is_shown = folded(own) in valued and any(each.body for each in methods)
    return {(folded(own), each.name) for each in methods if each.body or is_shown}


def _is_a_default(method: Function) -> bool:
    """It only gives its object back, or throws, and is there to be overridden."""
    return len(method.statements) == 1 and (method.result is None or method.result.kind == "this")


def _sample(files: Iterable[tuple[str, bytes]], budget: int) -> Iterator[tuple[str, bytes]]:
    return until_spent(budget, files, lambda file: len(file[1]))
