"""Figures: nDCG over pools of one right phrase and five wrong ones, and names won back."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from naturalize.scoring.matcher.inputs import Batch
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.scoring.store import Array
from naturalize.semantic.methods import MethodText
from naturalize.training.matcher.data import EncodedPairs, Pairs

Scorer = Callable[[Batch], Array]

POOL = 6
_POOLS_A_BATCH = 500


def figures(scorer: Scorer, data: EncodedPairs, seed: int) -> dict[str, float]:
    found: dict[str, float] = {}
    for summaries, kind in ((False, "names"), (True, "summaries")):
        for same_file, origin in ((False, "random"), (True, "same file")):
            if len(rows := pools(data.pairs, summaries, same_file, seed)):
                scores = score_pools(scorer, data, rows)
                found |= {f"{kind}, {origin}, nDCG@{n}": ndcg(scores, n) for n in (1, POOL)}
    return found


def name_figures(matcher: Matcher, texts: Sequence[MethodText]) -> dict[str, float]:
    """How often the ranked proposals hold the words that the author chose."""
    ranked = [(Phrase.name(text.name).words, matcher.rank(text)) for text in texts]
    sure = [names[0][0] == own for own, names in ranked if names and names[0][1] > 0.5]
    found = {
        f"own name in first {top}": float(np.mean([own in dict(n[:top]) for own, n in ranked]))
        for top in (1, 5)
    }
    return found | ({"own name first when p > 0.5": float(np.mean(sure))} if sure else {})


def pools(pairs: Pairs, summaries: bool, same_file: bool, seed: int) -> Array:
    """Rows of phrase numbers, the right one first, no two worded alike.

    A method is left out when its file, or the whole split, has too few other wordings.
    """
    rng = random.Random(seed)
    wordings = pairs.wordings.tolist()
    classes: defaultdict[int, list[int]] = defaultdict(list)
    for number in np.flatnonzero(pairs.is_summary == summaries).tolist():
        classes[pairs.groups[number] if same_file else 0].append(number)
    rows = []
    for members in classes.values():
        if len({wordings[number] for number in members}) < POOL:
            continue
        for right in members:
            pool = {wordings[right]: right}
            while len(pool) < POOL:
                wrong = rng.choice(members)
                pool.setdefault(wordings[wrong], wrong)
            rows.append(list(pool.values()))
    return np.array(rows, np.int64).reshape(-1, POOL)


def score_pools(scorer: Scorer, data: EncodedPairs, rows: Array) -> Array:
    scores = np.zeros(rows.shape)
    for start in range(0, len(rows), _POOLS_A_BATCH):
        chunk = rows[start : start + _POOLS_A_BATCH]
        scores[start : start + len(chunk)] = scorer(data.batch(chunk)).reshape(chunk.shape)
    return scores


def ndcg(scores: Array, cutoff: int) -> float:
    """The right phrase is in column 0. A tie earns the mean gain of the ranks that it spans."""
    ranks = np.arange(1, scores.shape[1] + 1)
    gained = np.concatenate([[0], np.cumsum((ranks <= cutoff) / np.log2(ranks + 1))])
    above = (scores > scores[:, :1]).sum(axis=1)
    tied = (scores == scores[:, :1]).sum(axis=1)
    return float(((gained[above + tied] - gained[above]) / tied).mean())
