# ruff: noqa: E501 (a case reads best on one line)
"""Valid syntax beyond the grammars parses, and `t` is then renamed in full or not at all."""

import pytest

from naturalize.languages import parse
from naturalize.syntax import grammar_workarounds as gaps
from tests.fixes.cases import refusal, renamed, sides

T = "«t→topic»"
JSX = [
    f"<p>Q & A && {{{T} & 1}} &frac34; &#128512; R&D</p>",
    f"<a href=\"https://a.example/?b=1&c\" title='&'>see http://a.example & {{{T}}}</a>",
    f'<label class="a" for={{{T}}} default in={{"a" in {T}}} xlink:if="b" />',
    f"<switch><var>{{{T}}}</var><{T}.default /></switch>",
]
SCRIPTS = [
    f'export * as a from "a" with {{ type: "json" }}; g({T});',
    f'export {{ t }} from "a" assert {{ type: "json" }}\n[{T}].map(g);',
    f'import defer * as a from "a"; import {{ class as b }} from "b"; export {{ {T} as new }};',
    f"class A {{ static accessor a = {T}; accessor #b }}",
    f"const using = {T}; using(using.a, {{ using }});",
]
TYPESCRIPT = [
    f"g(db.sql<{{ a: () => B<C> }}[]>`a ${{{T}}}`, `<b>`, `a<b>`);",
    f"styled(A)<{{\n  a: B & C; // why\n}}>`${{{T}}}`;",
    f"class A<in out B, /* c */ out C = typeof {T}> {{}} g([a, 'b' in {T}]);",
    f"abstract class A {{ abstract override a: typeof {T}; override accessor b = {T}; static declare c: C; static [d: string]: D }}",
    f"interface A {{\n  a: B // why\n  <C>(c: typeof {T}): C\n  in?: D\n}}",
    f"type A = [symbol: typeof {T}, number?: B];",
    f'let a: (import("a").B | C)[] = {T}, b = f<typeof import("b")>(); import("c").then({T});',
    f"const abstract = {T}; abstract.trim();",
    f"for (using a of {T}) g(a);",
    f'export import a = require("a"); export type * from "b"; g({T});',
]
JAVA = [
    f"switch (o) {{ case final String {T} when {T}.isEmpty() -> g({T}); default -> {{}} }}",
    f'switch (o) {{ case @A(b = ")") @c.D String {T} -> g({T}); default -> {{}} }}',
    f"if (o instanceof a.B.C<D>(E.F(final int {T}), var u)) g(new B.C({T}));",
    f"int {T} = 1; switch (o) {{ case A _, B(C _, D()) when g({T}) -> {{}} default -> {{}} }}",
    f"int {T} = 1; class B {{ void g(final int a, String @C ... b) {{ g({T}); }} }}",
    f"int {T} = 1; class B {{ void g(String @a.C... b) {{ g({T}); }} }}",
    f"class B extends C {{ B(int {T}) {{ g({T}); /* c */ super({T}); }} B() {{ g(); this(1); }} }}",
]
CASES = [
    *((d, f"export function f({T}) {{ return {c}; }}") for c in JSX for d in ("javascript", "tsx")),
    *((d, f"export {{}}; let {T}; {c}") for c in SCRIPTS for d in ("javascript", "typescript")),
    *((d, f"export {{}}; let {T}; {c}") for c in TYPESCRIPT for d in ("typescript", "tsx")),
    *(("java", f"class A {{ void f(Object o) {{ {c} }} }}") for c in JAVA),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("dialect", "case"), CASES)
def test_a_rename_reaches_every_use(dialect, case, newline):
    before, after = sides(case.replace("\n", newline))
    assert renamed(before, dialect, "t", "topic") == after


def test_a_variable_named_like_a_keyword_is_renamed():
    before, after = sides(
        "export const f = («abstract→summary») => { «abstract→summary».trim(); };"
    )
    assert renamed(before, "typescript", "abstract", "summary") == after


@pytest.mark.parametrize(
    ("dialect", "source"),
    [
        ("typescript", "function f(t) { return sql<(typeof t)[]>`a`; }"),
        ("typescript", "let topic; function f(t) { return sql<(typeof topic)[]>`${t}`; }"),
        ("java", "class A { void f() { final int t = 1; switch (o) { case @B(t) C c -> {} } } }"),
        ("java", "class A { void f() { final int t = 1; class B { void g(C @D(t) ... c) {} } } }"),
    ],
)
def test_a_name_in_skipped_text_stops_a_rename(dialect, source):
    assert "where no rename can follow it" in refusal(source, dialect, "t", "topic")


@pytest.mark.parametrize(
    ("dialect", "source"),
    [
        ("javascript", "const class = <a>b & c</a>;"),
        ("javascript", "g(a &, <b />);"),
        ("typescript", "g(a, out b, c);"),
        ("java", "class A { void f() { g(final a); } }"),
    ],
)
def test_real_errors_stay_errors(dialect, source):
    assert parse(source.encode(), dialect).errors


def test_a_file_that_parses_is_parsed_once(monkeypatch):
    monkeypatch.delattr(gaps, "reparse")
    assert not parse(b"g(a & b, <c>&amp;</c>);", "javascript").errors
