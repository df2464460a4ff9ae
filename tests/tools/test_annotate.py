import json
import subprocess
from pathlib import Path

import pytest

from tests.tools.external import check_js, documented

CHUNK = b"""function chunk(text, size) {
  const parts = [];
  for (let i = 0; i < text.length; i += size) parts.push(text.substring(i, i + size));
  return parts;
}
"""
COMMENT = b"/**\n * @param {string} text\n * @param {number} size\n * @returns {Array<*>}\n */\n"
TRIM = "(text) { return text.trim().toLowerCase() + '!'; }"


@pytest.fixture
def annotate(run):
    def annotate(source):
        Path("a.js").write_bytes(source if isinstance(source, bytes) else source.encode())
        status, out, err = run("annotate", "a.js")
        assert (status, err) == (0, "")
        return out

    return annotate


def test_it_prints_the_file_with_types_and_leaves_it_alone(annotate):
    assert annotate(CHUNK) == COMMENT + CHUNK
    assert Path("a.js").read_bytes() == CHUNK


def test_json_has_null_where_it_abstains(run):
    Path("a.js").write_bytes(CHUNK + b"[].map(x => x + 1);\nfunction zq(zk) { return zk }")
    status, out, _ = run("annotate", "a.js", "--format", "json")
    chunk, unknown = json.loads(out)["functions"]
    assert status == 0
    assert chunk == {
        **{"path": "a.js", "line": 1, "name": "chunk", "returns": "Array"},
        "parameters": [{"name": "text", "type": "string"}, {"name": "size", "type": "number"}],
    }
    assert (unknown["returns"], unknown["parameters"]) == (None, [{"name": "zk", "type": None}])


def test_tsc_reads_the_types_wherever_a_function_stands(annotate):
    places = [
        "function f%s",
        "export default function %s",
        "export const f = function %s",
        "var n = 1,\n  f = function %s",
        "var n = 1, f = function %s",
        "var f = function %s,\n  n = 1",
        "const o = {}, p = {};\no.f = p.f = function %s",
        "const o = {};\nconst f = o.f = function %s",
        "const o = {};\no.f = function %s, o.n = 1",
        "const o = {\n  f: function %s,\n};",
        "const o = {};\no.f = function %s",
        "const o = { f: function %s };",
        "const o = { f%s };",
        "class A { static f%s }",
        "for (const f = function %s; ; ) break",
        "const o = {}; if (o) o.f = function %s",
        "class A {\n  #x = 1\n  f = function %s\n}",
        "let n = 1; function f%s",
        "/** Shouts. */\nfunction f%s",
        "/**\n * @param text - what to say\n * @returns loudly\n */\nfunction f%s",
        "/** @returns {string} loudly */\nfunction f%s",
        "/** @typedef {number} Size */\nfunction f%s",
        "/** @license MIT */\n\n// eslint-disable-next-line\nfunction f%s",
    ]
    outputs = [annotate(place % TRIM) for place in places]
    expected = {"errors": [], "signatures": ["(text: string): string"]}
    assert dict(zip(places, check_js(outputs, strict=True), strict=True)) == dict.fromkeys(
        places, expected
    )
    assert [annotate(output) for output in outputs] == outputs


def test_calls_that_compiled_still_do(annotate):
    sources = [
        "function pad(text, zq) { return text.trim() + zq } pad('a');",
        "export function pad(text, width) { return text.trim().padEnd(width || 8) }",
        "function f(zq, { depth }, text, ...rest) { return text.trim() } f(1, {}, 'a', 2, 3);",
        "async function load(url) { if (url.startsWith('/')) return 1; } load('a');",
        "const shout = (text) => text.trim() + '!',\n  twice = (zq) => zq; twice(1).toFixed();",
        "function* each(text) { yield text.trim(); return 1; } each('a').next();",
    ]
    verdicts = check_js([annotate(source) for source in sources])
    assert [verdict["errors"] for verdict in verdicts] == [[]] * len(sources)
    assert verdicts[1]["signatures"] == ["(text: string, width?: number): string"]
    assert "text: string, ...rest: any[]" in verdicts[2]["signatures"][0]


@pytest.mark.parametrize(
    "source",
    [
        f"/** @param {{Word}} text\n @return {{Word}} */\nfunction f{TRIM}",
        f"/** @type {{Shout}} */\nconst f = function {TRIM}",
        f"class A extends B {{\n/** @inheritdoc */\nf{TRIM} }}",
        f"words.map(function {TRIM})",
        "function f(/** @type {Word} */ text) { text.trim() }",
        "",
    ],
)
def test_what_has_its_types_stays(annotate, source):
    assert annotate(source) == source.encode()


def test_written_types_are_evidence_for_the_rest(annotate):
    source = "/** @param {%s} zq */\nfunction zk(zq) { return zq }"
    assert b"@returns {number}" in annotate(source % "number")
    assert b"@returns {string}" in annotate(source % "string")


def test_comments_stay_and_directives_keep_their_line(annotate):
    before = b"// Cuts it up.\n// eslint-disable-next-line max-len\n" + CHUNK
    assert annotate(before) == before.replace(b"// eslint", COMMENT + b"// eslint")


def test_a_returned_function_is_not_cut_off_from_its_return(annotate):
    source = f"function make(loud) {{ if (loud) return function {TRIM} }}"
    assert b" * @returns {string}\n */\nreturn function (text)" in annotate(source)
    described = f"(() => {{ return /** Shouts. */ function {TRIM} }})"
    assert annotate(described) == described.encode()


def test_the_jsdoc_tool_reads_every_tag(annotate):
    places = [
        "function f%s",
        "let n = 1; const f = function %s",
        "class A { f = function %s }",
        "const o = { f: function %s };",
        "const o = { f%s };",
        "const o = {}; o.f = function %s",
        "let n = 1; function f%s",
        "/** Shouts. */\nfunction f%s",
        "/** Shouts. @returns {string} loudly */\nfunction f%s",
        "/** @returns {string} loudly */\nfunction f%s",
    ]
    body = CHUNK.decode().removeprefix("function chunk").rstrip().replace("n parts", "n `${parts}`")
    found = documented([annotate(place % body) for place in places])
    expected = [{"text": ["string"], "size": ["number"], "returns": ["string"]}]
    assert dict(zip(places, found, strict=True)) == dict.fromkeys(places, expected)


@pytest.mark.parametrize(
    "saved",
    [
        lambda source: source.replace(b"\n", b"\r\n"),
        lambda source: b"\xef\xbb\xbf" + source,
        lambda source: b"#!/usr/bin/env node\n// caf\xe9\n" + source.rstrip(),
        lambda source: b"{\n" + b"".join(b"\t" + s for s in source.splitlines(True)) + b"}",
    ],
)
def test_write_keeps_a_file_as_it_was_saved(run, saved):
    Path("a.js").write_bytes(saved(CHUNK))
    Path("a.js").chmod(0o755)
    assert run("annotate", "--write", "a.js") == (0, b"", "Added types in 1 place in a.js.\n")
    assert Path("a.js").read_bytes() == saved(COMMENT + CHUNK)
    assert Path("a.js").stat().st_mode & 0o777 == 0o755


def test_a_bad_file_is_named_and_the_others_are_done(run):
    files = {"a.js": b"function f( {", "b.ts": CHUNK, "c.js": CHUNK, "d.js": CHUNK}
    for name, source in files.items():
        Path(name).write_bytes(source)
    Path("c.js").chmod(0o444)
    status, _, err = run("annotate", "--write", *files, "e.js")
    assert status == 2
    for cause in ("a.js: syntax error", "b.ts: TypeScript", "c.js is read-only", "e.js: No such"):
        assert cause in err
    assert {name: Path(name).read_bytes() for name in files} == files | {"d.js": COMMENT + CHUNK}


def test_a_folder_gives_only_the_javascript_that_people_maintain(run):
    for name in ("a.js", "b.ts", "c.min.js"):
        Path(name).write_bytes(CHUNK)
    Path("d.min.js").write_bytes(CHUNK.decode().encode("utf-16"))
    assert run("annotate", ".") == (0, b"// a.js\n" + COMMENT + CHUNK, "")


def test_a_partly_staged_file_is_left_alone(run):
    Path("a.js").write_bytes(CHUNK)
    for command in (["init", "-q"], ["add", "a.js"]):
        subprocess.run(["git", *command], check=True)
    Path("a.js").write_bytes(CHUNK + b"more();\n")
    status, _, err = run("annotate", "--write", "a.js")
    assert (status, "partly staged" in err) == (2, True)
    assert Path("a.js").read_bytes() == CHUNK + b"more();\n"
