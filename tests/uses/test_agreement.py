"""One question has one answer, however the code is spelled and whichever rule asks it."""

import pytest

from naturalize.analysis.uses.callees import calls_counted
from naturalize.analysis.uses.habits import CALLEES, own_table
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.signatures import signature
from naturalize.rules.ignored_result.effects import is_binding
from tests.uses.checking import document, proposed


@pytest.mark.parametrize(
    ("code", "subjects"),
    [
        ("each((err, row) => { if (err) { console.log(err); } row.draw(); });", ["log"]),
        ("each((chosen, row) => { if (chosen) { console.log(chosen); } row.draw(); });", []),
        ("class A { { each((e, row) -> { if (e) { System.out.println(e); } row.draw(); }); } }", []),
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
        ("missing-await", "async function grossed(a) { return await q(a); }", "if (taxed(a)) go();"),
        ("ignored-result", "function grossed(a) { return a * rate; }", "taxed(a); go(a);"),
    ],
)
def test_an_import_is_followed_under_another_name(rule, module, use):
    code = f"import {{ grossed as taxed }} from './p'; async function f(a) {{ {use} }}"
    assert proposed(rule, code, f"export {module}") == ["taxed"]
