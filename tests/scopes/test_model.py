"""Questions that several parts ask of the semantic model, and that have one answer."""

import pytest

from naturalize.analysis.methods.texts import method_text
from naturalize.languages import parse
from naturalize.languages.java.header import read_header
from naturalize.semantic.visibility import visible_at


def declared(code, name, dialect="javascript"):
    return next(each for each in parse(code.encode(), dialect).bindings if each.name == name)


def test_a_parameter_hides_a_function_although_its_scope_starts_with_the_file():
    code = "function first(next) { return 1; } function next() {}"
    visible = visible_at(parse(code.encode(), "javascript"), code.index("return"))
    assert visible["next"].kind == "parameter"


@pytest.mark.parametrize(
    ("test", "compared"),
    [("user == null", "user"), ("undefined !== user", "user"), ("user ?? null", None)],
)
def test_only_an_equality_compares_with_null(test, compared):
    found = declared(f"const flag = {test};", "flag").value.compared_with_null
    assert (found and found.text) == compared


@pytest.mark.parametrize(
    ("code", "dialect", "expected"),
    [
        ("class A { constructor(private db: Db) {} }", "typescript", True),
        ("class A { constructor(db: Db) {} }", "typescript", False),
        ("class A { A(Db db) {} }", "java", False),
    ],
)
def test_only_a_modifier_makes_a_field_of_a_parameter(code, dialect, expected):
    assert declared(code, "db", dialect).is_also_a_field == expected


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("new Base()", True),
        ("class A extends Base {}", True),
        ("x instanceof Base", True),
        ("<Base />", True),
        ("Base instanceof x", False),
        ("Base()", False),
    ],
)
def test_a_use_shows_a_variable_to_hold_a_type(use, expected):
    (reference,) = declared(f"function f(Base) {{ {use}; }}", "Base").references
    assert reference.is_used_as_a_type == expected


def test_a_callbacks_returns_are_not_its_functions():
    code = "function isDone() { tasks.map(() => { return null; }); return label; }"
    assert [each.text for each in parse(code.encode(), "javascript").functions[0].results] == [
        "label"
    ]


def test_a_doc_comment_stands_before_a_chain_of_assignments():
    document = parse(
        b"/** Loads it. */ exports.read = exports.load = function () {};", "javascript"
    )
    assert method_text(document, document.methods[0]).summary == "Loads it"


@pytest.mark.parametrize(
    ("written", "meanings"),
    [
        ("Map.Entry", ["java.util.Map.Entry"]),
        ("java.io.File", ["java.io.File"]),
        ("File", ["shop.File", "java.io.File", "java.lang.File"]),
    ],
)
def test_a_java_type_means_what_the_imports_allow(written, meanings):
    document = parse(b"package shop; import java.util.Map; import java.io.*;", "java")
    assert read_header(document).meanings(written) == meanings


def test_the_call_at_an_offset_is_of_that_statement():
    code = "class A { void f() { run(() -> { in = new Reader<>(); }); } }"
    document = parse(code.encode(), "java")
    assert document.call_at(code.index("Reader")).kind == "new"
    assert document.call_at(code.index("in =")) is None


def test_the_references_of_an_expression_are_those_of_its_file_that_lie_in_it():
    document = parse(b"function f(a, b) { return g(a.b.c, { b }, (d) => d[a]).h; }", "javascript")
    everything = document.references(0, len(document.source))
    assert [each.name for each in everything] == list("hgcbabda")
    for part in map(document.expression, document.nodes):
        inside = [each for each in everything if part.start <= each.start < each.end <= part.end]
        assert part.references == inside
