"""Measure the type model on held-out projects, and fit there how sure it must be to answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from naturalize.languages.javascript.types.labels import LABELS, TYPE_LABELS, TYPES
from naturalize.scoring.store import Array
from naturalize.scoring.types.encoding import ROUNDS
from naturalize.scoring.types.model import TypeModel, choose
from naturalize.semantic.slots import NAMED
from naturalize.training.job import Job
from naturalize.training.types.examples import AnnotatedFile, annotated

_WANTED_TRUTH = 0.87
_THRESHOLDS = np.arange(0.5, 0.96, 0.01)
_UNCALIBRATED = 0.7


class Answers(NamedTuple):
    """For each annotated parameter and result."""

    gold: Array
    best: Array
    confidence: Array

    @classmethod
    def of(
        cls, model: TypeModel, examples: Sequence[AnnotatedFile], rounds: int = ROUNDS
    ) -> "Answers":
        marginals = np.concatenate([model.marginals(e.graph, rounds)[e.asked] for e in examples])
        return cls(
            np.concatenate([e.gold[e.asked] for e in examples]), *choose(marginals, TYPE_LABELS)
        )

    def truth(self, threshold: float) -> float:
        """Precision on all slots. ``Object`` is true of a named type, and nothing of a union."""
        named, instance = map(LABELS.index, (NAMED, TYPE_LABELS.of_instances))
        is_instance = (self.gold == named) & (self.best == instance)
        return _share(((self.best == self.gold) | is_instance)[self.confidence >= threshold])

    def figures(self, threshold: float) -> dict[str, float]:
        plain = self.gold < len(TYPES)
        answered = self.confidence >= threshold
        return {
            "slots": int(plain.sum()),
            "precision": _share((self.best == self.gold)[plain & answered]),
            "coverage": _share(answered[plain]),
            "always string": _share(self.gold[plain] == TYPES.index("string")),
            "precision with other types": self.truth(threshold),
        }


def fit_threshold(job: Job, model: TypeModel) -> float:
    """The lowest at which enough answers are true, classes and unions among the slots."""
    examples = [example for own in annotated(job, "calibrate") for example in own]
    if not examples:
        return _UNCALIBRATED
    # Only JavaScript is ever annotated, and TypeScript has far more classes and unions.
    answers = Answers.of(model, [e for e in examples if not e.is_typescript] or examples)
    enough = (t for t in _THRESHOLDS if answers.truth(t) >= _WANTED_TRUTH)
    return round(float(next(enough, _THRESHOLDS[-1])), 2)


def evaluate(job: Job) -> dict[str, float]:
    model = job.store.get(TypeModel.load, job.language)
    examples = [example for own in annotated(job, "test") for example in own]
    figures: dict[str, float] = {}
    for title, is_typescript in (("JSDoc", False), ("TypeScript", True)):
        if part := [example for example in examples if example.is_typescript == is_typescript]:
            measured = Answers.of(model, part).figures(model.threshold)
            alone = Answers.of(model, part, rounds=0).figures(model.threshold)
            measured |= {f"{name} without edges": alone[name] for name in ("precision", "coverage")}
            figures |= {f"{title}: {name}": value for name, value in measured.items()}
    return figures or {"slots": 0}


def _share(flags: Array) -> float:
    return float(flags.mean()) if len(flags) else 0.0
