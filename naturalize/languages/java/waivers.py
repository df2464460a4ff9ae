"""Suppressions. Another linter's waives only the kind of call that its check is about."""

import re
from collections.abc import Iterator

from naturalize.languages.java.annotations import annotations, simple_name
from naturalize.languages.java.modifiers import declaration_of
from naturalize.languages.literals import quoted_texts
from naturalize.semantic.comments import comments_before
from naturalize.semantic.document import Document, once_a_file
from naturalize.syntax.lexical import DOUBLE_QUOTED
from naturalize.syntax.tree import Node, Span

_ANNOTATIONS = ("SuppressWarnings", "SuppressFBWarnings", "SuppressLint")
_ANY_RELEASE = re.compile(
    r"resource|all"  # Eclipse and IntelliJ
    r"|\w+OpenedButNotSafelyClosed|AutoCloseableResource"  # IntelliJ
    r"|PMD|PMD\.CloseResource"
    r"|(java:|squid:)?S2095"  # Sonar
    r"|StreamResourceLeak|FilesLinesLeak|MustBeClosedChecker"  # Error Prone
    r"|(OS_OPEN_STREAM|ODR_OPEN_DATABASE_RESOURCE|OBL_UNSATISFIED_OBLIGATION)\w*"  # SpotBugs
    r"|Recycle"  # Android Lint
)
_SAVING = re.compile(r"CommitPrefEdits|CommitTransaction")
_BY_CALL = {
    "unlock": re.compile(
        r"all|LockAcquiredButNotSafelyReleased|(java:|squid:)?S2222|UL_UNRELEASED_LOCK\w*"
    ),
    "start": re.compile(
        r"CallToThreadRun|PMD\.DontCallThreadRun|(java:|squid:)?S1217|RU_INVOKE_RUN"
    ),
    "apply": _SAVING,
    "commit": _SAVING,
    "show": re.compile(r"ShowToast"),
}
_NOINSPECTION = re.compile(r"/[/*]\s*noinspection\s+([\w\s,]+)")
_ARGUMENTS = re.compile(rf'(?:{"|".join(_ANNOTATIONS)})\s*\(((?:{DOUBLE_QUOTED}|[^")])*+)')


@once_a_file
def _may_waive(document: Document) -> bool:
    return b"Suppress" in document.source or b"noinspection" in document.source


def waives(document: Document, offset: int, call: str, releases: bool) -> bool:
    checks = _BY_CALL.get(call, _ANY_RELEASE if releases else None)
    if checks is None or not _may_waive(document):
        return False
    around = document.enclosing(offset)
    # A variable that is assigned here may carry the annotation where it is declared.
    if binding := around[0].binding:
        around.append(declaration_of(binding.node))
    return any(map(checks.fullmatch, _suppressed(document, around)))


def waived_checks(code: str) -> list[str]:
    """Those that ``waives`` may heed, in code that need not parse."""
    lists = _ARGUMENTS.findall(code) + _NOINSPECTION.findall(code)
    named = re.findall(r"[\w.:]+", " ".join(lists))
    heeded = (_ANY_RELEASE, *_BY_CALL.values())
    return [name for name in named if any(checks.fullmatch(name) for checks in heeded)]


def suppressions(document: Document) -> Iterator[tuple[str, int, Span]]:
    for annotation in document.nodes_of(["annotation"]):
        if simple_name(annotation) == "SuppressWarnings":
            holder = annotation.parent
            holder = holder.parent if holder.kind == "modifiers" else holder
            for _, text in quoted_texts(document, annotation):
                yield text, annotation.start, (holder.start, holder.end)


def _suppressed(document: Document, around: list[Node]) -> Iterator[str]:
    # A block has no annotations, and may have thousands of statements to look through for them.
    for node in (node for node in around if node.kind != "block"):
        for annotation in annotations(node):
            if simple_name(annotation).endswith(_ANNOTATIONS):
                yield from (text for _, text in quoted_texts(document, annotation))
    if b"noinspection" not in document.source:
        return
    for start in {node.start for node in around if node is not document.root}:
        for comment in comments_before(document, start):
            if match := _NOINSPECTION.match(document.text(*comment)):
                yield from match[1].replace(",", " ").split()
