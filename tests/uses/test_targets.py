"""A call is held against the declaration that it leads to, and not against a namesake."""

import pytest

from naturalize.analysis.uses.signatures import signature
from tests.uses.checking import document, findings, proposed

ASKS = "\nexport async function show(id) { if (%s(id)) { go(); } }"
ASYNC = "async function isPinned(id) { return await pins.has(id); }"
PLAIN = "function isPinned(id) { return pins[id]; }"
ELSEWHERE = "export const Board = { isPinned(id) { return pins[id]; } };"


@pytest.mark.parametrize(
    ("head", "callee", "module"),
    [
        ("import { isPinned } from './pins';", "isPinned", f"export {ASYNC}"),
        ("import { isPinned } from '@/lib/pins';", "isPinned", f"export {ASYNC}"),
        ("import { isPinned } from './pins';", "isPinned", f"{ASYNC} export {{ isPinned }};"),
        ("import * as pins from './pins';", "pins.isPinned", f"export {ASYNC}"),
        ("const { isPinned } = require('./a');", "isPinned", f"{ASYNC} exports.p = isPinned;"),
        ("const { isPinned } = require('./pins');", "isPinned", f"Pins.isPinned = {ASYNC};"),
        ("const wall = new Wall();", "wall.isPinned", f"Wall.prototype.isPinned = {ASYNC};"),
        (
            "const wall = new Wall();",
            "wall.isPinned",
            "export class Wall extends Face {} class Face { async isPinned(id) { await go(); } }",
        ),
    ],
)
def test_the_declaration_is_found_among_its_namesakes(head, callee, module):
    found = findings(head + ASKS % callee, module, ELSEWHERE)
    assert [finding.rule for finding in found] == ["missing-await"]


@pytest.mark.parametrize(
    "module", [f"export {PLAIN}", "export const isPinned = memoize((id) => pins[id]);"]
)
def test_two_modules_may_export_one_name(module):
    code = "import { isPinned } from './pins';" + ASKS % "isPinned"
    assert proposed("missing-await", code, f"export {ASYNC}")
    assert not proposed("missing-await", code, f"export {ASYNC}", module)


def test_an_import_does_not_lead_to_a_function_that_its_module_keeps():
    code = "import { isPinned } from './pins';" + ASKS % "isPinned"
    assert not proposed("missing-await", code, f"export {PLAIN}", ASYNC)


def test_a_declaration_outranks_the_counts():
    code = "async function f() { const bot = new Bot(); try { bot.tune(1); } catch (e) { go(); } }"
    callers = [f"async function f{n}() {{ await bot.tune({n}); }}" for n in range(8)]
    assert proposed("missing-await", code, *callers)
    plain = "export class Bot { tune(n) { this.n = n; } }"
    assert not proposed("missing-await", code, plain, *callers)


def test_an_inherited_method_is_not_its_cousins():
    code = "export class B extends mix(Base) { async run() { if (this.canStream()) { go(); } } }"
    cousin = """export class A%d {
        async canStream() { await probe(); }
        async f() { await this.canStream(); }
    }"""
    cousins = [cousin % n for n in range(8)]
    assert proposed("missing-await", code, *cousins)
    base = "export class Base { canStream() { return false; } }"
    assert not proposed("missing-await", code, base, *cousins)


def test_arguments_are_held_against_the_imported_function():
    code = "import { cut as trim } from './a';\nconst f = (start, end) => go(trim(end, start));"
    other = "export class Rope { cut(end, start) { go(); } }"
    found = findings(code, "export function cut(start, end) { go(); }", other)
    assert [finding.rule for finding in found] == ["swapped-arguments"]


@pytest.mark.parametrize(("stated", "subjects"), [("any", ["lenth"]), ("Row[]", [])])
def test_a_member_of_a_typed_owner_is_left_to_the_compiler(stated, subjects):
    code = f"export const count = (rows: {stated}) => rows.lenth;"
    assert proposed("misspelled-member", code) == subjects


def test_a_computed_property_is_no_uncalled_method():
    code = "show({ computed: { half() { return size(); }, all() { return this.half * 2; } } });"
    assert not proposed("unusual-use", code)


def test_an_interface_gives_a_copy():
    code = "class Files { Path under(Path base) { base.normalize(); return base.resolve(NAME); } }"
    assert [finding.rule for finding in findings(code)] == ["ignored-result"]


@pytest.mark.parametrize(
    ("body", "is_proposed"),
    [
        ("const pinned = known || (await (id ? isPinned(id) : no())); if (pinned) go();", False),
        ("const pinned = known || (id ? isPinned(id) : no()); if (pinned) go();", True),
        ("const pinned = isPinned(id); go(pinned.valueOfPin());", True),
    ],
)
def test_a_wait_counts_around_a_choice_and_nowhere_else(body, is_proposed):
    code = f"{ASYNC} async function show(id) {{ {body} }}"
    assert bool(proposed("missing-await", code)) == is_proposed


@pytest.mark.parametrize(
    ("body", "catches"),
    [
        ("on(async () => { await load(); }); try { await save(); } catch (e) { log(e); }", True),
        ("try { on(async () => { await load(); }); } catch (e) { log(e); }", False),
        ("try { await save(); } catch (e) { throw e; }", False),
    ],
)
def test_only_its_own_waits_say_whether_a_function_catches_its_failures(body, catches):
    function = document(f"async function sync() {{ {body} }}").functions[0]
    assert signature(function).catches is catches
