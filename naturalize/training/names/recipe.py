"""The settings that the shipped name models are trained with."""

from dataclasses import dataclass

from naturalize.training.projects import CorpusProject


@dataclass(frozen=True)
class NameRecipe:
    """A project gives ``quota`` examples for each unit of its weight, and ``large_quota`` when it
    has ``large`` files or more. Only then are its habits as rich as a whole application's. Its
    examples are drawn that much less often, so it counts for no more. A library with fewer files
    than ``smallest_library`` gives only its words.

    ``alone`` is the share of examples that is shown without the names of other locals. A feature
    that only ``few_projects`` use is hidden half the time.

    A name that is built from the neighbourhood is right more often in a new project than in those
    that the model knows, and so gets ``built_bonus`` after the fit.

    ``likelihood`` and ``margin`` weigh the two objectives, and ``lead`` is how far the second
    wants the true name ahead of every other. Each name starts at ``prior`` times its log-frequency.
    """

    quota: int
    large_quota: int
    large: int
    alone: float
    epochs: float
    smallest_library: int = 0
    built_bonus: float = 0.0
    batch: int = 512
    dropout: float = 0.25
    few_projects: int = 3
    rate: float = 6e-3
    matrix_rate: float = 0.02
    context_rate: float = 0.12
    decay: float = 0.05
    likelihood: float = 1.0
    margin: float = 1.0
    lead: float = 7.0
    prior: float = 0.6
    fewest_steps: int = 150

    def quota_of(self, files: int) -> int:
        return self.large_quota if files >= self.large else self.quota

    def skips(self, project: CorpusProject) -> bool:
        return project.kind == "library" and len(project.files) < self.smallest_library


RECIPES = {
    # Only JavaScript is ever minified.
    "java": NameRecipe(quota=96, large_quota=300, large=1150, alone=0.05, epochs=3),
    "javascript": NameRecipe(
        quota=80,
        large_quota=160,
        large=850,
        alone=0.25,
        epochs=4.5,
        smallest_library=15,
        built_bonus=1.0,
    ),
}
