"""What the tests of the rules share. ``«name»`` marks where a finding is expected."""

import re

from naturalize.languages import parse
from naturalize.resources import shipped
from naturalize.scoring.store import ModelStore

MODELS = ModelStore(shipped("models"))


def parse_marked(code, dialect):
    parsed = parse(_unmarked(code), dialect)
    assert not parsed.errors
    return parsed


def marked_offsets(code):
    return [len(_unmarked(code[: mark.start()])) for mark in re.finditer("«", code)]


def _unmarked(code):
    return re.sub("[«»]", "", code).encode()
