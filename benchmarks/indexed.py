"""Each file of an application with what the project index would tell it."""

import hashlib
import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from naturalize.analysis.summary import summarize
from naturalize.engine.cache import cache_folder
from naturalize.errors import SourceError
from naturalize.files import replace_file
from naturalize.languages.sources import parse_source
from naturalize.project.project import Project, refuse
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits, Summary
from naturalize.syntax.filetypes import LANGUAGES, Language, known_dialect, language_of
from naturalize.syntax.origin import machine_made


def with_habits(
    root: Path, documents: Iterable[tuple[str, Document]]
) -> Iterator[tuple[str, Document, Habits]]:
    """``documents`` are by their path below ``root``. A changed one is left out by that path."""
    summaries = _summaries(root)
    whole = {language: habits_of(root, language) for language in LANGUAGES}
    for path, document in documents:
        yield path, document, whole[document.language].without(summaries.get(path, {}))


def habits_of(root: Path, language: Language) -> Habits:
    """What the index would tell a file that is added to this application."""
    return Habits.merged(s for path, s in _summaries(root).items() if language_of(path) == language)


@lru_cache(maxsize=1)
def _summaries(root: Path) -> dict[str, Summary]:
    """Kept on disk until the code that summarizes changes. Applications are pinned."""
    package = Path(summarize.__code__.co_filename).parents[1]
    layers = ("analysis", "languages", "scoring", "semantic", "syntax", "text")
    files = sorted(path for layer in layers for path in (package / layer).rglob("*.py"))
    code = b"".join(path.read_bytes() for path in files)
    key = hashlib.sha256(bytes(root.resolve()) + code).hexdigest()[:20]
    kept = cache_folder() / "benchmarks" / f"{root.name}-{key}.pickle"
    if kept.is_file():
        return dict(pickle.loads(kept.read_bytes()))
    summaries: dict[str, Summary] = {}
    for target in Project.find().targets([root], refuse):
        source = Path(target.file).read_bytes()
        if not machine_made(target.name, source):
            try:
                document = parse_source(source, known_dialect(target.name))
                summary = summarize(document, target.project.models, target.is_test)
            except SourceError:
                continue
            summaries[Path(target.file).relative_to(root.resolve()).as_posix()] = summary
            document.release()
    replace_file(kept, pickle.dumps(summaries))
    return summaries
