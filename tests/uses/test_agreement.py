"""One question has one answer, however the code is spelled and whichever rule asks it."""

import pytest

from naturalize.analysis.uses.callees import calls_counted
from naturalize.analysis.uses.habits import CALLEES, own_table
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.signatures import signature
from naturalize.rules.ignored_result.effects import is_binding
from naturalize.rules.misspelled_member.sources import is_checked
from tests.uses.checking import document, proposed


@pytest.mark.parametrize(
    ("code", "subjects"),
    [
        ("each((err, row) => { if (err) { console.log(err); } row.draw(); });", ["log"]),
        ("each((chosen, row) => { if (chosen) { console.log(chosen); } row.draw(); });", []),
        (
            "class A { { each((e, row) -> { if (e) { System.out.println(e); } row.draw(); }); } }",
            [],
        ),
    ],
)
def test_the_language_says_which_callbacks_take_an_error_first(code, subjects):
    assert proposed("missing-return", code) == subjects


def test_only_a_function_that_is_a_value_can_be_bound():
    assert is_binding(document("draw.bind(this);").calls[0])
    assert not is_binding(document("class A { { view.bind(this); } }").calls[0])


@pytest.mark.parametrize(
    ("other", "body"),
    [
        ("async syncAll() {}", "try { this.syncAll(); go(); } catch (e) { log(e); }"),
        ("syncAll() { return true; }", "if (this.syncAll()) go();"),
    ],
)
def test_the_body_of_another_class_says_nothing_of_a_promise(other, body):
    own = f"export class B {{ async syncAll() {{ await q(); }} async run() {{ {body} }} }}"
    assert proposed("missing-await", f"export class A {{ {other} }} {own}") == ["syncAll"]


@pytest.mark.parametrize(
    ("rule", "module", "use"),
    [
        (
            "missing-await",
            "async function grossed(a) { return await q(a); }",
            "if (taxed(a)) go();",
        ),
        ("ignored-result", "function grossed(a) { return a * rate; }", "taxed(a); go(a);"),
    ],
)
def test_an_import_is_followed_under_another_name(rule, module, use):
    code = f"import {{ grossed as taxed }} from './p'; async function f(a) {{ {use} }}"
    assert proposed(rule, code, f"export {module}") == ["taxed"]


@pytest.mark.parametrize(
    ("helper", "last"),
    [("return 1;", "throw new Error(g());"), ("if (!a) { throw a; } return a;", "return g() + a;")],
)
def test_a_helper_counts_alike_whether_it_is_declared_or_assigned(helper, last):
    declared, assigned = (
        signature(document(f"function f(a) {{ {head} {{ {helper} }}; {last} }}").functions[0])
        for head in ("function g()", "const g = function ()")
    )
    assert declared == assigned


@pytest.mark.parametrize(
    ("comment", "explains"),
    [
        ("name.trim();", False),
        ("log(name)", False),
        ("if (name) {", False),
        ("call init() first", True),
        ("init() needs it (at times)", True),
        ("TODO(ann)", True),
    ],
)
def test_code_that_is_put_aside_explains_nothing(comment, explains):
    parsed = document(f"// {comment}\nrun()")
    assert is_commented(parsed, parsed.calls[0].start) == explains


def test_a_call_that_ends_a_branch_is_one_call():
    parsed = document("function f(a) { if (a) { return stop(a); } go(); }")
    assert calls_counted(own_table(parsed, CALLEES)["stop"]) == 1


@pytest.mark.parametrize(("modifier", "subjects"), [("", ["repiant"]), ("private", [])])
def test_only_a_parameter_that_is_a_field_declares_a_member(modifier, subjects):
    code = f"""export class A {{
        constructor({modifier} repiant) {{}}
        repaint() {{ go(); }}
        run() {{ this.repaint(); this.repiant(); }}
    }}"""
    assert proposed("misspelled-member", code) == subjects


@pytest.mark.parametrize(("owner", "checked"), [("(look)", True), ("(look as any)", False)])
def test_parentheses_are_no_cast(owner, checked):
    code = f"const n: number = 1; const look = {{ colour: n }}; go({owner}.colur);"
    assert is_checked(document(code).members[0]) == checked


@pytest.mark.parametrize(
    ("use", "subjects"),
    [
        ("if (a || isOk) go();", ["isOk"]),
        ("if (b || (a && isOk)) go();", ["isOk"]),
        ("const check = a || isOk; go(check);", []),
        ("if (_Card) go();", []),
    ],
)
def test_a_function_is_tested_anywhere_in_a_condition(use, subjects):
    declared = "function isOk() { return n > 1; } function _Card() { return n; }"
    assert proposed("unusual-use", f"{declared} function f(a, b) {{ {use} }}") == subjects


@pytest.mark.parametrize("test", ["b || a.equals(a)", "(a && a) || b"])
def test_a_repeat_is_found_anywhere_in_a_condition(test):
    code = f"function equals(x) {{ return x; }} function f(a, b) {{ if ({test}) go(); }}"
    assert proposed("wrong-reference", code) == ["a"]
