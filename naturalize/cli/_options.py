"""The options that ``scan``, ``hook`` and ``baseline`` share."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from time import monotonic
from typing import TypeVar

from naturalize.cli._numbers import whole_number
from naturalize.engine.cache import Cache, usable_cache_folder
from naturalize.engine.index.indexes import Indexes
from naturalize.engine.memory import manual_collection
from naturalize.engine.scanner import Scanner
from naturalize.engine.workers import Runner, cores
from naturalize.project.config import GROUPS, confidence, known_rule
from naturalize.report.formats import FOR_PEOPLE, FOR_PROGRAMS
from naturalize.report.progress import PATIENCE, track

T = TypeVar("T")

_MANY_FILES = 1000


def add_checking(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("checking")
    group.add_argument(
        "--select",
        type=_checked(lambda text: _rules(text, GROUPS)),
        action="extend",
        metavar="RULES",
        help="run only these rules, separated by commas; `default` and `all` name groups",
    )
    group.add_argument(
        "--ignore",
        type=_checked(lambda text: _rules(text, ())),
        action="extend",
        metavar="RULES",
        help="do not run these rules",
    )
    group.add_argument(
        "--min-confidence",
        type=_checked(confidence),
        metavar="P",
        help="say nothing below this confidence (default 0.6)",
    )
    group.add_argument("--config", metavar="FILE", help="in place of the nearest .naturalize.yaml")
    group.add_argument(
        "--jobs", type=whole_number, metavar="N", help="most processes (default: one a core)"
    )
    group.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def add_reporting(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what to look at").add_mutually_exclusive_group()
    group.add_argument("--staged", action="store_true", help="only what is staged")
    group.add_argument(
        "--since", metavar="REV", help="only what is new since the merge base with REV"
    )
    group.add_argument(
        "--stdin-filename", metavar="PATH", help="read standard input, and treat it as this file"
    )
    output = parser.add_argument_group("output")
    output.add_argument("--format", choices=FOR_PEOPLE + FOR_PROGRAMS, default="full")
    output.add_argument("-o", "--output", metavar="FILE", help="write the results to FILE")
    output.add_argument("--exit-zero", action="store_true", help="exit 0 even if there are errors")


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
    """Show a progress bar once the work has taken long enough for someone to wonder."""
    rest, start = iter(items), monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if monotonic() - start > PATIENCE and done < total:
            yield from track(rest, doing, total - done)


def _rules(text: str, groups: tuple[str, ...]) -> list[str]:
    return [known_rule(rule.strip(), groups) for rule in text.split(",")]


def _checked(convert: Callable[[str], T]) -> Callable[[str], T]:
    """argparse shows the message of no other exception."""

    def checked(text: str) -> T:
        try:
            return convert(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked
