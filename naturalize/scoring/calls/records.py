"""A read-only table of JSON values that is used as it lies in the weights, without loading."""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from naturalize.scoring.hashes import places_of
from naturalize.scoring.store import Array
from naturalize.text.checksum import checksum


def pack_records(name: str, records: Mapping[str, object]) -> dict[str, Array]:
    """Each record is compressed by itself, and they are ordered by their keys' hashes."""
    keys = sorted(records, key=lambda key: (checksum(key), key))
    blobs = [
        zlib.compress(json.dumps([k, records[k]], separators=(",", ":")).encode(), 9) for k in keys
    ]
    return {
        f"{name}.hashes": np.array([checksum(key) for key in keys], np.uint32),
        f"{name}.offsets": np.cumsum([0, *map(len, blobs)], dtype=np.uint32),
        f"{name}.blobs": np.frombuffer(b"".join(blobs), np.uint8),
    }


class Records(Mapping[str, Any]):
    def __init__(self, name: str, arrays: Mapping[str, Array]) -> None:
        self._hashes = arrays[f"{name}.hashes"].data
        self._offsets = arrays[f"{name}.offsets"].data
        self._blobs = arrays[f"{name}.blobs"].data

    def __getitem__(self, key: str) -> Any:
        for stored, value in map(self._read, places_of(key, self._hashes)):
            if stored == key:
                return value
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return (self._read(position)[0] for position in range(len(self)))

    def __len__(self) -> int:
        return len(self._hashes)

    def _read(self, position: int) -> Any:
        return json.loads(
            zlib.decompress(self._blobs[self._offsets[position] : self._offsets[position + 1]])
        )
