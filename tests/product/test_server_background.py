"""The server's work in the background, and that the hook pays nothing for it."""

import sys
from queue import Queue

from pygls.workspace import PositionCodec

from naturalize.engine.workspace import Workspace
from naturalize.server.buffers import Buffer
from naturalize.server.worker import Worker
from tests.product.editor import Editor, underlined
from tests.product.project import NATURALIZE
from tests.product.test_server import CONFIG, TYPO, at, cursor

_SLOW_INDEX = """
import os, sys, time
from naturalize.cli.main import main
from naturalize.engine.checker import Checker
from naturalize.server import worker

def slowly(*arguments, summarize=Checker._summarize):
    time.sleep(0 if os.path.exists(sys.argv[1]) else 0.5)
    return summarize(*arguments)

Checker._summarize, worker._LONG_SECONDS = slowly, 0
sys.exit(main(["server", "--stdio"]))
"""


def test_a_long_indexing_is_shown_and_holds_up_no_request(repo, tmp_path):
    repo.commit({f"{number}.js": f"// {number}" for number in range(200)})
    path, text = repo.root / "a.js", TYPO.replace("const", "/* é😀 */ const")
    capabilities = {
        "general": {"positionEncodings": ["utf-8"]},
        "window": {"workDoneProgress": True},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
    }
    with Editor(capabilities, (sys.executable, "-c", _SLOW_INDEX, tmp_path / "hurry")) as editor:
        (watching,) = editor.wait("client/registerCapability")["registrations"]
        assert {"globPattern": f"**/{CONFIG}"} in watching["registerOptions"]["watchers"]
        editor.send_text(path, text)
        assert editor.hover(path, at(1, 22)) is None
        assert editor.actions(path, cursor(1, 22)) == {}
        assert editor.wait("$/progress")["value"]["kind"] == "begin"
        (tmp_path / "hurry").touch()
        (shown,) = editor.diagnostics(path)
        assert underlined(text, shown, "utf-8") == "adress"
        editor.wait("$/progress", lambda each: each["value"]["kind"] == "end")
        editor.process.stdin.close()
        assert editor.process.wait(60) == 1


def test_the_hook_imports_nothing_of_the_server(repo):
    repo.stage({"a.js": TYPO})
    log = repo.spawn(*NATURALIZE, "hook", PYTHONPROFILEIMPORTTIME="1").err
    imported = {line.split()[-1] for line in log.splitlines() if line.startswith("import time")}
    assert "naturalize.engine.checker" in imported
    assert not imported & {"naturalize.server", "pygls", "lsprotocol", "cattrs", "asyncio"}


def test_a_config_that_is_saved_during_a_check_is_not_missed(repo, monkeypatch):
    def racing(workspace, target, surroundings=Workspace.surroundings):
        if not (repo.root / CONFIG).exists():
            repo.write({CONFIG: "allow-names: [adress]"})
        return surroundings(workspace, target)

    monkeypatch.setattr(Workspace, "surroundings", racing)
    results = Queue()
    worker = Worker(results.put, lambda: None)
    worker.start()
    worker.update(Buffer("file:a.js", repo.root / "a.js", 1, TYPO.encode(), PositionCodec()))
    checked = results.get(timeout=120)
    worker.stop()
    assert checked.target
    assert not checked.findings
