"""Measure the figures of docs/figures.md again, and write them there.

python -m benchmarks.figures CLONES=PATH CORPUS=PATH ... [--only WORDS]

In that page, each command in a ``sh`` block is followed by what it prints, up to ``<!-- end -->``.
"""

import argparse
import re
import shlex
import subprocess
import sys

from benchmarks.processes import CHECKOUT

PAGE = CHECKOUT / "docs" / "figures.md"
FIGURE = re.compile(
    r"```sh\npython -m (?P<command>.+)\n```\n(?P<printed>(?:(?!```).*\n)*?)<!-- end -->"
)
_PLACE = re.compile(r"^[A-Z]{3,}(?=/|$)")


def measured(command: str, places: dict[str, str]) -> str:
    words = [_PLACE.sub(lambda name: places[name[0]], word) for word in shlex.split(command)]
    print(command, file=sys.stderr)
    printed = subprocess.check_output([sys.executable, "-m", *words], cwd=CHECKOUT, text=True)
    return f"\n{printed.strip()}\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("places", nargs="*", metavar="NAME=PATH", help="absolute paths")
    parser.add_argument("--only", default="", metavar="WORDS", help="the commands that have them")
    args = parser.parse_args()
    places = dict(place.split("=", 1) for place in args.places)
    found = FIGURE.finditer(PAGE.read_text("utf-8"))
    commands = [figure["command"] for figure in found if args.only in figure["command"]]
    named = {name for each in commands for word in each.split() for name in _PLACE.findall(word)}
    if missing := sorted(named - places.keys()):
        parser.error(f"give a path for {', '.join(missing)}")
    for command in commands:
        printed = measured(command, places)
        # Read late and saved at once, since the whole page takes over an hour.
        page = PAGE.read_text("utf-8")
        figure = next(each for each in FIGURE.finditer(page) if each["command"] == command)
        start, end = figure.span("printed")
        PAGE.write_text(page[:start] + printed + page[end:], "utf-8")


if __name__ == "__main__":
    main()
