"""What a finding says and offers, beyond where it stands."""

import pytest

from naturalize.languages import parse
from naturalize.text.edits import apply
from tests.uses.checking import findings, findings_in, repaired
from tests.uses.test_faults import VAULT

SIZES = "width = box.getWidth(); width = box.getHeight(); use(width);"


@pytest.mark.parametrize(
    ("code", "may_block"),
    [
        ("function f(pet) { if (!pet) { throw new Error(«pet».id); } go(pet); }", True),
        ("const same = (a, b) => a.x === b.x && a.y === «a».y;", False),
        ("function f(a, b) { if (!a) { return 1; } if (!«a») { return 2; } go(a, b); }", False),
        ("class A { int f(Pet pet) { if (pet != null); else return «pet».id; return 0; } }", True),
        ("function f(m, a, b) { m.set('left', a); m.set('«left»', b); }", False),
    ],
)
def test_a_fault_without_a_known_repair(code, may_block):
    (finding,) = findings(code)
    assert (finding.rule, finding.start) == ("wrong-reference", code.index("«"))
    assert finding.may_block == may_block and not finding.fixes


@pytest.mark.parametrize(
    ("body", "count"), [("word.trim().toLowerCase()", 1), ("log.add(word)", 0)]
)
def test_a_function_only_computes_if_its_callees_do(body, count):
    code = "class Tags { String show(String tag) { Words.tidy(tag); return tag; } }"
    words = f"class Words {{ static Object tidy(String word) {{ return {body}; }} }}"
    assert [each.rule for each in findings(code, words)] == ["ignored-result"] * count


def test_a_swap_keeps_the_bytes_of_another_encoding():
    code = b"""function login(user, secret) { go(user, secret); }
        login(form['cl\xe9'].secret, form['cl\xe9'].user);"""
    (finding,) = findings_in(parse(code, "javascript"))
    assert apply(code, finding.fixes[0].edits).endswith(b"'].user, form['cl\xe9'].secret);")
    assert apply(code, finding.fixes[0].edits).count(b"\xe9") == 2


def test_the_evidence_is_exact_where_the_counts_are_rough():
    callers = [f"export async function f{n}() {{ await ledger.post({n}); }}" for n in range(41)]
    (finding,) = findings("export async function g() { return ledger.post(9).id; }", *callers)
    assert finding.evidence == ("awaited in 41 of its 41 other calls here",)


def test_the_evidence_counts_the_other_calls():
    callers = [f"export async function f{n}() {{ await ledger.post({n}); }}" for n in range(8)]
    (finding,) = findings("export async function g() { return ledger.post(9).id; }", *callers)
    assert finding.evidence == ("awaited in 8 of its 8 other calls here",)


def test_no_await_is_offered_where_it_would_not_parse():
    code = "import { isSealed } from './vault';\nexport const may = (id) => !isSealed(id);"
    (finding,) = findings(code, VAULT)
    assert finding.rule == "missing-await" and not finding.fixes


@pytest.mark.parametrize(
    ("code", "has_fix"),
    [
        ("async function show(id, name = %s) { go(name); }", False),
        ("async function show(id) { return class { name = %s; }; }", False),
        ("async function show(id) { return class { static { go(%s); } }; }", False),
        ("async function show(id) { const { name = %s } = find(id); go(name); }", True),
        ("class Card { show = async (id) => go(%s); }", True),
    ],
)
def test_await_is_offered_only_in_the_body_of_an_async_function(code, has_fix):
    loader = "async function loadUser(id) { const user = await get(id); return user; }\n"
    (finding,) = findings(loader + code % "loadUser(id).name")
    assert finding.rule == "missing-await" and bool(finding.fixes) == has_fix
    assert not any("is not `async`" in line for line in finding.evidence)


@pytest.mark.parametrize(("modifier", "owner"), [("", "this"), ("static", "Box")])
def test_a_repair_reaches_a_field_that_the_parameter_hides(modifier, owner):
    code = f"""class Box {{ {modifier} int width, height;
        {modifier} void setWidth(int width) {{ «height» = width; }}
        {modifier} void setHeight(int h) {{ height = h; }} }}"""
    assert f"{{ {owner}.width = width; }}" in repaired("wrong-reference", code)


@pytest.mark.parametrize(
    ("code", "free", "hiding"),
    [
        ("app.get('/', (req, res) => { all.map((%s) => send(res.params.id)); });", "one", "req"),
        ("const f = (users) => users.map((user) => all.map((%s) => users.name));", "one", "user"),
        (
            """class Sale { Address shipping, billing; void send(Address %s) {
                if (this.billing != null) { ship(billing); }
                if (this.shipping != null) { ship(billing); } } }""",
            "home",
            "shipping",
        ),
    ],
)
def test_no_repair_writes_a_name_that_is_hidden(code, free, hiding):
    assert [bool(each.fixes) for each in findings(code % free)] == [True]
    assert not any(each.fixes for each in findings(code % hiding))


@pytest.mark.parametrize(
    ("body", "has_fix"),
    [
        ("String email = name; email.trim(); all.forEach(x -> send(email));", False),
        ("name.trim(); send(new Object() { String to = name; });", False),
        ("all.forEach(x -> { name.trim(); send(name); });", False),
        ("all.forEach(x -> { x.trim(); send(x); });", True),
        ("title.trim(); all.forEach(x -> send(title));", True),
        (f"int width = 0, height = 0; {SIZES} all.forEach(x -> draw(height));", False),
        (f"int width = 0, height = 0; {SIZES} draw(height);", True),
        (f"int width, height; {SIZES} all.forEach(x -> draw(height));", True),
    ],
)
def test_no_repair_assigns_a_captured_local_again_in_java(body, has_fix):
    code = f"class A {{ String title; void f(String name, List<String> all) {{ {body} }} }}"
    assert [bool(each.fixes) for each in findings(code)] == [has_fix]


def test_a_repair_assigns_a_captured_local_in_javascript():
    code = "function f(email: string) { email.«trim»(); all.forEach(() => send(email)); }"
    assert "email = email.trim()" in repaired("ignored-result", code)
