"""What counts as a change of form only."""

import pytest

from naturalize.engine.substance import Substance


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        ("run(async job => 'it\\'s')", 'run(\n  async (job) => "it\'s",\n);', True),
        ("return <p>Hi <b/></p>", 'return (\n<p>\nHi{" "}\n<b />\n</p>\n);', True),
        ("mix(0xFF, .50, 2.0)", "mix(0xff, 0.5, 2)", True),
        ("a = { 'key': 1 } // why", "a = { key: 1 };", True),
        ("stream.close", "stream.close()", False),
        ("wrap(stream).close()", "wrap(stream.close())", False),
        ("if (a) { b(); c(); }", "if (a) { b(); } c();", False),
        ("get(`https://host`, first)", "get(`https://host`, second)", False),
        ("log(`a // b`, first)", "log(`a // b`, second)", False),
        ("log(`${a+b}`); // see `x`", "log(`${a + b}`); // see `y`", True),
        ("case 1://old\nrun()", "case 1://new\nrun()", True),
        ("// why\rrun(first)", "// why\rrun(second)", False),
    ],
)
def test_form_and_substance(before, after, is_same):
    assert (Substance(before).tokens == Substance(after).tokens) == is_same


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a /* b */ / c // d\n  e", "a / c e"),
        ("get('//a', \"/* b */\") /* open", "get('//a', \"/* b */\")"),
        ("`https://host` + it's // it's", "`https://host` + it's"),
        ("x = `a // b`; // c", "x = `a // b`;"),
    ],
)
def test_code_lacks_only_comments_and_layout(text, code):
    assert Substance(text).code == code
