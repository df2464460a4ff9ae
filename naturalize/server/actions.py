"""Code actions. Each is a workspace edit for the editor to make: the server writes no file."""

import codecs
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from os.path import realpath
from pathlib import Path

from lsprotocol import types as lsp

from naturalize.engine.results import Diagnostic
from naturalize.engine.workspace import Workspace
from naturalize.errors import NaturalizeError, SourceError
from naturalize.files import bytes_of
from naturalize.project.yaml_edit import YamlFile
from naturalize.server.buffers import Buffer
from naturalize.server.findings import diagnostic, touching
from naturalize.server.renames import ranked_renames
from naturalize.server.silencing import silencing
from naturalize.server.worker import Checked
from naturalize.syntax.filetypes import dialect_of
from naturalize.text.casing import capitalized
from naturalize.text.edits import Edit

FIX, RENAME = lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.RefactorRewrite

_MOST_FINDINGS = 10
"""Of a large selection, since silencing each takes a parse."""


def is_wanted(kind: lsp.CodeActionKind, context: lsp.CodeActionContext) -> bool:
    asked = [getattr(each, "value", each) for each in context.only or [""]]
    return any(not each or f"{kind.value}.".startswith(f"{each}.") for each in asked)


@dataclass(frozen=True)
class Actions:
    """``configs`` are those that the editor has open, by their real path.

    ``save_command`` is a command of the editor's own that saves the file whose URI it is given.
    """

    checked: Checked
    configs: Mapping[str, Buffer]
    editing: lsp.WorkspaceEditClientCapabilities
    save_command: str | None
    wants_names: bool
    is_stale: Callable[[], bool]

    def at(self, request: lsp.CodeActionParams, workspace: Workspace) -> list[lsp.CodeAction]:
        buffer = self.checked.buffer
        findings = self.findings(request.range) if is_wanted(FIX, request.context) else []
        actions = [action for found in findings for action in self._fixes(found)]
        if self.wants_names and not self.is_stale():
            with suppress(SourceError):  # Such a file has no variables.
                offset, fixes = buffer.offset(request.range.start), [each.edit for each in actions]
                for title, edits in ranked_renames(workspace, self.checked, offset):
                    # Each takes a proof, and the check of a newer text is waiting.
                    if self.is_stale():
                        return []
                    if (edit := self._edit(buffer, buffer.text_edits(edits))) not in fixes:
                        actions.append(lsp.CodeAction(title, RENAME, edit=edit))
        return actions + [action for found in findings for action in self._waivers(found)]

    def findings(self, where: lsp.Range) -> list[Diagnostic]:
        """Those at the cursor, or else those of its line."""
        lines = range(where.start.line + 1, where.end.line + 2)
        on_lines = [found for found in self.checked.findings if found.line in lines]
        return (touching(self.checked, where) or on_lines)[:_MOST_FINDINGS]

    def _fixes(self, found: Diagnostic) -> Iterator[lsp.CodeAction]:
        buffer = self.checked.buffer
        for fix in found.fixes:
            edit = self._edit(buffer, buffer.text_edits(fix.edits))
            yield self._action(capitalized(fix.title), found, edit, fix.safe)

    def _waivers(self, found: Diagnostic) -> Iterator[lsp.CodeAction]:
        buffer = self.checked.buffer
        dialect = dialect_of(buffer.path.name)
        if dialect and (comment := silencing(buffer, dialect, found)):
            edit = self._edit(buffer, buffer.text_edits([comment]))
            yield self._action(f"Silence {found.rule} on this line", found, edit)
        if found.family == "names":
            title = f"Allow the name `{found.subject}` in this project"
            yield from self._listing(title, found, "allow-names", found.subject)
        for word in found.unknown_words:
            yield from self._listing(f"Add `{word}` to this project's words", found, "words", word)

    def _listing(
        self, title: str, found: Diagnostic, key: str, value: str
    ) -> Iterator[lsp.CodeAction]:
        """The action that adds ``value`` to a list of the config, if that can be done safely."""
        assert self.checked.target
        path = self.checked.target.project.config_path
        config = self.configs.get(realpath(path))
        is_new = config is None and not path.exists()
        if is_new and lsp.ResourceOperationKind.Create not in (
            self.editing.resource_operations or ()
        ):
            return
        try:
            config = config or self._from_disk(path)
            draft = YamlFile(path, config.source)
            draft.append(key, value)
        except (NaturalizeError, OSError):
            return
        edits = config.text_edits(_differences(config, draft.content))
        action = self._action(title, found, self._edit(config, edits, is_new))
        if self.save_command:
            action.command = lsp.Command(
                "Save the config", self.save_command, arguments=[config.uri]
            )
        yield action

    def _from_disk(self, path: Path) -> Buffer:
        """An editor that opens the file will not count its BOM."""
        source = bytes_of(path).removeprefix(codecs.BOM_UTF8)
        return Buffer(self._as_opened(path).as_uri(), path, None, source, self.checked.buffer.codec)

    def _as_opened(self, path: Path) -> Path:
        """Through the same links as the source file, or the editor would open it a second time."""
        for folder in self.checked.buffer.path.parents:
            if realpath(folder) == str(path.parent):
                return folder / path.name
        return path

    def _action(
        self, title: str, found: Diagnostic, edit: lsp.WorkspaceEdit, is_preferred: bool = False
    ) -> lsp.CodeAction:
        settled = [diagnostic(self.checked.buffer, found)]
        return lsp.CodeAction(title, FIX, settled, is_preferred=is_preferred, edit=edit)

    def _edit(
        self, buffer: Buffer, edits: Sequence[lsp.TextEdit], is_new: bool = False
    ) -> lsp.WorkspaceEdit:
        if not (is_new or self.editing.document_changes):
            return lsp.WorkspaceEdit(changes={buffer.uri: edits})
        # With the version, an editor refuses an edit that was made for an older text.
        file = lsp.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version)
        create = lsp.CreateFile(buffer.uri, options=lsp.CreateFileOptions(ignore_if_exists=True))
        change = lsp.TextDocumentEdit(file, edits)
        return lsp.WorkspaceEdit(document_changes=[create, change] if is_new else [change])


def _differences(old: Buffer, new: bytes) -> Iterator[Edit]:
    """In whole lines, so that no character and no line end is cut in two."""
    before, after = old.source.splitlines(keepends=True), new.splitlines(keepends=True)
    for tag, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal":
            yield Edit(*old.lines_span(start + 1, end), b"".join(after[first:last]))
