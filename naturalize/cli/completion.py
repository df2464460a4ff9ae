"""Print a script that completes naturalize's commands in a shell."""

import argparse

from naturalize.cli.main import COMMANDS, build_parser
from naturalize.rules import RULE_IDS

_PATHS = frozenset({"paths", "files", "file", "config", "output", "stdin_filename", "corpus"})


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))


def run(args: argparse.Namespace) -> int:
    import shtab

    parser = build_parser(COMMANDS)
    # argparse has no public way to list what a parser takes.
    subparsers = next(a for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    for subparser in subparsers.choices.values():
        for action in subparser._actions:
            if action.dest in ("select", "ignore"):
                action.choices = RULE_IDS
            elif action.dest in _PATHS or not (action.option_strings or action.choices):
                action.complete = shtab.FILE
    print(shtab.complete(parser, args.shell))
    return 0
