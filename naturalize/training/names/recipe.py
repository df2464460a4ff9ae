"""The settings that the shipped name models are trained with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NameRecipe:
    """A project gives ``quota`` examples for each unit of its weight, and ``large_quota`` when it
    has ``large`` files or more. Only then are its habits as rich as a whole application's. Its
    examples are drawn that much less often, so it counts for no more. A library with fewer files
    than ``smallest_library`` gives only its words.

    ``alone`` is the share of examples that is shown without the names of other locals.

    ``likelihood`` and ``margin`` weigh the two objectives, and ``lead`` is how far the second
    wants the true name ahead of every other. Each name starts at ``prior`` times its log-frequency.
    """

    quota: int
    large_quota: int
    large: int
    alone: float
    smallest_library: int = 0
    epochs: float = 5
    batch: int = 512
    dropout: float = 0.3
    rate: float = 6e-3
    context_rate: float = 0.12
    decay: float = 0.05
    likelihood: float = 1.0
    margin: float = 1.0
    lead: float = 7.0
    prior: float = 0.6
    fewest_steps: int = 150

    def quota_of(self, files: int) -> int:
        return self.large_quota if files >= self.large else self.quota


RECIPES = {
    # Only JavaScript is ever minified.
    "java": NameRecipe(quota=56, large_quota=195, large=1150, alone=0.05),
    "javascript": NameRecipe(quota=80, large_quota=160, large=850, alone=0.25, smallest_library=15),
}
