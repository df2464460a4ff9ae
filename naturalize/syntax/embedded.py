"""The scripts of a Vue or Svelte component, read in place so that offsets are the file's own."""

import re
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from naturalize.errors import SourceError
from naturalize.syntax.filetypes import Dialect
from naturalize.syntax.parser import parse_syntax
from naturalize.syntax.tree import Span, SyntaxTree
from naturalize.text.lines import line_starts

_Attributes = list[tuple[str, str | None]]

_LANGS = {
    "js": "js",
    "javascript": "js",
    "jsx": "jsx",
    "ts": "ts",
    "typescript": "ts",
    "tsx": "tsx",
}
_CODE_TYPE = re.compile(r"module|(?:text|application)/(javascript|typescript|babel)")


class _Script(NamedTuple):
    start: int
    end: int
    lang: str


def parse_component(source: bytes, container: Dialect) -> SyntaxTree:
    """All scripts make one module, as they do when compiled. The rest is left ``unread``."""
    markup = _Markup(source)
    code = bytearray(b" " * len(source))
    outside: list[Span] = []
    position = 0
    for start, end, _ in markup.scripts:
        code[start:end] = source[start:end]
        if position:
            # In place of the earlier script's end tag, so that nothing runs on into this one.
            code[position : position + 2] = b"\n;"
        outside.append((position, start))
        position = end
    outside.append((position, len(source)))
    tree = parse_syntax(bytes(code), _dialect({script.lang for script in markup.scripts}))
    tree.source = source
    tree.container = container
    tree.has_external_markup = markup.has_external_parts
    tree.unread += outside
    return tree


def component_script(source: bytes) -> tuple[bytes, Dialect]:
    """The scripts alone, as a module that can be saved as a file of its own."""
    scripts = _Markup(source).scripts
    code = b"\n;".join(source[start:end] for start, end, _ in scripts)
    return code, _dialect({script.lang for script in scripts})


def _dialect(langs: set[str]) -> Dialect:
    if unknown := langs - _LANGS.keys():
        raise SourceError(f'a script with lang="{min(unknown)}" is not supported')
    langs = {_LANGS[lang] for lang in langs}
    if "tsx" in langs or {"ts", "jsx"} <= langs:
        return "tsx"
    return "typescript" if "ts" in langs else "javascript"


class _Markup(HTMLParser):
    """Finds the scripts that no element holds. One inside the markup belongs to the page.

    Templates leave elements open, and ``{a<b}`` looks like a tag, so it is the end tag that shows
    what an element held.
    """

    # In a template, <Title /> and <textarea /> have no end tag to end their raw text.
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc, unused-ignore]

    def __init__(self, source: bytes) -> None:
        super().__init__()
        self.scripts: list[_Script] = []
        self.has_external_parts = False
        # Latin-1 gives one character for each byte.
        self._text = source.decode("latin-1")
        self._lines = list(accumulate((len(line) + 1 for line in source.split(b"\n")), initial=0))
        self._scripts_before: dict[str, list[int]] = {}
        self._script: tuple[int, str] | None = None
        self.feed(self._text)
        if self._script:
            line = len(line_starts(source[: self._script[0]]))
            raise SourceError(f"the <script> on line {line} is never closed")

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        written, attributes = self.get_starttag_text() or "", dict(attrs)
        self._scripts_before.setdefault(tag, []).append(len(self.scripts))
        if tag in ("template", "style") and "src" in attributes:
            self.has_external_parts = True
        start = self._offset()
        # As in Svelte's {@html `<script>…</script>`}.
        is_quoted = self._text.endswith(("`", '"', "'"), 0, start)
        code_type = _CODE_TYPE.fullmatch(attributes.get("type") or "module")
        if tag == "script" and written.startswith("<script") and code_type and not is_quoted:
            lang = attributes.get("lang") or ("ts" if code_type[1] == "typescript" else "js")
            self._script = start + len(written), lang

    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        self.handle_starttag(tag, attrs)
        self._script = None
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if counts := self._scripts_before.get(tag):
            del self.scripts[counts.pop() :]
        if self._script:
            start, lang = self._script
            self.scripts.append(_Script(start, self._offset(), lang))
            self._script = None

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column
