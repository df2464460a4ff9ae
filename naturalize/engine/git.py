"""Read a repository. Nothing here runs a program that its config names."""

from __future__ import annotations

import hashlib
import os
import subprocess
from contextlib import suppress
from typing import NamedTuple

from naturalize.core.errors import NaturalizeError
from naturalize.engine.discovery import repository_top
from naturalize.engine.sources import MAX_BYTES

# Only plumbing is used, and none that reads the work tree: that would run filters. What is left
# for a config to start is the file monitor, and the transport of a partial clone's lazy fetch.
_GIT = ("git", "-c", "core.fsmonitor=")
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_OPTIONAL_LOCKS": "0"}
_RAW = ("--raw", "-z", "--no-abbrev", "-M", "--ignore-submodules=all", "--no-ext-diff")
_PARTIAL = "in a partial clone, `git diff --stat BASE` fetches the old versions"


class Entry(NamedTuple):
    """One line of a diff. A blob is ``None`` where that side holds no regular file."""

    old_path: str
    old_blob: str | None
    path: str
    blob: str | None
    unmerged: bool = False


def work_tree(folder: str) -> str | None:
    """The top of the work tree that git would use in ``folder``."""
    if chosen := os.environ.get("GIT_WORK_TREE"):
        return os.path.realpath(chosen)
    return repository_top(folder) or (folder if os.environ.get("GIT_DIR") else None)


def is_checkout_of(content: bytes, blob: str) -> bool:
    """Whether ``content`` is the object ``blob``, but for line ends that git converts."""
    algorithm = hashlib.sha1 if len(blob) == 40 else hashlib.sha256
    return any(
        algorithm(b"blob %d\0%b" % (len(form), form)).hexdigest() == blob
        for form in {content, content.replace(b"\r\n", b"\n")}
    )


class Git:
    """Runs at ``top``, as hooks do, so that git's relative variables keep their meaning."""

    def __init__(self, top: str) -> None:
        self.top = top
        self._batch: subprocess.Popen[bytes] | None = None

    def run(self, *arguments: str, may_fail: bool = False) -> str:
        """With ``may_fail``, status 1 is an answer: git found no such thing."""
        process = self._start(*arguments, errors=subprocess.PIPE)
        output, errors = process.communicate(b"")
        if process.returncode and not (may_fail and process.returncode == 1):
            lines = os.fsdecode(errors).splitlines() or [f"status {process.returncode}"]
            cause = next((line for line in lines if line.startswith("fatal:")), lines[0])
            lazy = b"promisor" in errors or b"lazy fetch" in errors
            raise NaturalizeError(f"git {arguments[0]}: {cause}{f'; {_PARTIAL}' if lazy else ''}")
        return os.fsdecode(output)

    def commit(self, revision: str) -> str | None:
        arguments = ("--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        return self.run("rev-parse", *arguments, may_fail=True).strip() or None

    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").strip()

    def parents(self) -> list[str]:
        """What the commit being made will have as parents; before the first, the empty tree."""
        arguments = ("--git-path", "MERGE_HEAD", "--verify", "--quiet", "HEAD")
        merge_head, *head = self.run("rev-parse", *arguments, may_fail=True).split("\n")[:-1]
        # A merge without conflicts runs its hook before it writes MERGE_HEAD.
        others = [name[8:].lower() for name in os.environ if name.startswith("GITHEAD_")]
        with suppress(FileNotFoundError), open(os.path.join(self.top, merge_head)) as file:
            others = file.read().split()
        return (head or [self.empty_tree()]) + [other for other in others if other.isalnum()]

    def diff(self, base: str, commit: str | None = None) -> list[Entry]:
        """From ``base`` to ``commit``, or else to the index."""
        if commit:
            output = self.run("diff-tree", "-r", *_RAW, base, commit, "--")
        else:
            output = self.run(
                "diff-index", "--cached", "--ita-invisible-in-index", *_RAW, base, "--"
            )
        entries = []
        fields = iter(output.split("\0")[:-1])
        for header in fields:
            old_mode, mode, old_blob, blob, status = header[1:].split()
            old_path = next(fields)
            path = next(fields) if status[0] in "RC" else old_path
            old, new = _regular(old_mode, old_blob), _regular(mode, blob)
            entries.append(Entry(old_path, old, path, new, status == "U"))
        return entries

    def tree(self, commit: str) -> dict[str, str]:
        """The blob of each regular file."""
        blobs = {}
        for row in self.run("ls-tree", "-r", "-z", commit).split("\0")[:-1]:
            header, _, path = row.partition("\t")
            mode, _, blob = header.split()
            if _regular(mode, blob):
                blobs[path] = blob
        return blobs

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
                env=os.environ | _OFFLINE,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except FileNotFoundError:
            raise NaturalizeError("git is not installed, or is not on the PATH") from None


def _regular(mode: str, blob: str) -> str | None:
    return blob if mode.startswith("100") else None
