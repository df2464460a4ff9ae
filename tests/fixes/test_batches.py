import pytest

from naturalize.fixes.errors import Refusal
from naturalize.fixes.rename import plan, plan_the_provable, rename
from naturalize.languages import parse
from naturalize.text.edits import Edit, apply


def batch(source, **names):
    document = parse(source, "javascript")
    return document, {b: names[b.name] for b in document.bindings if b.name in names}


def test_two_names_can_be_swapped():
    source = b"/** @param a\n@param b */ function f(a, b) { return {a, c: a - b}; }"
    swapped = b"/** @param b\n@param a */ function f(b, a) { return {a: b, c: b - a}; }"
    assert rename(*batch(source, a="b", b="a")) == swapped


def test_only_the_culprits_are_refused():
    document, names = batch(b"(a, b, c, d) => a + b + c + e;", a="x", b="x", c="y", d="e")
    edits, refused = plan_the_provable(document, names)
    assert sorted(binding.name for binding in refused) == ["a", "b", "d"]
    assert apply(document.source, edits) == b"(a, b, y, d) => a + b + y + e;"
    with pytest.raises(Refusal, match="cannot rename `a` to `x`"):
        plan(document, names)


def test_the_same_name_needs_no_edit():
    assert plan(*batch(b"export const a = 1;", a="a")) == []


def test_a_name_outside_ascii_needs_utf8():
    assert rename(*batch(b"(a) => a;", a="thème")) == "(thème) => thème;".encode()
    with pytest.raises(Refusal, match="not UTF-8"):
        rename(*batch(b"(a) => a; // caf\xe9", a="thème"))


@pytest.mark.parametrize("edits", [[Edit(0, 2, b""), Edit(1, 3, b"")], [Edit(2, 9, b"")]])
def test_impossible_edits_are_not_applied(edits):
    with pytest.raises(ValueError, match="overlaps another edit or lies outside"):
        apply(b"abc", edits)
