"""The name rules against the labelled variables of the unreviewed applications.

python -m benchmarks.unreviewed CLONES [--plot FILE] [--without-model CORPUS [--shards FOLDER]]
python -m benchmarks.unreviewed CLONES --added-to REVIEWED_CLONES

``--added-to`` judges each file as a new one in a large, mature application of its language.
``--without-model`` also fits the rankers of unclear names with none of the name model's scores, and
measures those. ``benchmarks.name_rules`` has the figures for reviewed code.
"""

import argparse
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.applications import table
from benchmarks.indexed import habits_of, with_habits
from benchmarks.name_rules import print_table, reported
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import LANGUAGES, Language, known_dialect
from naturalize.text.words import stems

_UNCLEAR = ("cryptic", "vague", "misleading")
_UNCLEAR_RULES = ("cryptic-name", "misleading-name")
_DEFAULT = Settings().min_confidence
_THRESHOLDS = [step / 20 for step in range(9, 19)]
_GROUPS = {"pooled": ("java", "javascript", "typescript")}
_GROUPS |= {"Java": ("java",), "JS/TS": ("javascript", "typescript")}
_HOSTS: dict[Language, str] = {"java": "AntennaPod", "javascript": "excalidraw"}
_MODEL_WORDS: tuple[str, ...] = ("model", "expected", "likel", "glance", "gain from", "relatedness")
_MODEL_WORDS += ("good name", "evident", "other word", "suggestion")


class Judged(NamedTuple):
    """A row of the labels, and the finding that speaks for it at each threshold."""

    row: dict[str, str]
    findings: dict[float, Finding]

    def is_bad(self, *kinds: str) -> bool:
        return self.row["verdict"] == "bad" and self.row["kind"] in kinds


def judge(
    clones: Path, models: ModelStore, hosts: Mapping[Language, Habits] | None = None
) -> list[Judged]:
    """``hosts`` take the place of each file's own project."""
    files: dict[str, dict[str, list[dict[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for row in table("unreviewed_names"):
        files[row["repo"]][row["path"]].append(row)
    judged = []
    for repo, rows in files.items():
        root = clones / repo.partition("/")[2]
        parsed = ((p, parse((root / p).read_bytes(), known_dialect(p))) for p in rows)
        for path, document, habits in with_habits(root, parsed):
            context = Context(document, models, hosts[document.language] if hosts else habits)
            spots: dict[tuple[int, str], dict[float, Finding]] = defaultdict(dict)
            for least, found in reported(context, _THRESHOLDS):
                spots[document.line(found.start), found.subject][least] = found
            judged += [Judged(row, spots[int(row["line"]), row["name"]]) for row in rows[path]]
            between_files()
    return judged


def figures(judged: Sequence[Judged], least: float) -> dict[str, tuple[int, int]]:
    """Each is a count and what it is out of."""

    def found(*kinds: str) -> tuple[int, int]:
        bad = [each for each in judged if each.is_bad(*kinds)]
        return sum(least in each.findings for each in bad), len(bad)

    said = [(each, each.findings[least]) for each in judged if least in each.findings]
    unclear = [each.row["verdict"] for each, finding in said if finding.rule in _UNCLEAR_RULES]
    hits = [(each, finding) for each, finding in said if each.is_bad(*_UNCLEAR)]
    apt = [
        bool(stems(finding.suggestions[0]) & stems(each.row["better"]))
        for each, finding in hits
        if finding.suggestions
    ]
    return {
        "found": found(*_UNCLEAR),
        "fair": (len(unclear) - unclear.count("fine"), len(unclear)),
        "suggests": (len(apt), len(hits)),
        "apt": (sum(apt), len(apt)),
        **{f"{kind} found": found(kind) for kind in _UNCLEAR},
        "typos found": found("misspelled"),
        "casing found": found("inconsistent"),
    }


def curve(judged: Sequence[Judged]) -> list[tuple[float, float]]:
    """Found and fair at each threshold."""
    rows = (figures(judged, least) for least in _THRESHOLDS)
    return [(_share(*row["found"]), _share(*row["fair"])) for row in rows]


def _share(count: int, total: int) -> float:
    return count / total if total else 1


def _of(judged: Sequence[Judged], group: str) -> list[Judged]:
    return [each for each in judged if each.row["language"] in _GROUPS[group]]


def without_model(corpus: Path, shards: Path, clones: Path) -> list[Judged]:
    from naturalize.training.job import Job
    from naturalize.training.projects import find_projects
    from naturalize.training.rankers import names

    with TemporaryDirectory() as folder:
        store = ModelStore(Path(shutil.copytree(shipped("models"), Path(folder, "models"))))
        jobs = [Job(each, find_projects(corpus, each), shards, store) for each in LANGUAGES]
        names.train(jobs, lambda feature: not any(word in feature for word in _MODEL_WORDS))
        return judge(clones, ModelStore(store.folder))


def plot(curves: dict[str, list[tuple[float, float]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for label, points in curves.items():
        axes.plot(*zip(*points, strict=True), ".-", label=label, lw=2.5 if label == "pooled" else 1)
    for least, point in list(zip(_THRESHOLDS, curves["pooled"], strict=True))[::2]:
        axes.annotate(f"{least:g}", point, xytext=(4, 4), textcoords="offset points")
    axes.set(title="Unclear names, by --min-confidence", xlabel="found", ylabel="fair")
    axes.legend()
    figure.savefig(path, dpi=100, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="holds the repositories of unreviewed_repos.tsv")
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--without-model", type=Path, metavar="CORPUS")
    parser.add_argument("--shards", type=Path, help="as for `naturalize train`")
    parser.add_argument("--added-to", type=Path, metavar="REVIEWED_CLONES")
    parser.add_argument("--list", action="store_true", help="print each finding and each miss")
    args = parser.parse_args()
    with manual_collection():
        hosts = args.added_to and {
            language: habits_of(args.added_to / name, language) for language, name in _HOSTS.items()
        }
        judged = judge(args.clones, ModelStore(shipped("models")), hosts)
    for each in judged if args.list else ():
        if (found := each.findings.get(_DEFAULT)) or each.row["verdict"] == "bad":
            print(*each.row.values(), (found.rule, *found.suggestions[:1]) if found else "missed")
    columns = [figures(_of(judged, group), _DEFAULT) for group in _GROUPS]
    print_table(
        ["at the default confidence", *_GROUPS],
        *(
            [name, *(f"{_share(*each[name]):.0%} of {each[name][1]}" for each in columns)]
            for name in columns[0]
        ),
    )
    if hosts:
        return
    curves = {group: curve(_of(judged, group)) for group in _GROUPS}
    if corpus := args.without_model:
        ablated = without_model(corpus, args.shards or corpus / ".shards", args.clones)
        curves["without the model's scores"] = curve(ablated)
    print()
    print_table(
        ["found / fair, by `--min-confidence`", *curves],
        *(
            [least, *(f"{found:.0%} / {fair:.0%}" for found, fair in points)]
            for least, *points in zip(_THRESHOLDS, *curves.values(), strict=True)
        ),
    )
    if args.plot:
        plot(curves, args.plot)


if __name__ == "__main__":
    main()
