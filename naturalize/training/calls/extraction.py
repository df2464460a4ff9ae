"""What training keeps of a project: the flows of its client code, and declared signatures."""

import pickle
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import sqrt
from typing import NamedTuple, cast

from naturalize.engine.memory import between_files, manual_collection
from naturalize.errors import SourceError
from naturalize.languages import parse
from naturalize.languages.calls.units import Functions
from naturalize.languages.java.declarations import Declared, declarations
from naturalize.semantic.flow import Unit
from naturalize.semantic.history import EXTRACTOR
from naturalize.syntax.filetypes import is_test_path
from naturalize.training.job import Job
from naturalize.training.projects import (
    CorpusProject,
    Split,
    examples,
    one_at_a_time,
    sources,
)
from naturalize.training.snippets import SNIPPETS

_SAMPLE = {"java": 10, "javascript": 6}
"""Times the root of its size, the files read of a project: breadth teaches more than depth."""
_SNIPPETS = 40
_FILES_AN_IMPORT = 25
_IMPORT = re.compile(rb"^import ([\w.*]+);", re.MULTILINE)
_PACKAGE = re.compile(rb"^package ([\w.]+);", re.MULTILINE)
_DOMAINS = frozenset({"com", "org", "net", "io", "de", "edu"})


class File(NamedTuple):
    """The flows stay compressed until they are read, so that a whole corpus fits in memory."""

    path: str
    lines: int
    packed: bytes

    @property
    def is_test(self) -> bool:
        """A manual's example leaves out the cleaning up, as a test does."""
        return is_test_path(self.path) or self.path.startswith(SNIPPETS)

    def unit(self) -> Unit:
        return cast(Unit, pickle.loads(zlib.decompress(self.packed)))


Corpus = Sequence[tuple[str, Sequence[File]]]
"""Projects by name, each with its files."""


def read_corpus(job: Job, split: Split) -> Corpus:
    shards = job.shards(f"calls-flows-{EXTRACTOR}", client_code, split)
    return [(project.name, files) for project, files in shards]


def client_code(project: CorpusProject) -> list[File]:
    files = []
    with manual_collection():
        code = chain(_clients(project), islice(examples(project), _SNIPPETS))
        for path, document in one_at_a_time(code):
            unit = Functions(document).unit()
            unit.flows = list(unit.flows)
            packed = zlib.compress(pickle.dumps(unit, pickle.HIGHEST_PROTOCOL), 1)
            files.append(File(path, document.line_count, packed))
    return files


def _clients(project: CorpusProject) -> Iterator[tuple[str, bytes]]:
    """In a large Java project, the files that use the libraries it uses least."""
    limit = int(_SAMPLE[project.language] * sqrt(len(project.files)))
    if project.language != "java" or len(project.files) <= limit:
        yield from sources(project, limit)
        return
    imported = {path: _foreign_imports(source) for path, source in sources(project)}
    users: Counter[str] = Counter()
    ranks = {}
    # Tests are often careless about cleaning up, so other files get their turn first.
    for path in sorted(imported, key=is_test_path):
        users.update(imported[path])
        ranks[path] = min((users[name] for name in imported[path]), default=_FILES_AN_IMPORT + 1)
    chosen = sorted((p for p in ranks if ranks[p] <= _FILES_AN_IMPORT), key=ranks.__getitem__)
    for path in chosen[:limit]:
        yield path, project.read(path)


def _foreign_imports(source: bytes) -> list[str]:
    package = _PACKAGE.search(source)
    own = vendor(package[1].decode(), 1) if package else ""
    names = [name.decode() for name in _IMPORT.findall(source)]
    return [name for name in names if vendor(name, 1) != own]


def vendor(name: str, extra: int = 0) -> str:
    """``android`` or ``org.slf4j``: who publishes a Java type. ``extra`` adds packages."""
    parts = name.split(".")
    length = (
        (3 if parts[1:2] in (["apache"], ["google"], ["eclipse"]) else 2)
        if parts[0] in _DOMAINS
        else 1 + extra
    )
    return ".".join(parts[:length])


class Layout:
    """Finds the file of a Java type by its name, since folders follow packages."""

    def __init__(self, files: Iterable[str]) -> None:
        self._paths: dict[str, list[str]] = {}
        for path in sorted(files):
            self._paths.setdefault(path.rpartition("/")[2].removesuffix(".java"), []).append(path)

    def has(self, type_: str) -> bool:
        """As a type of its own, and not as a member of another."""
        return type_.split(".")[-2].islower() and self.path_of(type_) is not None

    def path_of(self, type_: str) -> str | None:
        outermost = re.match(r"(?:[a-z_]\w*\.)+(\w+)", type_)
        if outermost is None:
            return None
        ending = f"/{outermost[0].replace('.', '/')}.java"
        return next(
            (p for p in self._paths.get(outermost[1], ()) if f"/{p}".endswith(ending)), None
        )


def declared_types(wanted: frozenset[str], project: CorpusProject) -> dict[str, Declared]:
    """The declarations of those ``wanted`` types that the project holds, with their supertypes."""
    layout = Layout(project.files)

    def is_known(type_: str) -> bool:
        return type_ in wanted or layout.has(type_)

    found: dict[str, Declared] = {}
    pending, read = sorted(wanted), set()
    while pending:
        if (home := layout.path_of(pending.pop())) and home not in read:
            read.add(home)
            try:
                document = parse(project.read(home), "java")
            except SourceError:
                continue
            for name, declared in declarations(document, is_known):
                found[name] = declared
                pending += declared.supertypes
                pending += [
                    t for group in declared.methods.values() for s in group for t in s.throws
                ]
            document.release()
            between_files()
    return found
