"""Fit a ranker, and calibrate it on projects that its trees have not seen."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log
from typing import Any

import lightgbm
import numpy as np

from naturalize.project.config import Settings
from naturalize.scoring.activations import sigmoid
from naturalize.scoring.ranker import Ranker, matrix
from naturalize.scoring.store import Array, Weights
from naturalize.text.checksum import checksum
from naturalize.training.rankers.recipe import Example, Recipe

_FOLDS = 5
WARNING_AND_ERROR = (Settings.min_confidence, Settings.fail_confidence)


def fit(examples: Sequence[Example], recipe: Recipe, seed: int) -> tuple[Weights, Array]:
    """The weights, and each example's probability: without anchors, from trees that did not see
    its project."""
    features = sorted({name for example in examples for name in example.features})
    table = matrix([example.features for example in examples], features)
    agreed = np.array([example.agreement for example in examples])
    weights = _weights(examples, recipe)
    if rarity := recipe.rarity:
        weights *= [
            rarity(each.features) if each.agreement and not each.is_labelled else 1
            for each in examples
        ]
    settings = _settings(recipe, features, seed)

    def train(rows: Array, trees: int = recipe.trees) -> lightgbm.Booster:
        data = lightgbm.Dataset(table[rows], agreed[rows], weight=weights[rows])
        return lightgbm.train(settings, data, trees)

    if recipe.kinds:
        trees, unseen = _by_kind(recipe.kinds, features, table, train)
    else:
        whole = train(np.ones(len(examples), bool))
        trees = _trees(whole)
        unseen = np.asarray(whole.predict(table, raw_score=True))
    if recipe.anchors:
        scale, bias = _anchored(recipe.anchors)
    else:
        folds = np.array([checksum(example.project) % _FOLDS for example in examples])
        unseen = np.zeros(len(examples))
        for fold in np.unique(folds) if len(np.unique(folds)) > 1 else ():
            held = folds == fold
            unseen[held] = train(~held).predict(table[held], raw_score=True)
        # Planted faults are commoner and plainer than real ones, so any labels set the scale.
        labelled = np.array([example.is_labelled for example in examples])
        rows = labelled if labelled.any() else ~labelled
        scale, bias = _calibration(unseen[rows], agreed[rows], weights[rows])
    arrays = _flatten([*trees, *_steps(recipe, features)], scale)
    described = {"features": features, "depth": recipe.depth + bool(recipe.kinds), "bias": bias}
    return Weights(arrays, described), sigmoid(scale * unseen + bias)


def _steps(recipe: Recipe, features: list[str]) -> Iterator[dict[str, Any]]:
    """A tree for each. ``features`` gains those that no example has."""
    for name, above, odds in recipe.steps:
        features += [name] * (name not in features)
        yield _only_above(features.index(name), above, {"leaf_value": odds})


def _only_above(column: int, threshold: float, tree: dict[str, Any]) -> dict[str, Any]:
    """A tree that adds nothing unless that feature is above the threshold."""
    asked = {"internal_value": 0.0, "split_feature": column, "threshold": threshold}
    return {**asked, "left_child": {"leaf_value": 0.0}, "right_child": tree}


def _by_kind(
    kinds: Mapping[str, int],
    features: list[str],
    table: Array,
    train: Callable[[Array, int], lightgbm.Booster],
) -> tuple[list[dict[str, Any]], Array]:
    """Trees that each first ask for their kind, and the log-odds that they give the examples."""
    trees, odds = [], np.zeros(len(table))
    for kind, count in kinds.items():
        if kind not in features:
            continue
        column = features.index(kind)
        rows = table[:, column] > 0
        booster = train(rows, count)
        odds[rows] = booster.predict(table[rows], raw_score=True)
        trees += [_only_above(column, 0.5, tree) for tree in _trees(booster)]
    return trees, odds


def corrected(
    base: Weights, by: str, examples: Sequence[Example], recipe: Recipe, seed: int
) -> Weights:
    """``base``, and trees that take it to what ``examples`` say where the feature ``by`` is 1.

    The recipe's anchors are for the two together.
    """
    assert recipe.anchors
    rows = [example.features for example in examples]
    known = base.settings["features"]
    features = [*known, *sorted({by, *(name for row in rows for name in row)}.difference(known))]
    scale, bias = _anchored(recipe.anchors)
    data = lightgbm.Dataset(
        matrix(rows, features),
        [example.agreement for example in examples],
        weight=_weights(examples, recipe),
        init_score=(Ranker(base).odds(rows) - bias) / scale,
    )
    booster = lightgbm.train(_settings(recipe, features, seed), data, recipe.trees)
    added = _flatten([*_trees(booster), *_steps(recipe, features)], scale)
    for name in ("roots", "children"):
        added[name] += len(base.arrays["values"])
    arrays = {name: np.concatenate([base.arrays[name], added[name]]) for name in added}
    described = {
        "features": features,
        "depth": max(base.settings["depth"], recipe.depth),
        "correction": [by, len(base.arrays["roots"])],
    }
    return Weights(arrays, {**base.settings, **described})


def _weights(examples: Sequence[Example], recipe: Recipe) -> Array:
    labels = Counter(example.project for example in examples if example.is_labelled)
    shares = {project: min(recipe.labels_a_project / n, 1) for project, n in labels.items()}
    return np.array([e.weight * (shares[e.project] if e.is_labelled else 1) for e in examples])


def _settings(recipe: Recipe, features: Sequence[str], seed: int) -> dict[str, Any]:
    return {
        "objective": "cross_entropy",
        "max_depth": recipe.depth,
        "num_leaves": 2**recipe.depth,
        "learning_rate": recipe.rate,
        "min_data_in_leaf": recipe.smallest_leaf,
        "feature_fraction": 0.6,
        "lambda_l2": recipe.penalty,
        "monotone_constraints": [recipe.directions.get(name, 0) for name in features],
        "extra_trees": recipe.random_cuts,
        "use_missing": False,
        "seed": seed,
        "deterministic": True,
        "num_threads": 1,
        "verbose": -1,
    }


def _anchored(anchors: tuple[float, float]) -> tuple[float, float]:
    scale, bias = np.polyfit(_odds(anchors), _odds(WARNING_AND_ERROR), 1).tolist()
    return scale, bias


def _odds(chances: tuple[float, float]) -> list[float]:
    return [log(chance / (1 - chance)) for chance in chances]


def _calibration(odds: Array, agreed: Array, weights: Array) -> tuple[float, float]:
    """Platt's scaling by Newton's method, held near no change where there is little to go by."""
    inputs, unchanged = np.stack([odds, np.ones_like(odds)], axis=1), np.array([1.0, 0.0])
    fitted = unchanged.copy()
    for _ in range(50):
        chance = sigmoid(inputs @ fitted)
        gradient = inputs.T @ (weights * (chance - agreed)) + fitted - unchanged
        curvature = inputs.T * (weights * chance * (1 - chance)) @ inputs + np.eye(2)
        fitted -= np.clip(np.linalg.solve(curvature, gradient), -0.5, 0.5)
    return float(fitted[0]), float(fitted[1])


def _flatten(trees: Sequence[dict[str, Any]], scale: float) -> dict[str, Array]:
    asked: list[int] = []
    thresholds: list[float] = []
    values: list[float] = []
    children: list[tuple[int, int]] = []

    def add(node: dict[str, Any]) -> int:
        place = len(asked)
        asked.append(node.get("split_feature", 0))
        thresholds.append(node.get("threshold", 0.0))
        values.append(scale * node["internal_value" if "left_child" in node else "leaf_value"])
        children.append((place, place))
        if "left_child" in node:
            children[place] = add(node["left_child"]), add(node["right_child"])
        return place

    roots = list(map(add, trees))
    return {
        "roots": np.array(roots, np.int32),
        "asked": np.array(asked, np.min_scalar_type(max(asked))),
        "thresholds": _rounded_down(np.array(thresholds)),
        "values": np.array(values, np.float16),
        "children": np.array(children, np.uint16),
    }


def _rounded_down(thresholds: Array) -> Array:
    """To half precision. One just below zero must stay there, since many features are 0."""
    near = thresholds.astype(np.float16)
    return np.where(near > thresholds, np.nextafter(near, np.float16(-np.inf)), near)


def _trees(booster: lightgbm.Booster) -> list[dict[str, Any]]:
    return [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
