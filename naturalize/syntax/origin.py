"""Tell code that people write from code that programs write."""

import re

from naturalize.syntax.filetypes import COMPONENTS, dialect_of
from naturalize.syntax.lexical import BLOCK_COMMENT, LINE_COMMENT

_HEAD = 2048
_LONG_LINE = 500

PACKAGE_FOLDERS = ("node_modules", "bower_components")
VENDOR_FOLDER = r"(?:vendors?|third[_-]?party)"
# Below `src`, a vendor is more likely someone whom the program deals with.
_VENDORED = re.compile(f"(?:(?!src/)[^/]*/)*?{VENDOR_FOLDER}/")

# An indented comment is about a member or a statement, not about the file.
_COMMENT = re.compile(
    rb"^(?:\xef\xbb\xbf)? ?"
    + rf"({BLOCK_COMMENT}|<!--.*?(?:-->|\Z)|{LINE_COMMENT}(?:\n ?{LINE_COMMENT})*)".encode(),
    re.DOTALL | re.MULTILINE,
)
_MARGINS = re.compile(rb"^[ \t/*!<#=|-]+|[ \t/*>#=|-]+$", re.MULTILINE)
_HINT = re.compile(rb"generated|do not", re.IGNORECASE)

_BY_MACHINE = rb"(?:(?:automatically|mechanically|programmatically)\s+|(?:auto|machine)[- ]?)"
_IS = rb"\s+(?:is\s+|was\s+|has\s+been\s+)"
# "By protoc" or "by the schema compiler", but not "by the database".
_BY_TOOL = (
    rb"(?:by|from|using)\b(?:(?!\s+(?:the|an?|our|each)\s)"
    rb"|[^.]*?\b(?:compiler|generator|script|tool|plugin|build|spec)\b)"
)
# A line in lower case goes on with the sentence before it, unless that was a directive.
_SENTENCE = rb"(?:\A|^(?=(?-i:[A-Z]))|[.!]\s+|\b(?:note|warning):\s+|^(?:@|eslint).*\n)"
_CLAUSE_END = rb"""(?![.!]?")(?=[ \t]*(?:[^\w\s]|\Z|\n(?!(?-i:[a-z]))))"""
_KEEP_OUT = rb"\bdo\s+not\s+(?:edit|modify)(?:\s+this\s+(?:file|line))?"
_THIS = rb"\b(?:this|the\s+following)\s+(?:source\s+)?"

# What is generated must be the file itself, and not an id or a login code that it deals with.
_CLAIMS = (
    rb"@generated\b",
    rb"%b(?:file|source)(?:%b|\s+)(?:an?\s+)?%b?generated\b" % (_THIS, _IS, _BY_MACHINE),
    rb"%b(?:code|class|module)%b(?:%bgenerated\b|generated\s+(?:automatically|with\b|%b))"
    % (_THIS, _IS, _BY_MACHINE, _BY_TOOL),
    rb"\bthis\s+is\s+(?:an?\s+)?%b?generated\s+(?:source\s+)?(?:file|code|class)\b" % _BY_MACHINE,
    rb"%b(?:(?:code|file)(?:%b|\s+))?%b?generated\s+(?:automatically\s+)?(?:file\b|%b)"
    % (_SENTENCE, _IS, _BY_MACHINE, _BY_TOOL),
    rb"%b%bgenerated(?:\s+code)?%b" % (_SENTENCE, _BY_MACHINE, _CLAUSE_END),
    rb"%b\s+(?:manually|by\s+hand|directly)%b" % (_KEEP_OUT, _CLAUSE_END),
    rb"^do\s+not\s+edit(?:\s+this\s+file)?[.!:]*$",
    rb"generat(?s:.*)%b%b" % (_KEEP_OUT, _CLAUSE_END),
    rb"%b%b(?s:.*)generat" % (_KEEP_OUT, _CLAUSE_END),
)
_BUNDLED = re.compile(rb"^(?:/\*{6}/ |\t*function __webpack_require__\()", re.MULTILINE)


def machine_made(path: str, source: bytes) -> str | None:
    """``minified`` or ``generated``, or ``None`` for a file that someone maintains."""
    # Nobody minifies Java or a component: their long lines are data.
    can_be_minified = dialect_of(path) not in ("java", *COMPONENTS)
    if is_named_minified(path) or (can_be_minified and _mostly_long_lines(source)):
        return "minified"
    if _says_generated(source[:_HEAD]) or b"\n//# sourceMappingURL=" in source[-_HEAD:]:
        return "generated"
    if b"__webpack_require__" in source and _BUNDLED.search(source):
        return "generated"
    if b"\n@Generated(" in source or b".annotation.Generated(" in source:
        return "generated"
    return None


def is_vendored(name: str) -> bool:
    """``name`` is a path within its project."""
    return _VENDORED.match(name) is not None


def is_named_minified(path: str) -> bool:
    return re.search(r"[.-]min\.[cm]?js$", path) is not None


def _says_generated(head: bytes) -> bool:
    if not _HINT.search(head):
        return False
    head = b"\n".join(head.splitlines())
    backticks = position = 0
    for comment in _COMMENT.finditer(head):
        backticks += head.count(b"`", position, comment.start())
        position = comment.end()
        # A generator holds such a comment too, in the template that it fills.
        if backticks % 2 == 0 and _HINT.search(comment[1]) and not _is_of_a_function(comment[1]):
            text = _MARGINS.sub(b"", comment[1]).strip()
            if any(re.search(claim, text, re.IGNORECASE | re.MULTILINE) for claim in _CLAIMS):
                return True
    return False


def _is_of_a_function(comment: bytes) -> bool:
    """A tool that writes documentation may sign it."""
    return comment.startswith(b"/**") and (b"@param" in comment or b"@return" in comment)


def _mostly_long_lines(source: bytes) -> bool:
    # Long lines of data, such as an embedded image, have few braces and do not count.
    packed = sum(
        len(line)
        for line in source.splitlines()
        if len(line) > _LONG_LINE and line.count(b"{") * _LONG_LINE > len(line)
    )
    return packed * 2 > len(source)
