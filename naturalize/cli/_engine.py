"""Open the engine for a command, with progress where it is slow."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from time import monotonic
from typing import TypeVar

from naturalize.engine.cache import Cache, usable_cache_folder
from naturalize.engine.index.indexes import Indexes
from naturalize.engine.memory import manual_collection
from naturalize.engine.scanner import Scanner
from naturalize.engine.workers import Runner, cores
from naturalize.report.progress import PATIENCE, track

T = TypeVar("T")

_MANY_FILES = 1000


@contextmanager
def open_scanner(args: argparse.Namespace) -> Iterator[Scanner]:
    options = {key: tuple(rules) for key in ("select", "ignore") if (rules := getattr(args, key))}
    least = {} if args.min_confidence is None else {"min_confidence": args.min_confidence}
    with open_indexes(args.jobs, not args.no_cache) as indexes:
        folder = indexes.folder
        with closing(Cache(folder)) if folder else nullcontext() as cache:
            yield Scanner(options | least, indexes, cache)


@contextmanager
def open_indexes(jobs: int | None = None, cached: bool = True) -> Iterator[Indexes]:
    folder = usable_cache_folder() if cached else None
    indexes = Indexes(folder, Runner(jobs or cores()), _indexing)
    with manual_collection(), closing(indexes):
        yield indexes


def _indexing(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    """A log has no progress bar, and a long silence there would look like a hang."""
    if total >= _MANY_FILES and not sys.stderr.isatty():
        print(f"note: indexing {total:,} files; later runs read only what changed", file=sys.stderr)
    return when_slow(items, total, doing)


def when_slow(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    """Show a progress bar once the work has taken long enough for someone to wonder.

    Unlike a ``Meter``, it costs a quick run neither a thread nor the import of rich.
    """
    rest, start = iter(items), monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if monotonic() - start > PATIENCE and done < total:
            yield from track(rest, doing, total - done)
