"""Patterns for names, comments and strings, for text that may not parse."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

NAME = re.compile(r"[\w$]+")
NAME_BYTES = re.compile(rb"[\w$\x80-\xff]+")
LINE_COMMENT = r"//[^\n]*"
BLOCK_COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)"
DOUBLE_QUOTED = r'"(?:[^"\\\n]|\\[\s\S])*+"'
SINGLE_QUOTED = r"'(?:[^'\\\n]|\\[\s\S])*+'"
TEMPLATE = r"`(?:[^`\\]|\\[\s\S])*+`"

_LETTERS = bytes(c if NAME_BYTES.match(bytes([c])) else 32 for c in range(256))


def is_name(text: str) -> bool:
    """Unlike a match of ``NAME``, it does not start with a digit."""
    return text.replace("$", "_").isidentifier()


is_plain_name = str.isidentifier
"""A name without ``$``. The name models were fitted to read and propose only these."""


class Words:
    """Finds whole words in a source, far sooner than a pattern does."""

    def __init__(self, source: bytes) -> None:
        # A BOM and a no-break space part words, although their bytes may be those of letters.
        plain = source.replace(BOM_UTF8, b"   ").replace(b"\xc2\xa0", b"  ")
        self._spaced = b" %b " % plain.translate(_LETTERS)

    def contains(self, text: str) -> bool:
        """A space in ``text`` stands for the edge of a word."""
        return text.encode() in self._spaced

    def offsets(self, word: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
        wanted = b" %b " % word.translate(_LETTERS)
        offset, limit = start - 1, None if end is None else end + 2
        while (offset := self._spaced.find(wanted, offset + 1, limit)) >= 0:
            yield offset
