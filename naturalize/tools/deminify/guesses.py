"""The transformer's guesses, as names to consider and as terms for them."""

from collections.abc import Container, Iterator, Sequence
from heapq import nlargest
from itertools import islice, product

import numpy as np

from naturalize.scoring.store import Array, ModelStore
from naturalize.scoring.transformer.model import Guess, Transformer
from naturalize.scoring.transformer.texts import UNKNOWN, leading_word
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.lexical import is_plain_name
from naturalize.text.words import camel, last_word
from naturalize.tools.deminify.leaves import leaves
from naturalize.tools.deminify.tables import table_of

_NAMES, _COMPOUNDS = 10, 3


class Guesses:
    """The file is read only as far as it is asked about, so that few guesses wait in memory."""

    def __init__(
        self, models: ModelStore, document: Document, hidden: Container[Declaration]
    ) -> None:
        model = models.get(Transformer.load, "javascript")
        self._coming = model.guesses(list(leaves(document, hidden)))
        self._waiting: dict[Declaration, Guess] = {}

    def take(self, bindings: Sequence[Declaration]) -> list[Guess]:
        missing = set(bindings).difference(self._waiting)
        while missing and (found := next(self._coming, None)):
            self._waiting[found[0]] = found[1]
            missing.discard(found[0])
        return [self._waiting.pop(binding, Guess({}, {}, {})) for binding in bindings]


def proposals(guess: Guess) -> Iterator[str]:
    """Its best names, and the best that its words make together."""
    yield from islice(filter(is_plain_name, guess.names), _NAMES)
    firsts, lasts = (
        islice(filter(str.isalpha, words), _COMPOUNDS)
        for words in (guess.first_words, guess.last_words)
    )
    pairs = {
        camel((first, last)): guess.first_words[first] * guess.last_words[last]
        for first, last in product(firsts, lasts)
        if first != last
    }
    yield from nlargest(_COMPOUNDS, pairs, key=pairs.__getitem__)


def probabilities(guesses: Sequence[Guess], names: Sequence[str]) -> tuple[Array, Array, Array]:
    """For each guess: those of the names, of their last words, and of their first."""
    wholes, lasts, firsts = zip(*guesses, strict=True)
    of_lasts = table_of(lasts, list(map(last_word, names)))
    of_firsts = table_of(firsts, list(map(leading_word, names)))
    # A name that it cannot give whole has its words' share of all such names.
    built = table_of(wholes, [UNKNOWN]) * of_lasts * of_firsts
    return np.maximum(table_of(wholes, names), built), of_lasts, of_firsts
