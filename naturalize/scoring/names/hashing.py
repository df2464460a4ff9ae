"""Features are 32-bit hashes. The low bits say what one depends on, so training can hide it."""

from dataclasses import dataclass, field
from functools import lru_cache

from naturalize.semantic.declarations import Declaration
from naturalize.text.checksum import checksum

KNOWN, DECLARED, OBSERVED, PROFILE, PAIRWISE = range(5)
"""From properties, types and literals; from the file's functions, imports and top-level names;
from its other locals; from the project's habits; and from the label of a neighbour in the graph."""

KINDS = 7
NOTE = 8
"""Marks a feature that describes a candidate without being a reason to propose it."""
TAG_BITS = 4
HIGH = 0xFFFFFFFF >> TAG_BITS << TAG_BITS


@dataclass(slots=True)
class EncodedVariable:
    """``terseness`` is how much more than usual the variables around it have very short names."""

    context: list[int] = field(default_factory=list)
    candidates: dict[str, list[int]] = field(default_factory=dict)
    terseness: float = 0.0

    def propose(self, name: str, way: str, kind: int) -> None:
        self.candidates.setdefault(name, []).append(feature(way, kind))


@lru_cache(maxsize=1 << 16)
def digest(text: str) -> int:
    # A bare CRC is linear, so two of them joined by `^` would collide in patterns.
    return checksum(text) * 0x9E3779B1 >> 7 & HIGH


def feature(text: str, kind: int = KNOWN) -> int:
    return digest(text) | kind


def kind_of(about: Declaration | None) -> int:
    """Of a feature that spells the name of ``about``."""
    if about is None or about.kind == "field":
        return KNOWN
    return OBSERVED if about.is_local else DECLARED


def share(count: int, total: int) -> str:
    return f"{min(count, 16).bit_length()} {4 * count // total}"
