"""Rebuild the training corpus from its manifest, as ``<folder>/<language>/<project>/``.

Packages come through ``apt-get`` and ``npm pack``, so they follow the machine's own mirrors, and
none of their scripts run. A project appears under its name only once it is whole, which lets an
interrupted run resume.
"""

import csv
import hashlib
import io
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from naturalize.core.errors import NaturalizeError
from naturalize.core.filetypes import language_of
from naturalize.report.progress import track

MANIFEST = Path(__file__).with_name("corpus.tsv")
_LARGEST_FILE = 1 << 20
_NPM_BATCH = 25


@dataclass(frozen=True)
class Package:
    language: str
    source: str
    name: str
    version: str
    checksum: str
    licence: str

    def folder(self, root: Path) -> Path:
        return root / self.language / self.name.replace("/", "+")


def read_manifest(path: Path = MANIFEST) -> list[Package]:
    with path.open(encoding="utf-8", newline="") as rows:
        return [Package(**row) for row in csv.DictReader(rows, delimiter="\t")]


def rebuild(root: Path, packages: Sequence[Package]) -> None:
    root = root.resolve()
    missing = [package for package in packages if not package.folder(root).is_dir()]
    npm = [package for package in missing if package.source == "npm"]
    batches = [[package] for package in missing if package.source != "npm"]
    apt_options = _private_apt(root / ".apt") if batches else []
    batches += [npm[start : start + _NPM_BATCH] for start in range(0, len(npm), _NPM_BATCH)]

    def fetch(batch: list[Package]) -> None:
        downloads = root / ".downloads" / batch[0].folder(root).name
        downloads.mkdir(parents=True, exist_ok=True)
        _run(_download_command(batch, apt_options), downloads)
        for package in batch:
            unpack(verified_archive(package, downloads), package, root)
        shutil.rmtree(downloads)

    with ThreadPoolExecutor(4) as pool:
        for _ in track(pool.map(fetch, batches), "Fetching the corpus", len(batches)):
            pass


def verified_archive(package: Package, downloads: Path) -> Path:
    """Pick the download by its checksum, so that clients' file names do not matter."""
    algorithm, expected = package.checksum.split(":")
    for path in sorted(downloads.iterdir()):
        with path.open("rb") as content:
            if hashlib.file_digest(content, algorithm).hexdigest() == expected:
                return path
    raise NaturalizeError(f"{package.name} {package.version} does not match its manifest checksum")


def unpack(archive: Path, package: Package, root: Path) -> None:
    target = package.folder(root)
    staging = root / ".unpacking" / target.name
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    for name, content in _members(archive):
        # The first component is the archive's wrapper folder, or a JDK module.
        parts = PurePosixPath(name).parts[1:]
        if parts and ".." not in parts and language_of(name) == package.language:
            path = staging.joinpath(*parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    target.parent.mkdir(exist_ok=True)
    staging.rename(target)


def _members(archive: Path) -> Iterator[tuple[str, bytes]]:
    if archive.suffix == ".deb":
        payload = _run(["dpkg-deb", "--fsys-tarfile", archive.name], archive.parent)
        with tarfile.open(fileobj=io.BytesIO(payload)) as tar:
            member = next(m for m in tar if m.isfile() and m.name.endswith("/src.zip"))
            sources = tar.extractfile(member)
            assert sources is not None
            with zipfile.ZipFile(io.BytesIO(sources.read())) as zipped:
                for entry in zipped.infolist():
                    if entry.file_size <= _LARGEST_FILE:
                        yield entry.filename, zipped.read(entry)
        return
    with tarfile.open(archive, "r|*") as tar:
        for member in tar:
            wanted = member.isfile() and member.size <= _LARGEST_FILE and language_of(member.name)
            if wanted and (content := tar.extractfile(member)):
                yield member.name, content.read()


def _download_command(batch: list[Package], apt_options: list[str]) -> list[str]:
    first = batch[0]
    if first.source == "npm":
        return ["npm", "pack", "--ignore-scripts", "--silent"] + [
            f"{package.name}@{package.version}" for package in batch
        ]
    pinned = f"{first.name}={first.version}"
    if first.source == "debian-binary":
        return ["apt-get", "download", pinned]
    return [
        "apt-get",
        *apt_options,
        "source",
        "--download-only",
        "--tar-only",
        "--only-source",
        pinned,
    ]


def _private_apt(folder: Path) -> list[str]:
    """Source indexes for the machine's Debian mirrors, without changing its apt settings."""
    for name in ("lists/partial", "parts"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)", "Label: Debian"]
    mirrors = sorted(set(_run(query, folder).decode().splitlines()))
    if not mirrors:
        raise NaturalizeError("the Java corpus needs Debian 12's package lists: run apt-get update")
    (folder / "sources.list").write_text("".join(f"deb-src {line} main\n" for line in mirrors))
    options = [
        f"-oDir::Etc::SourceList={folder / 'sources.list'}",
        f"-oDir::Etc::SourceParts={folder / 'parts'}",
        f"-oDir::State::Lists={folder / 'lists'}",
        f"-oDir::Cache={folder}",
    ]
    _run(["apt-get", *options, "update"], folder)
    return options


def _run(command: list[str], folder: Path) -> bytes:
    if not shutil.which(command[0]):
        raise NaturalizeError(f"rebuilding the corpus needs {command[0]}, which is not on PATH")
    result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NaturalizeError(f"{' '.join(command)} failed: {reason}")
    return result.stdout
