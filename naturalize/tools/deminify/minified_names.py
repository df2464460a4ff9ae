"""Tell the names that a program made up from those that a person chose."""

import re
from collections.abc import Collection, Mapping

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document

_WORD = re.compile(r"[^\W\d_]{3}")
_HEXADECIMAL = re.compile(r"_0x[0-9a-f]+", re.IGNORECASE)
_COMMON = 1500
"""A short name counts as one that people use when it is among this many of the commonest."""
_ALPHABET = 40


def meaningless(document: Document, ranks: Mapping[str, int]) -> list[Declaration]:
    """A name in ``{ x }`` is also a property's, and so has a meaning however short it is."""
    bindings = list(filter(may_be_minified, document.bindings))
    names = generated_names({binding.name for binding in bindings}, ranks)
    return [b for b in bindings if b.name in names and not b.is_also_a_key]


def may_be_minified(binding: Declaration) -> bool:
    return binding.kind not in ("field", "signature")


def generated_names(names: Collection[str], ranks: Mapping[str, int]) -> set[str]:
    """Those of a file's distinct ``names`` that mean nothing. ``ranks`` is the vocabulary's order.

    A minifier hands out all names of one length before the next, and so comes to ``id`` or
    ``map`` by chance. Such a name is a person's only if the others of its length are too.
    """
    found = {name for name in names if len(name) == 1 or _HEXADECIMAL.fullmatch(name)}
    ran_out = sum(len(name) == 1 for name in names) >= _ALPHABET
    pairs = {name for name in names if len(name) == 2}
    odd = {name for name in pairs if ranks.get(name, _COMMON) >= _COMMON}
    found |= pairs if ran_out or 2 * len(odd) > len(pairs) + 2 else odd
    triples = {name for name in names if len(name) == 3}
    odd = {name for name in triples if name not in ranks and name.lower() not in ranks}
    if len(odd) > max(20, 0.7 * len(triples)):
        found |= odd
    return found | {n for n in names if len(n) > 2 and n not in ranks and not _WORD.search(n)}
