"""Weights on disk: ``<folder>/<language>/<kind>.safetensors[.gz]``, with versions and checksum."""

import gzip
import json
import os
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from mmap import ACCESS_COPY, mmap
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from naturalize.errors import ModelError
from naturalize.files import replace_file, writing
from naturalize.syntax.filetypes import Language

FORMAT = 1
RANKERS = "rankers"
_COMPRESSED = ("matcher", "types", "transformer")
"""``models/`` is cloned with the hook, so it must be small. No default rule waits for these."""
_NOT_GZIP = EOFError, gzip.BadGzipFile, zlib.error
_KEY = "naturalize"
_ALL = slice(None)

Array = NDArray[Any]
K = TypeVar("K", bound=Language | tuple[str, int])
T = TypeVar("T")

_PAIRS = (np.stack(np.divmod(np.arange(256), 16), 1) - 7.5).astype(np.float32).view(np.uint64)
"""Each byte's two numbers as one item, which is the quickest to look up."""


@dataclass(frozen=True)
class Weights:
    """``settings`` is anything that JSON can hold: sizes, thresholds, calibration."""

    arrays: Mapping[str, Array]
    settings: Mapping[str, Any]


class ModelStore:
    """Loads each model on first use, and once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[tuple[object, object], object] = {}

    def get(self, load: Callable[["ModelStore", K], T], key: K) -> T:
        """For example ``models.get(NameModel.load, "java")``."""
        if (load, key) not in self._loaded:
            self._loaded[load, key] = load(self, key)
        return cast(T, self._loaded[load, key])

    def path(self, group: str, kind: str) -> Path:
        """``group`` is a language, or the folder of the rankers, which serve all languages."""
        return self.folder / group / f"{kind}.safetensors{'.gz' * (kind in _COMPRESSED)}"

    def read(self, group: str, kind: str, extractor: int) -> Weights:
        """``extractor`` is the version of the code whose features the weights must match."""
        path = self.path(group, kind)

        def refuse(cause: str) -> ModelError:
            only = RANKERS if group == RANKERS else kind
            command = f"naturalize train CORPUS --only {only} --output {self.folder}"
            return ModelError(f"{path} {cause}: reinstall naturalize, or rebuild with `{command}`")

        if not path.is_file():
            raise refuse("is missing")
        try:
            arrays, metadata = map_arrays(path)
            header = json.loads(metadata.get(_KEY, "null"))
        except ValueError as error:
            raise refuse("is truncated or is not a weights file") from error
        if not isinstance(header, dict) or header.get("kind") != [group, kind]:
            raise refuse(f"is not naturalize's {kind} model for {group}")
        versions = header.get("versions", [])
        if not isinstance(versions, list) or not all(isinstance(each, int) for each in versions):
            raise refuse("is damaged")
        if versions != [FORMAT, extractor]:
            age = "a newer" if versions > [FORMAT, extractor] else "an older"
            raise refuse(f"was built by {age} version of naturalize")
        weights = Weights(arrays, header.get("settings", {}))
        if header.get("checksum") != _checksum(weights):
            raise refuse("is damaged")
        return weights

    def write(self, group: str, kind: str, extractor: int, weights: Weights) -> None:
        from safetensors.numpy import save

        arrays = {name: np.ascontiguousarray(array) for name, array in weights.arrays.items()}
        settings = json.loads(json.dumps(weights.settings))
        header = {
            "kind": [group, kind],
            "versions": [FORMAT, extractor],
            "checksum": _checksum(Weights(arrays, settings)),
            "settings": settings,
        }
        path = self.path(group, kind)
        content = save(arrays, {_KEY: json.dumps(header, sort_keys=True)})
        with writing(path):
            replace_file(path, gzip.compress(content, mtime=0) if kind in _COMPRESSED else content)


def map_arrays(path: Path) -> tuple[dict[str, Array], dict[str, str]]:
    """A safetensors file's arrays and metadata. Raises ``ValueError`` for any other file.

    The library would copy the arrays, which takes longer, and memory in each worker.
    """
    try:
        content = _content(path)
        start = 8 + int.from_bytes(content[:8], "little")
        header = json.loads(content[8:start])
        metadata, arrays = dict(header.pop("__metadata__", {})), {}
        for name, each in header.items():
            kind, bits = each["dtype"][0].lower(), int(each["dtype"][1:])
            offset = start + each["data_offsets"][0]
            arrays[name] = np.ndarray(each["shape"], f"<{kind}{bits // 8}", content, offset)
    except (AttributeError, LookupError, TypeError, *_NOT_GZIP) as error:
        raise ValueError(error) from error
    return arrays, metadata


def _content(path: Path) -> bytes | mmap:
    if path.suffix == ".gz":
        return gzip.decompress(path.read_bytes())
    with path.open("rb") as file:
        # Windows does not replace a file that is mapped.
        return file.read() if os.name == "nt" else mmap(file.fileno(), 0, access=ACCESS_COPY)


def _checksum(weights: Weights) -> int:
    checksum = zlib.crc32(json.dumps(weights.settings, sort_keys=True).encode())
    for name in sorted(weights.arrays):
        checksum = zlib.crc32(weights.arrays[name].data, zlib.crc32(name.encode(), checksum))
    return checksum


def quantise(matrix: Array, levels: int = 127) -> tuple[Array, Array]:
    """Eight-bit rows and one scale a row: ``rows * scales[:, None]`` restores the matrix."""
    scales = np.maximum(np.abs(matrix).max(axis=1, initial=0), 1e-12).astype(np.float32) / levels
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def shrink(arrays: dict[str, Array], table: str, levels: int = 127) -> None:
    """Puts one of the arrays in eight bits, beside its scales, for :func:`restored`."""
    arrays[table], arrays[f"{table}.scales"] = quantise(arrays[table], levels)


def restored(
    arrays: Mapping[str, Array], table: str, rows: Array | list[int] | slice = _ALL
) -> Array:
    numbers: Array = arrays[table][rows] * arrays[f"{table}.scales"][rows, None]
    return numbers


def quantise_coarsely(matrix: Array) -> tuple[Array, Array]:
    """Four-bit rows, two numbers a byte, for tables whose rows are summed so that errors cancel.

    ``unpack_coarse(rows) * scales[:, None]`` restores the matrix.
    """
    # The step that loses least of normally distributed numbers (Max 1960).
    scales = (0.335 * np.sqrt(np.square(matrix).mean(axis=1))).astype(np.float32)
    levels = np.clip(np.floor(matrix / np.maximum(scales, 1e-12)[:, None]) + 8, 0, 15)
    return (16 * levels[:, 0::2] + levels[:, 1::2]).astype(np.uint8), scales


def unpack_coarse(rows: Array) -> Array:
    numbers: Array = _PAIRS.take(rows).view(np.float32)
    return numbers


def pack_strings(strings: Iterable[str]) -> Array:
    """The strings must not hold a line feed."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def string_starts(packed: Array) -> Array:
    """Where each starts, and where the last ends."""
    return np.append(0, np.flatnonzero(packed == ord("\n")) + 1)


class Strings:
    """Packed strings of which few are read."""

    def __init__(self, packed: Array) -> None:
        self._text = packed.data
        self._starts = string_starts(packed).data

    def at(self, number: int) -> str:
        return str(self._text[self._starts[number] : self._starts[number + 1] - 1], "utf-8")
