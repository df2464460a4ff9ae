import base64
import json
import re
from pathlib import Path

import pytest

from naturalize.analysis.names.graph import name_graph
from naturalize.fixes.sameness import is_same_program
from naturalize.languages import parse
from naturalize.tools.deminify import layout
from naturalize.tools.deminify.hints import hints, is_constructor
from naturalize.tools.deminify.idioms import spell_out
from naturalize.tools.deminify.leaves import leaves
from naturalize.tools.deminify.minified_names import generated_names
from naturalize.tools.deminify.places import NamePlaces
from naturalize.tools.deminify.readable import deminify
from tests.judges import run_javascript
from tests.tools.external import check_js, mappings, minify

PROGRAM = rb"""(function () {
  class ParseError extends Error {
    #line;
    constructor(message, line) { super(message); this.name = "ParseError"; this.#line = line; }
    get line() { return this.#line ?? 0; }
  }
  function chunk(text, size = 2) {
    const parts = [];
    for (let i = 0; i < text.length; i += size) parts.push(text.substring(i, i + size));
    return parts;
  }
  function* pairs({ entries, ...options }) {
    outer: for (const [key, value] of entries) {
      for (const part of chunk(key, options.size)) {
        if (/[/"']\s+}/.test(part)) continue outer;
        yield { part, value, label: `${part}  ${`{${value / 2}  }`}` };
      }
    }
  }
  const wait = (value) => new Promise((resolve, reject) => value ? resolve(value) : reject());
  for (const entries of [[["abcde", 4]], [["x' }", 1e21], ["yz", -0.5]]]) {
    log([...pairs({ entries, size: entries.length * 2 })]);
    log(chunk(entries[0][0]).length + wait(1).constructor.name + wait(2).constructor.name);
    try { throw new ParseError("bad", entries.length); }
    catch (error) { log(error.name + error.line); }
  }
  log(new ParseError("worse") instanceof ParseError);
})();"""
WEBPACK = b"""(()=>{var e={7:(e,t,r)=>{r.d(t,{formatPrice:()=>n});function n(e){return"$"+e.toFixed(2)}}},t={};function r(n){var o=t[n];if(void 0!==o)return o.exports;var a=t[n]={exports:{}};return e[n](a,a.exports,r),a.exports}r.d=(e,t)=>{for(var r in t)Object.defineProperty(e,r,{get:t[r]})},log((0,r(7).formatPrice)(3))})();"""  # noqa: E501
SMALL = b"function f(e,t){for(var n=[],r=0;r<e.length;r+=t)n.push(e.substring(r,r+t));return n}"


@pytest.fixture
def readable(models):
    return lambda source, **options: deminify(parse(source, "javascript"), models, **options).source


def names(source):
    return [binding.name for binding in parse(source, "javascript").bindings]


def test_real_minifiers_output_behaves_the_same_and_gains_names(readable):
    inputs = [minify([PROGRAM], tool)[0]["code"].encode() for tool in ("terser", "esbuild")]
    outputs = [readable(source, types=types) for source in inputs for types in (False, True)]
    expected, *results = run_javascript([PROGRAM, *outputs])
    assert len(expected) == 7
    assert results == [expected] * 4
    for output in outputs:
        assert output.count(b"\n") > 25
        assert {"resolve", "reject", "ParseError"} <= set(names(output))
        assert sum(len(name) > 2 for name in names(output)) > 0.6 * len(names(output))


def test_a_webpack_export_names_its_function(readable):
    assert b"function formatPrice(" in readable(WEBPACK)
    assert run_javascript([readable(WEBPACK)]) == [["$3.00"]]


def test_imports_and_exports_give_their_names_without_repeating_them(readable):
    source = b'import{readFile as e}from"fs";import t from"node:path";'
    source += b"const{dirname:n}=t;class r{}function o(){return e(n)}export{r as Store,o as load};"
    output = b" ".join(readable(source).split())
    assert names(output) == ["readFile", "path", "dirname", "Store", "load"]
    assert b"{ readFile }" in output and b"{ dirname }" in output and b"{ Store, load }" in output


def test_a_required_module_gives_its_name(readable):
    source = b'(function(){var e=require("node:fs"),t=require("../price-list.js"),n=require(e)})()'
    assert names(readable(source))[:2] == ["fs", "priceList"]


def test_a_called_function_is_named_by_its_body(readable):
    source = b'(function(){function e(t){return"string"==typeof t}log(e(x.title),e(1))})()'
    assert names(readable(source))[0] == "isString"


def test_one_short_name_becomes_many(readable):
    source = b"a.addEventListener('click',e=>{e.preventDefault()});new Promise(e=>setTimeout(e,9));"
    first, second = names(readable(source))
    assert second == "resolve" != first


def test_clashes_are_settled_with_other_names_not_numbers(readable):
    declarations = ",".join(f"{letter}=new Error(x.message)" for letter in "abcdefghijklmnopqrst")
    found = names(readable(f"(function(){{var {declarations}}})()".encode()))
    assert len(set(found)) == 20
    assert sum(name[-1].isdigit() for name in found) <= 3


def test_a_scope_larger_than_a_batch_gets_distinct_names(readable):
    declarations = ",".join(f"v{number}={number}" for number in range(700))
    output = readable(f"(function(){{var {declarations};log(v0+v350+v699)}})()".encode())
    assert len(set(names(output))) == 700
    assert not re.search(rb"\bv\d\d\d\b", output)
    assert run_javascript([output]) == [[1049]]


def test_no_name_captures_a_global(readable):
    output = readable(b"new Promise((e,t)=>{resolve(e),reject(t)})")
    assert {"resolve", "reject"}.isdisjoint(names(output))


def test_meaningful_names_stay(readable):
    source = b"(function(invoice,id,e){var{x}=invoice,vec3=e.length;return id+x+vec3})()"
    found = names(readable(source))
    assert found[:2] + found[3:] == ["invoice", "id", "x", "vec3"]


def test_a_short_word_is_meaningless_among_generated_names():
    ranks = {"id": 1, "cb": 2, "map": 3}
    assert generated_names({"e", "id", "cb", "map", "user", "_0xface", "v12"}, ranks) == {
        "e",
        "_0xface",
        "v12",
    }
    assert "id" in generated_names({"id", "ad", "bd", "cd", "dd", "ed"}, ranks)


@pytest.mark.parametrize(
    ("source", "kept", "cause"),
    [
        (b"(function(q){var z=q.length;eval('z')})", ["q", "z"], "`eval`"),
        (b"(function(q,z){with(q)return z.length})", ["z"], "`with`"),
        (b"var q=[];function z(){}", ["q", "z"], "top of a script"),
        (b"export var q=[]", ["q"], "exported"),
    ],
)
def test_names_that_other_code_can_see_stay_with_a_reason(run, source, kept, cause):
    Path("a.js").write_bytes(source + b";new Promise(q=>setTimeout(q,9))")
    status, out, err = run("deminify", "a.js")
    assert (status, cause in err) == (0, True)
    assert [name for name in names(out) if name in ("q", "z")] == kept


@pytest.mark.parametrize(
    "source",
    [
        b"if(a)/ {2}[}'\"]/.test(b);x=y/2/z;u=1..toString()+1e-7+.5+0x1Fn+1_0",
        b"t=`a  ${b({c:`}  \n${d}`})}  `;tag`  x`",
        b"a=b+ +c- -d+ ++e;a=b-- >c;f=g?.5:h?.i??j;k**=2;l||=m",
        b"class A{static#a=1;#b;static{this.#a}async*[c](){yield*d}get e(){return#b in this}}",
        b"function f(){return/* \n */1}function g(){return/* a */[1]}x\n++y",
        b"#!/usr/bin/env node\n/*! keep   this */a()// and  this\nb()",
        b"x=<a  b='1'>  it's {c}  </a>",
        b"x='%20a%20b%20c%20d'",
        b"\xef\xbb\xbfvar caf\xc3\xa9='\xe2\x80\xa8';\r\nb()",
        b"x='caf\xe9'",
        b"/* beautify ignore:start */function f(){a()}",
    ],
)
def test_the_formatter_changes_only_white_space(source):
    before = parse(source, "javascript")
    after = layout.lay_out(before)
    assert b"".join(after.source.split()) == b"".join(source.split())
    assert [after.source[a:b] for a, b in after.comments] == [
        source[a:b] for a, b in before.comments
    ]


@pytest.mark.parametrize("other", [b"()=>{return\n1}", b"()=>{return 2}", b"()=>{return 1", b""])
def test_another_program_is_not_taken_for_the_same(other):
    assert not is_same_program(parse(b"()=>{return 1}", "javascript"), parse(other, "javascript"))


def test_a_layout_that_changes_the_program_is_dropped(run, monkeypatch):
    monkeypatch.setattr(layout._Formatter, "beautify", lambda _, text: text.replace(" ", "\n"))
    Path("a.js").write_bytes(SMALL)
    status, out, err = run("deminify", "a.js")
    assert (status, b"\n" in out, "kept the layout" in err) == (0, False, True)


def test_types_come_with_the_new_names(readable):
    source = SMALL.replace(b"{for(", b"{e=e.trim().toLowerCase();for(")
    (verdict,) = check_js([readable(source, types=True)])
    assert verdict["errors"] == []
    assert re.fullmatch(r"\(\w+: string, \w+: number\): any\[\]", verdict["signatures"][0])


def test_the_source_map_leads_every_token_back(run):
    source = (
        'import{join as j}from"p";export const s="😀é";\r\nconst{a:k}=j;export '.encode() + SMALL
    )
    Path("in").mkdir()
    Path("in/a b.js").write_bytes(source + b"\n//# sourceMappingURL=old.map")
    assert run("deminify", "in/a b.js", "--types", "-o", "out/a.js", "--source-map")[0] == 0
    output, content = Path("out/a.js").read_bytes(), Path("out/a.js.map").read_bytes()
    assert re.findall(rb"sourceMappingURL=(.*)", output) == [b"a.js.map"]
    assert json.loads(content)["sources"] == ["../in/a%20b.js"]

    def token(text, line, column):
        rest = text.decode().splitlines()[line - 1].encode("utf-16-le")[2 * column :]
        return re.match(r"\w+|.", rest.decode("utf-16-le"))[0]

    renamed = set()
    for found in mappings(content):
        old = token(source, found["originalLine"], found["originalColumn"])
        new = token(output, found["generatedLine"], found["generatedColumn"])
        assert old == (found["name"] or new)
        renamed |= {(old, new)} if found["name"] else set()
    assert sorted(old for old, _ in renamed) == list("efjknrst")


def test_on_standard_output_the_map_is_inline(run):
    Path("a.js").write_bytes(SMALL)
    inline = run("deminify", "a.js", "--source-map")[1].partition(b"base64,")[2]
    assert json.loads(base64.b64decode(inline))["sourcesContent"] == [SMALL.decode()]


def test_several_files_keep_their_folders_and_a_bad_one_stops_no_other(run):
    for name, source in (("a", SMALL), ("b", b"function f({"), ("c", SMALL)):
        Path(name).mkdir()
        Path(name, "index.js").write_bytes(source)
    status, _, err = run("deminify", *(f"{name}/index.js" for name in "abc"), "--out-dir", "out")
    assert (status, "b/index.js: syntax error" in err) == (2, True)
    written = {path.parent.name: path.read_bytes() for path in Path("out").rglob("*.js")}
    assert written == dict.fromkeys("ac", run("deminify", "a/index.js")[1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.js -o a.js", "would be overwritten"),
        ("a.js --out-dir .", "would be overwritten"),
        ("--source-map a.js b.js --out-dir out", "put --source-map after"),
        ("a.js b.js", "need --out-dir"),
        ("A.java", "not a JavaScript file"),
        ("missing.js", "No such file"),
    ],
)
def test_bad_usage_loses_nothing(run, arguments, cause):
    files = {"a.js": SMALL, "b.js": SMALL, "A.java": b"class A {}"}
    for name, source in files.items():
        Path(name).write_bytes(source)
    status, out, err = run("deminify", *arguments.split())
    assert (status, out, cause in err) == (2, b"", True)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == files


@pytest.mark.parametrize("source", [b"", b"// nothing\n", b"f()"])
def test_a_file_without_variables_is_no_error(readable, source):
    assert readable(source).strip() == source.strip()


def test_a_state_and_its_setter_are_named_as_a_pair(readable):
    source = b"""import{useState as n}from"react";
export function Menu(){const[e,t]=n(!1),[r,o]=n("");
return render({expanded:e,toggle:()=>t(!e),size:r.length,setDraftTitle:o})}"""
    pairs = re.findall(rb"\[(\w+), (\w+)\]", readable(source))
    assert pairs == [(b"expanded", b"setExpanded"), (b"draftTitle", b"setDraftTitle")]


def test_a_meaningless_name_that_stays_is_no_evidence(readable):
    first, second = (names(readable(SMALL.replace(b" f(", name))) for name in (b" f(", b" q("))
    assert first[1:] == second[1:]


def test_labels_and_messages_count_by_their_distance_from_a_variable():
    source = b'(function(e){e.maxSizes||fail("radius is missing")})();a,b,c,d,f,g,h,"far away"'
    document = parse(source, "javascript")
    (binding,) = document.bindings
    labels, quoted = NamePlaces(document, frozenset([binding])).beside(binding)
    assert labels["maxSizes"] == labels["~size"] > labels["fail"] and "e" not in labels
    assert set(quoted) == {"radius", "is", "missing"}


def test_a_property_that_is_used_alike_offers_its_name():
    source = b"(function(e,t){e.destroy();this.rawSocket.destroy();t.destroy();this.pool.end()})()"
    document = parse(source, "javascript")
    around = NamePlaces(document, frozenset(document.bindings))
    assert around.used_alike(name_graph(document).variables[0]) == {"rawSocket": 1, "socket": 1}


@pytest.mark.parametrize(
    "statement", [b"return a(),b(),c", b"if(x)return a(),b(),c", b"if(a(),b(),c)d()"]
)
def test_the_effects_before_a_comma_are_still_read_in_order(statement):
    document = parse(b"function f(){%s}" % statement, "javascript")
    spell_out(document)
    read = [leaf.text for leaf in leaves(document, ()) if leaf.text in tuple("abc")]
    assert read == ["a", "b", "c"]
    assert not any(node.kind == "sequence_expression" for node in document.root.walk())


@pytest.mark.parametrize("value", ["%s", "(%s)"])
def test_a_class_names_itself_in_parentheses_too(value):
    code = "var a = " + value % "class { constructor() { this.name = 'ParseError'; } }"
    assert hints(parse(code.encode(), "javascript").bindings[0]) == ["ParseError"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [("function a() {}", True), ("var a = function () {};", True), ("var a = b;", False)],
)
def test_a_function_with_a_prototype_is_a_constructor(code, expected):
    document = parse(f"{code} a.prototype.run = run;".encode(), "javascript")
    assert is_constructor(document.bindings[0]) == expected


def test_a_module_keeps_its_whole_name_past_an_escape():
    assert parse(rb"import a from 'a\tb';", "javascript").bindings[0].module == r"a\tb"
