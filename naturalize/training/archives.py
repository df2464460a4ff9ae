"""Unpack a package's source files, with its tests, examples and declarations."""

import io
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from naturalize.errors import SourceError
from naturalize.project.ignore_files import compile_patterns
from naturalize.syntax.embedded import component_script
from naturalize.syntax.filetypes import COMPONENTS, dialect_of, language_of
from naturalize.training.manifest import Package
from naturalize.training.registries import run
from naturalize.training.snippets import EXTENSIONS, SNIPPETS, is_manual, snippets

_LARGEST_FILE = 1 << 20


def unpack(archive: Path, package: Package, root: Path) -> None:
    target = package.folder(root)
    staging = package.folder(root / ".unpacking")
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    for name, content in _contents(archive, package):
        path = staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    target.parent.mkdir(exist_ok=True)
    staging.rename(target)


def _contents(archive: Path, package: Package) -> Iterator[tuple[str, bytes]]:
    skipped = compile_patterns(package.skip.split())
    # A package's builds and declarations repeat the doc comments of its source.
    seen: set[bytes] = set()
    for member, content in _members(archive):
        # The first component is the archive's wrapper folder, or a JDK module.
        parts = PurePosixPath(member).parts[1:]
        name = "/".join(parts)
        if not parts or ".." in parts or skipped.match_file(name):
            continue
        if dialect_of(name) in COMPONENTS:
            try:
                content, dialect = component_script(content)
            except SourceError:
                continue
            name += f".{EXTENSIONS[dialect]}"
        if language_of(name) == package.language:
            yield name, content
        elif not is_manual(name):
            continue
        for number, (extension, code) in enumerate(snippets(name, content), 1):
            path = f"{SNIPPETS}/{name}.{number}.{extension}"
            if language_of(path) == package.language and code not in seen:
                seen.add(code)
                yield path, code


def _members(archive: Path) -> Iterator[tuple[str, bytes]]:
    if archive.suffix == ".deb":
        payload = run(["dpkg-deb", "--fsys-tarfile", archive.name], archive.parent)
        with tarfile.open(fileobj=io.BytesIO(payload)) as tar:
            member = next(m for m in tar if m.isfile() and m.name.endswith("/src.zip"))
            sources = tar.extractfile(member)
            assert sources is not None
            with zipfile.ZipFile(io.BytesIO(sources.read())) as zipped:
                for entry in zipped.infolist():
                    if _wanted(entry.filename, entry.file_size):
                        yield entry.filename, zipped.read(entry)
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            wanted = member.isfile() and _wanted(member.name, member.size)
            if wanted and (content := tar.extractfile(member)):
                yield member.name, content.read()


def _wanted(name: str, size: int) -> bool:
    return size <= _LARGEST_FILE and (language_of(name) is not None or is_manual(name))
