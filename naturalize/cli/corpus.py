"""Download the packages that the shipped models are trained on."""

import argparse
from pathlib import Path

from naturalize.core.filetypes import LANGUAGES
from naturalize.report.text import counted, printable
from naturalize.training.corpus import read_manifest, rebuild


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="outside any checkout")
    parser.add_argument("--language", choices=LANGUAGES, action="append", help="default: both")


def run(args: argparse.Namespace) -> int:
    packages = [p for p in read_manifest() if p.language in (args.language or LANGUAGES)]
    rebuild(args.folder, packages)
    print(printable(f"{args.folder} holds {counted(len(packages), 'package')}."))
    return 0
