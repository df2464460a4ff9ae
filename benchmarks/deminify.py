"""How many variables get their name back from ``naturalize deminify``.

    python -m benchmarks.deminify CLONES CORPUS [--every N] [--minifier terser|esbuild]

By default every local and parameter gets a meaningless name, and nothing else changes. With
``--minifier`` the files go through that tool, and the true names are those in its source map.
"""

import argparse
import gc
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.applications import applications
from benchmarks.processes import header, row
from naturalize.languages import parse
from naturalize.resources import shipped
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import dialect_of
from naturalize.syntax.origin import machine_made
from naturalize.tools.deminify.minified_names import meaningless
from naturalize.tools.deminify.naming import Naming
from naturalize.training.deminify.examples import Scrambled, scrambled
from naturalize.training.projects import Split, documents, find_projects
from tests.tools.external import minify

FILES_A_PACKAGE = 10


def minified(files: Iterable[Document], tool: str) -> Iterator[Scrambled]:
    sources = [document.source for document in files if document.dialect == "javascript"]
    for result in minify(sources, tool):
        # Offsets in the map count UTF-16 units.
        if result.get("code", "é").isascii():
            document = parse(result["code"].encode(), "javascript")
            known = {b: result["names"].get(str(b.node.start)) for b in document.bindings}
            if not document.errors:
                yield document, {b: name for b, name in known.items() if name and b.is_local}


def packages(corpus: Path, split: Split) -> Iterable[Document]:
    projects = [p for p in find_projects(corpus, "javascript") if p.split == split]
    return (document for p in projects for _, document in documents(p, FILES_A_PACKAGE))


def samples(args: argparse.Namespace) -> Iterator[tuple[str, Iterable[Document]]]:
    yield "held-out npm packages", packages(args.corpus, "test")
    for application in applications(args.clones):
        if application.group != "java":
            paths = application.paths()[:: args.every]
            sources = {path: (application.root / path).read_bytes() for path in paths}
            files = (
                parse(source, dialect_of(path) or "javascript")
                for path, source in sources.items()
                if not machine_made(path, source)
            )
            yield application.name, (document for document in files if not document.errors)


def tally(case: Scrambled, models: ModelStore) -> Counter[str]:
    """``alone`` takes the name model's first name for each variable, whatever the others get."""
    document, truth = case
    model = models.get(NameModel.load, "javascript")
    is_copied = {
        b: b.node.parent.kind == "pair_pattern" and b.node.parent.child_text("key") == n
        for b, n in truth.items()
    }
    naming = Naming(document, meaningless(document, model.vocabulary.places), models)
    alone = dict(naming.names)
    for batch in naming.batches():
        firsts = (belief.best(1)[0][0] for belief in batch.beliefs)
        alone.update(zip(batch.rows, firsts, strict=True))
        naming.label(batch)
    naming.name_setters()
    naming.name_functions()
    counts: Counter[str] = Counter()
    for binding, name in truth.items():
        joint = naming.names.get(binding, binding.name)
        first = alone.get(binding, binding.name)
        groups = naming.graph.groups[binding]
        counts["variables"] += 1
        counts["joint"] += joint == name
        counts["alone"] += first == name
        counts["clash"] += any(
            other is not binding and alone.get(other, other.name) == first
            for group in groups
            for other in group.members
        )
        counts["chosen"] += not is_copied[binding]
        counts["chosen and joint"] += not is_copied[binding] and joint == name
    return counts


def report(title: str, counts: Counter[str]) -> None:
    total = max(counts["variables"], 1)
    shares = [f"{counts[key] / total:.1%}" for key in ("joint", "alone", "clash")]
    chosen = counts["chosen and joint"] / max(counts["chosen"], 1)
    row(title, f"{counts['variables']:,}", *shares, f"{chosen:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--every", type=int, default=1, help="take every Nth file of an application"
    )
    parser.add_argument("--minifier", choices=("terser", "esbuild"))
    args = parser.parse_args()
    store = ModelStore(shipped("models"))
    gc.disable()
    header("Code", "Variables", "Joint", "Each alone", "Clashes alone", "Joint, without `{ name }`")
    pooled: Counter[str] = Counter()
    for number, (title, files) in enumerate(samples(args)):
        cases = minified(files, args.minifier) if args.minifier else map(scrambled, files)
        counts: Counter[str] = Counter()
        for case in filter(None, cases):
            counts += tally(case, store)
            gc.collect(0)
        if counts:
            report(title, counts)
        pooled += counts if number else Counter()
    report("applications, pooled", pooled)


if __name__ == "__main__":
    main()
