"""Word vectors: the leading singular vectors of the words' pointwise mutual information."""

from collections.abc import Iterable

import numpy as np
import torch
from torch.nn import functional

from naturalize.scoring.store import Array, pack_strings, shrink
from naturalize.text.words import singular
from naturalize.training.names.examples import Examples

_WORDS = 10_000
_CONTEXTS = 4_000
_WINDOW = 5
_WIDTH = 64


def learn_meanings(shards: Iterable[Examples], lexicon: Iterable[str]) -> dict[str, Array]:
    """``lexicon`` has the commonest words first. A project's vote is the root of its count."""
    words = list(dict.fromkeys(singular(word) for word in lexicon if len(word) > 1))[:_WORDS]
    rows = {word: row for row, word in enumerate(words)}
    contexts = min(_CONTEXTS, len(words))
    votes = np.zeros(len(words) * contexts, np.float32)
    for examples in shards:
        known = np.array([rows.get(stem, -1) for stem in examples.stems], np.int32)
        text = known[np.asarray(examples.text)]
        text = text[text >= 0]
        pairs = [
            (word * contexts + context)[(context < contexts) & (word != context)]
            for gap in range(1, _WINDOW + 1)
            for word, context in ((text[gap:], text[:-gap]), (text[:-gap], text[gap:]))
        ]
        cells, counts = np.unique(np.concatenate(pairs), return_counts=True)
        votes[cells] += np.sqrt(counts)
    table = torch.from_numpy(votes).view(len(words), contexts)
    # Smoothing keeps rare contexts from looking the most telling (Levy, Goldberg and Dagan 2015).
    expected = table.sum(0) ** 0.75 + 1e-9
    table /= table.sum(1, keepdim=True) + 1e-9
    table /= expected / expected.sum()
    table = functional.normalize(table.clamp_(min=1).log_())
    left, values, _ = torch.svd_lowrank(table - table.mean(0), min(_WIDTH, contexts), niter=4)
    arrays = {"meanings": functional.normalize(left * values.sqrt()).numpy()}
    shrink(arrays, "meanings")
    return arrays | {"meanings.text": pack_strings(words)}
