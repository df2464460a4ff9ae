"""Precision and coverage of ``naturalize annotate``, against the JSDoc that a file had.

    python -m benchmarks.annotate CLONES CORPUS [--tsc]

Comments are blanked out and names kept. A slot counts if its JSDoc reduces to one of the eleven
types; the last column counts the others too, where only ``Object`` for a class is right.
"""

import argparse
import gc
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.applications import applications
from benchmarks.processes import header, row
from naturalize.languages import parse
from naturalize.languages.javascript.types import jsdoc
from naturalize.languages.javascript.types.labels import TYPES
from naturalize.languages.javascript.types.written import reduce, tags_of
from naturalize.resources import shipped
from naturalize.scoring.store import ModelStore
from naturalize.scoring.types.model import TypeModel
from naturalize.semantic.document import Document
from naturalize.semantic.slots import NAMED
from naturalize.text.edits import Edit, apply
from naturalize.tools.annotate.comments import plan_comments
from naturalize.tools.annotate.signatures import signatures
from naturalize.training.projects import find_projects, sources
from tests.tools.external import check_js

_TYPED = re.compile(rb"@(?:param|returns?)\s+\{")


def uncommented(document: Document) -> Document:
    blanks = [
        Edit(start, end, re.sub(rb"[^\r\n]", b" ", document.source[start:end]))
        for start, end in document.comments
    ]
    return parse(apply(document.source, blanks), "javascript")


def pairs(document: Document, model: TypeModel) -> Iterator[tuple[str | None, str | None]]:
    """The written label and the answer. Blanking keeps offsets, so the comments can be found."""
    for signature in signatures(uncommented(document), model):
        comment = jsdoc.documentation(document, signature.function)
        for parameter, tag in tags_of(signature.function, comment).items():
            yield reduce(tag.type), signature.parameters[parameter].type
        if comment and comment.result:
            yield reduce(comment.result.type), signature.result.type


def report(title: str, files: Iterable[bytes], model: TypeModel) -> None:
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for source in filter(_TYPED.search, files):
        if not (document := parse(source, "javascript")).errors:
            counts.update(pair for pair in pairs(document, model) if pair[0])
        gc.collect(0)
    slots = list(counts.elements())
    plain = [(gold, answer) for gold, answer in slots if gold in TYPES]
    shares = (
        [gold == answer for gold, answer in plain if answer],
        [answer is not None for _, answer in plain],
        [gold == "string" for gold, _ in plain],
        [gold == answer or (gold, answer) == (NAMED, "Object") for gold, answer in slots if answer],
    )
    row(title, f"{len(plain):,}", *(f"{sum(s) / max(len(s), 1):.1%}" for s in shares))


def compile_with_tsc(title: str, files: list[bytes], model: TypeModel) -> None:
    """Errors with a code from 1000 to 1999 or from 8000 are about syntax or the JSDoc itself."""
    documents = [uncommented(parse(source, "javascript")) for source in files]
    documents = [document for document in documents if not document.errors]
    edits = [plan_comments(document, signatures(document, model)) for document in documents]
    after = [apply(document.source, own) for document, own in zip(documents, edits, strict=True)]
    old, new = (
        Counter(code for file in check_js(version) for code in file["errors"])
        for version in ([document.source for document in documents], after)
    )
    added = new - old
    unread = sum(n for code, n in added.items() if 1000 <= code < 2000 or 8000 <= code < 9000)
    commonest = ", ".join(f"TS{code} {n}" for code, n in added.most_common(3))
    row(title, len(documents), sum(map(len, edits)), unread, added.total(), commonest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--tsc", action="store_true", help="also compile every tenth file")
    args = parser.parse_args()
    model = TypeModel.load(ModelStore(shipped("models")), "javascript")
    gc.disable()
    held_out = [p for p in find_projects(args.corpus, "javascript") if p.split == "test"]
    groups = {
        "held-out npm packages": [
            source for p in held_out for path, source in sources(p) if path.endswith("js")
        ]
    }
    for application in applications(args.clones):
        if application.group == "javascript":
            paths = [path for path in application.paths() if path.endswith("js")]
            groups[application.name] = [(application.root / path).read_bytes() for path in paths]
    header("Code", "Slots", "Precision", "Coverage", "Always `string`", "Precision, all slots")
    for title, files in groups.items():
        report(title, files, model)
    if args.tsc:
        header("Code", "Files", "Comments", "Unreadable", "New type errors", "Commonest")
        for title, files in groups.items():
            compile_with_tsc(title, files[::10], model)


if __name__ == "__main__":
    main()
