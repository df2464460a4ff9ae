"""``naturalize-disable`` comments and ``@SuppressWarnings("naturalize:RULE")``."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.engine.substance import Substance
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


class _Directive(NamedTuple):
    """``rules`` are those that it takes effect for, which one with a ``problem`` may lack."""

    kind: str
    rules: Sequence[str]
    problem: str = ""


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
            directive = _directive(document.text(start, end))
            if not directive:
                continue
            self._complain(start, directive.problem)
            for rule in directive.rules:
                if directive.kind == "disable":
                    disabled.setdefault(rule, start)
                elif directive.kind == "enable":
                    self._add(rule, (disabled.pop(rule, start), start))
                elif directive.kind == "disable-line":
                    self._add(rule, self._line(document.line(start)))
                else:
                    self._add(rule, self._line(document.line(end - 1) + 1))
        for rule, start in disabled.items():
            self._add(rule, (start, len(document.source)))

    def _read_annotations(self) -> None:
        for text, offset, span in frontend(self._document.language).suppressions(self._document):
            if match := _ANNOTATED.fullmatch(text):
                rules, problem = _rules(match[1] or "")
                self._complain(offset, problem)
                for rule in rules:
                    self._add(rule, span)

    def _line(self, line: int) -> Span:
        return self._document.lines_span(line, line)

    def _add(self, rule: str, span: Span) -> None:
        self._spans.setdefault(rule, []).append(span)

    def _complain(self, offset: int, message: str) -> None:
        if message:
            self.problems.append(f"line {self._document.line(offset)}: {message}")


def silencers(code: str) -> Counter[str]:
    """Of code that need not parse. With less of one, a finding may have been uncovered."""
    found = Counter[str]()
    if "naturalize" not in code:
        return found
    for named in re.findall(f'"{_ANNOTATED.pattern}"', code):
        found.update(f"annotation {rule}" for rule in _rules(named)[0])
    for directive, _ in _unparsed_directives(code):
        for rule in directive.rules:
            if directive.kind in ("disable", "enable"):
                found[f"to the end {rule}"] = int(directive.kind == "disable")
            if directive.kind != "enable":
                found[f"comment {rule}"] += 1
    return found


def silenced_lines(code: str) -> Counter[tuple[str, str]]:
    """By rule and the line's words, so that it does not matter which form of comment does it."""
    found = Counter[tuple[str, str]]()
    for directive, (start, end) in _unparsed_directives(code):
        if directive.kind == "disable-line":
            line = _line_from(code, code.rfind("\n", 0, start) + 1)
        elif directive.kind == "disable-next-line":
            line = _line_from(code, code.find("\n", end) + 1 or len(code))
        else:
            continue
        words = Substance(line).words
        found.update((rule, words) for rule in directive.rules)
    return found


def _line_from(code: str, start: int) -> str:
    end = code.find("\n", start)
    return code[start : end if end >= 0 else None]


def _unparsed_directives(code: str) -> Iterator[tuple[_Directive, Span]]:
    for comment in _UNPARSED_COMMENT.finditer(code) if "naturalize-" in code else ():
        if directive := _directive(comment[0]):
            yield directive, comment.span()


def _directive(comment: str) -> _Directive | None:
    match = _COMMENT.fullmatch(comment.rstrip())
    if not match:
        return None
    kind = match[1]
    if kind not in _DIRECTIVES:
        known = [f"naturalize-{name}" for name in _DIRECTIVES]
        return _Directive(kind, (), unknown("comment", f"naturalize-{kind}", known))
    return _Directive(kind, *_rules(match[2]))


def _rules(text: str) -> tuple[Sequence[str], str]:
    """Those that ``text`` names, or all if it names none; and what is wrong with it.

    An unknown word may start prose, and so ends the rules, unless commas part them all.
    """
    named: Sequence[str] = _WORD.findall(text) or RULE_IDS
    strange = next((word for word in named if word not in RULE_IDS), None)
    if strange is None:
        return named, ""
    if any(len(_WORD.findall(item)) > 1 for item in text.split(",")):
        named = named[: named.index(strange)]
    return [word for word in named if word in RULE_IDS], unknown("rule", strange, RULE_IDS)
