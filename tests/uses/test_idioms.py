"""Idioms that look like faults. Each comes with an edit that makes it suspect again."""

import pytest

from tests.uses.checking import proposed

LOAD = "async function load(id) { const row = await db.get(id); return row.value; }\n"

IDIOMS = {
    "ignored-result": {
        "a function that is only called for an effect": (
            "function reflow(box) { return box.offsetHeight; }\n"
            "function f(a, b) { reflow(a); go(); reflow(b); go(); }",
            ("reflow(b)", "go(reflow(b))"),
        ),
        "a class that other projects do not know": (
            "function f() { const cell = new RichText(); cell.replace('a', 'b'); go(cell); }",
            ("new RichText()", "read()"),
        ),
        "a helper class's namesake": (
            "class A { void f(Task d) { go(); TaskHelper.replace(this, d); go(); } }",
            ("TaskHelper.replace(this, d)", "String.valueOf(d)"),
        ),
        "a compiler's macro": ("defineEmits(['clear']);", ("defineEmits(['clear'])", "a.trim()")),
        "a needless read": (
            "class A { void f(ResultSet rows, String name) { go(); rows.getString(1); go(); } }",
            ("rows.getString(1)", "name.trim()"),
        ),
        "a run of getters": (
            "class A { void f(Tag tag) { go(); tag.getName(); tag.getId(); go(); } }",
            ("tag.getId();", ""),
            "class Tag { String name; String getName() { return name; } }",
        ),
        "an owner that only shares a class's name": (
            "class A { void f(Head head) { go(); head.string.trim(); go(); } }",
            ("Head head) { go(); head.", "String string) { go(); "),
        ),
        "a bind without arguments": ("function f(frame) { frame.bind(); }", ("()", "(this)")),
        "a setter of a package's object": (
            "import { make } from 'zooms';\nconst zoom = make();\nzoom.extent(2); go();",
            ("'zooms'", "'./zooms'"),
            "zoom.extent = function (size) { return size * 2; };",
        ),
        "a method of an unknown object": (
            "function f(speed) { speed.round(); go(speed); }",
            ("round", "trim"),
        ),
        "a method that only its owner's others speak for": (
            "class A { void f(Entry e, Data data) { e.getKey().load(data); go(); } }",
            ("load(data)", "trim()"),
        ),
    },
    "missing-await": {
        "a promise is handed on if there is one": (
            LOAD + "function get(id) { const row = load(id); if (!row) { go(); } return row; }",
            ("return row; }", "}"),
        ),
        "a promise only at times": (
            "function ask() { if (isClean) { return false; } return new Promise(go); }\n"
            "function leave() { if (ask()) { go(); } }",
            ("return false;", "go();"),
        ),
        "a wrapper and what it wraps": (
            "export class Config { async read(key) { return await disk.read(key); }\n"
            "async list() { if (this.app.config.read('long')) { go(); } } }",
            (".app.config", ""),
        ),
    },
    "missing-return": {
        "a loop over nothing": (
            "function f(rows, callback) { if (rows.length === 0) { callback(); }\n"
            "rows.forEach((row) => save(row, () => callback())); }",
            ("=== 0", "=== 1"),
        ),
        "a buffer is written twice": (
            "function f(buffer) { if (a) { buffer.emitByte(0); } buffer.emitByte(1); }",
            ("buffer.emitByte", "buffer.sendStatus"),
            "function g(buffer) { if (a) { buffer.emitByte(0); return; } go(); }",
        ),
        "a callback for every page": (
            "function f(page, isFirst, callback) { if (isFirst) { callback(page); }\n"
            "while (page.more) { page = page.next; callback(page); } }",
            ("while (page.more)", ""),
        ),
        "a second settling with a computed value": (
            "new Promise((resolve, reject) => { if (bad) { reject(bad); } resolve(wrap(a)); });",
            ("resolve(wrap(a));", "save(a); resolve(a);"),
        ),
    },
    "misspelled-member": {
        "data join their words in another way": (
            "show({ videoId: video.video_id });",
            ("video_id", "video_id()"),
            "show(video.videoId);" * 30,
        ),
        "numbered names": (
            "const KINDS = { FLOAT_MAT3: 1 };\nshow(KINDS.FLOAT_MAT2);",
            ("FLOAT_MAT2", "FLOTA_MAT3"),
        ),
        "a common word that the project lacks": (
            "show(panel.stype);",
            ("show(", "show(panel.style, "),
        ),
    },
    "swapped-arguments": {
        "a canvas is rotated first": (
            "function size(width, height) { go(); }\n"
            "function draw(width, height) { canvas.rotate(90); size(height, width); }",
            ("rotate", "move"),
        ),
        "a map is inverted": (
            "class A { void put(String key, String value) {}\n"
            "void f(Row one) { for (Row row : rows) { put(row.getValue(), row.getKey()); } } }",
            ("row.getValue(), row.", "one.getValue(), one."),
        ),
    },
    "unusual-use": {
        "a buffer's length": (
            "function f(input) { show(input.length(), input.getInt32()); }",
            ("getInt32", "trim"),
        ),
        "an assertion": ("expect(a).to.preventDefault;", ("expect(a).to", "event")),
        "a run of reads": ("a.preventDefault; b.parse;", ("b.parse;", "")),
    },
    "wrong-reference": {
        "a loop that tests last": (
            "for (let i = 0; i < n; i++) { do { for (let j = 0; j < 2; j++) { fill(i, j); } }\n"
            "while (isBad(i)); }",
            ("j < 2", "i < 2"),
        ),
        "one result under two names": (
            "function f(a) { const length = a.getLength(); go(length, a.getAttrCount());\n"
            "const attrCount = a.getLength(); go(attrCount); }",
            ("const ", "this."),
        ),
        "two ends around a centre": (
            "function f(p, half) { go({ left: p.left - half, right: p.left + half }, p.right); }",
            ("p.left - half", "p.left + half"),
        ),
        "a radius": (
            "function f(p, width, height) { go(p.x + cos * width, p.y + sin * width, height); }",
            ("sin", "cos"),
        ),
        "a map with several values for a key": (
            "function f(m) { m.put('a', x); m.put('a', y); m.put('b', x); m.put('b', y); }",
            ("m.put('b', y);", ""),
        ),
        "a column and a row": (
            "class A { void f(int i, int width, int height) {\n"
            "int x = i % width; int y = i / width; go(x, y, height); } }",
            ("%", "/"),
        ),
        "a product of two axes": (
            "function f(a, b) { const x2 = dot(a.x, b.x); const xy = dot(a.x, b.y); go(x2, xy); }",
            ("xy", "y2"),
        ),
        "a range starts empty": (
            "function f(range) { let start = range.start; let end = range.start;\n"
            "end = go(start, end, range.end); }",
            ("end = go", "go"),
        ),
        "a certificate issues itself": ("if (cert.isIssuer(cert)) { go(); }", ("isIssuer", "has")),
        "a variable holds all the parts": (
            "function f(x, y) { this.x = x.x || 0; this.y = x.y || 0; }",
            ("x.x || 0; this.y = x.y", "x || 0; this.y = x"),
        ),
        "an earlier store is followed by a return": (
            "function f(out, box) { if (a) { out.x = box.x; out.y = box.y; return out; }\n"
            "out.x = box.right; }",
            (" return out;", ""),
        ),
    },
}


@pytest.mark.parametrize(("rule", "kind"), [(r, kind) for r in IDIOMS for kind in IDIOMS[r]])
def test_only_the_idiom_is_excused(rule, kind):
    code, edit, *others = IDIOMS[rule][kind]
    assert not proposed(rule, code, *others)
    assert proposed(rule, code.replace(*edit), *others)
