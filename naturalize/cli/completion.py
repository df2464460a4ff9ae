"""Print a script that completes naturalize's commands in a shell."""

import argparse

from naturalize.cli.main import build_parser, commands
from naturalize.rules import rule_ids

_PATHS = frozenset({"paths", "files", "file", "config", "output", "stdin_filename", "corpus"})


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))


def run(args: argparse.Namespace) -> int:
    import shtab

    parser = build_parser(commands())
    # argparse has no public way to list what a parser takes.
    subparsers = next(a for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    for subparser in subparsers.choices.values():
        for action in subparser._actions:
            if action.dest in ("select", "ignore"):
                action.choices = rule_ids()
            elif action.dest in _PATHS or not (action.option_strings or action.choices):
                action.complete = shtab.FILE
    print(shtab.complete(parser, args.shell))
    return 0
