import pytest

from naturalize.semantic.habits import MEMBERS, Habits
from tests.names.checking import findings, java, profile, suggested

RULE = "inconsistent-name"
CAMEL = "function f() { let baseUrl, pageSize, retryCount; }"
SNAKE = "function f() { let base_url, page_size, retry_count; }"


def handlers(name, count):
    return "".join(f"void step{n}(Request {name}) {{\n check({name});\n}}\n" for n in range(count))


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("function f() { const «docker_host» = read(); }", ["dockerHost"]),
        ("function f(«page_size», «retry_count», baseUrl) {}", ["pageSize", "retryCount"]),
        ("function f(rows) { let «Total» = 0; Total += rows.length; }", ["total"]),
        ("function f(form) { const «submitbutton» = form.find(); }", ["submitButton"]),
        ("function f() { const «getrows» = () => []; getrows(); }", ["getRows"]),
        (java("", members="private List<Row> «ROWS» = load();"), ["rows"]),
        ('class A { interface Guest { String «Role» = "guest"; } }', ["ROLE"]),
        ('class A { interface Guest { String «_Role» = "guest"; } }', ["_ROLE"]),
        (java("", members="static final int «maxvalue» = 3;"), ["MAX_VALUE"]),
        (java("String «Address» = read();"), ["address"]),
        (java("String «COUNTRY» = row.next(); save(COUNTRY);"), ["country"]),
        (java("", members="private Button «CancelButton»;"), ["cancelButton"]),
        (java("int «batterylevel» = device.getBatteryLevel();"), ["batteryLevel"]),
        (java("\ncheck(req);", "void run(Request «req»)", handlers("request", 5)), ["request"]),
    ],
)
def test_reported(code, names):
    assert suggested(RULE, code) == names


@pytest.mark.parametrize(
    "code",
    [
        "function f(body) { const client_id = body.client_id; }",
        "function f({ client_id }) { const grant_type = 1; send({ grant_type }); }",
        "function f() { const upload_url = root + config.get('upload_url'); }",
        "function f() { let x_0; const MAX_SIZE = 3; }",
        "function f(Widget) { return new Widget(); }",
        "function f(parts) { const Trigger = pick(parts); return <div>{Trigger}</div>; }",
        "function f(isHTMLSVGElement, isPointlike) {}",
        "const Sizes = { SMALL: 1, LARGE: 2 }; use(Sizes);",
        "function f(proto) { const Reply = proto.makeMessageType('reply'); send(Reply); }",
        "function f(run) { const Maker = run.constructor; return Maker('1'); }",
        "function f(preflightCheck) {}",
        "import * as Primitive from 'tabs'; const Tabs = Primitive.Root; export { Tabs };",
        "function f(Icon) { return <Icon />; }",
        "function f(Orders) { Orders.list = function () {}; }",
        "const Card = () => null, Parser = require('parser'), ThemeContext = createContext();",
        "function f(filename, username, connectionless) {}",
        "class A { static final int MAX_SIZE = 3; enum Mode { ReadOnly } }",
        "class A { interface Limits { int MAX_SIZE = 3; } }",
        "function f() { var RATIO = 0.5; return RATIO; }",
        "let IS_MODERN; function f() { IS_MODERN = probe(); }",
        "function f(curve) { const dx_dt = curve.slope(), Xbits = curve.read(); }",
        "function f(zoom) { const findTarget_simple = zoom(1), findTarget_complex = zoom(2); }",
        "function f() { const Checkbox = { create() {} }; return Checkbox; }",
        "module.exports = function (Account) { Account.limits = {}; };",
        "const Badge = withTheme((props) => <Label {...props} />);\nexport default Badge;",
        "const Invoices = new Store.Collection('invoices');\nexport default Invoices;",
        "function f(id) { const Orders = require('./orders').default; return Orders.find(id); }",
        "async function f() { const Sentry = await import('x'); start(Sentry); }",
        "async function f() { const Sentry = (await import('x')).default; start(Sentry); }",
        "function f() { let Sentry; Sentry = require('x'); start(Sentry); }",
        "function f(kind) { const ParserClass = parsers[kind]; register(ParserClass); }",
        "function f() { const Utils = getUtils(); return Utils.format(1); }",
        "function f(load) { const TextMode = load('mode/text').Mode; register(TextMode); }",
        "function f(ALLOWED_HOSTS) { report('ALLOWED_HOSTS', ALLOWED_HOSTS); }",
        "class A { private static Logger LOG = Logs.create(); }",
        "function f(Shape, item) { return item instanceof Shape; }",
        "function f(breadcrumbs, subpackage, splittable, __stack_pointer) {}",
        java("String ABI = header.read(); save(ABI);"),
        java("", head="void find(@RequestParam String user_id)"),
        "function f(page) { const markergroup = page.select('g.markergroup'); }",
        java("", head="void show(List<Frameset> framesets)"),
        java("Frameset frameset = open();"),
        java("\ncheck(request);", "void run(Request request)", handlers("req", 5)),
        java("\ncheck(req);", "void run(Request req)", handlers("request", 2)),
        "//ts\nconst StyledPanel = styled.div<Props>`width: 1px;`;\nexport default StyledPanel;",
        java("Step orchestrator = plan.first(); int snapshottedCount = 0; run(orchestrator);"),
    ],
)
def test_silent(code):
    assert suggested(RULE, code) == []


def test_a_name_may_repeat_its_modules():
    assert findings(RULE, "const markergroup = require('layers'); markergroup.add();")
    assert not findings(RULE, "const markergroup = require('marker-group'); markergroup.add();")


def test_reviewed_code_may_put_a_capital_on_a_constant_where_types_are_values():
    code, notice = "function f(rows) { let Total = 0; Total += rows.length; }", "// Copyright\n"
    assert findings(RULE, code)
    assert not findings(RULE, notice + code)
    assert findings(RULE, java(notice + "String Address = read(); save(Address);"))


def test_a_setter_that_repeats_an_annotated_field_is_not_reported_with_it():
    field = "@Column Retry «max_retry»;"
    code = java("this.max_retry = max_retry;", "void set(Retry max_retry)", field)
    assert suggested(RULE, code) == ["maxRetry"]


def test_only_a_whole_projects_clear_habit_overrides_the_language():
    code = "function f(%s, %s) {}"
    camel, snake = code % ("«docker_host»", "dockerPort"), code % ("docker_host", "«dockerPort»")
    assert suggested(RULE, camel, profile(*[SNAKE] * 3)) == ["dockerHost"]
    assert suggested(RULE, camel, profile(*[SNAKE] * 5, *[CAMEL] * 9)) == ["dockerHost"]
    assert suggested(RULE, snake, profile(*[SNAKE] * 8, CAMEL)) == ["docker_port"]


def test_a_snake_case_file_is_left_alone_only_where_no_project_differs():
    code = "function f(page_size, row_count, last_row, first_row, max_rows, min_rows, baseUrl) {}"
    assert not findings(RULE, code)
    assert findings(RULE, code, profile(*[CAMEL] * 9))


def test_a_name_that_the_whole_project_uses_is_its_habit():
    code = "function f(mouse_event, pageSize, baseUrl) {}"
    assert findings(RULE, code, profile(*[code] * 3))
    assert not findings(RULE, code, profile(*[code] * 12))


def test_it_never_blocks_and_fixes_only_what_no_other_file_can_see():
    code = java("String Address = read();", members="public Button CancelButton;")
    found = findings(RULE, code)
    assert [(each.may_block, each.renames) for each in found] == [(False, False), (False, True)]


def test_a_project_that_mixes_in_snake_case_hears_only_of_a_lone_stray():
    mixed = "function f(baseUrl, pageSize, retry_count) {}"
    several, lone = "function f(docker_host, docker_port) {}", "function f(docker_host) {}"
    assert findings(RULE, several, profile(*[mixed] * 11, *[CAMEL] * 20))
    assert findings(RULE, several, profile(*[mixed] * 12, *[CAMEL] * 250))
    tolerant = profile(*[mixed] * 12, *[CAMEL] * 20)
    assert not findings(RULE, several, tolerant)
    assert findings(RULE, lone, tolerant)


def test_a_compound_that_the_project_writes_as_one_word_is_one():
    code, other = "function f(markergroup) {}", "function f(markergroups) {}"
    assert findings(RULE, code, profile(*[other] * 4))
    assert not findings(RULE, code, profile(*[other] * 5))


def test_a_module_that_files_share_keeps_its_capital():
    code = "function f(Ledger) { return Ledger.total() + 1; }"
    assert findings(RULE, code)
    assert not findings(RULE, code, profile(*[code] * 3))


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ('String «inmultiplesof_key» = "inMultiplesOf";', "inMultiplesOfKey"),
        (
            "String «minimumactiveperiodfrequencytype_key» = read();",
            "minimumActivePeriodFrequencyTypeKey",
        ),
    ],
)
def test_a_suggestion_parts_all_the_words(code, name):
    assert suggested(RULE, java(code)) == [name]


def test_a_parameter_may_be_named_after_a_class_that_another_file_imports():
    code = "function reduce(action, Label) { Label.upsert(action.label); }"
    assert findings(RULE, code)
    assert not findings(RULE, code, Habits({MEMBERS: {"Label": {"declared": 1}}}))
