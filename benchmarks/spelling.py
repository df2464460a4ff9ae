"""Compare ``misspelled-name`` with ``typos`` on the names that held-out projects declare.

python -m benchmarks.spelling CORPUS [--list], with `typos` from PyPI on the path. A word counts
once in a project. ``judged/spelling.tsv`` has model-labelled verdicts; words without one are
printed.
"""

import argparse
import csv
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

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
from naturalize.training.projects import CorpusProject, documents, find_projects

_JUDGED = Path(__file__).with_name("judged") / "spelling.tsv"
_MODELS = ModelStore(shipped("models"))
_VERDICTS = ("misspelled", "either", "fine", "unjudged")
_GROUPS = {
    "both": lambda word: word.is_ours and word.is_theirs,
    "only naturalize": lambda word: not word.is_theirs,
    "only typos": lambda word: not word.is_ours,
    "naturalize in all": lambda word: word.is_ours,
    "typos in all": lambda word: word.is_theirs,
}


class Word(NamedTuple):
    """One that either tool reports. ``name`` is one of the project's that has it."""

    project: str
    word: str
    name: str
    is_ours: bool
    is_theirs: bool


def by_typos(names: Iterable[str]) -> set[str]:
    command = ["typos", "--isolated", "--format=json", "-"]
    done = subprocess.run(command, input="\n".join(names), capture_output=True, text=True)
    if done.returncode not in (0, 2):
        raise SystemExit(done.stderr)
    return {json.loads(line)["typo"].lower() for line in done.stdout.splitlines()}


def reported(project: CorpusProject, files: int) -> Iterator[Word]:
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
                names.add(finding.subject)
                quoted = {part.lower() for part in finding.message.split("`")[1::4]}
                ours |= quoted.intersection(split(finding.subject)) or quoted
        document.release()
    between_files()
    theirs = by_typos(sorted(names))
    for word in sorted(ours | theirs):
        name = min(
            names, key=lambda name: (word not in split(name), word not in name.lower(), name)
        )
        yield Word(project.name, word, name, word in ours, word in theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--files", type=int, default=100, help="the most to read of a project")
    parser.add_argument("--list", action="store_true", help="print every word")
    args = parser.parse_args()
    with _JUDGED.open(encoding="utf-8", newline="") as rows:
        judged = {
            (row["project"], row["word"]): row["verdict"]
            for row in csv.DictReader(rows, delimiter="\t")
        }
    projects = [project for name in LANGUAGES for project in find_projects(args.corpus, name)]
    held_out = [each for each in projects if each.split == "test" and each.kind != "library"]
    with manual_collection():
        words = [word for project in held_out for word in reported(project, args.files)]
    verdicts = {word: judged.get(word[:2], "unjudged") for word in words}
    print("| reported by |", " | ".join(_VERDICTS), "|")
    print("| --- |" + " ---: |" * len(_VERDICTS))
    for group, belongs in _GROUPS.items():
        counts = Counter(verdicts[word] for word in words if belongs(word))
        print(f"| {group} |", " | ".join(str(counts[verdict]) for verdict in _VERDICTS), "|")
    for word, verdict in verdicts.items():
        if args.list or verdict == "unjudged":
            group = next(group for group, belongs in _GROUPS.items() if belongs(word))
            print(*word[:3], verdict, group, sep="\t", file=sys.stderr)


if __name__ == "__main__":
    main()
