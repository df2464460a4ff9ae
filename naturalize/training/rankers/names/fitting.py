"""Fit each ranker of unclear names to the rows that teach it."""

from collections.abc import Callable, Iterator, Sequence
from math import log

import numpy as np

from naturalize.analysis.findings import RankerKey
from naturalize.analysis.names import doubts
from naturalize.analysis.names.doubts import SWAP
from naturalize.analysis.names.first_signs import PROJECT_FILES
from naturalize.analysis.names.looks import UNCOMMON
from naturalize.analysis.names.signs import SYMBOL
from naturalize.analysis.names.surprise import (
    NOT_EVIDENT,
    NOT_PLAIN,
    NUMBERED_ELEMENT,
    UNRELATED,
    add_project_size,
)
from naturalize.rules.misleading_name import WRONG_NUMBER
from naturalize.scoring.ranker import Features, Ranker
from naturalize.scoring.store import Weights
from naturalize.syntax.filetypes import language_of
from naturalize.training.rankers.fit import WARNING_AND_ERROR, fit
from naturalize.training.rankers.names import directions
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
_EITHER = {True: 0.5, False: 0.85}
_PLANTED_WEIGHTS = {"poor": 0.25, "vague": 0.35, "shortened": 0.3, "numbered": 0.1}
_INITIALS = 0.3
_COMMON = log(20)
_A_HABIT = log(1 + 3.5)
_CERTAIN = (WRONG_NUMBER, SWAP)

# The anchors and steps were chosen on the tuning applications. Labellers see one file, so no label
# can say that a large project has settled its vocabulary, and wants to hear only of the worst.
_LARGE_PROJECTS = (25, 45, 75, 110)
CRYPTIC = Recipe(
    RULES,
    directions=directions.CRYPTIC,
    trees=400,
    depth=6,
    rate=0.06,
    random_cuts=True,
    steps=[
        *((PROJECT_FILES, files, -0.43) for files in _LARGE_PROJECTS),
        *((NOT_PLAIN, files, -0.4) for files in _LARGE_PROJECTS),
        *((NOT_EVIDENT, files, -0.35) for files in _LARGE_PROJECTS),
        # The labellers of Java were the stricter ones.
        ("members are checked", 0, -0.3),
        # Few of the labelled files are mathematics.
        (SYMBOL, 0, -1.2),
        # As plain a fault as there is, but too rare in the corpus to be learned.
        (NUMBERED_ELEMENT, 0, 2.5),
    ],
    anchors=(0.21, 0.85),
)
MISLEADING = Recipe(
    RULES,
    directions=directions.MISLEADING,
    trees=300,
    rate=0.08,
    random_cuts=True,
    steps=[
        (WRONG_NUMBER, 0, 2.8),
        (UNRELATED, 15, 3.6),
        # The corpus has few words of everyday life, so it cannot tell what they are related to.
        (UNCOMMON, 0, -0.5),
        *((PROJECT_FILES, files, -0.95) for files in _LARGE_PROJECTS),
    ],
    anchors=(0.38, 0.93),
)
FIRST_SCREEN = Recipe(RULES, trees=30, depth=5, rate=0.35, anchors=(0.04, 0.9))
SCREEN = Recipe(
    RULES, trees=60, depth=5, rate=0.2, steps=[(PROJECT_FILES, 75, -0.6)], anchors=(0.06, 0.98)
)
_NEARLY_REPORTED, _REPORTED = 0.55, 0.65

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
    if features[UNCOMMON]:
        return 0, 0
    # Maintainers defend `KeyEvent ke` more often than the labellers did.
    if features.get("is the initials of its type") and features["letters"] > 1:
        agreement *= _INITIALS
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


def _examples(
    rows: Rows, lesson: Callable[[Row], Lesson], is_used: Callable[[str], bool]
) -> Iterator[Example]:
    for project, found in rows.items():
        for row in found:
            agreement, weight = lesson(row)
            if weight:
                features = _only(row.features, is_used)
                yield Example(features, agreement, weight * row.stands_for, project)


def rankers(rows: Rows, seed: int, is_used: Callable[[str], bool]) -> dict[RankerKey, Weights]:
    rules = cryptic(rows, seed, is_used), misleading(rows, seed, is_used)
    first, second = screens(rows, rules, seed, is_used)
    return {
        doubts.CRYPTIC: rules[0],
        doubts.MISLEADING: rules[1],
        doubts.APTNESS: aptness(rows, seed),
        doubts.FIRST_SCREEN: first,
        doubts.SCREEN: second,
    }


def screens(
    rows: Rows, rules: Sequence[Weights], seed: int, is_used: Callable[[str], bool] = bool
) -> tuple[Weights, Weights]:
    """Each foresees, from the features that are known by then, which names would be reported."""
    found = [(project, row) for project, own in rows.items() for row in own]
    # Few projects of the corpus are large, so each row is seen again as if it came from one.
    sizes = np.random.default_rng(seed).integers(0, 2 * _LARGE_PROJECTS[-1], len(found)).tolist()
    found += [
        (project, _resized(row, size)) for (project, row), size in zip(found, sizes, strict=True)
    ]
    features = [row.features for _, row in found]
    poor, wrong = (np.array(Ranker(rule).probabilities(features)) for rule in rules)
    is_weighed = [len(row.name) > 2 and WRONG_NUMBER not in row.features for _, row in found]
    is_common = [not row.features[UNCOMMON] for _, row in found]
    surest = np.maximum(poor * is_common, wrong * is_weighed)
    targets = np.interp(surest, (_NEARLY_REPORTED, _REPORTED), (0, 1))

    def fitted(stage: int, recipe: Recipe) -> Weights:
        examples = [
            Example(_only(row.screened[stage], is_used), target, row.stands_for, project)
            for (project, row), target in zip(found, targets.tolist(), strict=True)
        ]
        return fit(examples, recipe, seed)[0]

    return fitted(0, FIRST_SCREEN), fitted(1, SCREEN)


def _resized(row: Row, files: int) -> Row:
    features, *screened = ({**each, PROJECT_FILES: files} for each in (row.features, *row.screened))
    add_project_size(features)
    return row._replace(features=features, screened=tuple(screened))


def _only(features: Features, is_used: Callable[[str], bool]) -> Features:
    return {name: value for name, value in features.items() if is_used(name)}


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
            weight = 0.3 if row.label.verdict == PLANTED else 1
            # The name that a planted number was added to is never among the options.
            if (_is_poor(row) or _misleads(row)) and row.label.kind != "numbered":
                found += [Example(each, apt, weight, project) for _, each, apt in row.options]
    return fit(
        found,
        Recipe(
            RULES,
            directions=directions.APTNESS,
            trees=150,
            depth=5,
            rate=0.08,
            anchors=WARNING_AND_ERROR,
        ),
        seed,
    )[0]
