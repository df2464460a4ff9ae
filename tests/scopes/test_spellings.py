"""A rare spelling is read as the common one is."""

import pytest

from naturalize.analysis.methods.texts import method_text
from naturalize.languages import parse
from naturalize.languages.calls.units import Functions
from naturalize.languages.java.calls import imports
from naturalize.languages.java.declarations import declarations
from naturalize.languages.javascript.types.functions import FunctionSlots


@pytest.mark.parametrize(
    ("around", "role"),
    [
        ("SWITCH", "discarded"),
        ("for (int x : xs) SWITCH", "discarded"),
        ("while (more) SWITCH", "discarded"),
        ("do SWITCH while (more);", "discarded"),
        ("Supplier<String> made = () -> SWITCH;", "stored"),
    ],
)
def test_a_switch_that_is_a_loops_body_gives_no_value(around, role):
    body = around.replace("SWITCH", "switch (x) { case 1 -> s.trim(); default -> {} }")
    (call,) = parse(f"class A {{ void f() {{ {body} }} }}".encode(), "java").calls
    assert call.role == role


@pytest.mark.parametrize("head", ["class E implements I {", "enum E implements I { X;"])
def test_an_enums_method_belongs_to_it(head):
    code = f"interface I {{ int size(); }} {head} public int size() {{ return E.count(); }} }}"
    document = parse(code.encode(), "java")
    method = document.methods[-1]
    assert method.is_imposed
    assert ("own call", "count") in method_text(document, method).mentions


@pytest.mark.parametrize(
    ("member", "owner"),
    [
        ("fill() {}", "A"),
        ("fill = () => {}", "A"),
        ("fill = function fill() {}", "A"),
        ("parts = { fill() {} }", None),
        ("static { function fill() {} }", None),
    ],
)
def test_only_a_member_has_an_owner_class(member, owner):
    (method,) = parse(f"class A {{ {member} }}".encode(), "javascript").methods
    assert (method.owner_class and method.owner_class.name) == owner


def test_a_receiver_is_no_part_of_a_signature():
    document = parse(b"package p; public class A { public void f(A this, int x) {} }", "java")
    assert list(dict(declarations(document, lambda _: False))["p.A"].methods) == ["f/1"]


def test_an_annotation_type_has_a_name_of_its_own():
    document = parse(b"package p; class A { @interface B { class C { int x; } } }", "java")
    assert imports(document).names == {"A": "p.A", "B": "p.A.B", "C": "p.A.B.C"}


@pytest.mark.parametrize("mark", ["", "?"])
def test_an_optional_parameter_gives_its_field_a_type(mark):
    members = f"constructor(private db{mark}: Pool) {{}} f() {{ this.db.end(); }}"
    document = parse(f'import {{Pool}} from "pg"; class A {{ {members} }}'.encode(), "typescript")
    flow = next(each for each in Functions(document).unit().flows if each.name == "f")
    assert "pg.Pool" in [slot.type for slot in flow.slots]


@pytest.mark.parametrize(
    ("written", "is_typed"),
    [
        ("Pool | null", True),
        ("null | Pool", True),
        ("undefined | null | Pool", True),
        ("null | Pool | Other", False),
    ],
)
def test_null_may_stand_anywhere_in_a_union(written, is_typed):
    code = f'import {{Pool}} from "pg"; function f(db: {written}) {{ db.end(); }}'
    flows = Functions(parse(code.encode(), "typescript")).unit().flows
    assert any(slot.type == "pg.Pool" for flow in flows for slot in flow.slots) == is_typed


@pytest.mark.parametrize("keywords", ["class", "abstract class"])
def test_an_abstract_class_is_a_statement(keywords):
    code = f"function f() {{ if (a) {{ return 1; }} {keywords} Z {{}} }}"
    (test,) = parse(code.encode(), "typescript").statements("if")
    assert test.following.kind == "declaration"


@pytest.mark.parametrize("operator", ["||=", "&&=", "??="])
def test_a_logical_assignment_gives_an_operand(operator):
    (assignment,) = parse(f"a {operator} b;".encode(), "javascript").expressions("assignment")
    assert assignment.gives_an_operand


def test_a_readonly_array_is_an_array():
    (held,) = parse(b"let held: readonly Foo[];", "typescript").bindings
    assert held.type == held.type_name == "Foo[]"


@pytest.mark.parametrize("target", ["k", "(k)", "(k as any)", "k!"])
def test_a_wrapped_variable_is_given_its_value(target):
    (variable,) = parse(f"let k; {target} = 3;".encode(), "typescript").bindings
    assert variable.is_reassigned
    assert [value.text for value in variable.values] == ["3"]


@pytest.mark.parametrize("dialect", ["javascript", "typescript"])
@pytest.mark.parametrize("member", ["n() {}", "n = () => 1", "n = function m() {}"])
def test_a_decorator_of_a_field_is_its_functions(member, dialect):
    marked, plain = parse(f"class A {{ @Foo {member}; p = () => 1 }}".encode(), dialect).methods
    assert marked.is_annotated and marked.is_imposed
    assert not plain.is_annotated and not plain.is_imposed


@pytest.mark.parametrize(
    ("member", "dialect", "is_imposed"),
    [
        ("a() { super.a(); }", "javascript", True),
        ("a() { super.a?.(); }", "javascript", True),
        ("größe() { super.größe(); }", "javascript", True),
        ("a() { B.prototype.a.call(this, 1); }", "javascript", True),
        ("a() { super.a.apply( this, arguments); }", "javascript", True),
        ("a() { super.a<T>(); }", "typescript", True),
        ("async a() { await super.a<T>(); }", "typescript", True),
        ("a() { B.prototype.a.call(other); }", "javascript", False),
        ("a() { /* super.a() */ super.b(); } c() { super.a(); }", "javascript", False),
        ("void a$b() { super.a$b(); }", "java", True),
        ("void größe() { super.größe(); }", "java", True),
        ("void a() { super.<T>a(); }", "java", True),
        ("void a() { I.super.a(); }", "java", True),
        ("void a() { /* super.a() */ super.a$b(); }", "java", False),
    ],
)
def test_a_call_to_super_shows_an_override(member, dialect, is_imposed):
    method = parse(f"class A extends B {{ {member} }}".encode(), dialect).methods[0]
    assert method.is_imposed == is_imposed


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_static_getter_may_have_its_name_on_the_next_line(space):
    document = parse(f"class A {{ static get{space}size() {{}} }}".encode(), "javascript")
    (method,) = document.methods
    assert method.is_accessor and document.grammar.is_static(method.name_node)


@pytest.mark.parametrize("value", ["(F)", "(F) as T", "((F) satisfies T)!"])
def test_a_wrapped_function_takes_its_holders_name(value):
    code = f"export const getTotal = {value.replace('F', 'async (a) => a')};"
    document = parse(code.encode(), "typescript")
    (method,) = document.methods
    assert (method.name, method.doc_start) == ("getTotal", 0)
    assert document.grammar.function_name(method.node) is method.name_node


def test_a_function_that_is_called_at_once_has_no_name():
    document = parse(b"const total = (() => 1)();", "javascript")
    assert not any(function.name for function in document.functions)


def test_a_wrapped_function_has_no_place_for_types():
    document = parse(b"const total = (function (a) { return a; });", "javascript")
    assert [FunctionSlots(method).hosts for method in document.methods] == [[]]


def steps(code, dialect):
    flows = Functions(parse(code.encode(), dialect)).unit().flows
    return [(op.kind, op.inputs) for flow in flows for op in flow.ops]


@pytest.mark.parametrize("use", ["x = NULL;", "if (x == NULL) x.a();"])
@pytest.mark.parametrize(
    ("null", "dialect"),
    [
        ("(null)", "typescript"),
        ("(null as any)", "typescript"),
        ("void 0", "typescript"),
        ("(X) null", "java"),
    ],
)
def test_null_is_null_however_it_is_written(use, null, dialect):
    code = f"class A {{ {'void f(X x)' if dialect == 'java' else 'f(x)'} {{ {use} }} }}"
    assert steps(code.replace("NULL", null), dialect) == steps(
        code.replace("NULL", "null"), dialect
    )


@pytest.mark.parametrize(
    "code",
    ["o.save!(1)", "(o.save)(1)", "(o.save as F)(1)", "(<F>o.save)(1)", "await o.save<T>(1)"],
)
def test_a_wrapped_method_has_its_receiver(code):
    (call,) = parse(code.encode(), "typescript").calls
    assert (call.receiver_text, call.name, call.argument_count) == ("o", "save", 1)
