"""Check only what a commit introduces. This is what the git hook runs."""

import argparse

from naturalize.cli._check import check
from naturalize.cli._options import add_checking, add_fixing, add_reporting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="FILE", help="default: all that is staged")
    add_reporting(parser)
    add_checking(parser)
    add_fixing(parser, ["diff"])


def run(args: argparse.Namespace) -> int:
    return check(args)
