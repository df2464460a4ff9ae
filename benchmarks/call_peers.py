"""The call rules beside PMD's `CloseResource`, and on MUBench's self-contained misuses.

python -m benchmarks.call_peers pmd CLONES PMD/bin/pmd
python -m benchmarks.call_peers mubench MUBENCH

PMD gets the Java files that `benchmarks.calls` measures, without a classpath. A misuse is found if
anything is reported in its method.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.applications import applications
from benchmarks.calls import NEAR, check, checked, dropped_call, is_caught, real_bugs
from benchmarks.processes import header, row
from naturalize.engine.memory import manual_collection
from naturalize.languages import parse
from naturalize.semantic.habits import Habits


class Trial(NamedTuple):
    """A fault at ``lines`` of ``source``. ``untouched`` is its file's number without the fault."""

    kind: str
    source: bytes
    lines: range
    is_found: bool
    untouched: int | None = None


def pmd_lines(program: Path, sources: list[bytes]) -> dict[int, set[int]]:
    """The lines that it reports in each source."""
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"{number}.java").write_bytes(source)
        rule = "category/java/errorprone.xml/CloseResource"
        options = ("--no-cache", "--no-progress", "--no-fail-on-violation", "--no-fail-on-error")
        command = [str(program), "check", "-d", folder, "-R", rule, "-f", "json", *options]
        report = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    found = defaultdict[int, set[int]](set)
    for file in report["files"]:
        found[int(Path(file["filename"]).stem)] = {v["beginline"] for v in file["violations"]}
    return found


def beside_pmd(clones: Path, program: Path) -> None:
    sources, ours, trials = list[bytes](), list[set[int]](), list[Trial]()
    for app in (app for app in applications(clones) if app.group == "java"):
        for path, document, habits, found in checked(app, Counter()):
            if fault := dropped_call(path, document):
                kind = "dropped `close`" if fault.call == "close" else "other dropped calls"
                caught = is_caught(fault, document, habits, found)
                trials.append(Trial(kind, fault.source, fault.lines, caught, len(sources)))
            sources.append(document.source)
            ours.append({document.line(finding.start) for finding in found})
    for bug, source, is_found in real_bugs(clones):
        if bug["language"] == "java":
            near = range(int(bug["line"]) - NEAR, int(bug["line"]) + NEAR + 1)
            trials.append(Trial("bugs fixed later", source, near, is_found))
    theirs = pmd_lines(program, sources + [trial.source for trial in trials])
    pairs = defaultdict[str, list[tuple[bool, bool]]](list)
    for number, lines in enumerate(ours):
        pairs["lines reported in reviewed code"] += [
            (line in lines, line in theirs[number]) for line in lines | theirs[number]
        ]
    for number, trial in enumerate(trials, len(sources)):
        before = set() if trial.untouched is None else theirs[trial.untouched]
        pairs[trial.kind].append((trial.is_found, bool((theirs[number] - before) & {*trial.lines})))
    header("Java", "in all", "naturalize", "PMD", "both")
    for kind, outcomes in pairs.items():
        row(kind, len(outcomes), *map(sum, zip(*outcomes, strict=True)), sum(map(all, outcomes)))


def misuses(checkout: Path) -> Iterator[tuple[str, bool]]:
    for described in sorted(checkout.glob("data/synthetic_*/misuses/*/misuse.yml")):
        location = yaml.safe_load(described.read_bytes())["location"]
        files = described.parents[2].glob(f"versions/**/{Path(location['file']).name}")
        if file := next(files, None):
            document, name = parse(file.read_bytes(), "java"), location["method"].partition("(")[0]
            methods = [each for each in document.functions if each.name == name]
            starts = [finding.start for finding in check(document, Habits())]
            yield described.parent.name, any(m.start <= s < m.end for m in methods for s in starts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=("pmd", "mubench"))
    parser.add_argument("paths", type=Path, nargs="+")
    args = parser.parse_args()
    with manual_collection():
        if args.peer == "pmd":
            beside_pmd(*args.paths)
        else:
            outcomes = dict(misuses(*args.paths))
            found = [f"`{name}`" for name, is_found in outcomes.items() if is_found]
            header("misuses", "found", "which")
            row(len(outcomes), len(found), ", ".join(found))


if __name__ == "__main__":
    main()
