"""The hook and a whole scan against ESLint and PMD, and a rescan from the cache.

    npm install --prefix PEERS eslint@9 @eslint/js@9 typescript@5 typescript-eslint@8
    python -m benchmarks.speed CLONES --node-modules PEERS/node_modules --pmd PMD/bin/pmd

With conda-forge, ``PMD`` is the environment's ``libexec/pmd``.

Each run of naturalize is followed by one of the peer on the same files, with caches off. The
figure is the median of those ratios. Use an idle machine.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.applications import Application, applications
from benchmarks.processes import Command, header, install, measure, row
from naturalize.syntax.origin import machine_made
from tests.product.snippets import CRYPTIC, JAVA_CRYPTIC

APPLICATIONS = ("NodeBB", "excalidraw", "traccar")
"""One for each language, all of a little over 100,000 lines."""

_HOOK_FILES, _HOOK_LINES, _CHANGED_LINES = 5, 300, 20
_ESLINT = {
    "javascript": 'import js from "@eslint/js";\nexport default [js.configs.recommended];\n',
    "typescript": 'import js from "@eslint/js";\nimport ts from "typescript-eslint";\n'
    "export default [js.configs.recommended, ...ts.configs.recommended];\n",
}

Sources = dict[str, bytes]


class Race:
    """One application's files in a scratch folder, with the peer that lints its language."""

    def __init__(self, application: Application, folder: Path, args: argparse.Namespace) -> None:
        self.application, self.folder, self.args = application, folder, args
        folder.mkdir()
        self.peer: Command
        if application.group == "java":
            rules = ("--rulesets", "rulesets/java/quickstart.xml")
            self.peer = (args.pmd, "check", *rules, "--no-cache", "--no-progress", "--dir", "src")
            self.peer_name, self.statuses = "PMD", (0, 4, 5)
        else:
            (folder / "node_modules").symlink_to(args.node_modules)
            (folder / "eslint.config.mjs").write_text(_ESLINT[application.group])
            self.peer = (args.node_modules / ".bin" / "eslint", "--no-cache", "src")
            self.peer_name, self.statuses = "ESLint", (0, 1)

    def write(self, sources: Sources) -> None:
        for name, source in sources.items():
            path = self.folder / "src" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)

    def git(self, *arguments: str) -> None:
        identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
        command = ("git", *identity, *arguments)
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def run(self, work: str, *arguments: str) -> float:
        """Prints a row, and gives naturalize's median time."""
        ours = (self.args.program, *arguments, "--no-cache")
        # This first run also fills the operating system's file cache.
        report = json.loads(measure((*ours, "--format=json"), self.folder).output)
        pairs = [
            (measure(ours, self.folder), measure(self.peer, self.folder, self.statuses))
            for _ in range(self.args.runs)
        ]
        cells = [
            f"{median(c.wall for c in costs):.2f} s, {median(c.cpu for c in costs):.2f} s CPU, "
            f"{max(c.megabytes for c in costs):.0f} MB"
            for costs in zip(*pairs, strict=True)
        ]
        ratio = median(theirs.wall / own.wall for own, theirs in pairs)
        size = f"{report['lines']:,}", len(report["findings"])
        row(work, self.application.name, *size, cells[0], self.peer_name, cells[1], f"{ratio:.1f}")
        return median(own.wall for own, _ in pairs)


def hook(race: Race, sources: Sources) -> None:
    """With an error, the hook also proves the rename and analyses that file's old version."""
    by_size = sorted(sources, key=lambda name: abs(sources[name].count(b"\n") - _HOOK_LINES))
    chosen = {name: sources[name] for name in by_size[:_HOOK_FILES]}
    race.git("init")
    race.write({name: _earlier(source) for name, source in chosen.items()})
    race.git("add", "src")
    race.git("commit", "--no-verify", "-m", "Before")
    java = race.application.group == "java"
    fault = JAVA_CRYPTIC[JAVA_CRYPTIC.index("class") :] if java else CRYPTIC
    faulty = {by_size[0]: chosen[by_size[0]] + b"\n" + fault.encode()}
    for work, change in (("hook", chosen), ("hook, stopped", faulty)):
        race.write(change)
        race.git("add", "src")
        race.run(work, "hook")


def _earlier(source: bytes) -> bytes:
    lines = source.split(b"\n")
    for index in range(len(lines))[:: max(1, len(lines) // _CHANGED_LINES)][:_CHANGED_LINES]:
        lines[index] += b" // earlier"
    return b"\n".join(lines)


def scan(race: Race, sources: Sources) -> None:
    race.write(sources)
    uncached = race.run("scan", "scan", "src")
    command = (race.args.program, "scan", "src")
    first, *later = (measure(command, race.folder) for _ in range(race.args.runs + 1))
    assert all(cost.output == first.output for cost in later)
    wall = median(cost.wall for cost in later)
    figures = f"{wall:.2f} s, {later[0].megabytes:.0f} MB", "its own scan", f"{uncached:.2f} s"
    row("rescan, cached", race.application.name, "", "", *figures, f"{uncached / wall:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", type=Path)
    parser.add_argument("--node-modules", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--pmd", type=lambda path: Path(path).absolute(), required=True)
    parser.add_argument("--program", help="measure this naturalize, and install none")
    parser.add_argument("--applications", nargs="+", default=APPLICATIONS)
    parser.add_argument("--only", choices=("hook", "scan"))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--every", type=int, default=1, help="take every Nth file, for a trial")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        args.program = args.program or install(Path(scratch, "environment"))
        header("work", "code", "lines", "findings", "naturalize", "peer", "peer's", "times faster")
        for application in applications(args.clones):
            if application.name not in args.applications:
                continue
            paths = application.paths()[:: args.every]
            read = ((path, (application.root / path).read_bytes()) for path in paths)
            sources = {path: source for path, source in read if not machine_made(path, source)}
            for work in (hook, scan):
                if args.only in (None, work.__name__):
                    folder = Path(scratch, f"{application.name}-{work.__name__}")
                    work(Race(application, folder, args), sources)


if __name__ == "__main__":
    main()
