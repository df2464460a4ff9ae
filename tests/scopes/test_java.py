# ruff: noqa: E501 (a case reads best on one line)
import pytest

from naturalize.languages import parse
from tests.scopes.marks import check

# Each is the body of a class.
CLASSIC = {
    "local hides a field": "int a#1; void f() { a#1++; int a#2 = 0; a#2++; this.a#1++; }",
    "field declared later": "int f() { return a#1; } int a#1;",
    "parameters": "A(int a#1, String... b#2) { g(a#1, b#2); } void f(int a#3[]) { g(a#3); }",
    "declarators": "void f() { int a#1 = 1, b#2 = a#1; g(b#2); }",
    "blocks": "void f() { { int a#1; a#1 = 1; } { int a#2; a#2 = 1; } a#0 = 1; }",
    "initialisers": "static { int a#1 = 1; g(a#1); } { g(a#0); }",
    "for": "void f() { for (int i#1 = 0; i#1 < 1; i#1++) g(i#1); g(i#0); }",
    "for each": "int[] a#1; void f() { for (int a#2 : a#1) g(a#2); g(a#1); }",
    "catch": "void f() { try { g(e#0); } catch (X | Y e#1) { g(e#1); } finally { g(e#0); } }",
    "resources": "void f() { try (R a#1 = g(); R b#2 = g(a#1)) { g(b#2); } catch (X e) { g(a#0); } }",
    "lambdas": "void f(int c#1) { g(a#2 -> a#2 + c#1, (a#3, b) -> a#3, (int a#4) -> { g(a#4); }); }",
    "anonymous class": "void f(int a#1, int b#2) { new T(a#1) { int a#3; int g() { return a#3 + b#2; } }; }",
    "local class": "void f(int a#1) { class L { int g() { return a#1; } int h(int a#2) { return a#2; } } }",
    "nested class": "int a#1, b#2; class B { int a#3; int g() { return a#3 + b#2 + this.a#3; } }",
    "switch": "void f(int k) { switch (k) { case 1: int a#1; break; default: a#1 = 1; } g(a#0); }",
    "methods and labels": "void f(int a#1) { a: for (;;) { a(a#1); o.a(); g(o.a); break a; } }",
    "method reference": "void f(T a#1) { g(a#1::a, T::a); }",
    "annotation": "static final int a#1 = 1; @T(a = a#1) void f(int b) {}",
    "enum": "enum E { X#1, Y(X#1) { int g() { return a#2; } }; static int a#2; }",
    "interface": "interface I { int a#1 = 1; default int f() { return a#1; } }",
    "not a cast": "int f(int[] a#1, T b#2) { return (a#1.length) - 1 + (b#2.c.d) + 2; }",
}
FILE_WIDE = {
    "inherited field": "class B { int a#1; } void f(int a#2) { new B() { int g() { return a#1; } }; g(a#2); }",
    "inherited twice": "void f(int a#2) { class L extends C { int g() { return a#1; } } } "
    "class C implements I {} interface I { int a#1 = 1; }",
    "private is not inherited": "class B { private int a; } void f(int a#1) { new B() { int b = a#1; }; }",
    "own field wins": "class B { int a#1; } class C extends B { int a#2; int b = a#2; }",
    "cyclic": "class B extends C { int a#1; } class C extends B { int b = a#1; }",
    "constant label": "void f(int k) { final int a#1 = 1; switch (k) { case a#1: } }",
    "enum label": "void f(E k, int a#1) { switch (k) { case a: g(a#1); } }",
    "resource by name": "void f(R a#1) { try (a#1) {} }",
    "record": "record R(int a#1) { R { g(a#1); } int f(int a#2) { return a#2 + this.a#1; } }",
    "empty record": "record R(int a#1) {}",
    "qualified super": "void f(int I#1) { I.super.f(I#1); g(I.super.a, I.super::f, I.this); }",
    "contextual keywords": "void f(int record#1, int when#2) { var var#3 = record#1 + when#2; g(var#3); }",
    "annotated": "void f() { final int a#1 = 1; for (@T(a#1) int b : c) try {} catch (@T(a#1) X e) {} }",
}
# Each is the body of a method, where `s#0` would be a field.
PATTERNS = {
    "then": "if (o instanceof T s#1) g(s#1); else g(s#0); g(s#0);",
    "else": "if (!(o instanceof T s#1)) g(s#0); else g(s#1); g(s#0);",
    "and": "g(o instanceof T s#1 && s#1.ok(), s#0);",
    "or": "g(!(o instanceof T s#1) || s#1.ok(), o instanceof T s || s#0.ok());",
    "long chain": "g(o instanceof T s#1 && s#1.ok()" + " || s#0.ok()" * 70 + ");",
    "ternary": "g(o instanceof T s#1 ? s#1 : s#0);",
    "early return": "if (!(o instanceof T s#1)) return; g(s#1);",
    "else throws": "if (o instanceof T s#1) {} else throw e; g(s#1);",
    "both arms leave": "if (!(o instanceof T s#1)) { if (c) return; else throw e; } g(s#1);",
    "one arm leaves": "if (!(o instanceof T s#1)) { if (c) return; } g(s#0);",
    "nested if": "if (c) if (!(o instanceof T s#1)) return; g(s#0);",
    "else if": "if (c) return; else if (!(o instanceof T s#1)) return; g(s#0);",
    "endless loop": "if (!(o instanceof T s#1)) while (true) {} g(s#1);",
    "broken loop": "if (!(o instanceof T s#1)) for (;;) { break; } g(s#0);",
    "do returns": "if (!(o instanceof T s#1)) do { return; } while (c); g(s#1);",
    "finally throws": "if (!(o instanceof T s#1)) try {} finally { throw e; } g(s#1);",
    "switch leaves": "if (!(o instanceof T s#1)) switch (k) { case 1: default: return; } g(s#1);",
    "switch breaks": "if (!(o instanceof T s#1)) switch (k) { case 1: break; default: return; } g(s#0);",
    "rules leave": "if (!(o instanceof T s#1)) switch (k) { default -> throw e; } g(s#1);",
    "label leaves": "if (!(o instanceof T s#1)) l: { return; } g(s#1);",
    "label breaks": "l: if (!(o instanceof T s#1)) break l; g(s#0);",
    "while": "while (o instanceof T s#1) g(s#1); g(s#0);",
    "until": "while (!(o instanceof T s#1)) { l: { break l; } } g(s#1);",
    "until break": "while (!(o instanceof T s#1)) { break; } g(s#0);",
    "for": "for (; o instanceof T s#1; g(s#1)) g(s#1);",
    "do": "do g(s#0); while (!(o instanceof T s#1)); g(s#1);",
    "record": "if (o instanceof R(int a#1, Q(var s#2))) g(a#1, s#2, R#0);",
    "rules": "switch (o) { case T s#1 when s#1.ok() -> g(s#1); case U s#2 -> g(s#2); default -> g(s#0); }",
    "groups": "switch (o) { case T s#1: int a#2; g(s#1); break; default: a#2 = g(s#0); }",
    "group ends it": "switch (k) { case 1: if (!(o instanceof T s#1)) break; g(s#1); default: g(s#0); }",
}


@pytest.mark.parametrize("name", [*CLASSIC, *FILE_WIDE])
def test_members(name):
    check(f"class A {{ {(CLASSIC | FILE_WIDE)[name]} }}", "java")


@pytest.mark.parametrize("name", PATTERNS)
def test_pattern_variables(name):
    check(f"class A {{ void f() {{ {PATTERNS[name]} }} }}", "java")


def test_kinds_and_forms():
    source = b"""record R(int c) { private static int p; enum E { K }
      void f(int a) { int l; for (int e : x) try (T r = g(m -> o instanceof T t)) {} catch (X z) {} } }"""
    assert [(b.name, b.kind, b.form) for b in parse(source, "java").bindings] == [
        ("c", "field", "component"),
        ("p", "field", "private"),
        ("K", "field", "constant"),
        ("a", "parameter", ""),
        ("l", "local", ""),
        ("e", "local", "each"),
        ("r", "local", "resource"),
        ("m", "parameter", "lambda"),
        ("t", "local", "pattern"),
        ("z", "local", "catch"),
    ]


def test_an_underscore_declares_nothing():
    body = "int _ = g((_, _) -> 1, o instanceof R(var _)); switch (o) { case T _ -> {} }"
    assert check(f"class A {{ void f() {{ {body} }} }}", "java").bindings == []


def test_java_25_files_parse():
    check(
        "import module java.base;\nint a#1; void main() { int b#2 = a#1; g(b#2, _ -> 1); }", "java"
    )


@pytest.mark.parametrize(
    "member",
    [
        "A(int x) { if (x < 0) throw new X(); int y = x; super(y); }",
        "A(int x) { g(x); this(x, 1); }",
        "void g(Object o) { if (o instanceof p.Point(int x, int y)) h(x, y); }",
        "int g(Object o) { return switch (o) { case Shape.Box(var w) -> w; default -> 0; }; }",
        "void g(Object o) { switch (o) { case B _, C _ -> h(); default -> {} } }",
        "void g() { int x = ; }",
        "void g() { break; if (!(o instanceof T t)) for (;;) { break l; } # }",
    ],
)
def test_an_error_costs_its_function_and_not_the_file(member):
    head, tail = "class A { int before(int a) { return a; } ", " int after(int b) { return b; } }"
    document = parse((head + member + tail).encode(), "java")
    assert all(len(head) <= start and end <= len(head + member) for start, end in document.errors)
    assert [len(b.uses) for b in document.bindings if b.name in "ab"] == [1, 1]
