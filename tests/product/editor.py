"""An editor's side of the Language Server Protocol, written without the server's libraries."""

import json
import queue
import re
import subprocess
import threading
from itertools import count

from tests.product.project import NATURALIZE

CAPABLE = {
    "workspace": {
        "didChangeWatchedFiles": {"dynamicRegistration": True},
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]},
    },
    "textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}},
    "window": {"workDoneProgress": True},
}
_PATIENCE = 120


class Editor:
    """``heard`` holds all that the server has sent and that no wait has taken."""

    def __init__(self, capabilities=CAPABLE, command=(*NATURALIZE, "server"), **initialize):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.heard, self.texts, self.versions = [], {}, {}
        self._incoming, self._numbers = queue.Queue(), count(1)
        threading.Thread(target=self._listen, daemon=True).start()
        base = {"processId": None, "rootUri": None, "capabilities": capabilities}
        self.server = self.request("initialize", base | initialize)
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def notify(self, method, params=None):
        self._send({"method": method} | ({} if params is None else {"params": params}))

    def request(self, method, params=None):
        number = next(self._numbers)
        self._send(
            {"id": number, "method": method} | ({} if params is None else {"params": params})
        )
        answer = self._take(lambda each: each.get("id") == number and "method" not in each)
        assert "error" not in answer, answer
        return answer["result"]

    def wait(self, method, fits=lambda params: True):
        return self._take(lambda m: m.get("method") == method and fits(m["params"]))["params"]

    def all_heard(self, method):
        return [each["params"] for each in self.heard if each.get("method") == method]

    def send_text(self, path, text):
        """Open the file with this text, or change it."""
        is_open, version = path in self.texts, self.versions.get(path, 0) + 1
        self.texts[path], self.versions[path] = text, version
        file = {"uri": path.as_uri(), "version": version}
        if is_open:
            change = {"textDocument": file, "contentChanges": [{"text": text}]}
            self.notify("textDocument/didChange", change)
        else:
            opened = file | {"languageId": "any", "text": text}
            self.notify("textDocument/didOpen", {"textDocument": opened})

    def diagnostics(self, path):
        """The next that come for the text as it is now."""
        wanted = path.as_uri(), self.versions[path]
        method = "textDocument/publishDiagnostics"
        return self.wait(method, lambda p: (p["uri"], p.get("version")) == wanted)["diagnostics"]

    def type(self, path, text):
        self.send_text(path, text)
        return self.diagnostics(path)

    def close(self, path):
        del self.texts[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def hover(self, path, position):
        place = {"textDocument": {"uri": path.as_uri()}, "position": position}
        return self.request("textDocument/hover", place)

    def actions(self, path, where, **context):
        """By title."""
        place = {"textDocument": {"uri": path.as_uri()}, "range": where}
        asked = place | {"context": {"diagnostics": [], **context}}
        offered = self.request("textDocument/codeAction", asked)
        by_title = {action["title"]: action for action in offered}
        assert len(by_title) == len(offered)
        return by_title

    def _take(self, fits):
        while not (found := next(filter(fits, self.heard), None)):
            message = self._incoming.get(timeout=_PATIENCE)
            assert message, "the server has ended"
            if "id" in message and "method" in message:
                self._send({"id": message["id"], "result": None})
            self.heard.append(message)
        self.heard.remove(found)
        return found

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        with self.process.stdout as stream:
            while header := b"".join(iter(lambda: stream.readline().strip(), b"")):
                length = int(re.match(rb"Content-Length: (\d+)", header)[1])
                self._incoming.put(json.loads(stream.read(length)))
        self._incoming.put(None)


def offset(text, position, encoding="utf-16-le"):
    start = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))][position["line"]]
    size = position["character"] * len("a".encode(encoding))
    return start + len(text[start:].encode(encoding)[:size].decode(encoding))


def underlined(text, diagnostic, encoding="utf-16-le"):
    start, end = (offset(text, diagnostic["range"][key], encoding) for key in ("start", "end"))
    return text[start:end]


def edited(text, action):
    edit = action["edit"]
    (edits,) = (
        edit["changes"].values() if "changes" in edit else [edit["documentChanges"][-1]["edits"]]
    )
    places = [[offset(text, each["range"][key]) for key in ("start", "end")] for each in edits]
    for (start, end), each in reversed(list(zip(places, edits, strict=True))):
        text = text[:start] + each["newText"] + text[end:]
    return text
