"""Join a session to the Language Server Protocol."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from naturalize import __version__
from naturalize.server.actions import FIX, RENAME
from naturalize.server.session import Session


class _Protocol(LanguageServerProtocol):
    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        """pygls's own is a generator, and it keeps a future for each run of one until it exits."""
        self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE](params)


def serve(requests: BinaryIO, answers: BinaryIO) -> bool:
    """Until the editor leaves. Whether it asked for a shutdown first."""
    # pygls warns of what is in order, such as a request that is cancelled after its answer.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = LanguageServer(
        "naturalize", __version__, lsp.TextDocumentSyncKind.Full, protocol_cls=_Protocol
    )
    session = Session(server)
    handlers: dict[str, Callable[[Any], Any]] = {
        lsp.INITIALIZE: session.initialize,
        lsp.INITIALIZED: session.initialized,
        lsp.SHUTDOWN: session.shutdown,
        lsp.TEXT_DOCUMENT_DID_OPEN: session.opened,
        lsp.TEXT_DOCUMENT_DID_CHANGE: session.changed,
        lsp.TEXT_DOCUMENT_DID_SAVE: session.disk_changed,
        lsp.TEXT_DOCUMENT_DID_CLOSE: session.closed,
        lsp.TEXT_DOCUMENT_HOVER: session.hover,
        lsp.TEXT_DOCUMENT_CODE_ACTION: session.code_actions,
        lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.disk_changed,
        lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: session.folders_changed,
    }
    options = {lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions([FIX, RENAME])}
    for method, handler in handlers.items():
        # pygls sets attributes on a handler, which a bound method does not allow.
        server.feature(method, options.get(method))(partial(handler))
    session.worker.start()
    try:
        server.start_io(requests, answers)
    finally:
        session.worker.stop()
    return session.is_shut_down
