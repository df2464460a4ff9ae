"""The options that ``scan``, ``hook`` and ``baseline`` share."""

import argparse
from collections.abc import Callable, Iterable
from typing import TypeVar

from naturalize.analysis.findings import MIN_CONFIDENCE
from naturalize.cli._arguments import add_config, add_jobs
from naturalize.project.config import GROUPS, confidence, known_rule
from naturalize.report.formats import FOR_PEOPLE, FOR_PROGRAMS

T = TypeVar("T")

FIXING = {
    "fix": "make the suggested renames that are proven safe",
    "diff": "print the suggested renames as a patch, and change nothing",
    "interactive": "decide on each rename in turn",
}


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
        help=f"say nothing below this confidence (default {MIN_CONFIDENCE})",
    )
    add_config(group)
    add_jobs(group)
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


def add_fixing(parser: argparse.ArgumentParser, modes: Iterable[str]) -> None:
    group = parser.add_argument_group("fixing").add_mutually_exclusive_group()
    for mode in modes:
        group.add_argument(
            f"--{mode}", dest="fixing", action="store_const", const=mode, help=FIXING[mode]
        )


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
