"""What the rules propose, whatever the ranker then makes of it."""

import pytest

from naturalize.analysis.context import Context
from naturalize.semantic.habits import Habits
from tests.uses.checking import MODELS, RULES, document, proposed


@pytest.mark.parametrize(
    ("body", "subjects"),
    [
        ("size += size;", []),
        ("size = size;", ["size"]),
        ("this.total += a; this.total += b;", []),
        ("this.total = a; this.total = b;", ["total"]),
    ],
)
def test_an_update_in_java_is_no_plain_assignment(body, subjects):
    code = f"class Tally {{ int size; int total; void add(int a, int b) {{ log(a, b); {body} }} }}"
    assert proposed("wrong-reference", code) == subjects


@pytest.mark.parametrize(
    ("body", "subjects"),
    [
        ("p.x = a; p.x = b;", ["x"]),
        ("p.x = a; p.x = p.x + b;", []),
        ("p.rate = a; p.rate = b.date;", ["rate"]),
        ("p.setRate(a); p.setRate(p.getRate() + b);", []),
    ],
)
def test_a_second_store_is_suspect_unless_it_reads_the_first(body, subjects):
    assert proposed("wrong-reference", f"function put(p, a, b) {{ {body} }}") == subjects


@pytest.mark.parametrize(("one", "other"), [("n", "l"), ("home", "work")])
@pytest.mark.parametrize("test", [" != null", "!=null"])
def test_guards_are_compared_by_their_tokens(one, other, test):
    code = f"""class Post {{ void send(Address {one}, Address {other}) {{
        if ({one} != null) {{ print({one}); count(); }}
        if ({other}{test}) {{ mail({one}); }}
    }} }}"""
    assert proposed("wrong-reference", code) == [one]


@pytest.mark.parametrize(
    ("use", "is_idle"), [("if (tall > 0) log();", True), ("log(tall * 2);", False)]
)
def test_a_sibling_that_is_reckoned_with_goes_somewhere(use, is_idle):
    code = (
        f"function fit(box, wide, tall) {{ {use} return {{ wide: wide, scale: 1, tall: wide }}; }}"
    )
    found = RULES["wrong-reference"].check(Context(document(code), MODELS, Habits()))
    assert ["the sibling goes nowhere" in each.features for each in found] == [is_idle]


@pytest.mark.parametrize(("name", "is_found"), [("allChildren", True), ("allChild", False)])
def test_a_collection_is_known_by_its_last_word(name, is_found):
    code = f"function list({name}) {{ return {name}.map((kid) => {name}.title); }}"
    assert proposed("wrong-reference", code) == [name] * is_found


def test_lines_whose_other_branch_mirrors_them_are_meant():
    branch = "{{ tall = (tall * tall) / {0}; wide = (wide * wide) / {0}; }}".format
    code = (
        "function fit(tall, wide, tallScale, wideScale) {{ if (wideScale > tallScale) {} }}".format
    )
    assert proposed("wrong-reference", code(branch("tallScale"))) == ["tallScale"]
    assert not proposed(
        "wrong-reference", code(f"{branch('tallScale')} else {branch('wideScale')}")
    )


@pytest.mark.parametrize(
    ("body", "escapes"),
    [
        ("try { archive(id); } catch (error) { warn(error); }", True),
        ("try { check(id); } catch (error) { archive(id); }", False),
        ("try { tidy(id); } catch (error) { warn(error); }", False),
        ("archive(id);", False),
    ],
)
def test_a_dropped_promise_escapes_its_catch(body, escapes):
    code = f"""async function archive(id) {{ await store(id); }}
        async function tidy(id) {{ try {{ await store(id); }} catch (error) {{ warn(error); }} }}
        async function close(id) {{ {body} }}"""
    (candidate,) = RULES["missing-await"].check(Context(document(code), MODELS, Habits()))
    assert ("a failure escapes its `try`" in candidate.features) == escapes


def test_collected_promises_do_not_excuse_a_dropped_one():
    waits = [f"async function f{n}() {{ await ledger.post({n}); }}" for n in range(4)]
    collects = [f"const all{n} = [ledger.post({n}), ledger.post(0)];" for n in range(4)]
    code = "async function book() { ledger.post(9); }"
    assert proposed("missing-await", code, *waits, *collects) == ["post"]


def test_a_local_function_value_is_not_its_namesake_elsewhere():
    waits = [f"async function f{n}() {{ await step({n}); }}" for n in range(6)]
    code = "function run(plan) { const step = plan.shift(); return step().done; }"
    assert not proposed("missing-await", code, *waits)


@pytest.mark.parametrize(
    ("test", "between", "is_found"),
    [
        ("match", "(match = second.exec(line)) && match[2]", False),
        ("match", "second.test(line)", True),
        ("match", "retry()", True),
        ("found", "retry()", False),
        ("match === Kind.WORD", "bump(task)", True),
        ("task.rank > 3", "bump(task)", False),
        ("task.rank > 3", "task.isDone()", True),
        ("task.rank > 3", "task.getOwner() == line", True),
        ("task.rank > 3", "task.rank++ > 1", False),
        ("task.rank > 3", "task.rank < 0", True),
        ("task[0] > 3", "bump(task)", False),
    ],
)
def test_a_failed_test_may_hold_after_one_that_changes_it(test, between, is_found):
    code = f"""function f(task, line, match, found) {{
        const retry = () => (found = next());
        if ({test}) return 1; if ({between}) return 2; if ({test}) return 3; }}"""
    assert bool(proposed("wrong-reference", code)) == is_found
