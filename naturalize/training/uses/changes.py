"""Which words change together between parallel lines, from the votes of many projects."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from naturalize.analysis.uses.copies import CHANGED, CHANGES, LEFT, change_key, sides, words_in
from naturalize.semantic.habits import commonest

WordChanges = dict[tuple[str, str], dict[str, float]]
"""By a change and a word of its line: the shares of what that word becomes, in one project."""

_LEAST_CHANGED = 1.8
_LEAST_OF_ITS_OWN = 1.5
_LEAST_FOR_A_WORD = 5


def rows(projects: Iterable[WordChanges]) -> dict[tuple[str, str], dict[str, float]]:
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    by_word: dict[str, Counter[str]] = defaultdict(Counter)
    for changes in projects:
        own: dict[str, Counter[str]] = defaultdict(Counter)
        for (change, word), row in changes.items():
            totals[change, word].update(row)
            old, new = words_in(change)
            if word == old:
                for key in sides(old, new):
                    own[key].update({CHANGED: row.get(new, 0), LEFT: row.get(old, 0)})
        for key, counts in own.items():
            by_word[key].update({how: n / counts.total() for how, n in counts.items() if n})
    found: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for (change, word), counts in totals.items():
        old, new = words_in(change)
        if word == old:
            if counts[old] + counts[new] >= _LEAST_OF_ITS_OWN:
                found[CHANGES, change] |= {CHANGED: counts[new], LEFT: counts[old]}
            continue
        other = commonest(counts)
        if other not in (word, old, new) and word != new and counts[other] >= _LEAST_CHANGED:
            found[CHANGES, change] |= {change_key(word, other): counts[other], word: counts[word]}
    for key, counts in by_word.items():
        if counts.total() >= _LEAST_FOR_A_WORD:
            found[CHANGES, key] = dict(counts)
    return found
