# ruff: noqa: E501 (a case reads best on one line)
"""Unless a case says otherwise, it is a module in which `t` is renamed to `topic`."""

import pytest

from tests import judges
from tests.fixes.cases import refusal, renamed, sides

T = "«t→topic»"
KEPT = "«t→t: topic»"

ACCEPTED = {
    "closure": f"function f({T}) {{ return () => `t ${{{T}}}`; }} // t",
    "shorthand property": f"const {T} = 1; g({{{KEPT}, u}});",
    "shorthand pattern": f"const {{{KEPT}}} = o; g({T});",
    "shorthand pattern with a default": f"function f({{{KEPT} = 1}}) {{ return {T}; }}",
    "shorthand pattern that assigns": f"let {T}; ({{{KEPT}}} = o); ({{{KEPT} = 1}} = o);",
    "rest": f"const {{a, ...{T}}} = o; g({{...{T}}});",
    "keys and members": f"let {T}; g({{t: {T}, [{T}]: 1}}, o.t, o?.t, o[{T}], 't');",
    "methods": f"let {T}; class A {{ t() {{ return this.t({T}); }} static t = {T}; }}",
    "label": f"let {T}; t: for (;;) {{ if ({T}) break t; continue t; }}",
    "label with the new name": f"let {T}; topic: for (;;) if ({T}) break topic;",
    "inner namesake": f"let {T}; function f(t) {{ return t; }} g({T});",
    "inner namesake of the new name": f"let {T}; function f(topic) {{ return topic; }} g({T});",
    "outer name not used inside": f"let topic; function f({T}) {{ return {T}; }} g(topic);",
    "repeated var": f"function f() {{ var {T} = 1; {{ var {T}; }} return {T}; }}",
    "exported under another name": f"const {T} = 1; export {{{T} as t}}; export default {T};",
    "parameter of an exported function": f"export function f({T}) {{ return {T}; }}",
    "function with its own name": f"const {T} = function own() {{}};",
    "function inside a call": f"const {T} = memo(() => 1);",
    "indirect eval": f"function f({T}) {{ (0, eval)('t'); o.eval('t'); }}",
    "eval elsewhere": f"function f({T}) {{ return {T}; }} function g() {{ eval('t'); }}",
    "JSX": f'function f({T}) {{ return <t t="t" {{...{T}}}>t {{{T}}}<{T}.A></{T}.A></t>; }}',
    "@param": f"/** t\n * @param {{{{t: string}}}} {T} the t\n * @param tt\n */ function f({T}, tt) {{}}",
    "optional @param": f"/** @param {{number}} [{T}=1] */ const f = ({T}) => {T};",
    "@param of a property": f"/** @param {{T}} {T}\n@param {{U}} {T}.t */ export function f({T}) {{}}",
    "@param of a method": f"class A {{ /** @arg {T} */ m({T}) {{}} /** @arg t */ n(t) {{}} }}",
    "@param of an outer function": f"/** @param t */ function f() {{ return ({T}) => {T}; }}",
    "@param of a pattern": f"/** @param t */ function f({{{KEPT}}}) {{}}",
    "JSDoc predicate": f"/** @returns {{{T} is Topic}} */ function f({T}) {{}}",
    "JSDoc key": f"const {T} = 1; /** @type {{{{t: 1, u?: a.t}}}} */ let a; /** {{@link t}} */",
    "AngularJS array": f"angular.module('m').controller('c', ['t', function ({T}) {{}}]);",
    "AngularJS array, wrapped": f"angular.module('m').controller('c', ['t', (({T}) => 1)]);",
    "AngularJS callback": f"angular.module('m'); topics.map(({T}) => {T});",
}
ACCEPTED_TYPESCRIPT = {
    "typeof": f"const {T} = 1; let a: typeof {T}; interface I {{ t: 1; m(t: 1): typeof t }}",
    "predicate": f"function f({T}: unknown): {T} is string {{ return !{T}; }}",
    "overload": f"function f(t: 1): void; function f({T}: number) {{ g({T}); }}",
    "plain constructor parameter": f"class A {{ t: 1; constructor({T}: 1) {{ this.t = {T}; }} }}",
    "decorator of a parameter": f"const {T} = 1; class A {{ m(@d({T}) t: 1) {{ return t; }} }}",
    "namespace of a type": f"import * as t from 'x'; function f({T}: t.Type) {{ return {T}; }}",
    "private to a namespace": f"namespace N {{ const {T} = 1; export const u = {T}; }}",
}
REFUSED = {
    "captures an outer name": (
        "let topic; function f(t) { return topic; }",
        "would mean the parameter",
    ),
    "captures a global": ("function f(t) { return topic; }", "would mean the parameter"),
    "captures an import": ("import topic from 'x'; (t) => topic;", "would mean the parameter"),
    "captures in a default": ("let topic; function f(a = topic, t) {}", "would mean the parameter"),
    "captured by an inner name": ("let t; { let topic; g(t); }", "would mean the local"),
    "captured by a later var": ("let t; function f() { g(t); var topic; }", "would mean the local"),
    "captured by a function's name": (
        "let t; (function topic() { t; });",
        "would mean the function",
    ),
    "declared twice": ("let t, topic;", "declared twice"),
    "joins a var": ("function f(t) { var topic; }", "declared twice"),
    "hoists past a let": ("function f() { { let topic; var t; } }", "hoisted past"),
    "clashes with a catch": ("try {} catch (t) { let topic; }", "would clash"),
    "exported": ("export const t = 1;", "exported"),
    "exported pattern": ("export const {a: [t]} = o;", "exported"),
    "export list": ("const t = 1; export {t};", "exported"),
    "import": ("import {t} from 'x';", "an import"),
    "function": ("function t() {}", "a function"),
    "class": ("class t {}", "a class"),
    "eval": ("function f(t) { return () => eval(code); }", "`eval`"),
    "eval in parentheses": ("function f(t) { (eval)(code); }", "`eval`"),
    "arrow": ("const t = () => 1;", "`.name`"),
    "anonymous function": ("let t; t = function () {};", "`.name`"),
    "anonymous class": ("let t; t ??= (class {});", "`.name`"),
    "function as a default": ("function f({t = () => 1}) {}", "`.name`"),
    "AngularJS controller": ("app.controller('c', function (t) {});", "AngularJS"),
    "AngularJS service beside it": ("function C($scope, t) {}", "AngularJS"),
    "AngularJS by reference": ("const C = function (t) {}; app.factory('c', C);", "AngularJS"),
    "AngularJS by assignment": ("let C; C = function (t) {}; app.factory('c', C);", "AngularJS"),
    "AngularJS by two names": ("let C, D; C = D = (t) => 1; app.factory('c', C);", "AngularJS"),
    "AngularJS as it is assigned": ("let C; app.factory('c', C = (t) => 1);", "AngularJS"),
    "AngularJS, wrapped value": ("const C = (function (t) {}); app.factory('c', C);", "AngularJS"),
    "AngularJS, wrapped argument": ("app.controller('c', (function (t) {}));", "AngularJS"),
    "printed": ("const c = ((t) => t); c.toString();", "function's source"),
    "printed by its own name": ("const c = function d(t) { (String)(d); };", "function's source"),
    "ngInject": ("class C { /* @ngInject */ constructor(t) {} }", "AngularJS"),
    "JSX pragma": ("/** @jsx t */ function f(t) { return <a />; }", "JSX"),
    "JSDoc typeof": ("function f(t) { /** @type {typeof t} */ let u; }", "JSDoc type"),
    "JSDoc on lines": ("function f(t) { /** @type {{\n * a: typeof t\n * }} */ }", "JSDoc type"),
    "JSDoc type last": ("function f(t) { /** @param a {typeof t} */ (a) => a; }", "JSDoc type"),
    "JSDoc namespace": ("const t = require('t'); /** @param {t.Type} a */ (a) => a;", "JSDoc type"),
    "Unicode escape": (r"let t; \u0074 = 1;", "escape"),
    "syntax error": ("function f(t) {} function g() { let = = 1; }", "syntax error"),
}
REFUSED_TYPESCRIPT = {
    "private parameter property": (
        "class A { constructor(private t: T) {} }",
        "parameter property",
    ),
    "readonly parameter property": (
        "class A { constructor(readonly t?: T) {} }",
        "parameter property",
    ),
    "AngularJS, cast function": ("app.controller('c', function (t) {} as any);", "AngularJS"),
    "AngularJS, cast reference": ("function C(t) {} app.factory('c', C as any);", "AngularJS"),
    "AngularJS, cast call": ("(app.factory as any)('c' as Name, (t) => 1);", "AngularJS"),
    "AngularJS, cast target": ("let C; (C as any) = (t) => 1; app.factory('c', C);", "AngularJS"),
    "function given to a cast": ("let t; (t as any) = () => 1;", "`.name`"),
    "decorator in parentheses": ("class A { @(Bind('t')) m(t: T) {} }", "decorator"),
    "private field": ("class A { private t = 1; }", "a field"),
    "ambient": ("declare const t: T;", "declared elsewhere"),
    "global": ("declare global { var t: T; }", "declared elsewhere"),
    "global beside a local": ("var t; declare global { var t: T; }", "declared elsewhere"),
    "exported from a namespace": ("namespace N { export const t = 1; }", "exported"),
    "also a type": ("const t = 1; type t = 1; export default t;", "stands for a type"),
    "joins a type": ("const t = 1; type topic = 1; export default t;", "stands for a type"),
    "merged namespace": (
        "const t = 1; namespace N { g(t); } namespace N {}",
        "another declaration",
    ),
    "field initialiser": ("class A { a = topic; constructor(t: T) {} }", "would clash"),
}
SCRIPTS = {
    "global": ("var t = 1;", "top of a script"),
    "hoisted global": ("if (a) { var t = 1; }", "top of a script"),
    "UMD": ("var t = 1; if (typeof module) module.exports = t;", "top of a script"),
    "shimmed require": ("if (typeof(require)) shim(); var t = require('t');", "top of a script"),
    "with": ("function f(t) { with (o) { g(t); } }", "`with`"),
    "function in a block": ("function f(t) { { function topic() {} } g(t); }", "outside its block"),
    "var in a catch": ("function f() { try {} catch (t) { var t = 1; } }", "hoisted past"),
}
OTHER_NAMES = {
    "component becomes an element": (
        "function f(T) { return <T />; }",
        "T",
        "topic",
        "no longer name",
    ),
    "captures a component": ("function f(t) { return <Topic />; }", "t", "Topic", "would mean"),
    "hides React": ("function f(t) { return <a />; }", "t", "React", "JSX"),
    "Jest": ("const mockT = 1; jest.mock('a', () => mockT);", "mockT", "topic", "Jest"),
    "AMD": ("define(function (require) {});", "require", "load", "module loaders"),
    "private field": ("class A { #t = 1; }", "#t", "topic", "a field"),
    "prototype key": ("let t; g({t});", "t", "__proto__", "meaning of its own"),
    "contextual keyword": ("let t; t\nu = 1;", "t", "using", "parse differently"),
}


def module(case):
    return f"{case}\nexport {{}};"


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepted(name):
    before, after = sides(module(ACCEPTED[name]))
    assert renamed(before, "javascript", "t", "topic") == after


def test_eslint_scope_finds_the_accepted_cases_unchanged():
    before, after = zip(*(sides(module(case)) for case in ACCEPTED.values()), strict=True)
    verdicts = list(map(judges.meaning, judges.eslint_scope(before + after)))
    assert not any("error" in verdict for verdict in verdicts)
    assert verdicts[: len(before)] == verdicts[len(before) :]


@pytest.mark.parametrize("dialect", ["typescript", "tsx"])
@pytest.mark.parametrize("name", ACCEPTED_TYPESCRIPT)
def test_accepted_in_typescript(name, dialect):
    before, after = sides(module(ACCEPTED_TYPESCRIPT[name]))
    assert renamed(before, dialect, "t", "topic") == after


@pytest.mark.parametrize("name", REFUSED)
def test_refused(name):
    source, reason = REFUSED[name]
    assert reason in refusal(module(source), "javascript", "t", "topic")


@pytest.mark.parametrize("dialect", ["javascript", "typescript"])
def test_a_loop_cannot_be_using_of(dialect):
    source = module("for (using t of files) t.read();")
    assert "using of" in refusal(source, dialect, "t", "of")


@pytest.mark.parametrize("name", REFUSED_TYPESCRIPT)
def test_refused_in_typescript(name):
    source, reason = REFUSED_TYPESCRIPT[name]
    assert reason in refusal(module(source), "typescript", "t", "topic")


@pytest.mark.parametrize("name", SCRIPTS)
def test_refused_in_a_script(name):
    source, reason = SCRIPTS[name]
    assert reason in refusal(source, "javascript", "t", "topic")


@pytest.mark.parametrize("name", OTHER_NAMES)
def test_refused_for_the_name(name):
    source, old, new, reason = OTHER_NAMES[name]
    assert reason in refusal(module(source), "javascript", old, new)


@pytest.mark.parametrize(
    "name", ["class", "await", "undefined", "2nd", "a b", "a.b", "a=1", "x²", ""]
)
def test_illegal_names(name):
    assert "not a legal name" in refusal(module("let t;"), "javascript", "t", name)


def test_typescript_output_keeps_its_exports():
    source = "export let a = 1; function f(t: number) { return t + a; }"
    assert "compiles modules" in refusal(source, "typescript", "t", "exports")


def test_a_component_stays_a_component():
    before, after = sides("function f({«T→T: Topic»}) { return <«T→Topic»>T</«T→Topic»>; }")
    assert renamed(before, "tsx", "T", "Topic") == after


@pytest.mark.parametrize("head", ["require('a');", "module.exports = 1;", "#!/usr/bin/env node\n"])
def test_the_top_of_a_commonjs_file_is_private(head):
    before, after = sides(f"{head} var {T} = 1; g({T});")
    assert renamed(before, "javascript", "t", "topic") == after


@pytest.mark.parametrize(
    "case",
    [
        f"const {T} = () => {T};",
        f"function {T}() {{}} class A extends {T} {{}}",
        f"import {{«t→t as topic»}} from 'x'; g({T});",
        f"import {{a as {T}}} from 'x'; export {{{T} as a}};",
    ],
)
def test_minified_code_has_no_names_left_to_protect(case):
    before, after = sides(module(case))
    assert renamed(before, "javascript", "t", "topic", minified=True) == after


@pytest.mark.parametrize("source", ["export function t() {}", "var t;", "(t) => eval(a);"])
def test_minified_code_keeps_the_names_that_are_seen(source):
    assert "cannot rename" in refusal(source, "javascript", "t", "topic", minified=True)
