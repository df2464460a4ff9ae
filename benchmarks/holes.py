"""Hole accuracy on the tuning applications, for each language model.

python -m benchmarks.holes CLONES [--holes N] [--without-aliases MODELS [--train CORPUS]]

A statement `x.m(…);` on a local of a library type becomes `/*? x */`. In Java, a library type is
one that the application does not declare, whether the model knows it or not. In JavaScript it is
that of a variable made by a global or by a package. Analysis without aliases needs models that
are trained without them, which `--train` first writes to MODELS.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from benchmarks.applications import Application, applications
from benchmarks.call_faults import replaced, statement_calls
from naturalize.cli._neighbours import neighbours
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.languages.java.calls import type_node
from naturalize.languages.java.type_names import type_name
from naturalize.languages.javascript.calls import static_path
from naturalize.resources import shipped
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.declarations import Declaration
from naturalize.syntax.filetypes import LANGUAGES, Dialect, Language
from naturalize.tools.complete.completion import complete
from naturalize.tools.complete.mixture import Scorer
from naturalize.training.job import Job
from naturalize.training.projects import find_projects

HOLES_A_FILE = 3
"""So that a few long decoders do not make the figure."""


class Task(NamedTuple):
    path: Path
    source: bytes
    dialect: Dialect
    answer: str


def tasks(app: Application, count: int, seed: int) -> list[Task]:
    own = {path.stem for path in app.root.rglob("*.java")}
    found: list[Task] = []
    for path, document in app.documents():
        own.update(s.node.child_text("name") for s in document.scopes if s.kind == "class")
        calls = [c for c in statement_calls(document) if _is_library(c[1], document.language, own)]
        chosen = random.Random(f"{seed}{path}").sample(calls, min(len(calls), HOLES_A_FILE))
        for statement, binding, method in chosen if not document.errors else ():
            source = replaced(
                document, statement.start, statement.end, f"/*? {binding.name} */".encode()
            )
            found.append(Task(app.root / path, source, document.dialect, method))
        between_files()
    return random.Random(seed).sample(found, min(count, len(found)))


def _is_library(binding: Declaration, language: Language, own: set[str]) -> bool:
    value = binding.node.parent.child("value")
    if language == "java":
        made = value.child("type") if value and value.kind == "object_creation_expression" else None
        name = type_name(type_node(binding)) or type_name(made)
        return bool(name) and own.isdisjoint(name.split("."))
    value = value.children[0] if value and value.kind == "await_expression" else value
    if value is None or value.kind not in ("new_expression", "call_expression"):
        return False
    maker = static_path(value.children[0])
    return bool(maker) and not maker.startswith(".")


def ranks(task: Task, stores: dict[bool, ModelStore]) -> Iterator[tuple[str, list[str]]]:
    """Each model with the file alone, and then what the command runs."""
    document = parse(task.source, task.dialect)
    for aliases, store in stores.items():
        model = store.get(CallModel.load, document.language)
        label = "aliases" if aliases else "no aliases"
        runs = {f"{label}, {s}": complete(document, model, s, aliases) for s in get_args(Scorer)}
        if aliases:
            folder = partial(neighbours, task.path)
            runs["with the project's other files"] = complete(document, model, neighbours=folder)
        for run, (hole,) in runs.items():
            yield run, [" ".join(candidate.calls) for candidate in hole.candidates]


def train_without_aliases(corpus: Path, store: ModelStore) -> None:
    from naturalize.training.calls import train

    for language in LANGUAGES:
        train(
            Job(language, find_projects(corpus, language), corpus / ".shards", store), aliases=False
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clones", type=Path)
    parser.add_argument("--holes", type=int, default=200, help="at most, an application")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without-aliases", type=Path, metavar="MODELS")
    parser.add_argument("--train", type=Path, metavar="CORPUS")
    parser.add_argument("--group", action="append", choices=("java", "javascript", "typescript"))
    args = parser.parse_args()
    stores = {True: ModelStore(shipped("models"))}
    if args.without_aliases:
        stores[False] = ModelStore(args.without_aliases)
        if args.train:
            train_without_aliases(args.train, stores[False])
    tallies: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with manual_collection():
        for app in (a for a in applications(args.clones) if a.group in (args.group or [a.group])):
            for task in tasks(app, args.holes, args.seed):
                for run, names in ranks(task, stores):
                    tallies[app.group, run].update(
                        holes=1, first=task.answer in names[:1], three=task.answer in names[:3]
                    )
                between_files()
    for (group, run), t in tallies.items():
        print(
            f"{group:<11}{run:<31}{t['holes']:>5} holes  first {t['first'] / t['holes']:.1%}"
            f"  first three {t['three'] / t['holes']:.1%}"
        )


if __name__ == "__main__":
    main()
