"""A number for a text that is the same in every process, as ``hash`` is not."""

from zlib import crc32


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))
