"""Questions that several parts ask of the semantic model, and that have one answer."""

from dataclasses import replace

import pytest

from naturalize.analysis.methods.results import result_kind, takes_only_values
from naturalize.analysis.methods.texts import method_text
from naturalize.analysis.names.distinct import distinct_groups
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.value_kinds import declared_kind
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.signatures import signature
from naturalize.fixes.batches import unprovable
from naturalize.languages import parse
from naturalize.languages.calls.statements import Statements
from naturalize.languages.calls.units import Functions
from naturalize.languages.java.header import read_header
from naturalize.semantic.comments import read_comment
from naturalize.semantic.flow import AWAITED
from naturalize.semantic.visibility import visible_at


def declared(code, name, dialect="javascript"):
    return next(each for each in parse(code.encode(), dialect).bindings if each.name == name)


def test_a_parameter_hides_a_function_although_its_scope_starts_with_the_file():
    code = "function first(next) { return 1; } function next() {}"
    visible = visible_at(parse(code.encode(), "javascript"), code.index("return"))
    assert visible["next"].kind == "parameter"


@pytest.mark.parametrize(
    ("test", "compared"),
    [
        ("user == null", "user"),
        ("undefined !== user", "user"),
        ("user === (null)", "user"),
        ("user === void 0", "user"),
        ("void (0) !== user", "user"),
        ("user === void run()", None),
        ("user ?? null", None),
    ],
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


@pytest.mark.parametrize(
    ("code", "dialect", "outer", "is_barred"),
    [
        ("record R(int size) { R { int n = 1; } }", "java", "size", True),
        ("record R(int size) { void f() { int n = 1; } }", "java", "size", False),
        ("record R(int a) { static int size; R { int n = 1; } }", "java", "size", False),
        ("class A { void f(int size) { run(() -> { int n = 1; }); } }", "java", "size", True),
        ("function f() { try {} catch (error) { let n = 1; } }", "javascript", "error", True),
        ("function f(size) { { let n = 1; } }", "javascript", "size", False),
    ],
)
def test_a_name_is_barred_just_where_its_rename_is_refused(code, dialect, outer, is_barred):
    document = parse(code.encode(), dialect)
    groups = ({each.name for each in group.members} for group in distinct_groups(document))
    assert any({"n", outer} <= names for names in groups) == is_barred
    assert bool(unprovable(document, {code.index("n = 1"): outer})) == is_barred


def test_both_spellings_of_an_array_are_one_fact():
    for written in ("int[] sizes", "int sizes[]"):
        graph = name_graph(parse(b"class A { void f() { %b; } }" % written.encode(), "java"))
        assert graph.variables[0].fact("type").label == "int[]"


def test_var_has_the_type_that_it_constructs():
    assert declared("class A { void f() { var r = new Foo(); } }", "r", "java").type_name == "Foo"


def test_a_helper_is_filed_as_it_is_called():
    script = Functions(parse(b"const outer = function inner(c) {};", "javascript"))
    assert list(script.unit().helpers) == ["outer"]
    java = Functions(parse(b"class A { void f(A this, int x) {} }", "java"))
    assert java.unit().helpers["f"][0].arity == 1


@pytest.mark.parametrize("call", ["pool.connect()", "pool.connect<Db>()", "(pool.connect()!)"])
def test_the_flow_and_the_expression_agree_on_a_wait(call):
    document = parse(f"async function f(pool) {{ await {call}; }}".encode(), "typescript")
    (op,) = (op for flow in Functions(document) for op in flow.ops if op.name == "connect")
    assert op.flags & AWAITED
    assert document.calls[0].is_awaited


@pytest.mark.parametrize(
    ("code", "expected"),
    [("[c] = next();", True), ("for (c of all) {}", True), ("c++;", True), ("use(c);", False)],
)
def test_a_repair_sees_every_way_to_assign(code, expected):
    document = parse(f"let c; {code}".encode(), "javascript")
    assert Statements(document).assigns(document.root.children[1:], "c") == expected


@pytest.mark.parametrize(
    ("code", "dialect", "expected"),
    [
        ("class A { HashSet<String> f() {} }", "java", "data"),
        ("class A { java.math.BigDecimal f() {} }", "java", "data"),
        ("class A { Matcher f() {} }", "java", "object"),
        ("function f(): Array<X> { return g(); }", "typescript", "data"),
        ("function f() { log(); throw error; }", "javascript", "unknown"),
        ("function f() { log(); }", "javascript", "nothing"),
    ],
)
def test_what_a_method_gives(code, dialect, expected):
    assert result_kind(parse(code.encode(), dialect).methods[0]) == expected


def test_a_test_for_a_key_is_a_boolean():
    value = declared("const flag = 'k' in all;", "flag").value
    assert declared_kind("", value, value.document.traits.library) == "boolean"


def test_a_directive_may_stand_between_a_function_and_its_doc_comment():
    code = b"/** Loads it. */\n// eslint-disable-next-line\nfunction read() {}"
    document = parse(code, "javascript")
    assert method_text(document, document.methods[0]).summary == "Loads it"


def test_a_language_without_a_terminator_has_comments():
    document = parse(b"// On purpose.\nrun()", "javascript")
    keywords = document.traits.keywords._replace(terminator="")
    document.grammar = replace(document.grammar, traits=replace(document.traits, keywords=keywords))
    assert is_commented(document, document.calls[0].start)


@pytest.mark.parametrize(
    "head",
    [
        'const fs = require("fs");',
        'const fs = await import("fs");',
        'const fs = require("node:fs") as any;',
        'const { default: fs } = await import("fs");',
        'import fs from "fs";',
    ],
)
def test_a_module_is_one_owner_however_it_is_loaded(head):
    document = parse(f"{head} function f(path) {{ fs.openSync(path); }}".encode(), "typescript")
    assert [op.owner for op in Functions(document)[-1].ops if op.name == "openSync"] == ["fs"]


def test_variables_that_are_taken_from_each_other_are_no_import():
    document = parse(b"{ const { a } = b; var { b } = a; a.run(); }", "javascript")
    assert [op.owner for op in Functions(document)[0].ops if op.name == "run"] == [""]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("int out", "int"),
        ("int out[]", "int[]"),
        ("int out [] []", "int[][]"),
        ("int[] out[]", "int[][]"),
        ("A this, final int[] out", "int[]"),
    ],
)
def test_a_parameter_has_the_type_of_its_declaration(written, expected):
    out = declared(f"class A {{ void f({written}) {{}} }}", "out", "java")
    (function,) = out.scope.document.functions
    assert [each.type for each in function.parameters] == [out.type] == [expected]
    assert takes_only_values(function) == (expected == "int")


@pytest.mark.parametrize(("tag", "name"), [("@param size", "size"), ("@param", "")])
def test_a_tag_may_end_the_file(tag, name):
    document = parse(f"run();\n// {tag}".encode(), "javascript")
    assert [each.name for each in read_comment(document, *document.comments[0]).tags] == [name]


@pytest.mark.parametrize(
    ("value", "expected"), [("n + 1", True), ("n++", False), ("n += 1", False), ("yield n", False)]
)
def test_a_repair_moves_nothing_past_an_effect(value, expected):
    document = parse(f"function* f(n) {{ return {value}; }}".encode(), "javascript")
    assert Statements(document).is_inert_jump(document.statements("return")[0].node) == expected


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("Array<() => void>", "collection"),
        ("Map<string, (names: Set<string>) => void>", "table"),
        ("(names: Array<string>) => void", "function"),
        ("<T>(first: T) => T", "function"),
        ("(string | number)[]", "collection"),
        ("string | string[]", None),
        ("Array<string> | boolean", None),
        ("Set<string> | string[]", None),
        ("Array<string | boolean>", "collection"),
    ],
)
def test_a_types_parts_do_not_decide_what_it_holds(written, kind):
    document = parse(f"let held: {written};".encode(), "typescript")
    held = next(binding for binding in document.bindings if binding.name == "held")
    assert document.traits.library.kind_of(held.stated_type) == kind


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("ns.Foo<A | B, () => void>", "Foo"),
        ("ns.Foo[]", "Foo[]"),
        ("ns.Foo<a.B[]>[][]", "Foo[][]"),
        ("Foo<B[]>", "Foo"),
        ("() => ns.Foo", ""),
        ("a.B | c.D", ""),
        ("a.B & c.D", ""),
        ("[a.B, c.D]", ""),
        ("Array<string> | string", ""),
    ],
)
def test_a_type_is_not_named_after_a_part(written, name):
    assert declared(f"let held: {written};", "held", "typescript").type_name == name


def test_an_array_of_promises_is_no_promise():
    document = parse(b"function f(): Promise<void>[] { return go(); }", "typescript")
    assert signature(document.functions[0]).result != "promise"


def test_a_promise_that_may_be_missing_is_a_promise():
    document = parse(b"function f(): Promise<void> | undefined { return go(); }", "typescript")
    assert signature(document.functions[0]).result == "promise"
