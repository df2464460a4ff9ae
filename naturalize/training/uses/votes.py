"""What one project adds to the corpus's tables of uses."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import PurePosixPath

from naturalize.analysis.uses import habits
from naturalize.analysis.uses.callees import folded, simple_type
from naturalize.analysis.uses.signatures import declared
from naturalize.engine.memory import between_files, manual_collection
from naturalize.errors import SourceError
from naturalize.languages import parse
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.syntax.filetypes import is_test_path, known_dialect
from naturalize.training.projects import CorpusProject, declarations, examples, sources

Votes = dict[tuple[str, str], dict[str, float]]

_CODE_BYTES = {"application": 600_000, "client": 250_000}
_LIBRARY_BYTES = {"java": 900_000, "javascript": 50_000}
_DECLARATION_BYTES = 20_000
_EXAMPLES = 15
_MOST_EFFECTS = 0.1
_MOST_VOTES = 5
"""For one key, so that a large project does not outvote many small ones."""


def votes(project: CorpusProject) -> Votes:
    budget = _CODE_BYTES.get(project.kind or "application", _LIBRARY_BYTES[project.language])
    code = ((path, source) for path, source in sources(project) if not is_test_path(path))
    rows: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with manual_collection():
        for document in _parsed([*_sample(code, budget), *islice(examples(project), _EXAMPLES)]):
            for (table, key, value), count in habits.habits(document).items():
                rows[table, key][value] += count
        for document in _parsed(_sample(declarations(project), _DECLARATION_BYTES)):
            for member in document.keys:
                rows[habits.MEMBERS, member.text]["declared"] += 1
    return {
        key: {value: n * min(1, _MOST_VOTES / row.total()) for value, n in row.items()}
        for key, row in rows.items()
        if key[0] not in (habits.FUNCTIONS, habits.SPELLINGS, habits.SUPERTYPES)
    }


def library_signatures(project: CorpusProject, callees: Collection[str]) -> Votes:
    """From the files that are named as the owners of ``callees``, which are exact keys."""
    owners = {key.partition(".")[0] for key in callees}
    paths = (path for path in project.files if folded(PurePosixPath(path).stem) in owners)
    files = ((path, (project.root / path).read_bytes()) for path in paths if not is_test_path(path))
    found: Votes = defaultdict(dict)
    with manual_collection():
        for document in _parsed(files):
            copying = _copying_methods(document)
            for name, signature in declared(document):
                key = f"{signature.owner}.{name}/{len(signature.names)}"
                if (signature.owner, name) in copying:
                    found[habits.FUNCTIONS, key][signature._replace(result="pure").encode()] = 1
                elif key in callees and len(signature.names) > 1:
                    found[habits.FUNCTIONS, key][signature.encode()] = 1
    return found


def _copying_methods(document: Document) -> set[tuple[str, str]]:
    """Of a class with next to no methods for effect, those that give a value of that class."""
    own = document.class_name
    results = [each.result for _, each in declared(document) if each.owner == folded(own)]
    if sum(result in ("nothing", "self") for result in results) > _MOST_EFFECTS * len(results):
        return set()
    methods = (each for each in document.functions if each.body and each.class_name == own)
    return {
        (folded(own), each.name)
        for each in methods
        if simple_type(each.result_type) == own and not _is_a_default(each)
    }


def _is_a_default(method: Function) -> bool:
    """It only gives its object back, or throws, and is there to be overridden."""
    return len(method.statements) == 1 and (method.result is None or method.result.kind == "this")


def _sample(files: Iterable[tuple[str, bytes]], budget: int) -> Iterator[tuple[str, bytes]]:
    for path, source in files:
        yield path, source
        budget -= len(source)
        if budget <= 0:
            return


def _parsed(files: Iterable[tuple[str, bytes]]) -> Iterator[Document]:
    for path, source in files:
        try:
            document = parse(source, known_dialect(path))
        except SourceError:
            continue
        if not document.errors:
            yield document
        document.release()
        between_files()
