"""Read a repository. Nothing here runs a program that its config names."""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from naturalize.errors import NaturalizeError
from naturalize.files import text_of
from naturalize.languages.sources import MAX_BYTES
from naturalize.paths import is_inside, relative, working_folder

# Only plumbing is used, and none that reads a file's content: that would run filters. What is
# left for a config to start is the file monitor, and the transport of a partial clone's fetch.
_GIT = ("git", "-c", "core.fsmonitor=")
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_OPTIONAL_LOCKS": "0"}
# A hook is given these for its own repository, and they would mislead git in any other.
_LOCAL = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_RAW = ("--raw", "-z", "--no-abbrev", "-M", "--ignore-submodules=all", "--no-ext-diff")
_PARTIAL = "in a partial clone, `git diff --stat BASE` fetches the old versions"


class DiffEntry(NamedTuple):
    """One line of a diff. A blob is ``None`` where that side holds no regular file."""

    old_path: str
    old_blob: str | None
    path: str
    blob: str | None
    unmerged: bool = False


def is_repository(folder: str | Path) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def repository_top(folder: str) -> str | None:
    for candidate in (Path(folder), *Path(folder).parents):
        if is_repository(candidate):
            return str(candidate)
    return None


def work_tree(folder: str) -> str | None:
    """The top of the work tree that git would use in ``folder``."""
    if chosen := os.environ.get("GIT_WORK_TREE"):
        return os.path.realpath(chosen)
    return repository_top(folder) or (folder if os.environ.get("GIT_DIR") else None)


def is_checkout_of(content: bytes, blob: str) -> bool:
    """Whether ``content`` is the object ``blob``, but for line ends that git converts."""
    return blob in blob_ids(content, blob)


def blob_ids(content: bytes, like: str) -> list[str]:
    """Its id, by the same hash as ``like``; then, if that differs, its id with Unix line ends."""
    algorithm = hashlib.sha1 if len(like) == 40 else hashlib.sha256
    forms = dict.fromkeys((content, content.replace(b"\r\n", b"\n")))
    return [algorithm(b"blob %d\0%b" % (len(form), form)).hexdigest() for form in forms]


class Git:
    """Runs at ``top``, as hooks do, so that git's relative variables keep their meaning."""

    def __init__(self, top: str) -> None:
        self.top = top
        self._batch: subprocess.Popen[bytes] | None = None

    def file(self, path: str) -> str:
        """Where a path that git gave lies on disk."""
        return os.path.join(self.top, *path.split("/"))

    def run(self, *arguments: str, may_fail: bool = False, stdin: str = "") -> str:
        """With ``may_fail``, status 1 is an answer: git found no such thing."""
        return self._exchange(arguments, may_fail, stdin)[0]

    def _exchange(self, arguments: tuple[str, ...], may_fail: bool, stdin: str) -> tuple[str, str]:
        process = self._start(*arguments, errors=subprocess.PIPE)
        output, errors = process.communicate(os.fsencode(stdin))
        if process.returncode and not (may_fail and process.returncode == 1):
            lines = os.fsdecode(errors).splitlines() or [f"status {process.returncode}"]
            cause = next((line for line in lines if line.startswith("fatal:")), lines[0])
            lazy = b"promisor" in errors or b"lazy fetch" in errors
            raise NaturalizeError(f"git {arguments[0]}: {cause}{f'; {_PARTIAL}' if lazy else ''}")
        return os.fsdecode(output), os.fsdecode(errors)

    def files(self, folder: str, skipped: Iterable[str]) -> tuple[set[str], list[tuple[str, str]]]:
        """What is tracked or not ignored below ``folder``, and each folder that did not open.

        A submodule or a nested repository is one entry. A tracked file may be gone from the disk.
        """
        options = ("-z", "--cached", "--others", "--exclude-standard")
        excludes = (f"--exclude={name}/" for name in skipped)
        arguments = ("ls-files", *options, *excludes, "--", f":(literal){folder}")
        output, warnings = self._exchange(arguments, False, "")
        closed = re.findall(r"could not open directory '(.*)': (.*)", warnings)
        return {path.rstrip("/") for path in _fields(output)}, closed

    def ignores(self, path: str, *, even_if_tracked: bool = True) -> bool:
        options = ["--no-index"] if even_if_tracked else []
        return bool(self.run("check-ignore", *options, f"./{path}", may_fail=True))

    def ignores_folder(self, folder: str) -> bool:
        """``folder`` is absolute. The top, and what lies above it, are never ignored."""
        return not is_inside(self.top, folder) and self.ignores(relative(folder, self.top))

    def marked(self, paths: Iterable[str], *attributes: str) -> list[str]:
        """Those that have one of the attributes. Without a git that answers, none do."""
        asked = "".join(f"{path}\0" for path in paths)
        try:
            fields = _fields(self.run("check-attr", "-z", "--stdin", *attributes, stdin=asked))
        except NaturalizeError:
            return []
        values = zip(fields[::3], fields[2::3], strict=True)
        return [path for path, value in values if value in ("set", "true")]

    def tracked(self) -> tuple[dict[str, str], set[str]]:
        """The staged blob of each regular file; and, apart, those outside a sparse checkout."""
        blobs, sparse = {}, set()
        for (tag, mode, blob, _), path in _rows(self.run("ls-files", "-z", "-t", "--stage")):
            if tag == "S":
                sparse.add(path)
            elif _regular(mode, blob):
                blobs[path] = blob
        return blobs, sparse

    def deleted(self) -> list[str]:
        """The tracked files that are gone from the disk."""
        return _fields(self.run("ls-files", "-z", "--deleted"))

    def outside_sparse_checkout(self) -> list[str]:
        _, skipped = self.tracked()
        return [path for path in skipped if not os.path.lexists(self.file(path))]

    def commit(self, revision: str) -> str | None:
        arguments = ("--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        return self.run("rev-parse", *arguments, may_fail=True).strip() or None

    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").strip()

    def parents(self) -> list[str]:
        """``HEAD`` or else the empty tree, then each commit that the next one takes code from."""
        paths = ("--git-path", "MERGE_HEAD", "--git-path", "SQUASH_MSG")
        answer = self.run("rev-parse", *paths, "--verify", "--quiet", "HEAD", may_fail=True)
        merge_head, squash_message, *head = answer.split("\n")[:-1]
        # A merge without conflicts runs its hook before it writes MERGE_HEAD.
        announced = [name[8:].lower() for name in os.environ if name.startswith("GITHEAD_")]
        merged = [name for name in self._state(merge_head).split() or announced if name.isalnum()]
        # The message lists the squashed commits, newest first.
        squashed = re.findall(r"^commit ([0-9a-f]{40,})", self._state(squash_message), re.MULTILINE)
        # A revert brings back the code from before the commit that it names.
        sources = ("CHERRY_PICK_HEAD", "REVERT_HEAD^@", *squashed[:1])
        copied = self.run("rev-list", "--no-walk", "--ignore-missing", *sources, "--").split()
        return (head or [self.empty_tree()]) + merged + copied

    def _state(self, path: str) -> str:
        return text_of(Path(self.top, path))

    def diff(self, base: str, commit: str | None = None) -> list[DiffEntry]:
        """From ``base`` to ``commit``, or else to the index."""
        if commit:
            output = self.run("diff-tree", "-r", *_RAW, base, commit, "--")
        else:
            output = self.run(
                "diff-index", "--cached", "--ita-invisible-in-index", *_RAW, base, "--"
            )
        entries = []
        fields = iter(_fields(output))
        for header in fields:
            old_mode, mode, old_blob, blob, status = header[1:].split()
            old_path = next(fields)
            path = next(fields) if status[0] in "RC" else old_path
            old, new = _regular(old_mode, old_blob), _regular(mode, blob)
            entries.append(DiffEntry(old_path, old, path, new, status == "U"))
        return entries

    def tree(self, commit: str) -> dict[str, str]:
        """The blob of each regular file."""
        rows = _rows(self.run("ls-tree", "-r", "-z", commit))
        return {path: blob for (mode, _, blob), path in rows if _regular(mode, blob)}

    def blob(self, blob: str) -> bytes:
        """Like a file, cut off one byte past the size limit."""
        if self._batch is None:
            self._batch = self._start("cat-file", "--batch", errors=subprocess.DEVNULL)
        requests, answers = self._batch.stdin, self._batch.stdout
        assert requests and answers
        with suppress(OSError):  # A git that died gives no answer below.
            requests.write(f"{blob}\n".encode())
            requests.flush()
        header = answers.readline().split()
        if len(header) != 3:
            raise NaturalizeError(f"git cannot read the object {blob}; {_PARTIAL}")
        if int(header[2]) > MAX_BYTES:
            content = answers.read(MAX_BYTES + 1)
            self.close()
            return content
        return answers.read(int(header[2]) + 1)[:-1]

    def close(self) -> None:
        if self._batch:
            with suppress(OSError), self._batch:
                self._batch.kill()
        self._batch = None

    def _start(self, *arguments: str, errors: int) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                (*_GIT, *arguments),
                cwd=self.top,
                env=self._environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except FileNotFoundError:
            raise NaturalizeError("git is not installed, or is not on the PATH") from None

    def _environment(self) -> dict[str, str]:
        dropped = () if self.top == work_tree(working_folder()) else _LOCAL
        kept = {
            name: value
            for name, value in os.environ.items()
            if name not in dropped and not name.endswith("_PATHSPECS")
        }
        # Git's messages are read here, so they must not be translated.
        return kept | _OFFLINE | {"LANGUAGE": "en"}


def _fields(output: str) -> list[str]:
    return output.split("\0")[:-1]


def _rows(listing: str) -> Iterator[tuple[list[str], str]]:
    """Each path, after the fields that describe it."""
    for row in _fields(listing):
        header, _, path = row.partition("\t")
        yield header.split(), path


def _regular(mode: str, blob: str) -> str | None:
    return blob if mode.startswith("100") else None
