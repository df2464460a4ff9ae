"""Cases that show their edit inline: ``«old→new»`` marks each piece of text that changes."""

import re

import pytest

from naturalize.fixes.errors import Refusal
from naturalize.fixes.rename import rename
from naturalize.languages import parse

_CHANGE = re.compile(r"«(.*?)→(.*?)»")


def sides(case):
    """The source before and after."""
    return _CHANGE.sub(r"\1", case).encode(), _CHANGE.sub(r"\2", case).encode()


def renamed(source, dialect, old, new, **options):
    """Rename the first variable called ``old``; failing that, the first field or function."""
    document = parse(source, dialect)
    namesakes = [binding for binding in document.bindings if binding.name == old]
    variables = [binding for binding in namesakes if binding.kind in ("local", "parameter")]
    return rename(document, {(variables or namesakes)[0]: new}, **options)


def refusal(source, dialect, old, new, **options):
    with pytest.raises(Refusal) as refused:
        renamed(source.encode(), dialect, old, new, **options)
    return str(refused.value)
