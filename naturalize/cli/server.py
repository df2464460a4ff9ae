"""Serve an editor over the Language Server Protocol, on standard input and output."""

import argparse
import os
import signal
import sys
from contextlib import redirect_stdout


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; some editors pass it")


def run(args: argparse.Namespace) -> int:
    from naturalize.server.protocol import serve

    # As an exception, Ctrl-C would wait for the thread that is reading standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # pygls closes the stream that it is given, and a stray print would break a message.
    with open(os.dup(sys.stdout.fileno()), "wb") as answers, redirect_stdout(sys.stderr):
        return 0 if serve(sys.stdin.buffer, answers) else 1
