"""The manifest: which packages make up the corpus, and what each is for."""

import csv
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args

from naturalize.errors import NaturalizeError

Split = Literal["train", "calibrate", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
Kind = Literal["application", "client", "library"]

MANIFEST = Path(__file__).with_name("corpus.tsv")
# A rebuilt corpus holds the rows that it was built from, under this name.
LISTING = "corpus.tsv"


@dataclass(frozen=True)
class Package:
    """``edition`` is that of the corpus which first held it, so that a card can name its rows.

    ``skip`` has gitignore patterns, separated by spaces, for its copies of other people's code.
    """

    language: str
    source: str
    name: str
    version: str
    checksum: str
    licence: str
    kind: Kind
    split: Split
    edition: int
    skip: str = ""

    def folder(self, root: Path) -> Path:
        return root / self.language / self.name.replace("/", "+")


_COLUMNS = [field.name for field in fields(Package)]


def read_manifest(path: Path = MANIFEST) -> list[Package]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows: list[dict[str, Any]] = list(csv.DictReader(file, delimiter="\t", restval=""))
    try:
        for row in rows:
            row["edition"] = int(row["edition"])
        packages = [Package(**row) for row in rows]
    except (KeyError, TypeError, ValueError) as error:
        raise NaturalizeError(f"{path} needs the columns {', '.join(_COLUMNS)}") from error
    for row in rows:
        for column, allowed in (("kind", get_args(Kind)), ("split", SPLITS)):
            if row[column] not in allowed:
                raise NaturalizeError(
                    f"{path} gives {row['name']} the {column} {row[column]!r}: "
                    f"use one of {', '.join(allowed)}"
                )
    return packages


def listed(corpus: Path) -> list[Package]:
    """Those that it was built from: none, for a plain folder of projects."""
    return read_manifest(corpus / LISTING) if (corpus / LISTING).exists() else []


def write_manifest(path: Path, packages: Iterable[Package]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, _COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(map(asdict, packages))
