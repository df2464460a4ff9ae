"""The hook and a whole scan against ESLint and PMD, and a rescan after one file changes.

    npm install --prefix PEERS eslint@9 @eslint/js@9 typescript@5 typescript-eslint@8
    python -m benchmarks.speed CLONES --node-modules PEERS/node_modules --pmd PMD/bin/pmd

With conda-forge, ``PMD`` is the environment's ``libexec/pmd``.

Each run of naturalize is followed by one of the peer on the same files, with the peer's cache
off. The figure is the median of those ratios. A scan starts with nothing cached. The hook checks
five files of the whole application, with its index warm. Use an idle machine.
"""

import argparse
import json
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from benchmarks.applications import Application, applications
from benchmarks.processes import Command, cache_folder, header, install, measure, row
from benchmarks.scratch import Scratch, Sources, sources_of

APPLICATIONS = ("NodeBB", "excalidraw", "traccar")
"""One for each language, all of a little over 100,000 lines."""

_HOOK_FILES, _HOOK_LINES, _CHANGED_LINES = 5, 300, 20
_STATEMENT = re.compile(rb"\s+(?:(?:const|let|var|final) .*= .*|[\w.]+\.\w+\(.*\));")
"""A line after which another statement may stand."""
_ESLINT = {
    "javascript": 'import js from "@eslint/js";\nexport default [js.configs.recommended];\n',
    "typescript": 'import js from "@eslint/js";\nimport ts from "typescript-eslint";\n'
    "export default [js.configs.recommended, ...ts.configs.recommended];\n",
}

Step = Callable[[int], None]


class Race(Scratch):
    """One application's files in a scratch folder, with the peer that lints its language."""

    def __init__(self, application: Application, folder: Path, args: argparse.Namespace) -> None:
        super().__init__(folder)
        self.application, self.args = application, args
        self.peer: Command
        if application.group == "java":
            rules = ("--rulesets", "rulesets/java/quickstart.xml")
            self.peer = (args.pmd, "check", *rules, "--no-cache", "--no-progress")
            self.peer_name, self.statuses = "PMD", (0, 4, 5)
        else:
            (folder / "node_modules").symlink_to(args.node_modules)
            (folder / "eslint.config.mjs").write_text(_ESLINT[application.group])
            self.peer = (args.node_modules / ".bin" / "eslint", "--no-cache")
            self.peer_name, self.statuses = "ESLint", (0, 1)

    def run(
        self, work: str, arguments: Sequence[str], paths: Sequence[str], runs: int, before: Step
    ) -> float:
        """Prints a row, and gives naturalize's median time. ``paths`` are for the peer."""
        ours, theirs = (self.args.program, *arguments, "--format=json"), (*self.peer, *paths)
        pairs = []
        for number in range(runs):
            before(number)
            pairs.append((measure(ours, self.folder), measure(theirs, self.folder, self.statuses)))
        cells = [
            f"{median(c.wall for c in costs):.2f} s, {median(c.cpu for c in costs):.2f} s CPU, "
            f"{max(c.megabytes for c in costs):.0f} MB"
            for costs in zip(*pairs, strict=True)
        ]
        ratio = median(theirs.wall / own.wall for own, theirs in pairs)
        lines = f"{json.loads(pairs[0][0].output)['lines']:,}"
        row(work, self.application.name, lines, cells[0], self.peer_name, cells[1], f"{ratio:.1f}")
        return median(own.wall for own, _ in pairs)


def _statements(source: bytes) -> list[int]:
    return [index for index, line in enumerate(source.split(b"\n")) if _STATEMENT.fullmatch(line)]


def _edited(source: bytes, run: int) -> bytes:
    """Other lines and other code for each run, so that no cached result serves.

    They are spread over the file, which leaves few functions untouched: the slowest case.
    """
    lines, statements = source.split(b"\n"), _statements(source)
    step = len(statements) // _CHANGED_LINES
    for index in statements[run % step :: step][:_CHANGED_LINES]:
        lines[index] += b" trace(%d);" % run
    return b"\n".join(lines)


def race_all(race: Race, sources: Sources) -> None:
    editable = (name for name, code in sources.items() if len(_statements(code)) >= _CHANGED_LINES)
    by_size = sorted(editable, key=lambda name: abs(sources[name].count(b"\n") - _HOOK_LINES))
    chosen, args = by_size[:_HOOK_FILES], race.args
    scan = (args.program, "scan", "src")

    def change(names: Sequence[str], run: int) -> None:
        race.stage({name: _edited(sources[name], run) for name in names})

    def forget(_: int) -> None:
        shutil.rmtree(cache_folder(race.folder), ignore_errors=True)

    race.commit(sources)
    if args.only == "hook":
        measure((args.program, "scan", f"src/{chosen[0]}"), race.folder)
    else:
        cold = race.run("scan", ["scan", "src"], ["src"], args.scans, forget)
        rescans = []
        for number, name in enumerate(chosen):
            change([name], number)
            rescans.append(measure(scan, race.folder))
        wall = median(cost.wall for cost in rescans)
        figures = f"{wall:.2f} s, {rescans[0].megabytes:.0f} MB", "its own scan", f"{cold:.2f} s"
        row("rescan", race.application.name, "", *figures, f"{cold / wall:.1f}")
    if args.only != "scan":
        paths = [f"src/{name}" for name in chosen]
        race.run("hook", ["hook"], paths, args.hooks, lambda run: change(chosen, run + len(chosen)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", type=Path)
    parser.add_argument("--node-modules", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--pmd", type=lambda path: Path(path).absolute(), required=True)
    parser.add_argument("--program", help="measure this naturalize, and install none")
    parser.add_argument("--applications", nargs="+", default=APPLICATIONS)
    parser.add_argument("--only", choices=("hook", "scan"))
    parser.add_argument("--hooks", type=int, default=9, help="how many runs of the hook")
    parser.add_argument("--scans", type=int, default=3, help="how many scans")
    parser.add_argument("--every", type=int, default=1, help="take every Nth file, for a trial")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        args.program = args.program or install(Path(scratch, "environment"))
        header("work", "code", "lines", "naturalize", "peer", "peer's", "times faster")
        for application in applications(args.clones):
            if application.name not in args.applications:
                continue
            race = Race(application, Path(scratch, application.name), args)
            race_all(race, sources_of(application, args.every))


if __name__ == "__main__":
    main()
