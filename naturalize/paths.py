"""Paths as users see them."""

import os
from functools import cache
from pathlib import Path


def working_folder() -> str:
    """Spelled as `located` spells it: Windows keeps a mapped drive or a junction as it is typed."""
    return _resolved(os.getcwd())


@cache
def _resolved(folder: str) -> str:
    return os.path.realpath(folder)


def shown(path: str | Path) -> str:
    """Relative to the working directory, with ``/``."""
    try:
        return relative(path, working_folder())
    except ValueError:  # on another Windows drive
        return Path(path).as_posix()


def relative(path: str | Path, folder: str | Path) -> str:
    # relpath would be a fifth of a cached scan, and most paths lie below the folder as written.
    file, inside = os.path.normpath(path), f"{folder}{os.sep}"
    name = file[len(inside) :] if file.startswith(inside) else os.path.relpath(path, folder)
    return name.replace(os.sep, "/")


def located(path: str | Path) -> str:
    """The absolute path, through linked folders, so that each file has one spelling."""
    if os.path.isdir(path):
        return os.path.realpath(path)
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def identity(path: str | Path) -> object:
    """The same for every name of one file, which need not exist yet."""
    if not os.path.exists(path):
        return os.path.realpath(path)
    status = os.stat(path)
    return status.st_dev, status.st_ino


def as_url(path: str) -> str:
    """``path`` uses ``/``."""
    from urllib.parse import quote

    return quote(os.fsencode(path))
