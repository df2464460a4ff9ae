"""Options that mean the same in every command that has them."""

from argparse import ArgumentTypeError, _ActionsContainer

from naturalize.syntax.filetypes import LANGUAGES


def add_config(options: _ActionsContainer) -> None:
    options.add_argument(
        "--config", metavar="FILE", help="in place of the nearest .naturalize.yaml"
    )


def add_jobs(options: _ActionsContainer) -> None:
    options.add_argument(
        "--jobs", type=whole_number, metavar="N", help="most processes (default: one a core)"
    )


def add_language(options: _ActionsContainer) -> None:
    options.add_argument("--language", choices=LANGUAGES, action="append", help="default: all")


def add_format(options: _ActionsContainer) -> None:
    """For a command that prints something other than findings."""
    options.add_argument(
        "--format", choices=("full", "json"), default="full", help="for people, or for programs"
    )


def whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"`{text}` is not a whole number above 0")
    return int(text)
