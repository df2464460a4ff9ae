"""Set a repository up. Each step keeps what is already there, and says what it did."""

import os
from collections.abc import Iterator
from pathlib import Path

from naturalize.files import write_whole
from naturalize.git.repository import Git
from naturalize.invocation import program
from naturalize.paths import shown
from naturalize.project.config import Settings
from naturalize.project.config_file import VERSION
from naturalize.tools.init import husky, lefthook, pre_commit, scripts

_USUAL = Settings()
_STARTER = f"""\
# Every key is optional. `naturalize explain RULE` describes a rule.
version: {VERSION}

# exclude: [generated/, "*.stories.tsx"]  # as in .gitignore
# allow-names: [db, tx]                   # names that are never reported
# words: [acme, payor]                    # words that are spelled as the project means
# ignore: [inconsistent-name]             # rules to turn off
# warn: [missing-call]                    # rules that never stop a commit
# min-confidence: {_USUAL.min_confidence:<23} # below this, say nothing
# fail-confidence: {_USUAL.fail_confidence:<22} # from this on, a finding is an error
"""


def install_config(path: Path) -> Iterator[str]:
    if os.path.lexists(path):
        yield f"Kept {shown(path)}."
    else:
        write_whole(path, _STARTER.encode())
        yield f"Wrote {shown(path)}."


def install_hook(git: Git, source: pre_commit.Source | None) -> Iterator[str]:
    top = Path(git.top)
    folder = top / git.run("rev-parse", "--git-path", "hooks").rstrip("\n")
    hook = folder / "pre-commit"
    husky_folder = husky.husky_folder(top, folder)
    husky_runs = husky_folder in (folder, folder.parent)
    # Both pre-commit and lefthook refuse to install themselves while this is set.
    scope = git.run("config", "--show-scope", "core.hooksPath", may_fail=True).partition("\t")[0]

    config = pre_commit.find_config(top)
    if config or source:
        config = config or top / pre_commit.CONFIG
        yield from pre_commit.extend(config, source)
        if any(map(pre_commit.is_run_by, (hook, (husky_folder or folder) / "pre-commit"))):
            return
        if not scope and not husky_folder:
            yield pre_commit.install_advice(config)
            return
        cause = "husky has git's hooks" if husky_folder else "core.hooksPath is set"
        yield f"Git does not run {shown(config)}, since {cause}; naturalize gets its own hook."

    if lefthook.is_installed(hook) or (lefthook.configs(top) and not scope):
        yield from lefthook.install(git, hook)
    elif husky_folder:
        yield from husky.install(git, husky_folder)
        if not husky_runs:
            yield "To do: install the project's packages, so that husky has git run its hooks."
    else:
        yield from _plain_hook(git, hook, scope)


def _plain_hook(git: Git, hook: Path, scope: str) -> Iterator[str]:
    """``scope`` is that of the git config which sets core.hooksPath."""
    folder = hook.parent
    inside = folder.resolve().is_relative_to(git.top)
    line = f"{program()} hook || exit"
    if scripts.runs_naturalize(hook):
        yield from scripts.keep(git, hook)
    elif scope in ("global", "system") and not inside:
        yield f"To do: all your repositories share {folder}; add `{line}` to its pre-commit hook."
    elif os.path.lexists(hook):
        # A hook in the work tree is the team's, and must name no path of this machine.
        if inside and not folder.resolve().is_relative_to(Path(git.top, ".git")):
            yield from scripts.team_script(git)
            line = scripts.TEAM_LINE
        yield f"To do: {shown(hook)} exists and is untouched; add `{line}` near its top."
    elif folder.exists() and not folder.is_dir():
        yield f"To do: core.hooksPath is {folder}, which turns hooks off; unset it, and run init."
    else:
        yield from scripts.write_script(git, hook)
