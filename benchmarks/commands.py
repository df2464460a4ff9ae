"""The time and memory of every other command, on one file and on a whole application.

    python -m benchmarks.commands CLONES

Each command runs once, in a scratch repository with the application's listed folders. ``init``
goes first and builds the index. Use an idle machine.
"""

import argparse
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.applications import Application, applications
from benchmarks.holes import tasks
from benchmarks.processes import header, install, measure, row
from benchmarks.scratch import Scratch, sources_of

APPLICATIONS = ("NewPipe", "iD")
"""Neither was profiled for the speed of the hook or a scan."""

_SMALL_LINES = 300


class Sample(NamedTuple):
    """A file of about 300 lines, one of its variables, and its source with a hole."""

    name: str
    variable: str
    line: int
    with_hole: bytes


def sample_of(application: Application) -> Sample:
    documents = dict(application.documents())
    holes = tasks(application.root, documents.items(), len(documents), seed=0)
    hole = min(holes, key=lambda task: abs(task.source.count(b"\n") - _SMALL_LINES))
    name = hole.path.relative_to(application.root).as_posix()
    local = next(binding for binding in documents[name].bindings if binding.is_local)
    return Sample(name, local.name, documents[name].line(local.start), hole.source)


def runs(
    application: Application, scratch: Scratch, names: Iterable[str]
) -> Iterator[tuple[str, str, list[str]]]:
    """Each as its label, its input and its arguments. Those that write to a file come last."""
    # A process's peak memory starts at its parent's, so this one must parse nothing.
    with ProcessPoolExecutor(1) as pool:
        sample = pool.submit(sample_of, application).result()
    file = f"src/{sample.name}"
    place = f"{file}:{sample.line}"
    yield "init", "all", ["init"]
    yield "scan", "one file", ["scan", file]
    yield "scan --diff", "all", ["scan", "--diff"]
    yield "baseline, after that", "all", ["baseline"]
    yield "explain", "one line", ["explain", place]
    for options in ([], ["--methods"], ["--docs"]):
        for size, path in (("one file", file), ("all", "src")):
            yield " ".join(["suggest", *options]), size, ["suggest", *options, path]
    if application.group == "javascript":
        yield "annotate", "one file", ["annotate", file]
        yield "annotate", "all", ["annotate", "--format=json", *(f"src/{n}" for n in names)]
    yield "rename", "one name", ["rename", place, sample.variable, "unheardOf"]
    scratch.write({sample.name: sample.with_hole})
    yield "complete", "one hole", ["complete", file]
    yield "learn", "all", ["learn"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", type=Path)
    parser.add_argument("--program", help="measure this naturalize, and install none")
    args = parser.parse_args()
    cells: dict[tuple[str, str], dict[str, str]] = {}
    titles = {}
    with tempfile.TemporaryDirectory() as folder:
        program = args.program or install(Path(folder, "environment"))
        for application in applications(args.clones):
            if (name := application.name) not in APPLICATIONS:
                continue
            scratch, sources = Scratch(Path(folder, name)), sources_of(application)
            scratch.commit(sources)
            lines = sum(source.count(b"\n") for source in sources.values())
            titles[name] = f"{name}: {len(sources)} files, {lines:,} lines"
            for label, size, arguments in runs(application, scratch, sources):
                cost = measure((program, *arguments), scratch.folder)
                figures = f"{cost.wall:.2f} s, {cost.megabytes:.0f} MB"
                cells.setdefault((label, size), {})[name] = figures
    header("command", "input", *titles.values())
    for run, measured in cells.items():
        row(*run, *(measured.get(name, "") for name in titles))


if __name__ == "__main__":
    main()
