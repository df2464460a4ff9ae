"""One editor's session. All of it runs in pygls's event loop, and hands the work to the worker."""

import asyncio
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from os.path import realpath
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from naturalize.project.config import CONFIG_NAME
from naturalize.project.stored import FOLDER
from naturalize.server.actions import FIX, RENAME, Actions, is_wanted
from naturalize.server.buffers import Buffer, encoded
from naturalize.server.findings import diagnostic, hover, touching
from naturalize.server.worker import Checked, Worker
from naturalize.syntax.filetypes import DIALECTS, dialect_of

_WATCHED = (f"**/*.{{{','.join(DIALECTS)}}}", f"**/{CONFIG_NAME}", f"**/{FOLDER}/*")
_PROGRESS_SECONDS = 0.25


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self.worker = Worker(partial(self._soon, self._publish), partial(self._soon, self._index))
        self.is_shut_down = False
        self._server = server
        self._buffers: dict[str, Buffer] = {}
        self._configs: dict[str, Buffer] = {}
        self._shown: dict[str, Checked] = {}
        self._save_command: str | None = None
        self._names_only_when_invoked = False
        self._progress: asyncio.Task[None] | None = None

    def initialize(self, params: lsp.InitializeParams) -> None:
        self._loop = asyncio.get_running_loop()
        # Messages give paths from the working folder, which an editor may have set to its own.
        with suppress(OSError):
            os.chdir(self._server.workspace.root_path or ".")
        options = params.initialization_options
        if isinstance(options, dict):
            command = options.get("saveCommand")
            self._save_command = command if isinstance(command, str) else None
            # Not the default, since IntelliJ calls all its requests automatic.
            self._names_only_when_invoked = options.get("namesOnlyWhenInvoked") is True

    def initialized(self, _: lsp.InitializedParams) -> None:
        if self._can("workspace.did_change_watched_files.dynamic_registration"):
            watchers = [lsp.FileSystemWatcher(pattern) for pattern in _WATCHED]
            options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
            watching = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._server.client_register_capability(lsp.RegistrationParams([watching]))

    def shutdown(self, _: None) -> None:
        self.is_shut_down = True

    def opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        file = params.text_document
        self.worker.disk_changed()
        self._hold(file.uri, file.version, file.text)

    def changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        file = params.text_document
        if params.content_changes:
            self._hold(file.uri, file.version, params.content_changes[-1].text)

    def closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._configs.pop(uri, None)
        self._shown.pop(uri, None)
        if self._buffers.pop(uri, None):
            self.worker.forget(uri)
            self._server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    def disk_changed(self, _: object) -> None:
        self.worker.disk_changed()

    def folders_changed(self, _: object) -> None:
        for buffer in list(self._buffers.values()):
            if (folder := self._folder_of(buffer.path)) != buffer.folder:
                self._check(replace(buffer, folder=folder))

    async def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        checked = await self._current(params.text_document.uri)
        findings = touching(checked, lsp.Range(params.position, params.position)) if checked else []
        if not (checked and findings):
            return None
        kinds = self._can("text_document.hover.content_format") or [lsp.MarkupKind.PlainText]
        return hover(checked.buffer, findings, kinds[0])

    async def code_actions(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        is_automatic = params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic
        is_unasked = is_automatic and self._names_only_when_invoked
        wants_names = is_wanted(RENAME, params.context) and not is_unasked
        # On saving, an editor waits for an answer about other kinds.
        if not (wants_names or is_wanted(FIX, params.context)):
            return []
        uri = params.text_document.uri
        if (checked := await self._current(uri)) is None:
            return []
        editing = self._can("workspace.workspace_edit") or lsp.WorkspaceEditClientCapabilities()
        configs = {realpath(config.path): config for config in self._configs.values()}
        is_stale = partial(self._is_stale, checked.buffer)
        actions = Actions(checked, configs, editing, self._save_command, wants_names, is_stale)
        if not (wants_names or actions.findings(params.range)):
            return []
        offered = await asyncio.wrap_future(self.worker.ask(partial(actions.at, params)))
        return offered if offered and not is_stale() else []

    def _is_stale(self, buffer: Buffer) -> bool:
        return self._buffers.get(buffer.uri) is not buffer

    async def _current(self, uri: str) -> Checked | None:
        """The findings for the text as it is now, unless they are a long wait away."""
        buffer = self._buffers.get(uri)
        if buffer and (uri not in self._shown or self._shown[uri].buffer is not buffer):
            await asyncio.wrap_future(self.worker.ask(lambda _: None))
        checked = self._shown.get(uri)
        return checked if checked and checked.buffer is buffer else None

    def _hold(self, uri: str, version: int, text: str) -> None:
        """Text that is not a file's, such as the old side of a diff, belongs to no project."""
        if (name := to_fs_path(uri)) is None:
            return
        path, codec = Path(name), self._server.workspace.position_codec
        if path.name == CONFIG_NAME:
            self._configs[uri] = Buffer(uri, path, version, encoded(text), codec)
        elif dialect_of(path.name):
            self._check(Buffer(uri, path, version, encoded(text), codec, self._folder_of(path)))

    def _check(self, buffer: Buffer) -> None:
        self._buffers[buffer.uri] = buffer
        self.worker.update(buffer)

    def _folder_of(self, path: Path) -> Path | None:
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = {Path(name) for name in map(to_fs_path, uris) if name}
        return next((Path(realpath(each)) for each in path.parents if each in folders), None)

    def _publish(self, checked: Checked) -> None:
        buffer = checked.buffer
        if self._is_stale(buffer) or self.is_shut_down:
            return
        self._tell(checked)
        before, self._shown[buffer.uri] = self._shown.get(buffer.uri), checked
        if before and before.buffer is buffer and before.findings == checked.findings:
            return
        diagnostics = [diagnostic(buffer, found) for found in checked.findings]
        params = lsp.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        self._server.text_document_publish_diagnostics(params)

    def _tell(self, checked: Checked) -> None:
        """A failure is shown once while it lasts, however many files it stops."""
        known = [problem for each in self._shown.values() for problem in each.problems]
        for problem in checked.problems:
            if problem.fatal and all(problem.reason != other.reason for other in known):
                kind, text = lsp.MessageType.Error, f"naturalize: {problem.reason}"
                self._server.window_show_message(lsp.ShowMessageParams(kind, text))
            elif not problem.fatal and problem not in known:
                kind, text = lsp.MessageType.Info, f"{problem.path}: {problem.reason}"
                self._server.window_log_message(lsp.LogMessageParams(kind, text))

    def _index(self) -> None:
        if self._can("window.work_done_progress") and (not self._progress or self._progress.done()):
            self._progress = self._loop.create_task(self._show_progress())

    async def _show_progress(self) -> None:
        progress, token, has_begun = self._server.work_done_progress, str(uuid.uuid4()), False
        try:
            await progress.create_async(token)
        except JsonRpcException:
            return
        while indexing := self.worker.indexing:
            title, done, total = indexing
            steps: dict[str, Any] = {
                "message": f"{done}/{total}",
                "percentage": 100 * done // total,
            }
            if has_begun:
                progress.report(token, lsp.WorkDoneProgressReport(**steps))
            else:
                progress.begin(token, lsp.WorkDoneProgressBegin(f"naturalize: {title}", **steps))
            has_begun = True
            await asyncio.sleep(_PROGRESS_SECONDS)
        if has_begun:
            progress.end(token, lsp.WorkDoneProgressEnd())

    def _can(self, capability: str) -> Any:
        with suppress(AttributeError):  # The editor left out a group on the way to it.
            return attrgetter(capability)(self._server.client_capabilities)
        return None

    def _soon(self, call: Callable[..., None], *arguments: object) -> None:
        """From the worker's thread."""
        with suppress(RuntimeError):  # The editor has gone, and the loop with it.
            self._loop.call_soon_threadsafe(call, *arguments)
