"""Hole accuracy on the tuning applications.

python -m benchmarks.holes CLONES [--holes N] [--each-model]
    [--without-aliases MODELS [--train CORPUS]]

A statement `x.m(…);` on a local of a library type becomes `/*? x */`. In Java, a library type is
one that the application does not declare, whether the model knows it or not. In JavaScript it is
that of a variable made by a global or by a package. Analysis without aliases needs models that
are trained without them, which `--train` first writes to MODELS.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from benchmarks.applications import applications
from benchmarks.call_faults import replaced, statement_calls
from naturalize.cli._neighbours import neighbours
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.languages.java.calls import type_node
from naturalize.languages.java.type_names import type_name
from naturalize.languages.javascript.calls import static_path
from naturalize.resources import shipped
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.sentences import Scorer
from naturalize.scoring.store import ModelStore
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import LANGUAGES, Dialect, Language
from naturalize.tools.complete.completion import Completion, complete
from naturalize.training.job import Job
from naturalize.training.projects import find_projects

HOLES_A_FILE = 3
"""So that a few long decoders do not make the figure."""


class Task(NamedTuple):
    path: Path
    source: bytes
    dialect: Dialect
    answer: str


def tasks(
    root: Path, documents: Iterable[tuple[str, Document]], count: int, seed: int
) -> list[Task]:
    own = {path.stem for path in root.rglob("*.java")}
    found: list[Task] = []
    for path, document in documents:
        own.update(s.node.child_text("name") for s in document.scopes if s.kind == "class")
        calls = [c for c in statement_calls(document) if _is_library(c[1], document.language, own)]
        chosen = random.Random(f"{seed}{path}").sample(calls, min(len(calls), HOLES_A_FILE))
        for statement, binding, method in chosen if not document.errors else ():
            source = replaced(
                document, statement.start, statement.end, f"/*? {binding.name} */".encode()
            )
            found.append(Task(root / path, source, document.dialect, method))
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


def with_project(task: Task, model: CallModel) -> Completion:
    """What the command runs."""
    folder = partial(neighbours, task.path)
    (hole,) = complete(parse(task.source, task.dialect), model, neighbours=folder)
    return hole


def runs(
    task: Task, stores: dict[bool, ModelStore], each_model: bool
) -> Iterator[tuple[str, Completion]]:
    document = parse(task.source, task.dialect)
    for aliases, store in stores.items():
        model = store.get(CallModel.load, document.language)
        for scorer in get_args(Scorer) if each_model else ():
            label = f"{scorer}, the file alone{'' if aliases else ', no aliases'}"
            yield label, complete(document, model, scorer, aliases)[0]
        if aliases:
            yield "with the project's other files", with_project(task, model)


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
    parser.add_argument("--each-model", action="store_true", help="also trigram and network alone")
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
            for task in tasks(app.root, app.documents(), args.holes, args.seed):
                for run, hole in runs(task, stores, args.each_model or len(stores) > 1):
                    names = [" ".join(candidate.calls) for candidate in hole.candidates]
                    tallies[app.group, run].update(
                        holes=1, first=task.answer in names[:1], three=task.answer in names[:3]
                    )
                between_files()
    print("| code | model | holes | first | first three |\n| --- | --- | --- | --- | --- |")
    for (group, run), t in tallies.items():
        shares = " | ".join(f"{t[name] / t['holes']:.1%}" for name in ("first", "three"))
        print(f"| {group} | {run} | {t['holes']} | {shares} |")


if __name__ == "__main__":
    main()
