import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.names.doubts import CRYPTIC, Doubts
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.suggestions import APT, _is_clipped
from naturalize.analysis.names.surroundings import Surroundings
from naturalize.engine.verdicts import weigh
from naturalize.rules import load_rule
from naturalize.scoring.ranker import Ranker
from naturalize.semantic.habits import Habits
from tests.names.checking import MODELS, document, findings, java, profile, suggested

RULE = "cryptic-name"
MANY_NAMES = java("".join(f"int count{n};" for n in range(20)))
LARGE = profile(*[MANY_NAMES] * 200)


def used(name, times=5):
    calls = ("open", "check", "refresh", "save", "log", "close")
    return "".join(f"\n  service.{calls[n % 6]}({name});" for n in range(times)) + "\n"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (f"function f(topics) {{ for (const «t2» of topics) {{{used('t2', 3)}}} }}", "topic"),
        (f"function f(orders) {{ for (const «o» of orders) {{{used('o', 12)}}} }}", "order"),
        (f"function f() {{ const «tmp2» = store.getInvoice();{used('tmp2')}}}", "invoice"),
        (f"function f() {{ const «obj» = store.getInvoice();{used('obj')}}}", "invoice"),
        (f"function f() {{ const «usrNm» = form.getUserName();{used('usrNm')}}}", "userName"),
        (java(f"Serializer «srlzr» = factory.create();{used('srlzr')}"), "serializer"),
        (java(f"String «z» = ticket.getTitle();{used('z')}"), "title"),
        (java(used("z"), "void refund(Payment «z»)"), "payment"),
    ],
)
def test_reported(code, name):
    assert suggested(RULE, code) == [name]


def test_the_further_it_lives_the_surer_the_finding():
    loop = "function f(orders) {{ for (const z of orders) {{{}}} }}"
    bodies = (used("z", 3).replace("\n", "\n" * gap) for gap in (1, 13))
    short, long = (findings(RULE, loop.format(body))[0].confidence for body in bodies)
    assert short < long


def test_a_pasted_fault_does_not_vouch_for_the_first():
    code = f"function f(topics) {{ for (const «t2» of topics) {{{used('t2')}}} }}"
    assert suggested(RULE, code * 5) == ["topic"] * 5


def test_letters_do_not_vouch_for_each_other_and_are_given_different_names():
    code = f"""function f(shop) {{
      const «x» = shop.getOwner();
      const «z» = shop.getOwner().getAddress();{used("x")}{used("z")}}}"""
    assert suggested(RULE, code) == ["owner", "address"]
    context = Context(document(code.replace(".getAddress()", "")), MODELS, Habits())
    expected = {v.name: doubt.expected.name for v, doubt in context.shared(Doubts).all.items()}
    assert expected["x"] != expected["z"]


def test_a_finding_needs_no_suggestion_and_is_then_not_fixed():
    (found,) = findings(RULE, f"function f() {{ let tmp2;{used('tmp2', 12)}}}")
    assert not found.suggestions and not found.may_fix


def test_a_suggestion_is_free_in_its_scope():
    code = f"function f(topics, topic) {{ for (const t2 of topics) {{{used('t2')}}} }}"
    (found,) = findings(RULE, code)
    assert "topic" not in found.suggestions


def test_a_suggestion_follows_the_files_casing():
    code = f"function f(base_url, page_size) {{ const «tmp2» = form.getUserName();{used('tmp2')}}}"
    assert suggested(RULE, code) == ["user_name"]


@pytest.mark.parametrize(
    "code",
    [
        "function f(topics) { return topics.map(t => t.title); }",
        f"function f(topics) {{ for (const topic of topics) {{{used('topic')}}} }}",
        f"function f() {{ const now = clock.getTime();{used('now')}}}",
        f"function f() {{ const msg = queue.getMessage();{used('msg')}}}",
        f"function f() {{ for (let i = 0; i < rows.length; i++) {{{used('rows[i]')}}} }}",
        f"function f() {{ try {{ go(); }} catch (e) {{{used('e', 2)}}} }}",
        f"function f() {{ const q = query.q;{used('q')}}}",
        f"const fse = require('fs-extra');{used('fse')}",
        "function move(x, y) {\n ctx.moveTo(x, y);\n ctx.lineTo(x + width, y);\n}",
        "function f(rows, i) {\n const temp = rows[i];\n rows[i] = rows[0];\n rows[0] = temp;\n}",
        f"function f() {{ const größe = image.getSize();{used('größe')}}}",
        f"function f() {{ const direcion = wind.getDirection();{used('direcion')}}}",
        "function saveProfile(form, user) {\n user.city = form.city;\n user.age = form.age;\n}",
        f"function link(graph, from, to) {{{used('graph', 2)}{used('from', 2)}}}",
        "function f(_, value) {\n\n\n return value; }",
        java("StringBuilder sb = new StringBuilder();" + "\n sb.append(1);" * 12),
        java(used("arg2"), members="private T arg2; void setArg2(T value) { arg2 = value; }"),
    ],
)
def test_silent(code):
    assert suggested(RULE, code) == []


def test_a_projects_own_short_name_is_accepted():
    code = java(f"for (Invoice z : invoices) {{{used('z', 4)}}}")
    assert findings(RULE, code)
    assert not findings(RULE, code, profile(*[code] * 500))


FETCH = """async function load(url) {
  const x = await fetch(url);
  if (!x.ok) {
    throw new Error(x.statusText);
  }
  console.log(x.status);
  return x.json();
}"""
OBSCURE = f"function f() {{ let zq;{used('zq')}}}"


@pytest.mark.parametrize(
    "blatant",
    [FETCH, f"function f(blocks) {{ for (const obj of blocks) {{{used('obj.size', 8)}}} }}"],
)
def test_a_large_project_hears_of_a_name_with_a_sure_replacement(blatant):
    fetching = "async function get(url) { const response = await fetch(url); }"
    (found,) = findings(RULE, blatant, profile(*[MANY_NAMES] * 200, *[fetching] * 2))
    assert found.suggestions[0] in ("response", "block")


def test_reviewed_code_does_not_hear_of_a_name_without_one():
    assert findings(RULE, OBSCURE)
    assert not findings(RULE, OBSCURE, LARGE)
    assert not findings(RULE, f"// Copyright 2020 The Authors\n{OBSCURE}")


def test_code_is_reviewed_as_far_as_its_project_is_large_or_has_notices():
    def reviewed(*files):
        return Surroundings(document(OBSCURE), profile(*files)).reviewed

    published = f"/* Copyright 2020 */ {OBSCURE}"
    assert reviewed(*[MANY_NAMES] * 20) == reviewed(*[OBSCURE] * 500) == 0
    assert 0 < reviewed(*[MANY_NAMES] * 40) < reviewed(*[MANY_NAMES] * 60) == 1
    assert 0 < reviewed(*[published] * 4) < reviewed(*[published] * 40) < 1


def test_tests_count_towards_a_projects_size_but_not_without_code():
    def reviewed(large, tests):
        learned = profile(*[MANY_NAMES] * large, tests=[OBSCURE] * tests)
        return Surroundings(document(OBSCURE), learned).reviewed

    assert reviewed(32, 0) == reviewed(12, 200) == 0
    assert 0 < reviewed(32, 10) < reviewed(32, 30) == 1


def test_in_reviewed_code_a_doubtful_replacement_counts_against_a_finding():
    code = f"function f(rows) {{ for (const q of rows) {{{used('q.size', 8)}}} }}"
    context = Context(document(code), MODELS, LARGE, min_confidence=0)
    (verdict,) = (v for v in weigh(RULE, load_rule(RULE), context) if v.proposal.subject == "q")
    features = [verdict.proposal.features | {APT: chance} for chance in (0.6, 0.97)]
    doubtful, sure = MODELS.get(Ranker.load, CRYPTIC).probabilities(features)
    assert doubtful + 0.1 < sure


def test_credits_that_the_project_does_not_share_count_against_a_finding():
    plain, copied = (
        Context(document(code), MODELS, LARGE, min_confidence=0)
        for code in (FETCH, f"// Adapted from https://example.org/load.js\n{FETCH}")
    )
    own, foreign = (
        next(v.confidence for v in weigh(RULE, load_rule(RULE), each) if v.proposal.subject == "x")
        for each in (plain, copied)
    )
    assert foreign < own


def test_a_placeholder_is_vague():
    code = f"function f() {{ const «thing» = store.getInvoice();{used('thing')}}}"
    assert suggested(RULE, code) == ["invoice"]


def test_a_series_loses_its_numbers_where_each_has_a_name_of_its_own():
    code = f"""function f(user) {{
      const «s1» = user.getEmail();
      const «s2» = user.getPassword();{used("s1", 9)}{used("s2", 9)}}}"""
    assert suggested(RULE, code) == ["email", "password"]


def test_a_member_of_a_series_keeps_its_number():
    code = f"""function f(film, book) {{
      const «t1» = film.getTitle();
      const «t2» = book.getTitle();{used("t1", 9)}{used("t2", 9)}}}"""
    assert suggested(RULE, code) == ["title1", "title2"]


def test_most_names_are_never_put_to_the_model():
    code = java("""
        String title = book.getTitle().trim();
        int pageCount = book.getPages().size();
        for (int i = 0; i < pageCount; i++) print(title, i);""")
    assert not Context(document(code), MODELS, Habits()).shared(Doubts).all


def test_a_private_field_with_a_computed_key_has_no_name():
    code = "//ts\nclass Client { private readonly [CHANNEL]: Channel; private retries = 0; }"
    assert [variable.name for variable in name_graph(document(code)).variables] == ["retries"]


def test_only_private_fields_are_variables():
    code = "class A { private int hidden; public int shown; void f(int given) { int own; } }"
    assert [v.name for v in name_graph(document(code)).variables] == ["hidden", "given", "own"]


def test_a_result_is_named_after_what_was_asked():
    code = """async function list(shopId) {
      const «data1» = await Invoice.findAll({ where: { shopId } });
      if (data1.length === 0) {
        return [];
      }
      return data1.map((each) => each.total);
    }"""
    assert suggested(RULE, code) == ["invoices"]


def test_a_word_is_clipped_to_its_start_or_its_consonants():
    full = {"btn": "button", "msg": "message", "cfg": "config", "mgr": "manager"}
    assert all(_is_clipped(short, (word,)) for short, word in full.items())
    assert _is_clipped("kgen", ("key", "generator"))
    assert not _is_clipped("bun", ("button",))
