"""Files that are not UTF-8. Most are Windows-1252, which includes Latin-1's letters."""

import re
from functools import cache

_ESCAPED = 0xDC00


def decoded(data: bytes) -> str:
    """Each byte that is not UTF-8 is a character of its own, so that different texts differ."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(errors="surrogateescape").translate(_characters())


def is_utf8(source: bytes) -> bool:
    return source.decode(errors="ignore").encode() == source


def as_saved(piece: bytes, source: bytes) -> bytes:
    """A piece of ``source`` that was decoded and then encoded as UTF-8, as ``source`` has it."""
    if piece.isascii() or is_utf8(source):
        return piece
    text = piece.decode(errors="surrogateescape")
    escapes = {
        ord(character): escape
        for escape, character in _characters().items()
        if character in text and character.encode() not in source
    }
    return text.translate(escapes).encode(errors="surrogateescape")


def with_plain_letters(source: bytes) -> bytes:
    """For a parser: each letter that is not UTF-8 becomes an ASCII one, and no offset moves."""
    letters = "".join([chr(escape) for escape, each in _characters().items() if each.isalpha()])
    text = re.sub(f"[{letters}]", "Q", source.decode(errors="surrogateescape"))
    return text.encode(errors="surrogateescape")


@cache
def _characters() -> dict[int, str]:
    """By the surrogate that escapes the byte."""
    return {
        _ESCAPED + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte)
        for byte in range(0x80, 0x100)
    }
