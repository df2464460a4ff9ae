"""From a minified file to a readable one: layout, then names, then perhaps types."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from naturalize.fixes.rename import obstacle, plan_the_provable
from naturalize.languages import parse
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Span
from naturalize.text.edits import Edit, apply
from naturalize.tools.deminify.layout import lay_out
from naturalize.tools.deminify.minified_names import meaningless
from naturalize.tools.deminify.naming import Progress, infer
from naturalize.tools.deminify.sourcemap import TokenOrigin, marks_between, moved

_MAP_COMMENT = re.compile(rb"/[/*][#@] sourceMappingURL=")
_PAIRS = frozenset({"import_specifier", "export_specifier", "pair_pattern"})


@dataclass
class Readable:
    """``kept`` counts the meaningless names that had to stay, by reason."""

    source: bytes
    marks: list[TokenOrigin]
    is_laid_out: bool
    kept: Counter[str] = field(default_factory=Counter)

    def edit(self, edits: list[Edit]) -> None:
        self.source, self.marks = apply(self.source, edits), moved(self.marks, edits)


def deminify(
    original: Document,
    models: ModelStore,
    *,
    types: bool = False,
    mapped: bool = False,
    progress: Progress = lambda *_: None,
) -> Readable:
    """``original`` is used up: inference rewrites its tree."""
    model = models.get(NameModel.load, "javascript")
    progress("laying out", 0, None)
    laid_out = lay_out(original)
    document = laid_out or parse(original.source, original.dialect)
    marks = marks_between(original, document) if mapped else []
    readable = Readable(document.source, marks, laid_out is not None)
    # The two trees are alike, so their bindings come in the same order.
    twins = dict(zip(original.bindings, document.bindings, strict=True))
    unknown = []
    for binding in meaningless(original, model.vocabulary.places):
        if reason := obstacle(document, twins[binding], minified=True):
            readable.kept[reason] += 1
        else:
            unknown.append(binding)
    inferred = infer(original, unknown, models, progress)
    names = {twins[binding]: name for binding, name in inferred.items()}
    # Each tree takes hundreds of times its source, so no more than two are held at once.
    original.release()
    progress("proving the renames", 0, None)
    edits, refused = plan_the_provable(document, names, minified=True)
    readable.kept.update(refused.values())
    names = {binding: name for binding, name in names.items() if binding not in refused}
    repeats = dict(_repeats(document, names))
    # The input's own map does not fit the output.
    stale = [span for span in document.comments if _MAP_COMMENT.match(document.source, span[0])]
    edits = [edit for edit in edits if edit.start not in repeats]
    edits += [Edit(start, end, b"") for start, end in (*stale, *repeats.items())]
    readable.edit(sorted(edits, key=lambda edit: edit.start))
    document.release()
    if types:
        progress("predicting types", 0, None)
        _add_types(readable, models)
    return readable


def _repeats(document: Document, names: dict[Declaration, str]) -> Iterator[Span]:
    """The first half of each ``name as name``, and of each ``name: name`` in a pattern."""
    for binding, name in names.items():
        for node in binding.occurrences:
            if node.parent.kind in _PAIRS and len(node.parent.children) == 2:
                first, second = node.parent.children
                is_plain = document.source[first.end : second.start].strip() in (b":", b"as")
                if is_plain and (second if node is first else first).text == name != binding.name:
                    yield first.start, second.start


def _add_types(readable: Readable, models: ModelStore) -> None:
    from naturalize.scoring.types.model import TypeModel
    from naturalize.tools.annotate.comments import plan_comments
    from naturalize.tools.annotate.signatures import signatures

    document, model = parse(readable.source, "javascript"), models.get(TypeModel.load, "javascript")
    readable.edit(plan_comments(document, signatures(document, model)))
