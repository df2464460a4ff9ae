"""`naturalize server`, over the wire."""

from contextlib import ExitStack

import pytest
import yaml
from markdown_it import MarkdownIt

from naturalize.server.findings import as_markdown
from tests.product.editor import Editor, edited, underlined
from tests.product.test_index import till, tills

TYPO = """\
function describe(parcel) {
  const adress = parcel.getAddress();
  return adress.trim();
}
"""
RIGHT = TYPO.replace("adress", "address")
LEAK = """\
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;

class Probe {
    int firstByte(File file) throws IOException {
        FileInputStream stream = new FileInputStream(file);
        return stream.read();
    }
}
"""
CONFIG = ".naturalize.yaml"
SILENCE = "Silence misspelled-name on this line"
ALLOW = "Allow the name `adress` in this project"
ADD_WORD = "Add `adress` to this project's words"


@pytest.fixture(scope="module")
def running():
    with ExitStack() as stack:
        yield stack, []


@pytest.fixture
def editor(running):
    """One server serves most tests, as it would several projects. It starts in a test's setting."""
    stack, editors = running
    if not editors:
        options = {"saveCommand": "save", "namesOnlyWhenInvoked": True}
        editors.append(stack.enter_context(Editor(initializationOptions=options)))
    (editor,) = editors
    yield editor
    for path in list(editor.texts):
        editor.close(path)
    editor.request("textDocument/hover", {"textDocument": {"uri": "a:b"}, "position": at(0, 0)})
    editor.heard.clear()


def at(line, character):
    return {"line": line, "character": character}


def cursor(line, character):
    return {"start": at(line, character), "end": at(line, character)}


def rules(diagnostics):
    return [each["code"] for each in diagnostics]


def written(editor, project, files):
    project.write(files)
    changes = [{"uri": (project.root / name).as_uri(), "type": 2} for name in files]
    editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})


def folders(editor, added):
    event = {"added": [{"uri": each.as_uri(), "name": "x"} for each in added], "removed": []}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})


def test_findings_equal_those_of_scan(editor, repo):
    repo.commit({"known.js": TYPO + "// old\n", "tracked.log.js": RIGHT})
    repo.run("baseline")
    reported = {
        "a.js": TYPO,
        "tracked.log.js": TYPO,
        "Probe.java": LEAK,
        "ü ber#/a.ts": TYPO,
        "a.vue": f"<template><p>é</p></template>\n<script setup>\n{TYPO}</script>\n",
        "a.svelte": f"<script>\n{TYPO}</script>\n<p>hi</p>\n",
    }
    silent = dict.fromkeys(("old/a.js", "web/a.js", "node_modules/x/a.js", "a.log.js"), TYPO)
    silent |= {"known.js": TYPO, "quiet.js": f"// naturalize-disable\n{TYPO}"}
    repo.write({CONFIG: "exclude: [old/]", f"web/{CONFIG}": "allow-names: [adress]"})
    repo.write({".gitignore": "*.log.js", **reported, **silent})
    findings = repo.report("scan")["findings"]
    assert {each["path"] for each in findings} == reported.keys()
    for name, text in (reported | silent).items():
        expected = [each for each in findings if each["path"] == name]
        for shown, found in zip(editor.type(repo.root / name, text), expected, strict=True):
            assert shown["range"] == {
                "start": at(found["line"] - 1, found["column"] - 1),
                "end": at(found["end_line"] - 1, found["end_column"] - 1),
            }
            assert shown["code"] == found["rule"]
            assert shown["severity"] == {"error": 1, "warning": 2}[found["severity"]]
            assert shown["message"].startswith(found["message"].rstrip("."))
            assert shown["message"].split("\n")[1:] == found["evidence"]
            actions = editor.actions(repo.root / name, shown["range"], only=["quickfix"])
            for fix, action in zip(found["fixes"], actions.values(), strict=False):
                assert action["title"].lower() == fix["title"].lower()
                assert action["isPreferred"] == fix["safe"]


def test_unsaved_half_typed_and_closed_text(editor, repo):
    path = repo.root / "a.js"
    assert rules(editor.type(path, TYPO)) == ["misspelled-name"]
    for size in range(0, len(TYPO), 7):
        editor.type(path, TYPO[:size])
    for text in ("\0", "'\ud83d'", "<<<<<<< HEAD\n{", "x = " + "[" * 5000 + "]" * 5000):
        assert editor.type(path, text) == []
        assert editor.actions(path, cursor(0, 0)) == editor.actions(path, cursor(9, 9)) == {}
    assert rules(editor.type(path, TYPO + "function next() {\n  send(1, ;\n}\n"))
    assert not editor.all_heard("window/showMessage")
    editor.close(path)
    cleared = editor.wait("textDocument/publishDiagnostics", lambda each: "version" not in each)
    assert cleared == {"uri": path.as_uri(), "diagnostics": []}
    assert not path.exists()


def test_stale_work_is_dropped(editor, repo):
    path = repo.root / "a.js"
    for number in range(60):
        editor.send_text(path, f"{TYPO * 20}// {number}")
    assert editor.type(path, RIGHT) == []
    assert len(editor.all_heard("textDocument/publishDiagnostics")) < 30


@pytest.mark.parametrize(
    "text",
    [
        TYPO.replace("const", "/* 😀é𝒳 */ const").replace("return", "'😀'; return"),
        TYPO.replace("\n", "\r\n"),
        "\ufeff" + TYPO.replace("\n", " "),
        "/* \f \u2028 \x85 */\n" + TYPO,
    ],
    ids=["astral", "crlf", "bom", "separators"],
)
def test_places_are_the_editors(editor, repo, text):
    path = repo.root / "a.js"
    (shown,) = editor.type(path, text)
    assert underlined(text, shown) == "adress"
    actions = editor.actions(path, shown["range"])
    assert edited(text, actions["Rename it to `address`"]) == text.replace("adress", "address")
    silenced = edited(text, actions[SILENCE])
    assert silenced.count("\r") in (0, silenced.count("\n"))
    assert silenced.startswith("\ufeff") == text.startswith("\ufeff")
    assert editor.type(path, silenced) == []


def test_a_repair_is_offered_but_not_preferred(editor, repo):
    path = repo.root / "Probe.java"
    (shown,) = editor.type(path, LEAK)
    actions = editor.actions(path, shown["range"], triggerKind=2)
    repair = next(iter(actions.values()))
    assert not any(each["isPreferred"] or "Allow" in title for title, each in actions.items())
    file = repair["edit"]["documentChanges"][0]["textDocument"]
    assert file == {"uri": path.as_uri(), "version": 1}
    assert "try" in edited(LEAK, repair)
    assert editor.type(path, edited(LEAK, repair)) == []


_BODY = "const adress = parcel.getAddress(); return adress.trim();"


@pytest.mark.parametrize(
    ("name", "text", "added"),
    [
        ("a.js", TYPO, "  // naturalize-disable-next-line misspelled-name\n"),
        (
            "a.ts",
            TYPO.replace("  const", "  // @ts-expect-error\n  const"),
            " // naturalize-disable-line misspelled-name",
        ),
        (
            "a.js",
            f"const page = `\n  ${{parcels.map((parcel) => {{ {_BODY} }})}}\n`;\n",
            "/* naturalize-disable-line misspelled-name */ ",
        ),
        (
            "a.jsx",
            f"const page = <p>\n  {{parcels.map((parcel) => {{ {_BODY} }})}}\n</p>;\n",
            "/* naturalize-disable-line misspelled-name */ ",
        ),
        (
            "a.vue",
            f"<script>function describe(parcel) {{ {_BODY} }}</script>\n",
            "/* naturalize-disable-line misspelled-name */ ",
        ),
    ],
    ids=["plain", "directive above", "template", "jsx", "component"],
)
def test_silencing_adds_a_comment_and_never_text(editor, repo, name, text, added):
    path = repo.root / name
    (shown,) = editor.type(path, text)
    silenced = edited(text, editor.actions(path, shown["range"])[SILENCE])
    assert silenced.replace(added, "") == text
    assert editor.type(path, silenced) == []


@pytest.mark.parametrize(
    "config", [None, "\ufeff# 😀\r\nallow-names: [db] # ours\r\nwords:\r\n  - acme", "warn: []\n"]
)
@pytest.mark.parametrize(("title", "key"), [(ALLOW, "allow-names"), (ADD_WORD, "words")])
def test_the_editor_extends_the_config(editor, repo, config, title, key):
    path, uri = repo.root / "src" / "a.js", (repo.root / CONFIG).as_uri()
    repo.write({CONFIG: config} if config else {})
    before = repo.snapshot()
    (shown,) = editor.type(path, TYPO)
    action = editor.actions(path, shown["range"])[title]
    assert repo.snapshot() == before
    *created, change = action["edit"]["documentChanges"]
    assert [each["uri"] for each in created] == ([] if config else [uri])
    assert change["textDocument"] == {"uri": uri, "version": None}
    assert (action["command"]["command"], action["command"]["arguments"]) == ("save", [uri])
    old = (config or "").removeprefix("\ufeff")
    new, data = edited(old, action), yaml.safe_load(old) or {}
    assert yaml.safe_load(new) == data | {key: [*data.get(key, []), "adress"]}
    written(editor, repo, {CONFIG: new})
    assert editor.diagnostics(path) == []


def test_an_open_config_is_extended_as_the_editor_holds_it(editor, repo):
    path, unsaved = repo.root / "a.js", "# Not saved yet.\nallow-names: [db]\n"
    editor.send_text(repo.root / CONFIG, unsaved)
    (shown,) = editor.type(path, TYPO)
    action = editor.actions(path, shown["range"])[ALLOW]
    assert edited(unsaved, action) == unsaved.replace("db", "db, adress")
    editor.send_text(repo.root / CONFIG, "allow-names: [")
    assert ALLOW not in editor.actions(path, shown["range"])


def test_ranked_names_are_proven_renames(editor, repo):
    text = "function show(users, user) {\n  for (const qq of users)\n    send(qq.name, user);\n}"
    repo.write({"a.js": text})
    path, use = repo.root / "a.js", cursor(2, 10)
    editor.send_text(path, text)
    actions = editor.actions(path, use, only=["refactor"])
    names = [title.split("`")[3] for title in actions]
    (row,) = repo.report("suggest", "a.js:2", "--top=8")["names"]
    ranked = [each["name"] for each in row["candidates"]]
    assert len(names) == 5
    assert set(ranked[:3]) - {"user", "users"} <= set(names)
    assert not {"user", "users", "send"} & set(names)
    for name, action in zip(names, actions.values(), strict=True):
        assert edited(text, action) == text.replace("qq", name)
    assert not editor.actions(path, use, only=["refactor"], triggerKind=2)
    assert not editor.actions(path, use, only=["source.fixAll"])
    editor.send_text(path, text.replace("send", "eval"))
    assert not editor.actions(path, use, only=["refactor"])


def test_hover_gives_the_evidence_and_the_manual(editor, repo):
    path = repo.root / "a.js"
    editor.send_text(path, TYPO)
    contents = editor.hover(path, at(1, 10))["contents"]
    (shown,) = editor.diagnostics(path)
    summary = repo.run("explain", "misspelled-name").out.split("\n")[2]
    assert contents["kind"] == "markdown"
    assert all(part in contents["value"] for part in (summary, *shown["message"].split("\n")))
    assert editor.hover(path, at(0, 2)) is None


def test_a_bad_config_is_told_once_and_mending_it_is_enough(editor, repo):
    paths = [repo.root / "a.js", repo.root / "b.js"]
    for path in paths:
        assert editor.type(path, TYPO)
    for _ in range(2):
        written(editor, repo, {CONFIG: "selcet: [all]"})
        assert [editor.diagnostics(path) for path in paths] == [[], []]
        assert editor.type(paths[0], TYPO + "\n") == []
        assert f"{CONFIG}:1: unknown key `selcet`" in editor.wait("window/showMessage")["message"]
        written(editor, repo, {CONFIG: ""})
        assert all(editor.diagnostics(path) for path in paths)
        assert not editor.all_heard("window/showMessage")


def test_it_follows_the_baseline_and_the_other_files(editor, repo):
    repo.commit(tills(3) | {"a.js": TYPO})
    script, forgetful = repo.root / "a.js", repo.root / "Tips.java"
    assert editor.type(script, TYPO)
    assert rules(editor.type(forgetful, till("Tips", ""))) == ["missing-call"]
    written(editor, repo, {f"Till{number}.java": "class Till {}" for number in range(3)})
    assert editor.diagnostics(forgetful) == []
    repo.run("baseline")
    editor.notify("textDocument/didSave", {"textDocument": {"uri": script.as_uri()}})
    assert editor.diagnostics(script) == []


def test_each_workspace_folder_is_a_project(editor, folder):
    strict, plain = folder / "strict", folder / "plain"
    strict.write({CONFIG: "ignore: [misspelled-name]"})
    assert editor.type(strict.root / "a.js", TYPO) == []
    assert editor.type(plain.root / "a.js", TYPO)
    # Only below a folder does `tests/` say anything of a file.
    test = plain.root / "tests" / "Probe.java"
    assert editor.type(test, LEAK)
    folders(editor, [strict.root, plain.root])
    assert editor.diagnostics(test) == []


def test_an_editor_with_no_capabilities(repo):
    path = repo.root / "a.js"
    with Editor({}, rootUri=repo.root.as_uri()) as editor:
        assert editor.server["capabilities"]["textDocumentSync"]["change"] == 1
        (shown,) = editor.type(path, TYPO)
        actions = editor.actions(path, shown["range"])
        assert list(actions[SILENCE]["edit"]) == ["changes"]
        assert editor.actions(path, cursor(0, 20), only=["refactor"], triggerKind=2)
        assert ALLOW not in actions  # It cannot create the config.
        assert editor.hover(path, at(1, 10))["contents"]["kind"] == "plaintext"
        repo.write({CONFIG: "allow-names: [adress]"})
        assert editor.diagnostics(path) == []
        assert not editor.heard
        repo.write({CONFIG: "["})
        assert editor.wait("window/showMessage")["message"].startswith(f"naturalize: {CONFIG}:1:")
        assert editor.request("shutdown") is None
        editor.notify("exit")
        assert editor.process.wait(60) == 0


@pytest.mark.parametrize(
    "quoted", ["![a](b.png) <img src=a> *b*", "`a``[b](c)`", "`a`[b](c)`", "``\n\n# <b>", "\\`<b>`"]
)
def test_the_users_text_stays_text_on_hover(quoted):
    (_, line, _) = MarkdownIt().parse(as_markdown(f"`name` is near {quoted}"))
    assert line.children[0].type == "code_inline"
    assert {token.type for token in line.children} == {"code_inline", "text"}


def test_the_users_text_makes_no_emoji_on_hover():
    assert as_markdown("near :smile:") == "near \\:smile:"
