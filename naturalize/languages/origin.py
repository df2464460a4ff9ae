"""Tell code that people write from code that programs write."""

import re

_HEAD = 2048
_LONG_LINE = 500
_GENERATED = re.compile(
    rb"^[ \t]*(?://|/\*|\*)[^\n]*?"
    rb"(?:@generated\b|\b(?-i:DO NOT EDIT)\b|\bauto-?generated (?:by|file|code|from)\b"
    rb"|\bdo not edit(?:[.!:]| this (?:file|line)| manually| by hand|[ \t\r]*$)"
    rb"|\b(?:file|code|class) (?:is|was|has been) (?:\w+ly |auto-?|machine-)?generated\b"
    rb"|\bautomatically generated (?:by|file|code|from)\b)"
    # In lower case after a `*`, these words go on with a sentence about something else.
    rb"|^[ \t]*(?://|/\*+|\*(?=[ \t]*(?-i:[CG])))[ \t]*(?:Code )?generated (?:by|from)\b",
    re.IGNORECASE | re.MULTILINE,
)
_BUNDLED = re.compile(rb"^(?:/\*{6}/ |\t*function __webpack_require__\()", re.MULTILINE)


def machine_made(path: str, source: bytes) -> str | None:
    """``minified`` or ``generated``, or ``None`` for a file that someone maintains."""
    if re.search(r"[.-]min\.[cm]?js$", path) or _mostly_long_code_lines(source):
        return "minified"
    if _says_generated(source[:_HEAD]) or b"\n//# sourceMappingURL=" in source[-_HEAD:]:
        return "generated"
    if b"__webpack_require__" in source and _BUNDLED.search(source):
        return "generated"
    if b"\n@Generated(" in source or b".annotation.Generated(" in source:
        return "generated"
    return None


def _says_generated(head: bytes) -> bool:
    # A generator holds such a comment too, in the template that it fills.
    match = _GENERATED.search(head)
    return match is not None and head.count(b"`", 0, match.start()) % 2 == 0


def _mostly_long_code_lines(source: bytes) -> bool:
    # Long lines of data, such as an embedded image, have few braces and do not count.
    packed = sum(
        len(line)
        for line in source.splitlines()
        if len(line) > _LONG_LINE and line.count(b"{") * _LONG_LINE > len(line)
    )
    return packed * 2 > len(source)
