"""Choose the vocabularies, and hold the examples as numbers that batches are cut from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt

import numpy as np

from naturalize.scoring.hashes import rows_of
from naturalize.scoring.names.composition import row_of, word_numbers
from naturalize.scoring.names.hashing import TAG_BITS
from naturalize.scoring.rows import Rows
from naturalize.scoring.store import Array
from naturalize.text.words import words_of
from naturalize.training.copies import is_original
from naturalize.training.counts import FeatureVotes, WordVotes
from naturalize.training.names.examples import COLUMNS, Examples

SIZES = {"context": 78_000, "ways": 16_000, "relations": 3_000, "names": 6_000, "words": 3_000}
HASHED = ("context", "ways", "relations")


@dataclass
class ChosenVocabulary:
    hashes: dict[str, Array]
    """Sorted. A feature's row is its position plus one; row 0 stands for all unknown features."""
    projects: Array
    """For each row of the context's table, how many projects use that feature."""
    names: list[str]
    words: list[str]
    lexicon: dict[str, int]
    """For each word that several projects use, the number of files it stands in."""


def choose_vocabulary(shards: Iterable[Examples]) -> ChosenVocabulary:
    """Keep what two projects share. A project's vote is the root of its count."""
    tallies = {column: FeatureVotes() for column in HASHED}
    votes = {kind: WordVotes() for kind in ("names", "words", "lexicon")}
    projects = 0
    for examples in shards:
        projects += bool(examples.gold)
        for column, tally in tallies.items():
            tally.add(np.asarray(examples.values[column]))
        table = list(examples.names)
        names = Counter(table[number] for number in examples.gold)
        votes["names"].add(_roots(names))
        votes["words"].add(_roots(Counter(words_of(names))))
        votes["lexicon"].add(examples.words)
    shared = {kind: each.best(SIZES.get(kind), projects) for kind, each in votes.items()}
    best = {column: tally.best(SIZES[column], projects) for column, tally in tallies.items()}
    return ChosenVocabulary(
        {column: hashes for column, (hashes, _) in best.items()},
        np.append(0, best["context"][1]),
        list(shared["names"]),
        list(shared["words"]),
        shared["lexicon"],
    )


def _roots(counts: Counter[str]) -> dict[str, int]:
    return {key: round(10 * sqrt(count)) for key, count in counts.items()}


@dataclass
class Dataset:
    """Hashed columns hold ``row << TAG_BITS | tag``. Names index ``spellings``, as ``row_of``
    gives them."""

    gold: Array
    sorts: Array
    terseness: Array
    rates: Array
    spellings: Array
    columns: dict[str, Rows]


def assemble(shards: Iterable[Examples], vocabulary: ChosenVocabulary, seen: set[bytes]) -> Dataset:
    """Files whose digest is in ``seen`` are copies and are left out; ``seen`` grows."""
    names = {name: number for number, name in enumerate(vocabulary.names)}
    words = word_numbers(vocabulary.words)
    gold, sorts, terseness, rates, spellings = [], [], [], [], []
    values: dict[str, list[Array]] = {column: [] for column in COLUMNS}
    lengths: dict[str, list[Array]] = {column: [np.zeros(1, np.int64)] for column in COLUMNS}
    offset = 0
    for examples in shards:
        keep = np.fromiter(_originals(examples, seen), bool)
        spelled = [row_of(name, names, words) for name in examples.names]
        spellings.append(np.array(spelled, np.int16).reshape(-1, 5))
        gold.append(np.asarray(examples.gold, np.uint32)[keep] + offset)
        sorts.append(np.asarray(examples.sorts, np.uint8)[keep])
        terseness.append(np.asarray(examples.terseness, np.float32)[keep])
        rates.append(np.full(keep.sum(), examples.rate))
        for column in COLUMNS:
            sizes = np.asarray(examples.lengths[column], np.int64)
            found = np.asarray(examples.values[column])[np.repeat(keep, sizes)]
            if column in HASHED:
                rows = rows_of(vocabulary.hashes[column], found).astype(np.uint32)
                found = rows << TAG_BITS | found % (1 << TAG_BITS)
            elif column in ("candidates", "neighbours", "taken"):
                found += offset
            values[column].append(found)
            lengths[column].append(sizes[keep])
        offset += len(spelled)
    return Dataset(
        np.concatenate(gold),
        np.concatenate(sorts),
        np.concatenate(terseness),
        np.concatenate(rates),
        np.concatenate(spellings),
        {
            column: Rows(np.concatenate(values.pop(column)), np.cumsum(np.concatenate(sizes)))
            for column, sizes in lengths.items()
        },
    )


def _originals(examples: Examples, seen: set[bytes]) -> Iterator[bool]:
    for digest, count in examples.files:
        yield from [is_original(digest, seen)] * count
