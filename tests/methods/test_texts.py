import pytest

from naturalize.analysis.methods.naming import spell
from naturalize.analysis.methods.results import result_kind
from naturalize.analysis.methods.texts import method_text
from naturalize.languages import parse
from naturalize.languages.javascript.method_bodies import is_own_member
from naturalize.semantic.doc_summaries import remarks
from naturalize.text.words import split
from tests.names.checking import document


def first_text(code):
    parsed = document(code)
    return method_text(parsed, parsed.methods[0])


def test_every_way_to_name_a_function_gives_a_method():
    code = """
    function a() {} const b = () => 1; x.c = function () {}; y = { d() {}, e: () => 2 };
    class F { constructor() {} g() {} #h() {} i = () => 3; [j]() {} } run(function () {});
    """
    names = [method.name for method in document(code).methods]
    assert names == ["a", "b", "c", "d", "e", "g", "#h", "i"]


@pytest.mark.parametrize(
    "code",
    [
        'class A { int NAME(int depth) { log("NAME called"); return this.NAME(depth - 1); } }',
        "function NAME(depth) { log('NAME called'); return NAME(depth - 1); }",
        "x = { NAME(depth) { return this.NAME(depth - 1); } }",
    ],
)
def test_a_body_says_nothing_of_its_own_name(code):
    one, other = (first_text(code.replace("NAME", name)) for name in ("descend", "walkDown"))
    assert ("parameter", "depth") in one.mentions
    assert (one.mentions, one.namesakes, one.traits) == (other.mentions, (), other.traits)


def test_a_field_spelled_like_the_method_is_kept_apart():
    text = first_text("class A { int size; int size() { return size; } }")
    assert (text.mentions, text.namesakes) == ((), (("returned", "size"),))


@pytest.mark.parametrize(
    ("comment", "summary"),
    [
        ("/** Opens the file. Then reads it. */", "Opens the file"),
        ("/**\r\n * Finds a {@link User},\r\n * e.g. the owner\r\n * @param x y */",
         "Finds a User, e.g. the owner"),
        ("/** <p>Counts <code>rows</code><p>More */", "Counts rows"),
        ("/** {@inheritDoc} Also this. */", ""),
        ("/** @return nothing */", ""),
        ("/* Not a doc comment. */", ""),
        ("/** Of the field. */ int field;", ""),
    ],
)  # fmt: skip
def test_the_summary_is_the_first_sentence(comment, summary):
    assert first_text(f"class A {{ {comment} @Deprecated void run() {{}} }}").summary == summary


def test_remarks_are_the_comments_that_touch_the_method():
    parsed = document("// Licence\r\n\r\n// Adds\r\n  // up\r\nfunction sum() {}")
    assert remarks(parsed, parsed.source.index(b"function")).split() == b"// Adds // up".split()


def test_a_summary_stands_before_the_whole_declaration():
    assert first_text("/** Adds up. */\nexport const sum = (a, b) => a + b;").summary == "Adds up"


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("function f() { run(); }", "nothing"),
        ("function f() { items.forEach(() => { return 1; }); }", "nothing"),
        ("function f() { throw new Error(); }", "unknown"),
        ("function f(a) { if (a) return false; return check(a); }", "boolean"),
        ("const f = (a) => a.width * 2;", "data"),
        ("//ts\nasync function f(): Promise<boolean> { return g(); }", "boolean"),
        ("//ts\nfunction f(): readonly string[] { return g(); }", "data"),
        ("//ts\nasync function f(): Promise<readonly string[]> { return g(); }", "data"),
        ("class A { List<String> f() { return g(); } }", "data"),
        ("class A { Future<Boolean> f() { return g(); } }", "unknown"),
    ],
)
def test_what_a_method_returns(code, result):
    parsed = document(code)
    assert result_kind(parsed.methods[0]) == result


@pytest.mark.parametrize(
    ("present", "spelled"),
    [
        ("getURL", "loadURL"),
        ("_fetch", "_loadUrl"),
        ("#fetch", "#loadUrl"),
        ("get_page", "load_url"),
        ("PageView", "LoadUrl"),
        ("Load_URL", "Load_URL"),
    ],
)
def test_a_better_name_keeps_the_style_of_the_present_one(present, spelled):
    assert spell(split("loadUrl"), present) == spelled


def test_only_a_real_supertype_imposes_a_name():
    code = b"""
    class Shelf extends Rack<Shelf.Slot> { void fill() {} void tidy() {} }
    class Rack<T> { @Override void clear() {} }
    class Crate extends store.Shelf { void tidy() {} }
    """
    found = [(m.class_name, m.name) for m in parse(code, "java").methods if m.is_imposed]
    assert found == [("Rack", "clear"), ("Crate", "tidy")]


def test_spaces_after_a_remark_do_not_part_it_from_its_method():
    parsed = document("/* far */\n\n/* near */  \nfunction load() {}")
    assert remarks(parsed, parsed.methods[0].doc_start).strip() == b"/* near */"


@pytest.mark.parametrize(
    ("declared", "is_own"),
    [
        ("const g = (() => 1); %s", True),
        ("const { g = () => 1 } = options; %s", True),
        ("const h = g => () => { %s };", False),
    ],
)
def test_a_variable_that_is_declared_with_a_function_is_the_files_own(declared, is_own):
    code = declared % "function f() { g(); }"
    parsed = parse(code.encode(), "javascript")
    name = parsed.enclosing(code.index("g();"))[0]
    assert is_own_member(name, parsed.function_around(name)) is is_own
