"""What is left of code when all that a formatter may change is taken out.

No parser is used, since an old version may be one that does not parse.
"""

import json
import re
from functools import cached_property

from naturalize.syntax.lexical import (
    BLOCK_COMMENT,
    DOUBLE_QUOTED,
    LINE_COMMENT,
    NAME,
    SINGLE_QUOTED,
    TEMPLATE,
)
from naturalize.text.lines import with_line_feeds

# The text of markup has URLs and apostrophes without quotes around them.
_COMMENT = f"(?<![a-z]:){LINE_COMMENT}|{BLOCK_COMMENT}"
_STRING = rf"{DOUBLE_QUOTED}|(?<!\w){SINGLE_QUOTED}"
_CODE = re.compile(f"{_COMMENT}|([^/\"'`]++|{_STRING}|{TEMPLATE}|.)")
_PIECE = re.compile(
    rf"""(?P<layout>\{{["'][ ]["']\}})
    |(?P<string>{_STRING})
    |(?P<number>\d*\.\d+|0[xX][\da-fA-F]+)
    |\\.|[\w$]+|[^\s"']""",
    re.VERBOSE,
)
# After these, a parenthesis only groups, or holds an arrow function's parameters.
_KEYWORDS = frozenset(
    {"async", "await", "case", "default", "else", "in", "of", "return", "throw", "typeof", "yield"}
)


def words(code: str) -> str:
    return " ".join(NAME.findall(code))


class Substance:
    """Has no layout, comments, quotes, commas, semicolons, or parentheses that only group."""

    def __init__(self, text: str) -> None:
        # Letters beyond ASCII are dropped, since saving in another encoding changes them.
        self.text = with_line_feeds(text.encode("ascii", "ignore").decode())

    @classmethod
    def of(cls, source: bytes) -> "Substance":
        return cls(source.decode(json.detect_encoding(source), "ignore"))

    @cached_property
    def code(self) -> str:
        """Without comments and layout only, which is far quicker to get than ``tokens``."""
        return " ".join(self._uncommented.split())

    @cached_property
    def _uncommented(self) -> str:
        return "".join(_CODE.findall(self.text))

    @cached_property
    def tokens(self) -> str:
        kept: list[str] = []
        calls: list[bool] = []
        previous, end = "", 0
        for piece in _PIECE.finditer(self._uncommented):
            token = piece[0]
            if piece.lastgroup == "layout":
                continue
            if piece.lastgroup == "string":
                kept += token[1:-1].translate(str.maketrans("", "", "\\\"'")).split()
            elif piece.lastgroup == "number":
                kept.append(str(float(token)).removesuffix(".0") if "." in token else token.lower())
            elif token == "(":
                is_name = bool(NAME.fullmatch(previous)) and previous not in _KEYWORDS
                # Without semicolons, the name that ends one line does not call the next.
                calls.append(is_name and "\n" not in self._uncommented[end : piece.start()])
                if calls[-1]:
                    kept.append(token)
            elif token == ")":
                if calls and calls.pop():
                    kept.append(token)
            elif token not in (",", ";"):
                kept.append(token)
            previous, end = token, piece.end()
        return _spaced(kept)

    @cached_property
    def words(self) -> str:
        return _spaced(NAME.findall(self.tokens))


def _spaced(tokens: list[str]) -> str:
    """Each has its own space on both sides, so that counting finds whole tokens, and neighbours."""
    return f" {'  '.join(tokens)} "
