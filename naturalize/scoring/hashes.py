"""Tables that are stored under the hashes of their keys."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from naturalize.scoring.store import Array
from naturalize.text.checksum import checksum


def places_of(key: str, known: Sequence[int]) -> Iterator[int]:
    """Where the sorted ``known`` have its checksum. For one key, this is quicker than numpy."""
    wanted = checksum(key)
    place = bisect_left(known, wanted)
    while place < len(known) and known[place] == wanted:
        yield place
        place += 1


def rows_of(known: Array, features: Array) -> Array:
    """Each feature's position in the sorted ``known`` plus one, or 0 when it is not there."""
    distinct, inverse = np.unique(features, return_inverse=True)
    places = np.searchsorted(known, distinct, side="right")
    rows: Array = places * (known[places - 1] == distinct) if len(known) else places
    return rows[inverse]
