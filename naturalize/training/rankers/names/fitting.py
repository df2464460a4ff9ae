"""Fit each ranker of unclear names to the rows that teach it."""

from collections.abc import Callable, Iterator, Sequence
from math import log

from naturalize.analysis.names.doubts import SWAP
from naturalize.analysis.names.looks import UNCOMMON
from naturalize.analysis.names.signs import NUMBERED_ELEMENT, SIZE, TERSENESS
from naturalize.rules.misleading_name import WRONG_NUMBER
from naturalize.scoring.ranker import Ranker
from naturalize.scoring.store import Weights
from naturalize.syntax.filetypes import language_of
from naturalize.training.rankers.fit import WARNING_AND_ERROR, fit
from naturalize.training.rankers.names import directions
from naturalize.training.rankers.names.examples import (
    PLANTED,
    POOR_KINDS,
    RULES,
    UNTOUCHED,
    Row,
    Rows,
)
from naturalize.training.rankers.names.planting import POOR_WAYS
from naturalize.training.rankers.recipe import Example, Recipe

# The labellers of Java called twice as many names doubtful as those of JavaScript did.
_EITHER = {True: 0.5, False: 0.85}
_PLANTED_WEIGHTS = {"poor": 0.25, "vague": 0.35, "shortened": 0.3, "numbered": 0.1}
_COMMON = log(20)
_A_HABIT = log(1 + 3.5)
_CERTAIN = (WRONG_NUMBER, SWAP)

# The anchors and steps were chosen on the tuning applications, with `benchmarks.unreviewed`.
# Labellers see one file. A project that uses letters as names by the hundred has settled how terse
# it wants to be, and hears only of the worst.
CRYPTIC = Recipe(
    RULES,
    directions=directions.CRYPTIC,
    trees=300,
    rate=0.08,
    random_cuts=True,
    steps=[
        *((TERSENESS, letters, -0.5) for letters in (120, 180, 240, 400)),
        # The corpus has few words of everyday life, so the trees take `crew` for an abbreviation.
        (UNCOMMON, 0, -1.2),
        ("is one of a series", 0, -0.5),
        (NUMBERED_ELEMENT, 0, 3.0),
        # The labellers of Java were the stricter ones.
        ("members are checked", 0, -0.3),
    ],
    anchors=(0.29, 0.85),
)
# In a large project, most names that surprise the model are the project's own vocabulary.
MISLEADING = Recipe(
    RULES,
    directions=directions.MISLEADING,
    trees=300,
    rate=0.08,
    random_cuts=True,
    steps=[
        (WRONG_NUMBER, 0, 2.8),
        ("is a participle", 0, -2.5),
        *((SIZE, uses, -0.7) for uses in (500, 750, 1000)),
    ],
    anchors=(0.38, 0.93),
)
SCREEN = Recipe(RULES, trees=60, depth=5, rate=0.2, anchors=(0.08, 0.5))
_NEAR = 0.5

Lesson = tuple[float, float]
"""A row's agreement, and its weight."""


def _agreement(row: Row) -> float:
    if row.label.verdict == "either":
        return _EITHER[language_of(row.place[0]) == "java"]
    return float(row.label.verdict in ("bad", PLANTED))


def _is_poor(row: Row) -> bool:
    return row.label.kind in (*POOR_KINDS, *POOR_WAYS)


def _misleads(row: Row) -> bool:
    return row.label.kind == "misleading" or (row.label.verdict == PLANTED and not _is_poor(row))


def cryptic_lesson(row: Row) -> Lesson:
    features, verdict = row.features, row.label.verdict
    is_short = bool(features[directions.UNREADABLE] or features["ends in a number"])
    agreement = _agreement(row) * (_is_poor(row) or (is_short and _misleads(row)))
    if verdict == PLANTED:
        return agreement, _PLANTED_WEIGHTS.get(row.label.kind, 0)
    if verdict == UNTOUCHED:
        # Nobody has judged it, so a name that may well be poor says little, unless it is a habit.
        may_be_poor = is_short or features["how common the name is"] > _COMMON
        is_habit = features["files of the project with this name"] > _A_HABIT
        return 0, 0.05 if may_be_poor and not is_habit else 0.5
    return agreement, 1


def misleading_lesson(row: Row) -> Lesson:
    features, verdict = row.features, row.label.verdict
    is_certain = any(map(features.get, _CERTAIN))
    if features["letters"] < 3 and not is_certain:
        return 0, 0
    if verdict == PLANTED:
        return (1, 1 if is_certain else 0.4) if _misleads(row) else (0, 0.1)
    return _agreement(row) * _misleads(row), 1


def _screen_lesson(row: Row) -> Lesson:
    return max(
        cryptic_lesson(row), misleading_lesson(row), key=lambda each: (each[0] * each[1], each[1])
    )


def _examples(
    rows: Rows, lesson: Callable[[Row], Lesson], is_used: Callable[[str], bool]
) -> Iterator[Example]:
    for project, found in rows.items():
        for row in found:
            agreement, weight = lesson(row)
            if weight:
                features = {name: value for name, value in row.features.items() if is_used(name)}
                yield Example(features, agreement, weight, project)


def wide_screen(rows: Rows, seed: int) -> Weights:
    """It lets through every name that the rankers could learn something from."""
    recipe = Recipe(RULES, trees=100, depth=5, rate=0.15, random_cuts=True, anchors=(0.035, 0.2))
    return fit(list(_examples(rows, _screen_lesson, bool)), recipe, seed)[0]


def screen(cheap: Rows, full: Rows, rankers: Sequence[Weights], seed: int) -> Weights:
    """It foresees, from the cheap features, which names the rankers would come near reporting."""
    found = []
    cryptic, misleading = map(Ranker, rankers)
    for project, rows in cheap.items():
        asked = [row.features for row in full[project]]
        chances = zip(cryptic.probabilities(asked), misleading.probabilities(asked), strict=True)
        near = {
            (row.place, row.name)
            for row, each in zip(full[project], chances, strict=True)
            if max(each) >= _NEAR
        }
        found += [Example(row.features, (row.place, row.name) in near, 1, project) for row in rows]
    return fit(found, SCREEN, seed)[0]


def cryptic(rows: Rows, seed: int, is_used: Callable[[str], bool] = bool) -> Weights:
    found = _examples(
        rows, cryptic_lesson, lambda name: name not in directions.NOT_FOR_CRYPTIC and is_used(name)
    )
    return fit(list(found), CRYPTIC, seed)[0]


def misleading(rows: Rows, seed: int, is_used: Callable[[str], bool] = bool) -> Weights:
    found = _examples(
        rows, misleading_lesson, lambda name: name in directions.FOR_MISLEADING and is_used(name)
    )
    return fit(list(found), MISLEADING, seed)[0]


def aptness(rows: Rows, seed: int) -> Weights:
    found = []
    for project, own in rows.items():
        for row in own:
            weight = 0.5 if row.label.verdict == PLANTED else 1
            # The name that a planted number was added to is never among the options.
            if (_is_poor(row) or _misleads(row)) and row.label.kind != "numbered":
                found += [Example(*each, weight, project) for each in row.options]
    return fit(found, Recipe(RULES, trees=100, rate=0.1, anchors=WARNING_AND_ERROR), seed)[0]
