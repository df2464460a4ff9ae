"""The scorers that DeepMatch is compared with. They read the same tokens as it does."""

from torch import Tensor, nn

from naturalize.scoring.matcher import tokens
from naturalize.scoring.matcher.encoding import MatcherVocabulary
from naturalize.scoring.matcher.inputs import Batch
from naturalize.scoring.store import Array
from naturalize.training.matcher.network import WIDTH, embed, product
from naturalize.training.optimising import normal


def word_overlap(vocabulary: MatcherVocabulary, batch: Batch) -> Array:
    """The share of the phrase's words that the body has, each weighted by its rarity."""
    return batch.overlap(vocabulary.rarity).coverage[:, len(tokens.ROLES)]


class Bilinear(nn.Module):
    """x'Ay over the two bags of words, with A of low rank."""

    def __init__(self, vocabulary: MatcherVocabulary) -> None:
        super().__init__()
        self.phrase_vectors = normal(0.03, len(vocabulary.phrase), WIDTH)
        self.body_vectors = normal(0.03, len(vocabulary.body), WIDTH)
        self.phrase_tower: nn.Module = nn.Identity()
        self.body_tower: nn.Module = nn.Identity()

    def forward(self, batch: Batch) -> Tensor:
        phrases = self.phrase_tower(embed(self.phrase_vectors, batch.phrase))
        return product(phrases, self.body_tower(embed(self.body_vectors, batch.body)), batch)


class Siamese(Bilinear):
    """The inner product of two perceptrons' outputs, one for each side."""

    def __init__(self, vocabulary: MatcherVocabulary) -> None:
        super().__init__(vocabulary)
        self.phrase_tower = nn.Sequential(nn.Tanh(), nn.Linear(WIDTH, WIDTH), nn.Tanh())
        self.body_tower = nn.Sequential(nn.Tanh(), nn.Linear(WIDTH, WIDTH), nn.Tanh())
