"""Fit each ranker of unclear names to the rows that teach it.

A rule's first trees learn what a reviewer would say of a name in new code. Its correction learns
which proposals the maintainers of reviewed code would accept, and counts as far as the code is so.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from math import log

import numpy as np

from naturalize.analysis.findings import MIN_CONFIDENCE, RankerKey, as_shown
from naturalize.analysis.names import doubts
from naturalize.analysis.names.declaration_features import NAMESAKE_FILES, REVIEWED
from naturalize.analysis.names.doubts import SWAP
from naturalize.analysis.names.spellings import UNCOMMON, UNREADABLE
from naturalize.analysis.names.suggestions import APT, IDEAL
from naturalize.analysis.names.surprise import CLOSENESS, EVIDENT, NUMBERED_ELEMENT, RELATED
from naturalize.analysis.names.use_features import NAMED_ALIKE, SYMBOL
from naturalize.rules.cryptic_name import STRAY_LETTER, is_a_telling_word, with_stray_letter
from naturalize.rules.misleading_name import (
    FROM_NOWHERE,
    WRONG_NUMBER,
    is_from_nowhere,
    may_mislead,
)
from naturalize.scoring.ranker import Features, Ranker
from naturalize.scoring.store import Weights
from naturalize.syntax.filetypes import language_of
from naturalize.training.rankers.fit import corrected, fit
from naturalize.training.rankers.names import directions
from naturalize.training.rankers.names.aptness import aptness
from naturalize.training.rankers.names.examples import (
    PLANTED,
    RULES,
    UNTOUCHED,
    Row,
    Rows,
)
from naturalize.training.rankers.names.planting import POOR_WAYS
from naturalize.training.rankers.names.words import POOR_KINDS
from naturalize.training.rankers.recipe import Example, Recipe

# The labellers of Java called twice as many names doubtful as those of JavaScript did.
_EITHER = {True: 0.3, False: 0.85}
_PLANTED_WEIGHTS = {"poor": 0.25, "vague": 0.35, "shortened": 0.3, "numbered": 0.1}
_INITIALS, _USUAL = 0.3, 0.4
_COMMON = log(60)
_SEVERAL, _A_HABIT = log(1 + 1.5), log(1 + 3.5)
_DRAWN_WAYS = ("unrelated", "from the file")
_MISLEADING_WEIGHTS = {"wrong number": 0.8}
_CERTAIN = (WRONG_NUMBER, SWAP)

# What a verdict on a proposal is worth in new code, and in reviewed code.
_ASKED, _ACCEPTED = {"bad": 1, "either": 0.45, "fine": 0}, {"bad": 1, "either": 0.3, "fine": 0}
_WITHOUT_SUGGESTION = 0.7
_BLATANT_WAYS = ("poor", "vague")
_BLATANT_WEIGHT, _DEGRADED_WEIGHT, _OTHER_WEIGHT = 3, 0.3, 0.2
"""In a correction, where a labelled proposal weighs 1."""
_MISLED_WEIGHT, _FIRST_MISLEADING_WEIGHT = 3, 0.4

# The anchors were chosen on the tuning applications.
CRYPTIC = Recipe(
    RULES,
    directions=directions.CRYPTIC,
    trees=260,
    depth=6,
    rate=0.09,
    random_cuts=True,
    steps=[
        # Few of the labelled files are mathematics.
        (SYMBOL, 0, -1.2),
        # It is too rare in the corpus to be learned, and an error since the first release.
        (NUMBERED_ELEMENT, 0, 3.2),
        # The correction for reviewed code is fitted without it, and so does not take it back.
        (STRAY_LETTER, 0, 1.2),
    ],
    anchors=(0.22, 0.86),
)
MISLEADING = Recipe(
    RULES,
    directions=directions.MISLEADING,
    trees=240,
    depth=5,
    rate=0.1,
    random_cuts=True,
    steps=[(WRONG_NUMBER, 0, 3.8), (SWAP, 0, 1.0), (FROM_NOWHERE, 0, 2.5)],
    anchors=(0.30, 0.92),
)
CRYPTIC_CORRECTION = replace(
    CRYPTIC,
    directions=directions.CRYPTIC_CORRECTION,
    trees=240,
    depth=5,
    rate=0.1,
    # A proposal's labeller chose among several names, but a maintainer sees only the first.
    steps=[(APT, 0, -1.2), (APT, 0.88, 0.7), (APT, 0.93, 0.7)],
    anchors=(0.69, 0.975),
)
MISLEADING_CORRECTION = replace(
    MISLEADING,
    directions=directions.MISLEADING | directions.IN_REVIEWED_CODE,
    trees=80,
    steps=(),
    anchors=(0.8, 0.98),
)
FIRST_SCREEN = Recipe(RULES, trees=30, depth=5, rate=0.35, anchors=(0.05, 0.95))
SCREEN = Recipe(RULES, trees=60, depth=5, rate=0.2, anchors=(0.14, 0.99))
_NEARLY_REPORTED, _REPORTED = as_shown(MIN_CONFIDENCE - 0.05), as_shown(MIN_CONFIDENCE + 0.05)
_SURE, _SURE_WEIGHT = (0.65, 0.85), 8

Target = tuple[float, float]
"""A row's agreement, and its weight."""


def _agreement(row: Row) -> float:
    if row.label.verdict == "either":
        return _EITHER[language_of(row.place[0]) == "java"]
    return float(row.label.verdict in ("bad", PLANTED))


def _is_poor(row: Row) -> bool:
    return row.label.kind in (*POOR_KINDS, *POOR_WAYS)


def _misleads(row: Row) -> bool:
    return row.label.kind == "misleading" or (row.label.verdict == PLANTED and not _is_poor(row))


def _may_be_short(row: Row) -> bool:
    return bool(row.features[UNREADABLE] or row.features["ends in a number"])


def _cryptic_share(row: Row) -> float:
    """How far a complaint about it is one for this rule."""
    is_cryptic = _is_poor(row) or (_may_be_short(row) and _misleads(row))
    # Maintainers defend `KeyEvent ke` more often than the labellers did.
    is_initials = row.features.get("is the initials of its type") and row.features["letters"] > 1
    # Nor did the labellers see that other files give such a value the same name.
    is_usual = row.features.get(NAMED_ALIKE, 0) > _SEVERAL
    return is_cryptic * (_INITIALS if is_initials else 1) * (_USUAL if is_usual else 1)


def cryptic_target(row: Row) -> Target:
    features, verdict = row.features, row.label.verdict
    agreement = _agreement(row) * _cryptic_share(row)
    if features[UNCOMMON]:
        return 0, 0
    if verdict == PLANTED:
        return agreement, _PLANTED_WEIGHTS.get(row.label.kind, 0)
    if verdict == UNTOUCHED:
        # Nobody has judged it, so a name that may well be poor says little, unless it is a habit.
        may_be_poor = _may_be_short(row) or features["how common the name is"] > _COMMON
        is_habit = features[NAMESAKE_FILES] > _A_HABIT
        return 0, 0.05 if may_be_poor and not is_habit else 0.5
    return agreement, 1


def misleading_target(row: Row) -> Target:
    features, verdict = row.features, row.label.verdict
    is_certain = any(map(features.get, _CERTAIN))
    if not may_mislead(row.name) and not is_certain:
        return 0, 0
    if verdict == PLANTED:
        # A word that was drawn at random may suit the value by chance.
        if row.label.kind in _DRAWN_WAYS and features[CLOSENESS] > RELATED:
            return 0, 0
        weight = 1 if is_certain else _MISLEADING_WEIGHTS.get(row.label.kind, 0.4)
        return (1, weight) if _misleads(row) else (0, 0.1)
    return _agreement(row) * _misleads(row), 1


def cryptic_asked(row: Row) -> Target:
    return _ASKED[row.label.verdict] * _cryptic_share(row), not row.features[UNCOMMON]


def cryptic_accepted(row: Row) -> Target:
    """A proposal is accepted if the name is worth changing, and any suggestion is a good one."""
    agreement = _ACCEPTED[row.label.verdict] * _cryptic_share(row) * _aptness(row)
    return agreement, not row.features[UNCOMMON]


def cryptic_blatant(row: Row) -> Target:
    """Reviewed code has few such names, but a change to it may bring one."""
    is_planted = row.label.verdict == PLANTED and row.label.kind in _BLATANT_WAYS
    if not is_planted or row.features[UNCOMMON]:
        return 0, 0
    if row.first_aptness == 1:
        return 1, _BLATANT_WEIGHT * (1 + row.features[EVIDENT])
    return _aptness(row), _DEGRADED_WEIGHT


def _aptness(row: Row) -> float:
    return _WITHOUT_SUGGESTION if row.first_aptness is None else row.first_aptness


def misleading_accepted(row: Row) -> Target:
    if not may_mislead(row.name):
        return 0, 0
    return (_ACCEPTED[row.label.verdict], _MISLED_WEIGHT) if _misleads(row) else (0, 1)


def misleading_asked(row: Row) -> Target:
    agreement, weight = misleading_accepted(row)
    return _agreement(row) * bool(agreement), _FIRST_MISLEADING_WEIGHT * weight


def misleading_blatant(row: Row) -> Target:
    agreement, weight = misleading_target(row)
    is_blatant = any(map(row.features.get, (*_CERTAIN, FROM_NOWHERE)))
    if agreement:
        weight *= _BLATANT_WEIGHT if is_blatant else _OTHER_WEIGHT
    return agreement, weight


def _examples(
    rows: Rows, target: Callable[[Row], Target], is_used: Callable[[str], bool]
) -> list[Example]:
    return [
        Example(_only(row.features, is_used), agreement, weight * row.stands_for, project)
        for project, found in rows.items()
        for row, (agreement, weight) in zip(found, map(target, found), strict=True)
        if weight
    ]


def rankers(
    rows: Rows, answers: Rows, seed: int, is_used: Callable[[str], bool]
) -> dict[RankerKey, Weights]:
    """``answers`` are the labelled proposals."""
    suggestions, rows, answers = aptness(rows, answers, seed)
    for row in chain(*rows.values(), *answers.values()):
        row.features[FROM_NOWHERE] = is_from_nowhere(row.features)
    rules = cryptic(rows, answers, seed, is_used), misleading(rows, answers, seed, is_used)
    first, second = screens([*rows.items(), *answers.items()], rules, seed, is_used)
    return {
        doubts.CRYPTIC: rules[0],
        doubts.MISLEADING: rules[1],
        doubts.APTNESS: suggestions,
        doubts.FIRST_SCREEN: first,
        doubts.SCREEN: second,
    }


def screens(
    rows: Sequence[tuple[str, list[Row]]],
    rules: Sequence[Weights],
    seed: int,
    is_used: Callable[[str], bool],
) -> tuple[Weights, Weights]:
    """Each foresees, from the features that are known by then, which names would be reported."""
    own = [(project, row) for project, own in rows for row in own]
    # Most projects are plainly of one kind or the other.
    shares = np.random.default_rng(seed).uniform(-0.7, 0.7, len(own)).clip(0).tolist()
    found = [(*pair, share) for pair, share in zip(own, shares, strict=True)]
    found += [(project, row, 1 - share) for project, row, share in found]
    features = [
        with_stray_letter(row.name, row.features) | {REVIEWED: share} for _, row, share in found
    ]
    poor, wrong = (np.array(Ranker(rule).probabilities(features)) for rule in rules)
    is_weighed = [may_mislead(row.name) and WRONG_NUMBER not in row.features for _, row, _ in found]
    may_be_cryptic = [not is_a_telling_word(row.name, row.features) for _, row, _ in found]
    surest = np.maximum(poor * may_be_cryptic, wrong * is_weighed)
    targets = np.interp(surest, (_NEARLY_REPORTED, _REPORTED), (0, 1))
    # It matters most that they let the surest findings through.
    weights = [row.stands_for for _, row, _ in found] * np.interp(surest, _SURE, (1, _SURE_WEIGHT))

    def fitted(stage: int, recipe: Recipe) -> Weights:
        examples = [
            Example(
                {**_only(row.screened[stage], is_used), REVIEWED: share},
                target,
                weight,
                project,
            )
            for (project, row, share), target, weight in zip(found, targets, weights, strict=True)
        ]
        return fit(examples, recipe, seed)[0]

    return fitted(0, FIRST_SCREEN), fitted(1, SCREEN)


def _only(features: Features, is_used: Callable[[str], bool]) -> Features:
    return {name: value for name, value in features.items() if is_used(name)}


def cryptic(rows: Rows, answers: Rows, seed: int, is_used: Callable[[str], bool]) -> Weights:
    def is_seen(name: str) -> bool:
        return name != REVIEWED and is_used(name)

    def is_first(name: str) -> bool:
        is_late = name in directions.NOT_FOR_CRYPTIC or name in directions.IN_REVIEWED_CODE
        return not is_late and is_seen(name)

    first = _examples(rows, cryptic_target, is_first) + _examples(answers, cryptic_asked, is_first)
    late = _examples(rows, cryptic_blatant, is_seen) + _examples(answers, cryptic_accepted, is_seen)
    return corrected(fit(first, CRYPTIC, seed)[0], REVIEWED, late, CRYPTIC_CORRECTION, seed)


def misleading(rows: Rows, answers: Rows, seed: int, is_used: Callable[[str], bool]) -> Weights:
    def is_first(name: str) -> bool:
        return name in directions.FOR_MISLEADING and is_used(name)

    def is_seen(name: str) -> bool:
        return is_first(name) or (name in directions.IN_REVIEWED_CODE and name not in IDEAL)

    first = _examples(rows, misleading_target, is_first)
    first += _examples(answers, misleading_asked, is_first)
    late = _examples(rows, misleading_blatant, is_seen)
    late += _examples(answers, misleading_accepted, is_seen)
    return corrected(fit(first, MISLEADING, seed)[0], REVIEWED, late, MISLEADING_CORRECTION, seed)
