"""Download the packages that the shipped models are trained on."""

import argparse
from pathlib import Path

from naturalize.cli._arguments import add_language
from naturalize.errors import NaturalizeError
from naturalize.report.text import print_aside, printable
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.text.words import counted
from naturalize.training.corpus import rebuild
from naturalize.training.manifest import read_manifest


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="outside any checkout")
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    packages = [p for p in read_manifest() if p.language in (args.language or LANGUAGES)]
    for warning in rebuild(args.folder, packages):
        print_aside(f"warning: {warning}")
    held = sum(package.folder(args.folder).is_dir() for package in packages)
    if not held:
        raise NaturalizeError("no package could be fetched: check the mirrors of apt and npm")
    absent = f", and lacks {len(packages) - held:,}" if held < len(packages) else ""
    print(printable(f"{args.folder} holds {counted(held, 'package')}{absent}."))
    return 0
