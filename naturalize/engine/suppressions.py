"""``naturalize-disable`` comments and ``@SuppressWarnings("naturalize:RULE")``."""

import re
from collections import Counter
from collections.abc import Sequence

from naturalize.languages import frontend
from naturalize.project.config import unknown
from naturalize.rules import RULE_IDS
from naturalize.semantic.document import Document
from naturalize.syntax.lexical import BLOCK_COMMENT, LINE_COMMENT
from naturalize.syntax.tree import Span

_DIRECTIVES = ("disable", "enable", "disable-line", "disable-next-line")
_OPENING = r"/[/*][\s*]*naturalize-"
_COMMENT = re.compile(rf"{_OPENING}((?:dis|en)[\w-]*)(.*?)(?:\s--.*|\*/)?", re.DOTALL)
_UNPARSED_COMMENT = re.compile(f"(?={_OPENING})(?:{LINE_COMMENT}|{BLOCK_COMMENT})")
_ANNOTATED = re.compile(r'naturalize(?::\s*([^"]*))?')
_WORD = re.compile(r"[^\s,*]+")


class Suppressions:
    """``problems`` lists the directives that cannot work, since a silent typo would puzzle."""

    def __init__(self, document: Document) -> None:
        self.problems: list[str] = []
        self._document = document
        self._spans: dict[str, list[Span]] = {}
        if b"naturalize-" in document.source:
            self._read_comments()
        if b'"naturalize' in document.source:
            self._read_annotations()

    def covers(self, rule: str, offset: int) -> bool:
        return any(start <= offset < end for start, end in self._spans.get(rule, ()))

    def _read_comments(self) -> None:
        document = self._document
        disabled: dict[str, int] = {}
        for start, end in document.comments:
            match = _COMMENT.fullmatch(document.text(start, end).rstrip())
            if not match:
                continue
            directive = match[1]
            if directive not in _DIRECTIVES:
                known = [f"naturalize-{name}" for name in _DIRECTIVES]
                self._complain(start, unknown("comment", f"naturalize-{directive}", known))
                continue
            for rule in self._rules(match[2], start):
                if directive == "disable":
                    disabled.setdefault(rule, start)
                elif directive == "enable":
                    self._add(rule, (disabled.pop(rule, start), start))
                elif directive == "disable-line":
                    self._add(rule, self._line(document.line(start)))
                else:
                    self._add(rule, self._line(document.line(end - 1) + 1))
        for rule, start in disabled.items():
            self._add(rule, (start, len(document.source)))

    def _read_annotations(self) -> None:
        for text, offset, span in frontend(self._document.language).suppressions(self._document):
            if match := _ANNOTATED.fullmatch(text):
                for rule in self._rules(match[1] or "", offset):
                    self._add(rule, span)

    def _rules(self, text: str, offset: int) -> Sequence[str]:
        """An unknown word may start prose, and so ends the rules, unless commas part them all."""
        named = _named(text)
        strange = next((word for word in named if word not in RULE_IDS), None)
        if strange is None:
            return named
        self._complain(offset, unknown("rule", strange, RULE_IDS))
        if any(len(_WORD.findall(item)) > 1 for item in text.split(",")):
            return named[: named.index(strange)]
        return [word for word in named if word in RULE_IDS]

    def _line(self, line: int) -> Span:
        return self._document.lines_span(line, line)

    def _add(self, rule: str, span: Span) -> None:
        self._spans.setdefault(rule, []).append(span)

    def _complain(self, offset: int, message: str) -> None:
        self.problems.append(f"line {self._document.line(offset)}: {message}")


def silencers(code: str) -> Counter[str]:
    """Of code that need not parse. With less of one, a finding may have been uncovered."""
    found = Counter[str]()
    if "naturalize" not in code:
        return found
    for rules in re.findall(f'"{_ANNOTATED.pattern}"', code):
        found.update(f"annotation {rule}" for rule in _named(rules))
    comments = (_COMMENT.fullmatch(text.rstrip()) for text in _UNPARSED_COMMENT.findall(code))
    for match in filter(None, comments):
        for rule in _named(match[2]):
            if match[1] in ("disable", "enable"):
                found[f"to the end {rule}"] = int(match[1] == "disable")
            if match[1] != "enable":
                found[f"comment {rule}"] += 1
    return found


def _named(text: str) -> Sequence[str]:
    """A directive that names no rule means them all."""
    return _WORD.findall(text) or RULE_IDS
