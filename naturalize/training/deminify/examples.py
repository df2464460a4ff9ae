"""Files with their names taken away, as the shortlists that ``deminify`` would choose from."""

from collections.abc import Callable, Iterator
from itertools import count, product
from operator import attrgetter
from pathlib import Path
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from naturalize.budget import until_spent
from naturalize.engine.memory import manual_collection
from naturalize.fixes.rename import is_legal, plan_the_provable
from naturalize.languages import parse
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.names.reranker import Shortlists
from naturalize.scoring.store import Array, ModelStore
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.text.edits import apply
from naturalize.tools.deminify.minified_names import may_be_minified, meaningless
from naturalize.tools.deminify.naming import Naming
from naturalize.tools.deminify.terms import SHORTLIST
from naturalize.training.copies import outline
from naturalize.training.job import store_at
from naturalize.training.projects import CorpusProject, one_at_a_time, sources

QUOTA = 300
"""A project gives this many variables for each unit of its weight."""

_LARGEST = 40_000

Scrambled = tuple[Document, dict[Declaration, str]]
"""A file with meaningless names, and the true ones."""


class SolvedBatch(NamedTuple):
    """``answers`` has the place of each true name in its shortlist, or ``SHORTLIST``."""

    shortlists: Shortlists
    answers: Array
    outline: bytes


def scrambled(
    document: Document, is_chosen: Callable[[Declaration], bool] = attrgetter("is_local")
) -> Scrambled | None:
    used = {binding.name for binding in document.bindings} | {n.text for n in document.unresolved}
    spellings = ("".join(word) for size in count(1) for word in product(ascii_letters, repeat=size))
    fresh = (name for name in spellings if name not in used and is_legal(name, document.dialect))
    names = dict(zip(filter(is_chosen, document.bindings), fresh, strict=False))
    edits, refused = plan_the_provable(document, names, minified=True)
    names = {binding: name for binding, name in names.items() if binding not in refused}
    after = parse(apply(document.source, edits), document.dialect)
    twins = zip(document.bindings, after.bindings, strict=True)
    return (after, {new: old.name for old, new in twins if old in names}) if names else None


def extract(models: Path, project: CorpusProject) -> list[SolvedBatch]:
    files = one_at_a_time(file for file in sources(project) if len(file[1]) <= _LARGEST)
    batches = (batch for _, document in files for batch in _solved(document, store_at(models)))
    with manual_collection():
        return list(until_spent(QUOTA * project.weight, batches, lambda b: len(b.answers)))


def _solved(original: Document, models: ModelStore) -> Iterator[SolvedBatch]:
    digest = outline(original.source)
    # A bundle has also lost its comments, and the names of its functions and imports.
    is_bundled = original.dialect == "javascript" and digest[0] % 2 == 0
    if not (case := scrambled(original, may_be_minified if is_bundled else attrgetter("is_local"))):
        return
    document, truth = case
    if is_bundled:
        document.comments = []
    known = models.get(NameModel.load, "javascript").vocabulary.places
    naming = Naming(document, meaningless(document, known), models)
    for batch in naming.batches():
        if len(batch.names) >= SHORTLIST:
            names, terms, is_free = naming.shortlists(batch)
            wanted = [truth.get(binding, binding.name) for binding in batch.rows]
            is_right = (np.array(names) == np.array(wanted)[:, None]) & is_free
            answers = np.where(is_right.any(axis=1), is_right.argmax(axis=1), SHORTLIST)
            small = Shortlists(names, terms.astype(np.float16), is_free)
            yield SolvedBatch(small, answers, digest)
