"""Download packages through ``apt-get`` and ``npm pack``.

They follow the machine's own mirrors, and none of a package's scripts run.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from naturalize.errors import NaturalizeError
from naturalize.training.manifest import Package

# How the clients say "there is no such thing", as opposed to "the registry did not answer".
_GONE = re.compile(
    r"\bcode (E404|ETARGET|ENOVERSIONS)\b|\b404 +Not Found"
    r"|^E: (Unable to (find a source|locate) package|Version .* was not found|Can't select)",
    re.MULTILINE,
)


class GoneError(NaturalizeError):
    """The registry answered that it does not have what was asked for."""


def download(batch: Sequence[Package], folder: Path, apt_options: Sequence[str]) -> None:
    """The pinned versions of some npm packages, or of one from Debian."""
    first = batch[0]
    if first.source == "npm":
        pinned = [f"{package.name}@{package.version}" for package in batch]
        run(["npm", "pack", "--ignore-scripts", "--loglevel=error", *pinned], folder)
    else:
        run([*_apt_get(first, apt_options), f"{first.name}={first.version}"], folder)


def download_successor(package: Package, folder: Path, apt_options: Sequence[str]) -> Path:
    """The archive of the version that Debian has now, which apt checks against a signed index."""
    run([*_apt_get(package, apt_options), package.name], folder)
    # A source package may come with Debian's patches and with tarballs of other components.
    return min(folder.iterdir(), key=lambda path: (".orig.tar." not in path.name, len(path.name)))


def source_indexes(folder: Path) -> list[str]:
    """Options that give apt the source indexes of the machine's mirrors, kept in ``folder``."""
    for name in ("lists/partial", "parts"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)", "Label: Debian"]
    mirrors = sorted(set(run(query, folder).decode().splitlines()))
    if not mirrors:
        raise NaturalizeError("the corpus needs Debian 12's package lists: run apt-get update")
    (folder / "sources.list").write_text("".join(f"deb-src {line} main\n" for line in mirrors))
    options = [
        f"-oDir::Etc::SourceList={folder / 'sources.list'}",
        f"-oDir::Etc::SourceParts={folder / 'parts'}",
        f"-oDir::State::Lists={folder / 'lists'}",
        f"-oDir::Cache={folder}",
    ]
    # Without its index, every package would seem to have gone.
    run(["apt-get", *options, "update", "--error-on=any"], folder)
    return options


def run(command: list[str], folder: Path) -> bytes:
    if not shutil.which(command[0]):
        raise NaturalizeError(f"rebuilding the corpus needs {command[0]}, which is not on PATH")
    english = os.environ | {"LC_ALL": "C"}
    result = subprocess.run(command, cwd=folder, env=english, capture_output=True, check=False)
    if result.returncode:
        complaint = result.stderr.decode(errors="replace").strip()
        reason = re.search(r"^(E:|npm (error|ERR!)) .*|.*\Z", complaint, re.MULTILINE)
        failure = GoneError if _GONE.search(complaint) else NaturalizeError
        raise failure(f"{' '.join(command)} failed: {reason[0] if reason else ''}")
    return result.stdout


def _apt_get(package: Package, apt_options: Sequence[str]) -> list[str]:
    if package.source == "debian-binary":
        return ["apt-get", "download"]
    return ["apt-get", *apt_options, "source", "--download-only", "--tar-only", "--only-source"]
