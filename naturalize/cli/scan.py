"""Check files and folders."""

import argparse

from naturalize.cli._check import check
from naturalize.cli._options import add_checking, add_reporting

_FIXING = {
    "fix": "make the suggested renames that are proven safe",
    "diff": "print those renames as a patch, and change nothing",
    "interactive": "decide on each rename in turn",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: `.`; `-` is stdin")
    add_reporting(parser)
    add_checking(parser)
    group = parser.add_argument_group("fixing").add_mutually_exclusive_group()
    for mode, text in _FIXING.items():
        group.add_argument(f"--{mode}", dest="fixing", action="store_const", const=mode, help=text)


def run(args: argparse.Namespace) -> int:
    return check(args)
