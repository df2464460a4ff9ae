import pytest

from naturalize.languages import parse
from naturalize.languages.javascript.method_bodies import fields
from tests import judges
from tests.scopes.marks import check, unmarked

CLASSIC = {
    "var hoists": "function f() { g(a#1); { var a#1 = 1; } return a#1; } a#0;",
    "var stays in its function": "var a#1; function f() { var a#2; a#2; } a#1;",
    "var repeats": "function f(a#1) { var a#1; var a#1 = a#1; }",
    "functions hoist": "g#1(); function g#1() { g#1(); }",
    "let is per block": "let a#1; { a#2; let a#2; } a#1;",
    "closure": "function f(a#1) { return () => function () { return a#1 + b#0; }; }",
    "arrow": "const f = a#1 => a#1, g = (a#2, ...b#3) => { a#2(b#3); };",
    "function expression": "(function f#1() { f#1; }); f#0; (function g(g#2) { g#2; });",
    "object pattern": "const {a#1, b: c#2, [k#0]: d#3, e#4 = a#1} = o; f(a#1, b#0, c#2, d#3, e#4);",
    "array pattern": "const [a#1, , [b#2 = z#0], ...c#3] = o; f(a#1, b#2, c#3);",
    "pattern assigns": "let a#1, b#2; ({a#1, x: b#2 = 1} = o); [a#1, b#2] = [b#2, a#1];",
    "default sees parameters": "function f(a#1, b#2 = a#1, {c#3} = b#2) { c#3; }",
    "catch": "let e#1; try { e#1; } catch (e#2) { e#2; } finally { e#1; }",
    "catch pattern": "try {} catch ({message#1}) { message#1; } message#0;",
    "for": "let i#1; for (let i#2 = 0; i#2 < 1; i#2++) { let i#3; i#3; } i#1;",
    "for of": "for (const [a#1] of b#0) a#1; for (var k#2 in o) ; k#2; for (k#2 of o) ;",
    "switch": "let a#1; switch (a#1) { case a#2: let a#2; default: a#2; }",
    "class": "class A#1 extends B#0 { m(a#2) { return new A#1(a#2); } a() {} } A#1;",
    "class expression": "(class A#1 { m() { A#1; } }); A#0;",
    "computed method": "let k#1; ({ [k#1](k#2) { k#2; } });",
    "imports": "import a#1, {b#2, c as d#3} from 'x'; import * as e from 'y'; a#1(b#2, d#3);",
    "namespace import": "import * as a#1 from 'x'; a#1.a;",
    "exports": "let a#1, b; export {a#1 as b}; export {a as c} from 'x'; export default a#1;",
    "properties": "let a#1; o.a; ({a: 1, a() {}, get a() {}}); ({a#1}); o[a#1];",
    "labels": "let a#1; a: for (;;) { a#1; continue a; break a; }",
    "template": "let a#1; `a ${a#1}`; a#1`x`;",
    "generator": "async function f(a#1) { await a#1; } function* g(a#2) { yield a#2; }",
}
MODERN = {
    "default does not see the body": "let a#1; function f(b = a#1) { var a#2; a#2; }",
    "object rest": "const {a, ...rest#1} = o; ({...rest#1}); rest#1?.rest;",
    "catch without a name": "try {} catch { let e#1; e#1; } e#0;",
    "static block": "class A { static { var a#1; a#1; } b = a#0; }",
    "field": "let a#1; class A { a = a#1; [a#1] = 1; static m = (a#2) => a#2; }",
    "for await": "async () => { for await (const a#1 of b#0) a#1; };",
    "using": "{ using a#1 = open(); a#1; } a#0; for (using b#2 of c) b#2;",
    "jsx": "let A#1, b#2, div#3; <A#1 b={b#2}><div>{div#3}</div><b#2.C /><svg:b /></A#1>;",
    "non-ASCII": "let é#1 = '😀', 名#2 = é#1; 名#2;",
}
TYPESCRIPT = {
    "typeof": "const a#1 = 1; let b: typeof a#1; type T = { a: 1, [a#1]: 2 };",
    "predicate": "function f(a#1: unknown): a#1 is string { return !a#1; }",
    "assertion": "function f(a#1: unknown): asserts a#1 {}",
    "function type": "let a#1; let f: (a#2: number) => typeof a#2; a#1;",
    "overloads": "function f#1(a#2: 1): void; function f#1(a#3: any) { a#3; }",
    "labels in types": "let a#1; type T = [a: 1]; type U = { [a: string]: 1 }; a#1;",
    "namespace": "namespace N#1 { var a#2; a#2; } a#0; N#1;",
    "type qualifier": "import * as ns#1 from 'x'; function f(ns#2: ns#1.a.T) { ns#2; }",
    "enum": "let a#1; enum E#2 { a#3, b = a#3 } E#2.a; a#1;",
    "decorators": "let a#1; class A { @d(a#1) m(a#2) { a#2; } }",
    "parameter decorators": "let a#1; class A { m(@d(a#1) a#2) { a#2; } }",
    "private field": "class A { private a#1 = 1; m(a#2) { return this.a#1 + a#2; } }",
    "using": "{ using a#1 = f(), b#2 = a#1; b#2; } b#0;",
    "casts": "let a#1; (a#1 as T)!; a#1 satisfies T; <T>a#1;",
    "import alias": "import a#1 = require('x'); import b#2 = a#1.c; b#2;",
}


@pytest.mark.parametrize("name", [*CLASSIC, *MODERN])
def test_javascript(name):
    check((CLASSIC | MODERN)[name], "javascript")


@pytest.mark.parametrize("dialect", ["typescript", "tsx"])
@pytest.mark.parametrize("name", CLASSIC)
def test_the_typescript_grammars_bind_javascript_alike(name, dialect):
    check(CLASSIC[name], dialect)


@pytest.mark.parametrize("name", TYPESCRIPT)
def test_typescript(name):
    check(TYPESCRIPT[name], "typescript")


@pytest.mark.parametrize(
    ("value", "is_used"),
    [
        ("{ n() { return this.x; } }", False),
        ("{ n: function () { return () => this.x; } }", False),
        ("class { n() { return this.x; } }", False),
        ("{ n: () => this.x }", True),
        ("{ [this.x]() {} }", True),
        ("function () { return this.x; }.bind(this)", True),
    ],
)
def test_a_private_field_is_used_only_through_its_own_this(value, is_used):
    code = f"class A {{ private x = 1; m() {{ return {value}; }} }}"
    (field,) = (b for b in parse(code.encode(), "typescript").bindings if b.kind == "field")
    assert len(field.uses) == is_used


@pytest.mark.parametrize("dialect", ["javascript", "typescript"])
@pytest.mark.parametrize(
    ("value", "is_used"),
    [
        ("#x in o", True),
        ("{ n() { return this.#x; } }", True),
        ("class { #y; n() { return o.#x; } }", True),
        ("class { #x; n() { return o.#x; } }", False),
        ("class { #x() {} n() { return #x in o && o.#x; } }", False),
    ],
)
def test_a_private_name_belongs_to_the_nearest_class_that_declares_it(value, is_used, dialect):
    document = parse(f"class A {{ #x = 1; m(o) {{ return {value}; }} }}".encode(), dialect)
    field = next(b for b in document.bindings if b.kind == "field")
    assert not document.errors
    assert [read.name for read in field.reads] == ["#x"] * is_used


def test_kinds_and_forms():
    source = b"import i from 'x'; var v; let l; const c = 1; class K {} function f(p) {}"
    source += b" try {} catch (e) {}"
    assert [(b.name, b.kind, b.form) for b in parse(source, "javascript").bindings] == [
        ("i", "import", ""),
        ("v", "local", "var"),
        ("l", "local", "let"),
        ("c", "local", "const"),
        ("K", "class", ""),
        ("f", "function", ""),
        ("p", "parameter", ""),
        ("e", "local", "catch"),
    ]


def test_eslint_scope_agrees_with_every_case():
    sources = [unmarked(case)[0] for case in (CLASSIC | MODERN).values()]
    for source, verdict in zip(sources, judges.eslint_scope(sources), strict=True):
        assert "error" not in verdict, source
        document = parse(source, "javascript")
        assert not judges.graph_differences(document, verdict), source


@pytest.mark.parametrize(
    "code",
    [
        'const { load } = require("./store");',
        'const { load: fetchIt } = require("./store");',
        'const { files: { load } } = require("./store");',
        'import { load as fetchIt } from "./store";',
    ],
)
def test_a_name_knows_its_module_however_it_is_taken_from_it(code):
    assert [each.module for each in parse(code.encode(), "javascript").bindings] == ["./store"]


@pytest.mark.parametrize(
    ("code", "path"),
    [
        ('const x = require("pg");', ()),
        ('import * as x from "pg";', ()),
        ('import x from "pg";', ("default",)),
        ('import { Client as x } from "pg";', ("Client",)),
        ('const x = require("pg").Client;', ("Client",)),
        ('const { x = 1 } = require("pg");', ("x",)),
        ('const { Client: x = Other } = require("pg");', ("Client",)),
        ('const { types: { x } = {} } = require("pg");', ("types", "x")),
        ('const { "s-t": x } = require("pg");', ("s-t",)),
        ('import { "s-t" as x } from "pg";', ("s-t",)),
        ('const { [key]: x } = require("pg");', None),
        ('const { [key]: { x } } = require("pg");', None),
        ('const [x = 1] = require("pg");', None),
        ('function f({ x = 1 } = require("pg")) {}', None),
        ('const { builtins: x } = require("pg").types;', ("types", "builtins")),
        ('const pg = require("pg"), x = pg.Client;', ("Client",)),
        ('async function f() { const { Client: x } = await import("pg"); }', ("Client",)),
        ('const x = import("pg");', None),
        ('const x = require("pg").connect();', None),
        ('const pg = require("pg"); let x = pg.Client; x = other;', None),
        ('const pg = require("pg"); function f() { const x = pg.defaults; }', None),
        ("var { x } = y, { y } = x;", None),
    ],
)
def test_a_name_knows_the_export_that_it_stands_for(code, path):
    (x,) = (each for each in parse(code.encode(), "javascript").bindings if each.name == "x")
    assert x.imported == (None if path is None else ("pg", path))


def test_a_call_knows_the_export_that_it_calls():
    code = 'const db = require("./db"); db.users.get(1); require("./log").warn(); other.get();'
    calls = [each for each in parse(code.encode(), "javascript").calls if each.name != "require"]
    assert [each.imported for each in calls] == [
        ("./db", ("users", "get")),
        ("./log", ("warn",)),
        None,
    ]


@pytest.mark.parametrize(
    ("modifier", "expected"), [("override", ["db"]), ("readonly", ["db"]), ("", [])]
)
def test_a_parameter_with_a_modifier_is_a_field(modifier, expected):
    code = f"class A extends B {{ constructor({modifier} db: Db) {{ super(); }} run() {{}} }}"
    (method,) = parse(code.encode(), "typescript").methods
    assert list(fields(method)) == expected
