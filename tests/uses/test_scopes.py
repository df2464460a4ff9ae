"""What the rules know of a variable does not depend on how the code happens to be laid out."""

import pytest

from tests.uses.checking import findings


@pytest.mark.parametrize("target", ["[user]", "({ user }", "({ row: user }", "[user = null]"])
def test_unpacking_gives_a_variable_a_value(target):
    store = f"{target} = await load(id){')' if target[0] == '(' else ''};"
    code = """async function show(res, id, user) {
        if (!user) { %s res.status(201); }
        res.json(user.name);
    }"""
    assert findings(code % "")
    assert not findings(code % store)


@pytest.mark.parametrize("test", ["user == null", "null == user"])
def test_null_may_stand_on_either_side(test):
    code = f"class A {{ void f(User user) {{ if ({test}) {{ log(user.getName()); }} }} }}"
    assert [finding.rule for finding in findings(code)] == ["wrong-reference"]


@pytest.mark.parametrize("layout", ["{fields} {maker}", "{maker} {fields}"])
def test_a_parameter_hides_a_field_wherever_that_is_declared(layout):
    maker = "Box(int width, int height) { this.width = width; this.height = width; }"
    members = layout.format(fields="int width; int height;", maker=maker)
    (found,) = findings(f"class Box {{ {members} }}")
    assert found.suggestions == ("height",)
