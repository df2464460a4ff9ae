"""Train and evaluate the name model."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

import numpy as np

from naturalize.errors import NaturalizeError
from naturalize.scoring.names.features import EXTRACTOR
from naturalize.scoring.names.model import KIND, NameModel
from naturalize.scoring.store import Weights, pack_strings
from naturalize.syntax import filetypes
from naturalize.training.copies import held_out_outlines
from naturalize.training.job import Job
from naturalize.training.names.dataset import ChosenVocabulary, Dataset, assemble, choose_vocabulary
from naturalize.training.names.evaluation import evaluate, fit_temperature
from naturalize.training.names.examples import Examples, extract
from naturalize.training.names.recipe import RECIPES, NameRecipe
from naturalize.training.projects import Split

__all__ = ["LANGUAGES", "evaluate", "train"]

LANGUAGES = filetypes.LANGUAGES


def train(job: Job) -> None:
    recipe = RECIPES[job.language]
    fit_and_store(job, recipe, *prepare(job, recipe))


def shards(job: Job, recipe: NameRecipe, split: Split) -> Iterator[Examples]:
    sizes = recipe.quota, recipe.large_quota, recipe.large, recipe.smallest_library
    label = "-".join(map(str, (KIND, EXTRACTOR, *sizes)))
    for project, examples in job.shards(label, partial(extract, recipe=recipe), split):
        examples.rate = recipe.quota / recipe.quota_of(len(project.files))
        yield examples


def prepare(job: Job, recipe: NameRecipe) -> tuple[ChosenVocabulary, Dataset]:
    vocabulary = choose_vocabulary(shards(job, recipe, "train"))
    if not vocabulary.names:
        raise NaturalizeError(f"the {job.language} projects share no variable names to learn from")
    held_out = held_out_outlines(job)
    return vocabulary, assemble(shards(job, recipe, "train"), vocabulary, held_out)


def fit_and_store(
    job: Job, recipe: NameRecipe, vocabulary: ChosenVocabulary, data: Dataset
) -> None:
    from naturalize.training.names.fit import fit
    from naturalize.training.names.meanings import learn_meanings

    arrays = fit(data, vocabulary, recipe, job.seed).export()
    arrays["built_bonus"] = np.array([recipe.built_bonus], np.float32)
    arrays |= learn_meanings(shards(job, recipe, "train"), vocabulary.lexicon)
    arrays |= {f"{column}.hashes": hashes for column, hashes in vocabulary.hashes.items()}
    arrays |= {
        "names.text": pack_strings(vocabulary.names),
        "words.text": pack_strings(vocabulary.words),
        "lexicon.text": pack_strings(vocabulary.lexicon),
        "lexicon.files": np.array(list(vocabulary.lexicon.values()), np.uint32),
    }
    settings = {"recipe": asdict(recipe), "examples": len(data.gold), "temperature": 1.0}
    settings["temperature"] = fit_temperature(job, NameModel(Weights(arrays, settings)))
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, settings))
