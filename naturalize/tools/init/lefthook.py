"""lefthook, which writes git's hook anew when it is installed, so that only its config lasts."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from naturalize.files import text_of
from naturalize.git.repository import Git
from naturalize.paths import shown
from naturalize.tools.init import scripts

_PATTERNS = ("lefthook*.*", ".lefthook*.*", ".config/lefthook*.*")
_SUFFIXES = (".yml", ".yaml", ".toml", ".json", ".jsonc")


def configs(top: Path) -> list[Path]:
    """A clone's own `lefthook-local` files come after the team's."""
    found = (path for pattern in _PATTERNS for path in top.glob(pattern))
    known = (path for path in found if path.suffix in _SUFFIXES)
    return sorted(known, key=lambda path: ("-local" in path.name, path))


def is_installed(hook: Path) -> bool:
    return scripts.runs(hook, "lefthook")


def install(git: Git, hook: Path) -> Iterator[str]:
    top = Path(git.top)
    files = configs(top)
    if kept := next(filter(scripts.runs_naturalize, files), None):
        yield from scripts.keep(git, kept)
    else:
        yield from scripts.team_script(git)
        config = shown(files[0] if files else top / "lefthook.yml")
        yield f"To do: add a pre-commit command with `run: {scripts.TEAM_COMMAND}` to {config}."
    if not is_installed(hook):
        from_npm = '"lefthook"' in text_of(top / "package.json")
        runner = "npx " if from_npm and not shutil.which("lefthook") else ""
        yield f"To do: run `{runner}lefthook install`, so that git runs it."
