"""husky, and lint-staged under it."""

import re
from collections.abc import Iterator
from pathlib import Path

from naturalize.files import text_of, write_whole
from naturalize.git.repository import Git, is_repository
from naturalize.paths import shown
from naturalize.tools.init import scripts

# As in `husky`, `husky install .config/husky` and `cd .. && husky web/.husky`.
_INSTALLS = re.compile(
    r'"(?:prepare|postinstall)"\s*:\s*"(?:[^"]*[\s&;|(])?husky(?![\w./-])'
    r"(?: +install\b)?(?: +(?P<folder>[\w.][\w./-]*)(?![\w./>-]))?"
)
# Up to version 8, a hook starts by loading husky, which runs it anew.
_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:#!.*\n)?(?:\s*\. .*husky\.sh.*\n)?")
_IN_MANIFEST = re.compile(r'"lint-staged"\s*:\s*{(?:"[^"]*"|[^"}])*?"[^"]*naturalize ')
_LINT_STAGED_CONFIGS = (".lintstagedrc*", "lint-staged.config.*")


def husky_folder(top: Path, hooks: Path) -> Path | None:
    """Where husky runs the user's hooks from, or will once it is installed."""
    if hooks.name == "_":
        return hooks.parent
    if (hooks / "_" / "husky.sh").exists():
        return hooks
    inner = (path for path in sorted(top.glob("*/")) if not is_repository(path))
    for package in (top, *inner):
        installs = _INSTALLS.search(text_of(package / "package.json"))
        # husky is run at the top, and refuses a folder outside it.
        if installs and installs["folder"] and ".." not in installs["folder"]:
            return top / installs["folder"]
        if (package / ".husky").is_dir() or (installs and package == top):
            return package / ".husky"
    return None


def install(git: Git, folder: Path) -> Iterator[str]:
    hook = folder / "pre-commit"
    if scripts.runs_naturalize(hook):
        yield from scripts.keep(git, hook)
        if re.search(rf"^{scripts.COMMAND}\b", text_of(hook), re.MULTILINE):
            yield from scripts.team_script(git)
            yield (
                f"To do: replace `{scripts.COMMAND}` in {shown(hook)} with "
                f"`{scripts.TEAM_COMMAND}`, which tells a teammate how to install it."
            )
    else:
        yield from scripts.team_script(git)
        yield _add_line(hook)
    for config in _lint_staged_configs(Path(git.top), folder):
        yield f"To do: take naturalize out of lint-staged in {shown(config)}; it hides warnings."


def _add_line(hook: Path) -> str:
    """First, since a later line may never be reached, and a failure is then seen soonest."""
    line = f"{scripts.TEAM_LINE}\n".encode()
    if not hook.exists():
        return scripts.write_executable(hook, b"#!/bin/sh\n" + line)
    content = hook.read_bytes()
    if content.startswith(b"#!") and not re.match(rb"#!.*\b(ba|da|z)?sh\b", content):
        return f"To do: {shown(hook)} is not a shell script; have it run `{scripts.TEAM_COMMAND}`."
    content += b"" if content.endswith(b"\n") else b"\n"
    write_whole(hook.resolve(), _PREAMBLE.sub(lambda start: start[0] + line, content, count=1))
    return f"Added `{scripts.TEAM_LINE}` to {shown(hook)}."


def _lint_staged_configs(top: Path, folder: Path) -> Iterator[Path]:
    """Those that run naturalize."""
    for package in dict.fromkeys((top, folder.parent)):
        for pattern in _LINT_STAGED_CONFIGS:
            yield from (path for path in package.glob(pattern) if scripts.runs(path, "naturalize "))
        manifest = package / "package.json"
        if _IN_MANIFEST.search(text_of(manifest)):
            yield manifest
