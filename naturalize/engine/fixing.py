"""Apply suggested renames to a file. Repairs to calls are never applied."""

from collections.abc import Sequence

from naturalize.core.filetypes import dialect_of
from naturalize.edits.files import write_checked
from naturalize.edits.rename import Refusal
from naturalize.engine.items import Donor, Item, Selection
from naturalize.engine.provable import Names, renamed, unprovable
from naturalize.engine.results import Report, Reported
from naturalize.engine.scanner import Scanner
from naturalize.engine.sources import parse_source, read_bytes
from naturalize.engine.staging import Staging

_PASSES = 10


class Draft:
    """One file as it is being fixed. ``saved`` is what the disk is known to hold."""

    def __init__(self, item: Item, source: bytes, scanner: Scanner, donors: Sequence[Donor]):
        self.item = item._replace(read=lambda: self.source)
        self.source = self.saved = source
        self.renames_saved = 0
        self._renames = 0
        self._scanner = scanner
        self._donors = donors

    def findings(self) -> list[Reported]:
        report = Report()
        self._scanner.scan(Selection([self.item], self._donors), report)
        return report.findings

    def rename(self, names: Names, those_proven: bool = False) -> bool:
        """Whether anything changed. Without ``those_proven``, it is all or a ``Refusal``."""
        document = parse_source(self.source, dialect_of(self.item.target.name) or "java")
        refused = unprovable(document, names)
        if refused and not those_proven:
            raise Refusal(refused[min(refused)])
        proven = {start: name for start, name in names.items() if start not in refused}
        self.source = renamed(document, proven)
        self._renames += len(proven)
        return self.source != document.source

    def settle(self) -> None:
        """One name is evidence for the next, so go on until a second run would change nothing."""
        for _ in range(_PASSES):
            found = [reported.diagnostic for reported in self.findings()]
            names = {each.start: each.suggestions[0] for each in found if each.fixable}
            if not names or not self.rename(names, those_proven=True):
                return
        raise Refusal("its suggestions do not settle; choose among them with --interactive")

    def save(self) -> None:
        if self.source != self.saved:
            write_checked(self.item.target.file, self.saved, self.source)
            self.saved, self.renames_saved = self.source, self._renames


class Drafts:
    """Opens files for fixing, and refuses those where a fix would mix with unstaged edits."""

    def __init__(self, scanner: Scanner, donors: Sequence[Donor]) -> None:
        self._scanner = scanner
        self._donors = donors
        self._staging = Staging()

    def open(self, item: Item) -> Draft:
        file, top = item.target.file, item.target.workspace.top
        source = read_bytes(file)
        self._staging.refuse_partly_staged(file, top, source)
        return Draft(item, source, self._scanner, self._donors)
