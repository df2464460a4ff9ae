"""Which English words are related, as ``deputy`` and ``employee`` are. Code seldom shows it."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from naturalize.errors import ModelError
from naturalize.resources import shipped
from naturalize.scoring.hashes import rows_of
from naturalize.scoring.store import Array, map_arrays, unpack_coarse
from naturalize.text.checksum import checksum

FILE = shipped("models") / "english" / "vectors.safetensors"


@cache
def _arrays() -> dict[str, Array]:
    try:
        return map_arrays(FILE)[0]
    except (OSError, ValueError) as error:
        raise ModelError(f"{FILE} is missing or damaged: reinstall naturalize") from error


def closeness(ours: Iterable[str], theirs: Iterable[str]) -> float:
    """The cosine of the two closest stems: about 0 for unrelated or unknown ones."""
    return float((_vectors(ours) @ _vectors(theirs).T).max(initial=0))


def _vectors(stems: Iterable[str]) -> Array:
    """A row of length 1 for each that is known."""
    arrays = _arrays()
    rows = rows_of(arrays["hashes"], np.array(sorted(map(checksum, stems)), np.uint32))
    found = unpack_coarse(arrays["vectors"][rows[rows > 0]])
    units: Array = found / np.linalg.norm(found, axis=1, keepdims=True)
    return units
