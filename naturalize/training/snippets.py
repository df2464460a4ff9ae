"""Take the examples out of manuals and doc comments, which show how clients call a library."""

import html
import re
import textwrap
from collections.abc import Iterator

from markdown_it import MarkdownIt

from naturalize.semantic.comments import without_margins
from naturalize.syntax.filetypes import COMPONENTS, DIALECTS, dialect_of
from naturalize.syntax.lexical import NAME

# The folder of a project that holds its examples, one a file.
SNIPPETS = ".snippets"

EXTENSIONS: dict[str, str] = {dialect: ending for ending, dialect in reversed(DIALECTS.items())}
"""The usual one of each dialect."""

_LONGEST = 10_000
_MARKDOWN = MarkdownIt("zero").enable(["fence", "list", "blockquote"]).disable("inline")
_LABELS = EXTENSIONS | {"node": "js", "es6": "js"}
# A version or a locale may follow, but no other word, as in `history-api.md`.
_CHANGELOG = re.compile(
    r"(changelog|release[-_ ]?notes|(?<![a-z])(changes|history|releases?)(?![-_ ]?[a-z]{2}))[^/]*$",
    re.IGNORECASE,
)
# A glob, such as "src/**/x" or "src/**", starts none.
_DOC_COMMENT = re.compile(r"/\*\*(?![/.'\"`])(.*?)\*/", re.DOTALL)
_EXAMPLE_TAG = re.compile(
    r"^[ \t]*@example\b(?:\s*<caption>.*?</caption>)?(.*?)(?=^[ \t]*@[a-z]+\s|\Z)",
    re.MULTILINE | re.DOTALL,
)
_PREFORMATTED = re.compile(r"<pre\b[^>]*>(.*?)</pre>", re.DOTALL | re.IGNORECASE)
_JAVA_HEADER = re.compile(r"^(?:package|import) [\w .*]+;", re.MULTILINE)
_JAVA_TYPE = re.compile(r"^(?:[a-z]+ )*(?:class|interface|enum|record) \w", re.MULTILINE)
_JAVA_MEMBER = re.compile(r"^(?:public|protected|private|static|void) ", re.MULTILINE)
_IMPORT = re.compile(
    r"^(?:import|const|let|var) ([^=;'\"()]+?)(?: from |= *require\()['\"][^'\"\n]+['\"]"
    r"\)?[\w.]*;?[ \t]*(?://.*)?$",
    re.MULTILINE,
)


def is_manual(path: str) -> bool:
    # A changelog shows calls that no longer work.
    return path.lower().endswith((".md", ".mdx", ".markdown")) and not _CHANGELOG.search(path)


def snippets(path: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    """The extension and the code of each example that calls something. Some will not parse."""
    if not any(mark in content for mark in (b"```", b"~~~", b"@example", b"<pre", b"<PRE")):
        return
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    if is_manual(path):
        blocks = _fenced(text, unlabelled="")
    elif dialect_of(path) == "java":
        blocks = _javadoc_blocks(text)
    else:
        blocks = _jsdoc_blocks(text, path.rpartition(".")[2])
    # An example relies on the imports of the examples before it, or of its Java file.
    imports: dict[str, str] = {}
    header = _JAVA_HEADER.findall(text) if dialect_of(path) == "java" else []
    for extension, block in blocks:
        code = _without_ellipses(textwrap.dedent(block).strip("\n")) + "\n"
        calls = "(" in _IMPORT.sub("", code)
        if extension == "java":
            header = list(dict.fromkeys(header + _JAVA_HEADER.findall(code)))
            code = _java_file(header, _JAVA_HEADER.sub("", code))
        else:
            code = _with_imports(code, imports)
        if calls and len(block) <= _LONGEST:
            yield extension, code.encode()


def _fenced(markdown: str, unlabelled: str) -> Iterator[tuple[str, str]]:
    for token in _MARKDOWN.parse(markdown):
        if token.type == "fence":
            word = NAME.match(token.info.strip().lower())
            label = _LABELS.get(word[0], word[0]) if word else unlabelled
            if dialect_of(f".{label}") not in (None, *COMPONENTS):
                yield label, token.content


def _doc_comments(source: str) -> Iterator[str]:
    for comment in _DOC_COMMENT.findall(source):
        yield without_margins(comment)


def _jsdoc_blocks(source: str, extension: str) -> Iterator[tuple[str, str]]:
    for comment in _doc_comments(source):
        if "```" in comment:
            yield from _fenced(comment, unlabelled=extension)
        else:
            yield from ((extension, block) for block in _EXAMPLE_TAG.findall(comment))


def _javadoc_blocks(source: str) -> Iterator[tuple[str, str]]:
    for comment in _doc_comments(source):
        for block in _PREFORMATTED.findall(comment):
            if literal := re.fullmatch(r"\s*\{@code\b(.*)\}\s*", block, re.DOTALL):
                code = literal[1]
            else:
                code = re.sub(r"</?(?:code|b|i|em|strong)>", "", block)
                code = html.unescape(re.sub(r"\{@(?:code|literal|link) ?([^{}]*)\}", r"\1", code))
            # Tables and grammars are preformatted too.
            if ";" in code:
                yield "java", code


def _without_ellipses(code: str) -> str:
    code = re.sub(r"^[ \t]*\.\.\.;?[ \t]*$|(?<=\{) *\.\.\. *(?=\})", "", code, flags=re.MULTILINE)
    return re.sub(r"= *\.\.\. *(;|$|(?=//))", "= elided;", code, flags=re.MULTILINE)


def _java_file(header: list[str], code: str) -> str:
    if not _JAVA_TYPE.search(code):
        if not _JAVA_MEMBER.search(code):
            code = f"void example() throws Exception {{\n{code}}}\n"
        code = f"class Example {{\n{code}}}\n"
    packages = [line for line in header if line.startswith("package ")]
    imports = [line for line in header if line.startswith("import ")]
    return "\n".join([*packages[-1:], *imports, code])


def _with_imports(code: str, imports: dict[str, str]) -> str:
    """Add the earlier ``imports`` of names that ``code`` uses, and record its own there."""
    own = {
        name: match[0]
        for match in _IMPORT.finditer(code)
        for name in NAME.findall(match[1])
        if name not in ("as", "type")
    }
    used = set(NAME.findall(code)) - own.keys()
    borrowed = dict.fromkeys(line for name, line in imports.items() if name in used)
    imports.update(own)
    return "\n".join([*borrowed, code])
