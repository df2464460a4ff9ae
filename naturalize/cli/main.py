"""Find the command, run it, and turn every failure into one line."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import import_module

from naturalize import __version__
from naturalize.engine.memory import manual_collection
from naturalize.errors import NaturalizeError, crash_message, reason_of
from naturalize.report.text import print_aside
from naturalize.syntax.filetypes import dialect_of

COMMANDS = {
    "annotate": "Add predicted JSDoc types to JavaScript functions.",
    "baseline": "Accept today's findings, so that only later ones are reported.",
    "complete": "Fill holes written `/*? camera */` or `/*? smsMgr, list */` with calls.",
    "completion": "Print a script that completes naturalize's commands in a shell.",
    "corpus": "Download the packages that the shipped models are trained on.",
    "deminify": "Give minified JavaScript readable names and layout.",
    "evaluate": "Measure models on the projects that training holds out.",
    "explain": "Print a rule's manual, or why the models think what they do at a line.",
    "hook": "Check only what a commit introduces. This is what the git hook runs.",
    "init": "Set a repository up: config, hook and index.",
    "learn": "Write the project's profile: its words, and its naming and call habits.",
    "rename": "Rename one variable in place, or refuse with the reason.",
    "scan": "Check files and folders.",
    "server": "Serve an editor: findings, fixes and names as you type.",
    "suggest": "Rank names for variables, or for methods.",
    "train": "Train models on a folder of projects.",
}
"""Each is a module of this package, with ``configure(parser)`` and ``run(args)``."""

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_ENVIRONMENT = {
    # The matrices are small: starting numpy's threads costs more than they save.
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # Neither a worker's imports nor Windows' search for git may reach into the scanned folder.
    "PYTHONSAFEPATH": "1",
    "NoDefaultCurrentDirectoryInExePath": "1",
}


def build_parser(loaded: Collection[str]) -> argparse.ArgumentParser:
    """Only the ``loaded`` commands get their options. Without any, all are listed."""
    parser = argparse.ArgumentParser(
        prog="naturalize",
        description="Find bad names, slips and missing calls in JavaScript, TypeScript and Java.",
        epilog="Exit status: 0 no errors, 1 errors, 2 could not do the job.",
    )
    parser.add_argument("--version", action="version", version=f"naturalize {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    is_chosen = not COMMANDS.keys().isdisjoint(loaded)
    for name, summary in COMMANDS.items():
        if name not in loaded and is_chosen:
            continue
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name in loaded:
            import_module(f"naturalize.cli.{name}").configure(subparser)
    return parser


def program() -> int:
    """The installed script. A check has closed all that it opened, and need not wait while Python
    frees its modules and models one by one."""
    status = main()
    if sys.argv[1:2] in (["hook"], ["scan"]):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        os._exit(status)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.update(_ENVIRONMENT)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    except (NaturalizeError, OSError) as error:
        return _fail(reason_of(error))
    except Exception as error:
        return _fail(crash_message(error))
    finally:
        if argv is None:
            # The process is about to end, so its last collection would be wasted work.
            gc.freeze()


def _run(arguments: list[str]) -> int:
    # pre-commit puts no `--` before file names, and a file may be called `--output=a.js`.
    arguments = [
        f"./{word}" if word[:1] == "-" and dialect_of(word) and os.path.lexists(word) else word
        for word in arguments
    ]
    try:
        # Importing makes many objects and no garbage.
        with manual_collection():
            args = build_parser(arguments[:1]).parse_args(arguments or ["--help"])
    except SystemExit as stop:
        return int(stop.code or 0) if arguments else 2
    return int(import_module(f"naturalize.cli.{arguments[0]}").run(args))


def _fail(message: str, status: int = 2) -> int:
    print_aside(f"naturalize: {message}")
    return status
