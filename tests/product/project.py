"""A folder of files, with git and naturalize run in it as a user would run them."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from naturalize.cli.main import main

ROOT = Path(__file__).parents[2]
NATURALIZE = (sys.executable, "-P", "-m", "naturalize")
PRE_COMMIT = (sys.executable, "-m", "pre_commit")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files or signals")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


class Project:
    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return Project(self.root / name)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def snapshot(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    def spawn(self, *command, stdin="", **env):
        done = subprocess.run(
            command,
            cwd=self.root,
            env=os.environ | env,
            input=stdin.encode(),
            capture_output=True,
            timeout=600,
            check=False,
        )
        texts = (stream.decode("utf-8", "replace") for stream in (done.stdout, done.stderr))
        return Result(done.returncode, *(text.replace(os.linesep, "\n") for text in texts))

    def must(self, *command, **more):
        result = self.spawn(*command, **more)
        assert result.status == 0, result.text
        return result.out.strip()

    def git(self, *arguments, **more):
        return self.must("git", *arguments, **more)

    def stage(self, files):
        self.write(files)
        self.git("--literal-pathspecs", "add", "--", *files)

    def commit(self, files=None):
        """Past any hook. Gives the new commit."""
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--no-verify", "--allow-empty", "-m", "A change")
        return self.git("rev-parse", "HEAD")

    def clone(self, folder, *options):
        self.git("clone", *options, self.root.as_uri(), str(folder))
        return Project(folder)

    def run(self, *arguments, stdin="", **env):
        """In this process, which saves starting Python."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
        typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        with (
            chdir(self.root),
            mock.patch.dict(os.environ, env),
            mock.patch("sys.stdin", typed),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            status = main(arguments)
        return Result(
            status, *(s.detach().getvalue().decode("utf-8", "replace") for s in (out, err))
        )

    def report(self, command, *arguments, **more):
        result = self.run(command, "--format=json", *arguments, **more)
        assert result.status in (0, 1), result.text
        return json.loads(result.out)

    def found(self, *arguments, **more):
        """Each finding as ``path subject``."""
        findings = self.report(*arguments, **more)["findings"]
        return [f"{finding['path']} {finding['subject']}" for finding in findings]
