"""Rebuild the training corpus from its manifest, as ``<folder>/<language>/<project>/``.

A project appears under its name only once it is whole, which lets an interrupted run resume.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from naturalize.errors import NaturalizeError
from naturalize.report.progress import track
from naturalize.training.archives import unpack
from naturalize.training.manifest import LISTING, Package, listed, write_manifest
from naturalize.training.registries import GoneError, download, download_successor, source_indexes

_NPM_BATCH = 25
_DOWNLOADS = ".downloads"


def rebuild(root: Path, packages: Sequence[Package]) -> Iterator[str]:
    """Fetch what ``root`` lacks, and yield a warning for each package that is not as pinned."""
    root = root.resolve()
    shutil.rmtree(root / _DOWNLOADS, ignore_errors=True)
    (root / _DOWNLOADS).mkdir(parents=True)
    _list(root, packages)
    missing = [package for package in packages if not package.folder(root).is_dir()]
    npm = [package for package in missing if package.source == "npm"]
    batches = [[package] for package in missing if package.source != "npm"]
    apt_options = source_indexes(root / ".apt") if batches else []
    batches += [npm[start : start + _NPM_BATCH] for start in range(0, len(npm), _NPM_BATCH)]
    # Unpacking takes longer than downloading, and threads would share one core for it.
    with ProcessPoolExecutor(4, get_context("spawn")) as pool:
        fetched = pool.map(partial(_fetch, root=root, apt_options=apt_options), batches)
        for warnings in track(fetched, "Fetching the corpus", len(batches)):
            yield from warnings


def _list(root: Path, packages: Sequence[Package]) -> None:
    """Training reads each project's split from here. Another run may have added a language."""
    rows = {row.folder(root): row for row in [*listed(root), *packages]}
    write_manifest(root / LISTING, rows.values())


def _fetch(batch: list[Package], root: Path, apt_options: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory(dir=root / _DOWNLOADS) as name:
        downloads = Path(name)
        try:
            download(batch, downloads, apt_options)
        except GoneError:
            if len(batch) == 1:
                return [_replace(batch[0], root, apt_options)]
            # One missing package fails npm's whole command.
            return [warning for one in batch for warning in _fetch([one], root, apt_options)]
        for package in batch:
            unpack(_verified_archive(package, downloads), package, root)
    return []


def _replace(package: Package, root: Path, apt_options: list[str]) -> str:
    """Take Debian's successor of a version that has gone, and say what came of it."""
    gone = f"{package.name} {package.version} is no longer available"
    # No one reviews what replaces a package that was withdrawn from npm.
    if package.source == "npm":
        return f"{gone}, and is left out"
    with tempfile.TemporaryDirectory(dir=root / _DOWNLOADS) as name:
        try:
            archive = download_successor(package, Path(name), apt_options)
        except GoneError:
            return f"{gone}, and is left out"
        unpack(archive, package, root)
        source = "the same source" if _matches(archive, package) else "other source"
        return f"{gone}; took its successor {archive.name}, which has {source}"


def _verified_archive(package: Package, downloads: Path) -> Path:
    """Pick the download by its checksum, so that clients' file names do not matter."""
    for path in sorted(downloads.iterdir()):
        if _matches(path, package):
            return path
    raise NaturalizeError(f"{package.name} {package.version} does not match its manifest checksum")


def _matches(archive: Path, package: Package) -> bool:
    algorithm, expected = package.checksum.split(":")
    with archive.open("rb") as content:
        return hashlib.file_digest(content, algorithm).hexdigest() == expected
