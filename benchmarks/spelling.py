"""Compare ``misspelled-name`` with ``typos`` on the names that held-out projects declare.

python -m benchmarks.spelling CORPUS, with `typos` from PyPI on the path. A word counts once in a
project. ``judged/spelling.tsv`` has model-labelled verdicts; words without one are printed.
"""

import argparse
import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

from naturalize.analysis.context import Context
from naturalize.analysis.names.habits import habits
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.verdicts import weigh
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules.misspelled_name import RULE
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.text.words import split
from naturalize.training.projects import Project, documents, find_projects

_JUDGED = Path(__file__).with_name("judged") / "spelling.tsv"
_MODELS = ModelStore(shipped("models"))


def by_typos(names: set[str]) -> set[str]:
    command = ["typos", "--isolated", "--format=json", "-"]
    text = "\n".join(sorted(names))
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 2):
        raise SystemExit(done.stderr)
    return {json.loads(line)["typo"].lower() for line in done.stdout.splitlines()}


def reported(project: Project, files: int) -> dict[str, set[str]]:
    """The words that each tool reports."""
    parsed = [document for _, document in documents(project, files)]
    summaries = [Counter(set(habits(document, _MODELS))) for document in parsed]
    whole = Habits.merged(summaries)
    names: set[str] = set()
    ours: set[str] = set()
    for document, summary in zip(parsed, summaries, strict=True):
        names.update(each.name for each in document.declarations if not each.is_imposed)
        context = Context(document, _MODELS, whole.without(summary))
        for verdict in weigh("misspelled-name", RULE, context):
            if verdict.confidence >= Settings().min_confidence:
                finding = verdict.finding()
                quoted = {part.lower() for part in finding.message.split("`")[1::4]}
                ours |= quoted.intersection(split(finding.subject)) or quoted
        document.release()
    between_files()
    return {"naturalize": ours, "typos": by_typos(names)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--files", type=int, default=100, help="the most to read of a project")
    args = parser.parse_args()
    with _JUDGED.open(encoding="utf-8", newline="") as rows:
        judged = {row["word"]: row["verdict"] for row in csv.DictReader(rows, delimiter="\t")}
    found: dict[tuple[str, str, str], list[str]] = {}
    projects = [project for name in LANGUAGES for project in find_projects(args.corpus, name)]
    with manual_collection():
        for project in projects:
            if project.split == "test" and project.kind != "library":
                for tool, words in reported(project, args.files).items():
                    for word in sorted(words):
                        verdict = judged.get(word, "unjudged")
                        found.setdefault((word, project.name, verdict), []).append(tool)
    groups: dict[tuple[str, str], list[str]] = {}
    for (word, _, verdict), reporters in found.items():
        groups.setdefault((" and ".join(reporters), verdict), []).append(word)
    for (tools, verdict), listed in sorted(groups.items()):
        print(f"{tools}, {verdict}: {len(listed)}", *sorted(listed))


if __name__ == "__main__":
    main()
