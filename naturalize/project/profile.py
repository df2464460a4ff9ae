"""The profile on disk: one file a language, one key a line."""

import json
from pathlib import Path

from naturalize.project.stored import FOLDER, damaged, decode
from naturalize.semantic.habits import Habits, Table
from naturalize.syntax.filetypes import Language

FORMAT = 1


def profile_path(root: Path, language: Language) -> Path:
    return root / FOLDER / f"profile.{language}.json"


def encode_profile(habits: Habits) -> bytes:
    tables = ",".join(
        f"\n  {json.dumps(name)}: {{\n{_rows(habits.tables[name])}\n  }}"
        for name in sorted(habits.tables)
    )
    return f'{{"format": {FORMAT}, "tables": {{{tables}\n}}}}\n'.encode()


def _rows(table: Table) -> str:
    return ",\n".join(
        f"    {json.dumps(key)}: {json.dumps(table[key], sort_keys=True)}" for key in sorted(table)
    )


def read_profile(path: Path) -> Habits:
    """A project without a profile has no habits."""
    if not path.is_file():
        return Habits()
    tables = decode(path.read_bytes(), path, FORMAT, "learn").get("tables")
    if not isinstance(tables, dict) or not all(map(_is_table, tables.values())):
        raise damaged(path, "is damaged (it is not tables of counts)", "learn")
    return Habits(tables)


def _is_table(table: object) -> bool:
    if not isinstance(table, dict) or not all(type(row) is dict and row for row in table.values()):
        return False
    counts = (count for row in table.values() for count in row.values())
    return all(type(count) is int and 0 < count < 1 << 31 for count in counts)
