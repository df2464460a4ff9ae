"""Failures that users can act on. The command line prints each as one line."""

import os


class NaturalizeError(Exception):
    """The job cannot be done; the message names the cause and, where there is one, the remedy."""


class ModelError(NaturalizeError):
    """Weights are missing, damaged, or built for another version."""


class SourceError(NaturalizeError):
    """One file is not source code that can be analysed. Other files are still checked."""


def reason_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    is_known = isinstance(error, NaturalizeError | OSError)
    return str(error) if is_known else f"internal error: {error!r}"


def cause_of(error: NaturalizeError | OSError) -> str:
    """For a message that names the file already."""
    return str(error.strerror if isinstance(error, OSError) else error)


def crash_message(error: Exception, doing: str = "") -> str:
    """For a bug of naturalize's own. Raises it again if the user asks for tracebacks."""
    if os.environ.get("NATURALIZE_DEBUG"):
        raise error
    what = f"internal error {doing}".rstrip()
    return f"{what}: {error!r} (set NATURALIZE_DEBUG=1 for a traceback)"
