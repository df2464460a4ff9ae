"""Apply fixes to a file: proven renames, and whatever else the user chooses."""

from collections.abc import Collection, Sequence

from naturalize.engine.alternatives import new_names
from naturalize.engine.items import Item, MoveSource, Selection
from naturalize.engine.results import RENAME_TO, Alternative, Report, Reported
from naturalize.engine.scanner import Scanner
from naturalize.fixes.batches import NamesByOffset, rename_edits, unprovable
from naturalize.fixes.errors import Refusal
from naturalize.fixes.files import write_checked
from naturalize.git.staging import Staging
from naturalize.languages.sources import read_bytes
from naturalize.text.edits import Edit, apply


class Draft:
    """One file as it is being fixed. ``saved`` is what the disk is known to hold."""

    def __init__(
        self, item: Item, source: bytes, scanner: Scanner, move_sources: Sequence[MoveSource]
    ):
        self.item = item._replace(read=lambda: self.source)
        self.source = self.saved = source
        self.renames_saved = self.repairs_saved = 0
        self._renames = self._repairs = 0
        self._scanner = scanner
        self._move_sources = move_sources
        self._parse = item.target.parse

    def findings(self) -> list[Reported]:
        report = Report()
        self._scanner.scan(Selection([self.item], self._move_sources), report)
        return report.findings

    def fix(self, fingerprints: Collection[str]) -> None:
        """Make the renames that were reported as fixable. What they bring to light is left."""
        names = {
            start: name
            for _, found, fingerprint in self.findings()
            if found.fixable and fingerprint in fingerprints
            for start, name in new_names(found).items()
        }
        if names:
            self.rename(names)

    def rename(self, names: NamesByOffset) -> list[Edit]:
        """All of them, or a ``Refusal``."""
        document = self._parse(self.source)
        if refused := unprovable(document, names):
            start = min(refused)
            raise Refusal(f"{RENAME_TO} `{names[start]}`: {refused[start]}")
        edits = rename_edits(document, names)
        self.source = apply(self.source, edits)
        self._renames += len(names)
        return edits

    def repair(self, fix: Alternative) -> list[Edit]:
        """Make a fix that the user chose. It may change behaviour, but it must parse."""
        edits = [Edit(edit.start, edit.end, edit.replacement) for edit in fix.edits]
        repaired = apply(self.source, edits)
        if len(self._parse(repaired).errors) > len(self._parse(self.source).errors):
            raise Refusal(f"{fix.title}: the file would no longer parse")
        self.source = repaired
        self._repairs += 1
        return edits

    def save(self) -> None:
        if self.source != self.saved:
            write_checked(self.item.target.file, self.saved, self.source)
            self.saved = self.source
            self.renames_saved, self.repairs_saved = self._renames, self._repairs


class Drafts:
    """Opens files for fixing, and refuses those where a fix would mix with unstaged edits."""

    def __init__(self, scanner: Scanner, move_sources: Sequence[MoveSource]) -> None:
        self._scanner = scanner
        self._move_sources = move_sources
        self._staging = Staging()

    def open(self, item: Item) -> Draft:
        file, top = item.target.file, item.target.project.top
        source = read_bytes(file)
        self._staging.refuse_partly_staged(file, top, source)
        return Draft(item, source, self._scanner, self._move_sources)
