"""Fit the thresholds on projects that the protocols were not learned from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log

from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.protocols import Protocol, Support, Thresholds
from naturalize.scoring.calls.sentences import Sentences
from naturalize.semantic.history import DROPPED
from naturalize.training.calls.duties import LEAST_TRUST, cases, counts_for
from naturalize.training.calls.support import support
from naturalize.training.calls.uses import Observed

_KEPT_TO_WARN, _KEPT_TO_FAIL = 0.8, 0.9
_MOST_TRUST = 0.95
_BAND = 0.05
_PRIOR_TRIALS = 10
_FULL_TRIAL = 5
_LEAST_GAIN = log(2)
_DROPS_LOST = 0.05
_FEWEST_DROPS = 100

Trial = tuple[float, Support]
"""A duty's trust, and how one held-out project keeps it."""


def trials(held_out: Mapping[str, Observed], model: CallModel) -> Iterator[Trial]:
    for project, observed in held_out.items():
        for key, group in cases({project: observed}, model).items():
            if duty := model.protocol(key).duty:
                counted = (
                    c for c in group if not c.use.test and counts_for(duty, key, c, model.borrowers)
                )
                kept = support((project, c.number, c.finishes(duty.calls)) for c in counted)
                if kept.uses:
                    yield duty.support.trust, kept


def thresholds(tried: Sequence[Trial], gains: Sequence[float]) -> Thresholds:
    """A breach shows where held-out uses mostly keep such duties, and fails if nearly all do."""
    warning = _least_trust(tried, _KEPT_TO_WARN)
    error = max(_least_trust(tried, _KEPT_TO_FAIL), warning + _BAND / 2)
    gain = sorted(gains)[int(_DROPS_LOST * len(gains))] if len(gains) >= _FEWEST_DROPS else 0
    return Thresholds(round(warning, 3), round(error, 3), round(max(gain, _LEAST_GAIN), 3))


def _least_trust(tried: Sequence[Trial], target: float) -> float:
    """Where there are few trials, trust is taken at its word."""
    least = _MOST_TRUST
    while least > LEAST_TRUST:
        level = least - 0.01
        near = [kept for trust, kept in tried if level <= trust < level + 2 * _BAND]
        weights = [min(1, kept.uses / _FULL_TRIAL) for kept in near]
        shares = sum(weight * kept.share for weight, kept in zip(weights, near, strict=True))
        if (shares + _PRIOR_TRIALS * level) / (sum(weights) + _PRIOR_TRIALS) < target:
            break
        least = level
    return least


def gains(
    held_out: Mapping[str, Observed],
    protocols: Mapping[str, Protocol],
    sentences: Callable[[str], Sentences | None],
) -> Iterator[float]:
    """What restoring a due call gains, for each held-out history that ends with one."""
    due: defaultdict[str, set[str]] = defaultdict(set)
    for key, (duty, *_) in protocols.items():
        if duty and " = " in key:
            due[key.partition(" ")[0]].add(duty.call)
    for _, spoken in held_out.values():
        for type_, counts in spoken.items():
            if type_ not in due or (model := sentences(type_)) is None:
                continue
            for words in counts:
                if (
                    len(words) > 2
                    and words[-1].startswith(DROPPED)
                    and words[-1] in model
                    and words[-2] in due[type_] - set(words[:-2])
                ):
                    yield model.gain((*words[:-2], words[-1]), words)
