"""Which functions a change declares in a way that can break their callers."""

from collections.abc import Collection, Iterator, Mapping

from naturalize.analysis.uses.callees import name_in
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS
from naturalize.analysis.uses.signatures import decode
from naturalize.semantic.habits import Table

Tables = Mapping[str, Table]


def redeclared(before: Tables, now: Tables) -> Iterator[str]:
    """Those of one file that have come to give a promise, or whose parameters changed order."""
    for key, row in now.get(FUNCTIONS, {}).items():
        earlier = before.get(FUNCTIONS, {}).get(key, {})
        gone, come = earlier.keys() - row.keys(), row.keys() - earlier.keys()
        if any(_breaks(old, new) for old in gone for new in come):
            yield name_in(key)


def calls_any(tables: Tables, names: Collection[str]) -> bool:
    return any(name_in(key) in names for key in tables.get(CALLEES, ()))


def _breaks(old: str, new: str) -> bool:
    before, now = decode(old), decode(new)
    if before.owner != now.owner:
        return False
    kept = set(filter(None, before.names)).intersection(now.names)
    was, is_ = ([name for name in each.names if name in kept] for each in (before, now))
    return was != is_ or (now.result == "promise" and before.result != "promise")
