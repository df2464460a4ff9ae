"""Outside tools that tests compare against. A missing one skips the test, except in CI."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
from filelock import FileLock

NODE = Path(__file__).with_name("node")


def absent(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def require(program):
    """The path of ``program``, such as ``node`` or ``javac``."""
    path = shutil.which(program)
    # macOS has a `javac` that only says where to download one.
    if not path or (program in ("java", "javac") and not _starts(path)):
        absent(f"{program} is not installed")
    return path


def require_module(name):
    if not find_spec(name):
        absent(f"the Python package {name} is not installed")
    return import_module(name)


def node_modules():
    """The folder that holds the packages of tests/node/package.json, installed on first use."""
    require("node")
    if failure := _install(require("npm")):
        absent(f"`npm install` failed in {NODE}: {failure}")
    return NODE / "node_modules"


@cache
def _starts(path):
    return subprocess.run([path, "-version"], capture_output=True, check=False).returncode == 0


@cache
def _install(npm):
    # Each of pytest's workers comes here, and two installs at once spoil each other.
    with FileLock(Path(tempfile.gettempdir(), "naturalize-tests-npm.lock")):
        return _install_alone(npm)


def _install_alone(npm):
    receipt = NODE / "node_modules" / ".package-lock.json"
    if receipt.exists() and receipt.stat().st_mtime >= (NODE / "package.json").stat().st_mtime:
        return None
    command = [npm, "install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
    result = subprocess.run(command, cwd=NODE, capture_output=True, text=True, check=False)
    if result.returncode:
        return result.stderr.strip() or f"exit status {result.returncode}"
    receipt.touch()
    return None
