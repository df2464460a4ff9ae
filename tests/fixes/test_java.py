# ruff: noqa: E501 (a case reads best on one line)
"""Unless a case says otherwise, it is the body of a class in which `t` is renamed to `topic`."""

import pytest

from tests import judges
from tests.fixes.cases import refusal, renamed, sides

T = "«t→topic»"

COMPILING = {
    "local": f'String f() {{ String {T} = "t"; return {T} + {T}.trim(); }} // t',
    "method": f"int t(int {T}) {{ return t({T}) + this.t({T}); }}",
    "method with the new name": f"int topic(int {T}) {{ return topic({T}); }}",
    "label": f"void f(boolean {T}) {{ t: while ({T}) {{ if ({T}) break t; continue t; }} }}",
    "method reference": f"int t() {{ return 0; }} Runnable f(A {T}) {{ return {T}::t; }}",
    "field of the old name": f"int t; void f() {{ t++; int {T} = 1; this.t = {T}; }}",
    "qualified field of the new name": f"int topic; A(int {T}) {{ this.topic = {T}; }}",
    "delegating constructor": f"record R(int a) {{ R(String {T}) {{ this({T}.length()); }} }}",
    "field used before the local": f"int topic; int f() {{ topic++; int {T} = 1; return {T}; }}",
    "sibling block": f"void f() {{ {{ int {T} = 1; }} {{ int topic = 2; }} int topic; }}",
    "lambda": f"Runnable f(int {T}) {{ return () -> f({T}); }}",
    "pattern": f"int t; int f(Object o) {{ return o instanceof Integer {T} ? {T} : t; }}",
    "resource": f'void f() {{ try (var {T} = new java.util.Scanner("")) {{ {T}.next(); }} }}',
    "known supertype": f"Object f(int {T}) {{ return new Runnable() {{ public void run() {{ f({T}); }} }}; }}",
    "supertype in the file": f"class B {{ int t; }} Object f(int {T}) {{ f({T}); return new B() {{ int u = t; }}; }}",
    "private field is not inherited": f"class B {{ private int topic; }} Object f(int {T}) {{ return new B() {{ int u = {T}; }}; }}",
    "qualified super": f"interface t {{ default void f() {{}} }} class B implements t {{ void g(int {T}) {{ t.super.f(); }} }}",
    "constant label": f"void f(int k) {{ final int {T} = 1; switch (k) {{ case {T}: }} }}",
    "enum label": f"enum E {{ t }} void f(E e, int {T}) {{ switch (e) {{ case t: f(e, {T}); }} }}",
    "@param": f"/** t\n * @param {T} the t\n * @param tt t\n */ @Deprecated void f(int {T}, int tt) {{}}",
    "@param of an overload": f"/** @param {T} */ void f(int... {T}) {{}} /** @param t */ void f(int t) {{}}",
    "other constructor of a record": f"record R(int a, int b) {{ R(int {T}) {{ this({T}, 1); }} }}",
}
FRAMEWORKS = {
    "harmless annotations": f"@Override void f(@Nullable T {T}) {{}}",
    "Spring with a name": f'@GetMapping("/{{t}}") void f(@PathVariable("t") T {T}) {{}}',
    "Jackson with a name": f'@JsonCreator A(@JsonProperty("t") T {T}) {{}}',
    "local of a handler": f"@GetMapping void f() {{ T {T}; }}",
    "lambda in a handler": f"@GetMapping void f() {{ g({T} -> {T}); }}",
}
REFUSED = {
    "captures a field": ("int topic; int f(int t) { return topic; }", "would mean the parameter"),
    "captures an inherited field": (
        "class B extends Base { int f(int t) { return topic; } }",
        "would mean the parameter",
    ),
    "captures a package": ("void f(int t) { topic.Util.g(); }", "would mean the parameter"),
    "captured by a field": (
        "void f(int t) { new Object() { int topic, u = t; }; }",
        "would mean the field",
    ),
    "captured by an inherited field": (
        "class B { int topic; } void f(int t) { new B() { int u = t; }; }",
        "would mean the field",
    ),
    "captured by an inner parameter": (
        "void f(int t) { class L { int g(int topic) { return t; } } }",
        "would mean the parameter",
    ),
    "unknown supertype": ("void f(int t) { new Base() { int u = t; }; }", "inherited from `Base`"),
    "unknown supertype further up": (
        "class B extends Base {} void f(int t) { new B() { int u = t; }; }",
        "inherited from `Base`",
    ),
    "declared twice": ("void f(int t, int topic) {}", "would clash"),
    "hides a local": ("void f(int topic) { { int t; } }", "would clash"),
    "hidden by a lambda": ("void f(int t) { g(topic -> 1); }", "would clash"),
    "hidden by a pattern": ("void f(int t) { g(o instanceof T topic); }", "would clash"),
    "hides a component": ("record R(int topic) { R { int t; } }", "would clash"),
    "hides a label's constant": ("void f(int t) { switch (k) { case topic: } }", "would clash"),
    "may be an enum's constant": (
        "void f() { final int t = 1; switch (g()) { case t: } }",
        "enum's constant",
    ),
    "constant loop": ("void f() { if (!(o instanceof T t)) while (ON) {} g(t); }", "constant"),
    "public field": ("public int t;", "a field"),
    "private field": ("private int t;", "a field"),
    "enum constant": ("enum E { t }", "a field"),
    "record component": ("record R(int t) {}", "record component"),
    "canonical constructor": (
        "record R(int t) { R(int t) { this.t = t; } }",
        "canonical constructor",
    ),
    "Spring path": ('@GetMapping("/{t}") void f(@PathVariable T t) {}', "`@PathVariable`"),
    "Spring option only": ("void f(@RequestParam(required = false) T t) {}", "`@RequestParam`"),
    "Spring empty name": ('void f(@RequestParam(name = "") T t) {}', "`@RequestParam`"),
    "Spring empty value": ('void f(@RequestParam("") T t) {}', "`@RequestParam`"),
    "Spring bare parameter": ("@GetMapping void f(T t) {}", "`@GetMapping`"),
    "Spring expression": ('@Cacheable(key = "#t") void f(@Param("u") T t) {}', "`@Cacheable`"),
    "Spring bean": ("@Service class B { B(T t) {} }", "`@Service`"),
    "Spring inherited route": (
        "@RestController class B { @Override void f(T t) {} }",
        "`@RestController`",
    ),
    "Spring Data": ("interface B extends JpaRepository<T, U> { T find(T t); }", "data mapper"),
    "Jackson": ("@JsonCreator A(T t) {}", "`@JsonCreator`"),
    "Jackson without annotations": ("com.fasterxml.jackson.X x; A(T t) {}", "data mapper"),
    "unknown annotation": ("void f(@Ours T t) {}", "`@Ours`"),
    "code in a comment": ("void f(int t) { // \\u000a t++;\n }", "may hide code"),
    "code in a string": (
        '/* \\u0022 */ void f(int t) { g("\\u0022 + t + \\u0022"); }',
        "may hide code",
    ),
    "syntax error": ("void f(int t) {} void g() { int = ; }", "syntax error"),
}


def in_class(case):
    return f"class A {{ {case}\n}}"


IMPORTS = """import org.springframework.web.bind.annotation.*;
import org.springframework.data.repository.query.Param;
import com.fasterxml.jackson.annotation.JsonProperty;
"""


def with_imports(case):
    return (IMPORTS if '("' in case else "") + in_class(case)


@pytest.mark.parametrize("name", [*COMPILING, *FRAMEWORKS])
def test_accepted(name):
    before, after = sides(with_imports((COMPILING | FRAMEWORKS)[name]))
    assert renamed(before, "java", "t", "topic") == after


def test_javac_finds_the_accepted_cases_unchanged(tmp_path):
    before, after = {}, {}
    for number, case in enumerate(COMPILING.values()):
        path = f"p{number}/A.java"
        before[path], after[path] = sides(f"package p{number}; {in_class(case)}")
    classes = judges.javac(tmp_path / "before", before), judges.javac(tmp_path / "after", after)
    assert judges.bytecode_differences(*classes) == []


@pytest.mark.parametrize("name", REFUSED)
def test_refused(name):
    source, reason = REFUSED[name]
    assert reason in refusal(with_imports(source), "java", "t", "topic")


def test_a_field_of_the_platform_captures():
    source = "import java.util.*; " + in_class("void f(int t) { new ArrayList<T>() {{ g(t); }}; }")
    assert b"g(topic)" in renamed(source.encode(), "java", "t", "topic")
    assert "inherited from `ArrayList`" in refusal(source, "java", "t", "modCount")


def test_a_variable_cannot_obscure_a_class():
    source = in_class("Object f(int t) { return String.valueOf(t); }")
    assert "would mean the parameter" in refusal(source, "java", "t", "String")


@pytest.mark.parametrize("name", ["byte", "null", "_", "1st", "a-b"])
def test_illegal_names(name):
    assert "not a legal name" in refusal(in_class("void f(int t) {}"), "java", "t", name)
