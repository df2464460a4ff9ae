"""The analysis, with a library of a few invented types in place of the learned one."""

# ruff: noqa: E501 - a case reads best on one line

import pytest

from naturalize.analysis.calls.objects import ObjectFinder
from naturalize.languages import parse
from naturalize.languages.calls.facts import SourceFacts
from naturalize.languages.calls.units import Functions
from naturalize.semantic.flow import BRANCH, Op
from naturalize.semantic.history import Signature
from naturalize.training.calls.library import Learned

CLOSE = {"close/0": Signature(releases=True)}
LIBRARY = Learned(
    {
        "lib.Stream": CLOSE,
        "lib.Buffer": CLOSE,
        "lib.Editor": {"put/1": Signature("lib.Editor", fluent=True), "apply/0": Signature()},
        "lib.Settings": {"edit/0": Signature("lib.Editor")},
    }
)


def histories(source, dialect="java", aliases=True):
    document = parse(source.encode(), dialect)
    assert not document.errors
    analysis = ObjectFinder(Functions(document).unit(), LIBRARY, aliases)
    return [h for number in range(len(analysis.unit.flows)) for h in analysis.histories(number)]


def java(body, members=""):
    return f"import lib.*; class A {{ Object f(Settings settings) {{ {body} }} {members} }}"


def short(word):
    """`talk@1` for `.Y.talk/1@1`."""
    name, _, rest = word.rpartition(".")[2].partition("/")
    return name + rest[rest.find("@") :] * ("@" in rest and "@-1" not in rest)


def sentences(source, name, dialect="java", aliases=True):
    history = next(h for h in histories(source, dialect, aliases) if h.name == name)
    spoken = (history.words(path) for path in history.paths())
    return {" ".join(short(w) for w in words if not w.startswith("<dropped>")) for words in spoken}


@pytest.mark.parametrize("dialect", ["java", "javascript"])
def test_the_lectures_example(dialect):
    body = "var she = new X(); var me = new Y(); me.sleep(); if (random()) { me.eat(); } she.enter(); me.talk(she);"
    source = java(body) if dialect == "java" else body
    assert sentences(source, "me", dialect) == {"new sleep talk", "new sleep eat talk"}
    assert sentences(source, "she", dialect) == {"new enter talk@1"}


@pytest.mark.parametrize("dialect", ["java", "typescript"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("var y = x; y.a(); x.b();", {"new a b"}),
        ("var y = x; y = other(); y.a(); x.b();", {"new b"}),
        ("var y = c() ? x : other(); y.a();", {"new a", "new"}),
        ("if (c()) return null; x.a();", {"new", "new a"}),
        ("while (c()) x.a(); x.b();", {"new b", "new a b", "new a a b"}),
        ("do { x.a(); break; } while (c()); x.b();", {"new a b"}),
        ("try { if (c()) return null; x.a(); } finally { x.b(); }", {"new b", "new a b"}),
        ("if (x == null) return null; x.a();", {"new a"}),
        ("if (c()) throw error; x.a();", {"new a"}),
        (
            "switch (n) { case 1: x.a(); case 2: x.b(); break; default: x.c(); }",
            {"new a b", "new b", "new c"},
        ),
        ("if (c() && x.a()) x.b();", {"new", "new a", "new a b"}),
        ("x.a(); return x;", {"new a <escapes>"}),
        ("this.kept = x;", {"new <escapes>"}),
        ('log("x is " + x);', {"new <escapes>"}),
    ],
)
def test_paths_are_the_same_in_both_languages(dialect, body, expected):
    body = f"var x = new X(); {body}"
    source = java(body) if dialect == "java" else f"function f() {{ {body} }}"
    assert sentences(source, "x", dialect) == expected


@pytest.mark.parametrize(
    ("head", "is_endless"), [("while (1)", True), ("for (; 1; )", True), ("while (0)", False)]
)
def test_a_loop_on_one_ends_only_by_a_jump(head, is_endless):
    source = f"function f() {{ var x = new X(); {head} {{ x.a(); if (c()) break; }} x.b(); }}"
    assert ("new b" not in sentences(source, "x", "javascript")) == is_endless


@pytest.mark.parametrize(
    ("body", "name", "expected"),
    [
        ("var e = settings.edit().put(1); e.put(2).apply();", "e", {"edit put put apply"}),
        (
            "var x = new X(); switch (n) { case 1 -> x.a(); case null, default -> x.b(); }",
            "x",
            {"new a", "new b"},
        ),
        (
            "Stream s = new Stream(); Buffer b = new Buffer(s); b.close();",
            "s",
            {"new new@1 ~close"},
        ),
        (
            "try (Stream s = new Stream()) { if (c()) return null; s.a(); }",
            "s",
            {"new close", "new a close"},
        ),
        (
            "Stream s = new Stream(); try { s.a(); } catch (E e) { s.b(); }",
            "s",
            {"new a", "new b", "new a b"},
        ),
        ("Stream s = new Stream(); run(() -> s.close());", "s", {"new <escapes>"}),
        ("lock.lock(); work(); this.lock.unlock();", "lock", {"lock unlock"}),
    ],
)
def test_java(body, name, expected):
    assert sentences(java(body, "Lock lock;"), name) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("async function f() { const x = await open(); await x.a(); }", {"open a"}),
        ("function f() { using x = open(); x.a(); }", {"open a [dispose]"}),
        ("function f() { const x = open(); x?.a(); return { x }; }", {"open a <escapes>"}),
        ("function f() { const x = open(); done(x); } function done(y) { y.a(); }", {"open a"}),
    ],
)
def test_javascript(source, expected):
    assert sentences(source, "x", "javascript") == expected


@pytest.mark.parametrize("dialect", ["javascript", "typescript"])
def test_every_variable_of_a_using_declaration_is_disposed(dialect):
    source = "function f() { using w = open(), x = open(); x.a(); }"
    assert sentences(source, "x", dialect) == {"open a [dispose]"}


@pytest.mark.parametrize("name", ["timer", "#timer", "café"])
def test_a_members_references_are_found_however_it_is_spelled(name):
    source = f"class A {{ {name}; f() {{ this.{name} = 1; return this.{name}; }} }}"
    facts = SourceFacts(parse(source.encode(), "javascript"))
    assert [use.role for use in facts.references(name)] == ["written", "returned"]


def test_a_helper_of_the_file_counts_as_its_calls():
    helper = "void quietly(Stream t) { try { if (t != null) t.close(); } catch (E e) {} }"
    assert sentences(java("Stream s = new Stream(); quietly(s);", helper), "s") == {"new close"}


def test_overloads_differ_by_arity():
    (history,) = [h for h in histories(java("X x = new X(); x.a(); x.a(1);")) if h.name == "x"]
    assert [event.method for _, event in history.calls()] == ["a/0", "a/1"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import fs from 'node:fs'; const x = fs.openSync(p);", "fs.openSync()"),
        ("const { openSync: open } = require('fs'); const x = open(p);", "fs.openSync()"),
        ("import { Pool } from 'pg'; const x = new Pool();", "pg.Pool"),
        ("const x = canvas().getContext('2d');", ".getContext()"),
    ],
)
def test_a_javascript_type_is_what_made_the_value(source, expected):
    assert {h.type for h in histories(source, "javascript") if h.name == "x"} == {expected}


def test_without_aliases_each_variable_stands_alone():
    source = java("X x = new X(); X y = x; y.a(); x.b();")
    assert sentences(source, "x", aliases=False) == {"new b"}


def test_a_history_grows_linearly_with_the_branches():
    def steps(branches):
        body = "".join(
            f"if (c({n})) {{ X y{n} = x; y{n}.a(); }} else x.b();" for n in range(branches)
        )
        history = next(h for h in histories(java(f"X x = new X(); {body}")) if h.name == "x")
        assert len(history.paths()) <= 12
        return len(history.steps)

    assert steps(400) <= 4 * steps(100)


def test_a_branch_tests_names_of_any_letters_and_no_numbers():
    assert Op(BRANCH, name="état != null && n > 10L").names_tested == {"état", "null", "n"}
