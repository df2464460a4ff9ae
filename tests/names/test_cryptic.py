from math import inf

import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.names import idioms
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.graph import name_graph
from naturalize.rules import cryptic_name
from tests.names.checking import MODELS, document, findings, java, profile, suggested

RULE = "cryptic-name"


def used(name, times=5):
    calls = ("open", "check", "refresh", "save", "log", "close")
    return "".join(f"\n  service.{calls[n % 6]}({name});" for n in range(times)) + "\n"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (f"function f(topics) {{ for (const «t2» of topics) {{{used('t2', 3)}}} }}", "topic"),
        (f"function f(orders) {{ for (const «o» of orders) {{{used('o', 12)}}} }}", "order"),
        (f"function f() {{ const «tmp2» = store.getInvoice();{used('tmp2')}}}", "invoice"),
        (f"function f() {{ const «usrNm» = form.getUserName();{used('usrNm')}}}", "userName"),
        (java(f"Serializer «srlzr» = factory.create();{used('srlzr')}"), "serializer"),
        (java(f"for (Invoice «i» : invoices) {{{used('i', 12)}}}"), "invoice"),
        (java(f"for (PayMethod «pm» : payMethods) {{{used('pm', 40)}}}"), "ethod"),
    ],
)
def test_reported(code, name):
    (first,) = suggested(RULE, code)
    assert first.endswith(name)


def test_the_further_it_lives_the_surer_the_finding():
    loop = "function f(orders) {{ for (const o of orders) {{{}}} }}"
    short, long = (findings(RULE, loop.format(used("o", n)))[0].confidence for n in (12, 40))
    assert short + 0.15 < long


@pytest.mark.parametrize(
    "code",
    [
        f"for (const t2 of topics) {{{used('t2', 3)}}}",
        "function f(topics) { for (const t2 of topics) {\n log(t2.title, t2.id, t2.date);\n}}",
        f"function f() {{ const rows = load(); for (const r2 of rows) {{{used('r2')}}} }}",
        java(f"for (Topic t2 : topics) {{{used('t2', 3)}}}"),
    ],
)
def test_a_numbered_letter_for_an_element_is_an_error(code):
    (found,) = findings(RULE, code)
    assert found.confidence >= 0.9


def test_a_partly_shortened_name_is_only_a_warning():
    whole, part = (
        findings(RULE, java(f"Serializer {name} = factory.createSerializer();{used(name, 12)}"))
        for name in ("srlzr", "newSrlzr")
    )
    assert part[0].confidence < 0.9 <= whole[0].confidence


def test_skipping_hopeless_names_loses_no_finding(monkeypatch):
    heads = (
        "for (const {} of topics) {{",
        "{{ const {} = forum.getTopic();",
        "{{ let {} = load();",
    )
    documents = [
        document(f"function f(topics) {{ {head.format(name)}{used(name, times)}}} }}" * copies)
        for head in heads
        for name in ("t", "t2", "tpc", "tmp", "tmp2", "newTpc")
        for times in (4, 12, 40)
        for copies in (1, 3)
    ]
    asked, report = [], cryptic_name._report
    monkeypatch.setattr(cryptic_name, "_report", lambda *a: asked.append(a) or report(*a))

    def everything():
        asked.clear()
        found = [list(cryptic_name.check(Context(d, MODELS, profile()))) for d in documents]
        return found, len(asked)

    quick, few = everything()
    monkeypatch.setattr(cryptic_name, "_best_odds", lambda *_: inf)
    full, many = everything()
    assert any(full) and quick == full
    assert few < many


def test_a_pasted_fault_does_not_vouch_for_the_first():
    code = f"function f(topics) {{ for (const «t2» of topics) {{{used('t2')}}} }}"
    assert suggested(RULE, code * 5) == ["topic"] * 5


def test_a_suggestion_is_free_in_its_scope():
    code = f"function f(topics, topic) {{ for (const t2 of topics) {{{used('t2')}}} }}"
    assert all("topic" not in finding.suggestions for finding in findings(RULE, code))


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
        java("StringBuilder sb = new StringBuilder();" + "\n sb.append(1);" * 12),
        java(f"Position p = decoder.next();{used('p', 8)}"),
        java(f"Position p = decoder.next(); send(p);{used('other')}"),
    ],
)
def test_silent(code):
    assert suggested(RULE, code) == []


def using(name, head, tail=""):
    return name, f"function f(all) {{ {head}{used(name)}{tail} }}"


VETOED = {
    idioms.is_unused: ("_", "function f(_, value) {\n\n\n return value; }"),
    idioms.is_loop_index: using("r", "for (let r = 0; r < rows; r++) {", "}"),
    idioms.is_short_catch: using("x", "try { go(); } catch (x) {", "}"),
    idioms.is_named_elsewhere: using("q", "const q = query.q;"),
    idioms.is_a_property: (
        "arg2",
        "class A { private T arg2;\n\n\n T getArg2() { return arg2; } }",
    ),
    idioms.is_coordinate: using("w", "const w = getWidth(), h = getHeight();"),
    idioms.is_one_of_a_series: using("t1", "const t1 = all.topic, t2 = all.other;"),
    idioms.is_the_second: using("res2", "const response = get(), res2 = getInvoice();"),
    idioms.is_in_formula: using("m", "const m = getMass(), c = 3, v = 2, p = m * v;"),
    idioms.is_the_files_habit: ("p", using("p", "const p = getPlayer();")[1] * 4),
}


@pytest.mark.parametrize("veto", idioms.VETOES)
def test_each_veto_holds_for_its_idiom_alone(veto):
    def holds(name, code):
        names = Names(Context(document(code), MODELS, profile()))
        return veto(names, next(v for v in names.chosen if v.name == name))

    name, code = VETOED[veto]
    assert holds(name, code)
    assert suggested(RULE, code) == []
    assert not holds("t", f"function f(topics) {{ for (const t of topics) {{{used('t')}}} }}")


def test_a_projects_own_short_name_is_accepted():
    code = java(f"for (Invoice i : invoices) {{{used('i', 12)}}}")
    assert findings(RULE, code)
    assert not findings(RULE, code, profile(*[code] * 12))


def test_only_private_fields_are_variables():
    code = "class A { private int hidden; public int shown; void f(int given) { int own; } }"
    assert [v.name for v in name_graph(document(code)).variables] == ["hidden", "given", "own"]
