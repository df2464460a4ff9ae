"""A trigram model with interpolated Witten-Bell smoothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

START, END, UNSEEN = "<start>", "<end>", "<unseen>"

Trigram = tuple[str, str, str]


def trigrams(sentence: Sequence[str]) -> Iterator[Trigram]:
    padded = (START, START, *sentence, END)
    return zip(padded, padded[1:], padded[2:], strict=False)


def backed_off(seen: Mapping[str, int], total: int, word: str, estimate: float) -> float:
    """One step of Witten and Bell's rule. ``total`` is the sum of the counts in ``seen``."""
    return (seen.get(word, 0) + len(seen) * estimate) / (total + len(seen)) if seen else estimate


class WittenBell:
    """P(w | h) = (c(h w) + N(h) P(w | h')) / (c(h) + N(h)).

    N(h) counts the distinct words seen after h, and h' is h without its oldest word. Below the
    unigrams lies a uniform choice among the words seen and one more, for all that were not.
    """

    def __init__(self, counts: Mapping[Trigram, int]) -> None:
        followers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for (first, second, word), count in counts.items():
            followers[first, second][word] += count
            followers[second,][word] += count
            followers[()][word] += count
        self.unigrams = followers[()]
        self.size = self.unigrams.total()
        self._contexts = {h: (seen, seen.total()) for h, seen in followers.items() if seen}

    def probability(self, first: str, second: str, word: str, floor: float | None = None) -> float:
        """``floor`` stands in for the uniform choice, so that another model can lie below."""
        estimate = 1 / (len(self.unigrams) + 1) if floor is None else floor
        for history in ((), (second,), (first, second)):
            if history not in self._contexts:
                break
            estimate = backed_off(*self._contexts[history], word, estimate)
        return estimate

    def probabilities(self, sentence: Sequence[str]) -> list[float]:
        """Of each word given those before it, and last of the sentence's end."""
        return [self.probability(*trigram) for trigram in trigrams(sentence)]

    def after(self, word: str) -> Counter[str]:
        """How often each word follows this one."""
        return self._contexts[word,][0] if (word,) in self._contexts else Counter()
