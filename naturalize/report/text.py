"""Text from users' files, made safe to print."""

import json
import re
import sys

JSON_FORMAT = 1
MARKDOWN_SIGN = r"[\\`*_\[\]<>&|~$@#!]|:(?=/|\w+:)|(?<=www)\."
"""A character that may be markup, or make a link or an emoji of the text around it."""

# Controls, line separators, invisible reordering marks and undecodable bytes of a file name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that a terminal or a CI log shows, and does not obey."""
    escaped = _UNSAFE.sub(lambda match: ascii(match.group())[1:-1], text)
    # GitHub's runner takes `##[` anywhere in a line for the start of a command.
    return escaped.replace("##[", "##\\[")


def printable_code(line: str) -> str:
    return printable(line.replace("\t", "    "))


def printable_path(path: str) -> str:
    """A path that may start a line, where GitHub's runner would take ``::`` for a command."""
    return printable(f"./{path}" if path.lstrip().startswith("::") else path)


def printable_place(path: str, line: int, column: int) -> str:
    return f"{printable_path(path)}:{line}:{column}"


def print_aside(message: str) -> None:
    """One line on standard error."""
    print(printable(message), file=sys.stderr)


def print_json(**fields: object) -> None:
    print(json.dumps({"format": JSON_FORMAT, **fields}))
