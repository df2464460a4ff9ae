"""Check files and folders."""

import argparse

from naturalize.cli._check import check
from naturalize.cli._options import FIXING, add_checking, add_fixing, add_reporting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: `.`; `-` is stdin")
    add_reporting(parser)
    add_checking(parser)
    add_fixing(parser, FIXING)


def run(args: argparse.Namespace) -> int:
    return check(args)
