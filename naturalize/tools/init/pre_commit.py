"""pre-commit, and prek, which reads the same config or a `prek.toml`."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from naturalize.engine.baseline import baseline_path
from naturalize.errors import NaturalizeError
from naturalize.files import text_of
from naturalize.invocation import program
from naturalize.paths import shown
from naturalize.project.yaml_edit import YamlFile
from naturalize.syntax.filetypes import DIALECTS
from naturalize.tools.init import scripts
from naturalize.tools.init.toml_edit import TomlFile

CONFIG = ".pre-commit-config.yaml"
SOURCE_PATTERN = rf"\.({'|'.join(DIALECTS)})$"
_OLDEST_PYTHON = (3, 11)

Source = tuple[str, str]
"""The URL and revision from which pre-commit is to install naturalize."""


def find_config(top: Path) -> Path | None:
    """In the order in which prek looks."""
    paths = (top / name for name in ("prek.toml", CONFIG, ".pre-commit-config.yml"))
    return next((path for path in paths if path.exists()), None)


def is_run_by(hook: Path) -> bool:
    """The scripts that both tools install call `hook-impl`."""
    return scripts.runs(hook, r"hook-impl|\b(pre[-_]commit|prek) +run\b|^\s*(pre-commit|prek)\s*$")


def install_advice(config: Path) -> str:
    only_prek = config.name != CONFIG or (shutil.which("prek") and not shutil.which("pre-commit"))
    tool = "prek" if only_prek else "pre-commit"
    first = "" if shutil.which(tool) else f"install {tool}, then "
    return f"To do: {first}run `{tool} install`, so that git runs it."


def extend(path: Path, source: Source | None) -> Iterator[str]:
    file = _open(path)
    ours = _ours(file.data, path)
    if ours is None:
        file.append("repos", _entry(source))
        yield f"Added the naturalize hook to {shown(path)}."
        if not source and not shutil.which("naturalize"):
            yield "To do: put `naturalize` on the PATH, or run init with --repo and --rev instead."
    repo_index, index = ours or (len(file.data["repos"]) - 1, 0)
    repo = file.data["repos"][repo_index]
    hook, local = repo["hooks"][index], repo.get("repo") == "local"
    wanted: list[tuple[str, object, str]] = []
    # pre-commit hides the output of a hook that passes, and so its warnings, unless it is verbose.
    if "verbose" not in hook:
        wanted.append(("verbose", True, "so that warnings show"))
    if not local and "language_version" not in hook and _has_old_python(file.data, path):
        python = "python{}.{}".format(*sys.version_info)
        wanted.append(("language_version", python, "since the default Python is too old"))
    for key, value, reason in wanted:
        _open(path).add(("repos", repo_index, "hooks", index), key, value)
        yield f"Set `{key}: {str(value).lower()}` in {shown(path)}, {reason}."
    if ours and not wanted:
        yield f"Kept {shown(path)}."
    yield from _hosted_advice(file.data, path, local)


def _open(path: Path) -> TomlFile | YamlFile:
    return TomlFile(path) if path.suffix == ".toml" else YamlFile(path)


def _ours(config: Any, path: Path) -> tuple[int, int] | None:
    """The index of the repo, and of our hook in it."""
    try:
        for repo_index, repo in enumerate(config.get("repos") or ()):
            for index, hook in enumerate(repo["hooks"]):
                if hook["id"] == "naturalize":
                    return repo_index, index
    except (KeyError, TypeError):
        raise NaturalizeError(f"{shown(path)} is not a valid pre-commit config") from None
    return None


def _entry(source: Source | None) -> dict[str, object]:
    if source:
        return {
            "repo": source[0],
            "rev": source[1],
            "hooks": [{"id": "naturalize", "verbose": True}],
        }
    hook = {
        "id": "naturalize",
        "name": "naturalize",
        "entry": scripts.COMMAND,
        "language": "system",
        "files": SOURCE_PATTERN,
        "require_serial": True,
        "verbose": True,
    }
    return {"repo": "local", "hooks": [hook]}


def _has_old_python(config: Any, path: Path) -> bool:
    """pre-commit installs a hook with its own Python. prek finds one that suits the package.

    The manifest cannot ask for `>=3.11`: older virtualenvs do not take a range, and pre-commit
    names a folder after it, which Windows refuses.
    """
    defaults = config.get("default_language_version")
    chosen = str(defaults.get("python")) if isinstance(defaults, dict) else ""
    version = re.search(r"(\d+)\.(\d+)", chosen)
    if not version and path.name == CONFIG:
        version = re.search(r"(\d+)\.(\d+)", _pre_commit_python())
    return bool(version and (int(version[1]), int(version[2])) < _OLDEST_PYTHON)


def _pre_commit_python() -> str:
    if not (script := shutil.which("pre-commit")):
        return ""
    named = re.match(r"#!\s*(/\S*/python[\d.]*)\s", text_of(Path(script)))
    # A shim, such as pyenv's, runs the Python that the PATH gives.
    if not (python := shutil.which(named[1] if named else "python3")):
        return ""
    return subprocess.run([python, "-V"], capture_output=True, text=True, check=False).stdout


def _hosted_advice(config: Any, path: Path, local: bool) -> Iterator[str]:
    """A `ci` section is pre-commit.ci's, which runs every hook on all files."""
    section = config.get("ci")
    if not isinstance(section, dict) or "naturalize" in (section.get("skip") or ()):
        return
    if local:
        yield f"To do: pre-commit.ci lacks naturalize; add it to `ci.skip` in {shown(path)}."
    elif not baseline_path(path.parent).exists():
        yield f"To do: pre-commit.ci checks old code too; accept it with `{program()} baseline`."
