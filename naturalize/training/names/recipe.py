"""The settings that the shipped name models are trained with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """A project gives ``quota`` examples times the root of its files, so large ones count for less.

    ``likelihood`` and ``margin`` weigh the two objectives, and ``lead`` is how far the second
    wants the true name ahead of every other.
    """

    quota: int = 520
    epochs: float = 4
    batch: int = 512
    dropout: float = 0.3
    rate: float = 4e-3
    context_rate: float = 0.12
    decay: float = 0.05
    likelihood: float = 1.0
    margin: float = 1.0
    lead: float = 8.0
    fewest_steps: int = 150
