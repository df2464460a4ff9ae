"""From topic models over paired texts to patches, and from their overlap to the layers' links."""

from collections.abc import Sequence

import numpy as np

from naturalize.scoring.matcher.encoding import Bodies, MatcherVocabulary, Phrases
from naturalize.scoring.matcher.inputs import Patches
from naturalize.scoring.store import Array

RESOLUTIONS = (256, 96, 32)
"""Topics of each model. The last gives the second patch layer, and the others the first."""

_SAMPLE = 30_000
_SWEEPS = 40
_PHRASE_WORDS, _BODY_WORDS = 24, 48
# Without a limit, `get` would be in most patches and nothing would be sparse.
_PATCHES_A_WORD = 6
_PARENTS = 3
_FEWEST_CHILDREN = 2
_LONGEST_BODY = 60


def build_patches(
    vocabulary: MatcherVocabulary, phrases: Phrases, bodies: Bodies, body_of: Array, seed: int
) -> Patches:
    offset = len(vocabulary.phrase)
    size = offset + len(vocabulary.body)
    paired = []
    for number in np.random.default_rng(seed).permutation(len(body_of))[:_SAMPLE, None]:
        phrase, body = phrases.tokens.take(number)[0], bodies.tokens.take(body_of[number])[0]
        # The phrase counts twice, or the body's words would decide every topic alone.
        words = [*phrase, *phrase, *(body[:_LONGEST_BODY] + offset)]
        paired.append([str(word) for word in words])
    *fine, coarse = (_topics(paired, count, size, seed) for count in RESOLUTIONS)
    return patches_of(np.vstack(fine), coarse, offset)


def patches_of(fine: Array, coarse: Array, offset: int) -> Patches:
    """Each row is a topic's counts of words: the phrases' up to ``offset``, then the bodies'."""
    first, second = _trim(fine, offset), _trim(coarse, offset)
    strongest = np.argsort(-first, axis=0, kind="stable")[:_PATCHES_A_WORD]
    table = np.where(np.take_along_axis(first, strongest, axis=0) > 0, strongest, -1).T
    # A word that is in every coarse patch says nothing about where a fine one belongs.
    telling = (second > 0) / np.maximum((second > 0).sum(axis=0), 1)
    return Patches(table[:offset], table[offset:], _link((first > 0) @ telling.T))


def _topics(paired: Sequence[list[str]], count: int, size: int, seed: int) -> Array:
    import tomotopy  # type: ignore[import-untyped]

    model = tomotopy.LDAModel(k=count, alpha=2 / count, eta=0.01, seed=seed)
    model.optim_interval = 0
    for words in paired:
        model.add_doc(words)
    # Several workers would make the sample depend on their timing.
    model.train(_SWEEPS, workers=1)
    counts = np.zeros((count, size), np.float32)
    used = [int(word) for word in model.used_vocabs]
    for topic, total in enumerate(model.get_count_by_topics()):
        counts[topic, used] = np.rint(model.get_topic_word_dist(topic) * total)
    return counts


def _trim(counts: Array, offset: int) -> Array:
    """Keep each topic's top words on both sides, preferring those that are its own."""
    relevance = counts / np.sqrt(np.maximum(counts.sum(axis=0), 1))
    kept: Array = np.zeros_like(relevance)
    for side, most in ((slice(offset), _PHRASE_WORDS), (slice(offset, None), _BODY_WORDS)):
        top = np.argsort(-relevance[:, side], axis=1, kind="stable")[:, :most]
        np.put_along_axis(kept[:, side], top, np.take_along_axis(counts[:, side], top, 1), 1)
    return kept


def _link(overlap: Array) -> Array:
    """Each fine patch feeds the coarse ones it overlaps most, and every coarse one is fed."""
    overlap = overlap.copy()
    claimed = np.zeros(len(overlap), bool)
    for parent, column in enumerate(overlap.T.copy()):
        children = np.argsort(np.where(claimed, np.inf, -column), kind="stable")[:_FEWEST_CHILDREN]
        claimed[children] = True
        overlap[children, parent] = np.inf
    return np.argsort(-overlap, axis=1, kind="stable")[:, :_PARENTS]
