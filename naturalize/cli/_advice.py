"""The commands that a report advises. Each works as printed, in the shell that the user is in."""

import argparse
import os
import shlex

from naturalize.engine.results import Reported
from naturalize.invocation import program
from naturalize.paths import located, relative, working_folder


class Advice:
    """``scope`` says which files were looked at, such as ``staged``."""

    def __init__(self, args: argparse.Namespace, scope: str) -> None:
        self._args = args
        self._scope = scope
        self._program = program()
        self._folder = working_folder()
        self._selection = " --staged" if scope == "staged" else ""
        if args.command == "hook" and "GIT_PREFIX" in os.environ:
            self._follow_git()

    def ways_on(self, reported: Reported) -> str:
        found, path = reported.diagnostic, self._argument(reported.path)
        fix = f"with `{self._fix()} {path}`" if found.fixable else "by hand"
        return (
            f"fix it {fix}, accept it with `{self._program} baseline {path}`, "
            f"or silence it with `// naturalize-disable-next-line {found.rule}`"
        )

    def fix_all(self) -> str:
        if self._args.fixing or self._args.stdin_filename:
            return ""
        if self._args.command == "scan":
            return "--fix"
        return self._fix() if self._scope == "staged" else ""

    def accept_all(self) -> str:
        """For `pre-commit run --all-files`, which is all that pre-commit.ci runs."""
        return (
            "Files with nothing staged were checked whole. To accept what they have now, "
            f"run `{self._program} baseline` and commit .naturalize/."
        )

    def _fix(self) -> str:
        return f"{self._program} scan{self._selection} --fix"

    def _argument(self, path: str) -> str:
        if not os.path.isabs(path):
            path = relative(located(path), self._folder)
        return shlex.quote(f"./{path}" if path.startswith("-") else path)

    def _follow_git(self) -> None:
        """Git runs a hook in another folder than the user's, and perhaps on another index."""
        from naturalize.git.repository import Git, work_tree

        if not (top := work_tree(self._folder)):
            return
        self._folder = os.path.normpath(os.path.join(top, os.environ["GIT_PREFIX"]))
        # `git commit -a` and `git commit FILE` stage into a lock file, which a stopped one drops.
        if self._scope == "staged" and os.environ.get("GIT_INDEX_FILE", "").endswith(".lock"):
            self._selection = " --since HEAD" if Git(top).commit("HEAD") else ""
