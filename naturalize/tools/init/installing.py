"""Set a repository up. Each step leaves what is already there, and says what it did."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from naturalize.errors import NaturalizeError
from naturalize.git.repository import Git
from naturalize.paths import shown, write_whole
from naturalize.project.yaml_edit import YamlFile
from naturalize.resources import shipped
from naturalize.syntax.filetypes import DIALECTS

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
SOURCE_PATTERN = rf"\.({'|'.join(DIALECTS)})$"

_STARTER = """\
# Every key is optional. `naturalize explain RULE` describes a rule.
version: 1

# exclude: [generated/, "*.stories.tsx"]  # as in .gitignore
# allow-names: [db, tx]                   # names that are never reported
# ignore: [misleading-method-name]        # rules to turn off
# warn: [missing-call]                    # rules that never stop a commit
# min-confidence: 0.6                     # below this, say nothing
# fail-confidence: 0.9                    # from this on, a finding is an error
"""
_INSTALLS_HUSKY = re.compile(rb'"(?:prepare|postinstall)"\s*:\s*"[^"]*\bhusky\b')
_COMMAND = "naturalize hook"
_LINE = f"{_COMMAND} || exit"


def install_config(path: Path) -> Iterator[str]:
    if os.path.lexists(path):
        yield f"Kept {shown(path)}."
    else:
        write_whole(path, _STARTER.encode())
        yield f"Wrote {shown(path)}."


def install_hook(git: Git, source: tuple[str, str] | None) -> Iterator[str]:
    """``source`` is the URL and revision from which pre-commit is to install naturalize."""
    folder = Path(git.top, git.run("rev-parse", "--git-path", "hooks").rstrip("\n"))
    config = Path(git.top, PRE_COMMIT_CONFIG)
    if not config.exists() and not source:
        yield from _plain_hook(git, folder)
        return
    yield from _extend(config, source)
    # The script that `pre-commit install` writes calls this subcommand.
    if not _mentions(folder / "pre-commit", "hook-impl"):
        yield "To do: run `pre-commit install`, so that git runs it."


def _extend(path: Path, source: tuple[str, str] | None) -> Iterator[str]:
    file = YamlFile(path)
    try:
        ours = [
            (("repos", repo_index, "hooks", index), hook)
            for repo_index, repo in enumerate(file.data.get("repos") or ())
            for index, hook in enumerate(repo["hooks"])
            if hook["id"] == "naturalize"
        ]
    except (KeyError, TypeError):
        raise NaturalizeError(f"{shown(path)} is not a valid pre-commit config") from None
    # pre-commit hides the output of a hook that passes, and so its warnings, unless it is verbose.
    if not ours:
        file.append("repos", _entry(source))
        yield f"Added the naturalize hook to {shown(path)}."
        if not source and not shutil.which("naturalize"):
            yield "To do: put `naturalize` on the PATH, or run init with --repo and --rev instead."
    elif "verbose" not in ours[0][1]:
        file.add(ours[0][0], "verbose", True)
        yield f"Set `verbose: true` in {shown(path)}, so that warnings show."
    else:
        yield f"Kept {shown(path)}."


def _entry(source: tuple[str, str] | None) -> dict[str, object]:
    if source:
        return {
            "repo": source[0],
            "rev": source[1],
            "hooks": [{"id": "naturalize", "verbose": True}],
        }
    hook = {
        "id": "naturalize",
        "name": "naturalize",
        "entry": _COMMAND,
        "language": "system",
        "files": SOURCE_PATTERN,
        "require_serial": True,
        "verbose": True,
    }
    return {"repo": "local", "hooks": [hook]}


def _plain_hook(git: Git, folder: Path) -> Iterator[str]:
    hook = folder / "pre-commit"
    husky = _husky_folder(Path(git.top), folder)
    lefthook_configs = _lefthook_configs(Path(git.top))
    husky_runs = husky in (folder, folder.parent)
    # lefthook writes the script anew when it is installed, so only its config lasts.
    if _mentions(hook, "lefthook") or (lefthook_configs and not husky_runs):
        yield from _lefthook_steps(lefthook_configs, hook)
        return
    if husky:
        hook = husky / "pre-commit"
    scope = git.run("config", "--show-scope", "core.hooksPath", may_fail=True).partition("\t")[0]
    shared = scope in ("global", "system") and not folder.resolve().is_relative_to(git.top)
    script = (shipped("hooks") / "pre-commit").read_bytes()
    if _mentions(hook, _COMMAND):
        yield f"Kept {shown(hook)}."
    elif shared and not husky:
        yield f"To do: all your repositories share {folder}; add `{_LINE}` to its pre-commit hook."
    elif os.path.lexists(hook):
        yield f"To do: {shown(hook)} exists and is untouched; add `{_LINE}` near its top."
    elif not husky and folder.exists() and not folder.is_dir():
        yield f"To do: core.hooksPath is {folder}, which turns hooks off; unset it, and run init."
    else:
        write_whole(hook, script)
        hook.chmod(0o755)
        yield f"Wrote {shown(hook)}."
    if husky and not husky_runs:
        yield "To do: install the project's packages, so that husky has git run its hooks."
    # Editors and GUI clients commit without the user's PATH, and a hook may be committed.
    if hook.is_file() and hook.read_bytes() == script:
        python = Path(sys.executable).as_posix()
        if git.run("config", "naturalize.python", may_fail=True).rstrip("\n") != python:
            git.run("config", "naturalize.python", python)
            yield "Set naturalize.python in this clone's git config, for a PATH without naturalize."


def _husky_folder(top: Path, hooks: Path) -> Path | None:
    """Where husky runs the user's hooks from, or will once it is installed."""
    if hooks.parts[-2:] == (".husky", "_"):
        return hooks.parent
    for folder in (top / ".husky", *sorted(top.glob("*/.husky"))):
        if folder.is_dir() and not (folder.parent != top and (folder.parent / ".git").exists()):
            return folder
    package = top / "package.json"
    if package.is_file() and _INSTALLS_HUSKY.search(package.read_bytes()):
        return top / ".husky"
    return None


def _lefthook_configs(top: Path) -> list[Path]:
    patterns = ("lefthook*.*", ".lefthook*.*", ".config/lefthook*.*")
    found = (path for pattern in patterns for path in top.glob(pattern))
    return sorted(p for p in found if p.suffix in (".yml", ".yaml", ".toml", ".json", ".jsonc"))


def _lefthook_steps(configs: list[Path], hook: Path) -> Iterator[str]:
    if kept := next((path for path in configs if _mentions(path, _COMMAND)), None):
        yield f"Kept {shown(kept)}."
    else:
        yield f"To do: add a pre-commit command with `run: {_COMMAND}` to lefthook's config."
    if not _mentions(hook, "lefthook"):
        yield "To do: run `lefthook install`, so that git runs it."


def _mentions(file: Path, words: str) -> bool:
    return file.is_file() and words.encode() in file.read_bytes()
