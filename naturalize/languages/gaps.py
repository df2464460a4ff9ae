"""Valid syntax that the pinned grammars do not know, respelled so that no offset moves."""

import re

from naturalize.core.filetypes import Dialect

_MODULE = rb"""import\(\s*(?:"[^"\n]*"|'[^'\n]*')\s*\)"""

# Each pattern's first group is replaced by the bytes beside it, padded with spaces.
_JAVASCRIPT = ((rb"""["'][ \t]*(assert)(?=\s*\{\s*type\b)""", b"with"),)
_TYPESCRIPT = (
    *_JAVASCRIPT,
    (rb"\bexport\s+(type)(?=\s*\*)", b""),
    (rb"\btypeof\s+(%b)" % _MODULE, b"_"),
    (rb"\b(%b)(?=[.\w$]+[<\[])" % _MODULE, b"_"),
)
_GAPS = {
    "java": ((rb"\bimport\s+(module)(?=\s+[\w$])", b""),),
    "javascript": _JAVASCRIPT,
    "typescript": _TYPESCRIPT,
    "tsx": _TYPESCRIPT,
}


def respelled(source: bytes, dialect: Dialect) -> bytes:
    """No variable's name is touched, so bindings and renames are as they would be."""
    known = bytearray(source)
    for pattern, stand_in in _GAPS[dialect]:
        for match in re.finditer(pattern, source):
            known[match.start(1) : match.end(1)] = stand_in.ljust(len(match[1]))
    return bytes(known)
