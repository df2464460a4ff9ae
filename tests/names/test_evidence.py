"""What the name model is shown of a variable, whatever its weights make of it."""

import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.names.doubts import Doubts
from naturalize.analysis.names.evident import words_got
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.suggestions import options
from naturalize.scoring.names.features import encode, name_habits
from naturalize.scoring.names.hashing import NOTE
from naturalize.scoring.names.variants import by_analogy
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import Fact
from naturalize.training.names.habits import ProjectHabits
from tests.checking import MODELS, parse_marked
from tests.names.checking import document, java


def encoded(code, name="zz", hidden=(), habits=None):
    graph = name_graph(document(code))
    variable = next(variable for variable in graph.variables[::-1] if variable.name == name)
    unknown = {other.binding for other in graph.variables if other.name in hidden}
    near, barred = graph.neighbourhood(variable), graph.barred(variable, unknown)
    return encode(graph, variable, near, habits or Habits(), barred, unknown)


@pytest.mark.parametrize(
    ("code", "candidate"),
    [
        ("function ship(parcelWeights) {}\nfunction f(zz) { ship(zz); }", "parcelWeight"),
        ("function ship(zz) {}\nfunction f(a) { ship(a.getBillingZone()); }", "billingZone"),
        ("function f(a) { const b = a.listBerths(); for (const zz of b) use(zz); }", "berth"),
        ("function f(a) { const zz = Math.abs(2 * (a.getDraught() + 1)); }", "draught"),
        ("function f(a) {\n  // the harbour fee\n  const zz = a();\n}", "harbourFee"),
        ("function f(a) {\r\n  const zz = a(); // harbour fee\r\n}", "harbourFee"),
        ("/** @param {number} zz the harbour fee */\nfunction f(zz) {}", "harbourFee"),
        ("function f() { const [docked, zz] = useState(); }", "setDocked"),
        ("function f() { const zz = () => 1; return <Quay onMoor={zz} />; }", "handleMoor"),
        ("async function f() { const [a, zz] = await all([b(), getTides()]); }", "tides"),
        ('load(["ui/dock", "ui/tide-table"], function (a, zz) {});', "tideTable"),
        (java('int yearColumn = c.find("year"); int zz = c.find("tide");'), "tideColumn"),
    ],
)
def test_evidence_proposes_a_name(code, candidate):
    assert candidate in encoded(code).candidates


@pytest.mark.parametrize(
    "template",
    [
        "/**\n * @param {{string}} {0} the `{0}` to send\n */\nfunction f({0}) {{ f({0}); }}",
        "function f(a) {{\n  // let {0} = old();\n  let {0} = a.b;\n  const c = {0}; g({0}); }}",
        "function g(k) {{ let berth = k(); }}\nfunction f(a, {0}, b) {{ g({0}); return {0}; }}",
    ],
)
def test_no_evidence_depends_on_the_variables_own_name(template):
    first, second = (encoded(template.format(name), name) for name in ("berth", "q"))
    assert first == second


@pytest.mark.parametrize(
    ("code", "dialect"),
    [
        ("function f(this: Dock, a, zz) {}", "typescript"),
        ("function f({ a, b } = {}, [c, ...zz]) {}", "javascript"),
        ("class A { void f(A this, int a, int... zz) {} }", "java"),
    ],
)
def test_a_parameter_has_the_position_of_its_argument(code, dialect):
    variables = name_graph(parse_marked(code, dialect)).variables
    (variable,) = (each for each in variables if each.name == "zz")
    assert {"f#1", "#1/2"} <= {fact.label for fact in variable.all_facts}


@pytest.mark.parametrize(("method", "element"), [("map", "a"), ("reduce", "b")])
def test_a_callbacks_element_is_the_parameter_that_the_library_says(method, element):
    graph = name_graph(document(f"function f(docks) {{ docks.{method}((a, b) => a + b); }}"))
    elements = [v.name for v in graph.variables if any(f.role == "each" for f in v.all_facts)]
    assert elements == [element]


def test_a_parameter_is_described_by_its_own_functions_comment():
    code = """/** @param {Config} cfg the settings */
    const make = (cfg) => ({
      /** @param {User} zz the visitor */
      // eslint-disable-next-line
      save(zz) { return zz; },
    });"""
    assert "visitor" in encoded(code).candidates
    assert "settings" not in encoded(code).candidates


def test_a_hidden_name_is_no_evidence():
    template = "function f({0}) {{ for (const zz of {0}) g(zz, {0}); }}"
    first, second = (encoded(template.format(name), hidden=[name]) for name in ("berths", "q"))
    assert first == second
    assert "berth" in encoded(template.format("berths")).candidates


def test_a_file_is_trained_on_the_habits_of_the_others_alone():
    names = ["quay", "wharf", "jetty", "jetty", "jetty"]
    codes = [java(f"Dock {name} = open();") for name in names]
    project = ProjectHabits([name_graph(document(code)) for code in codes])
    ways = encoded(codes[1], "wharf", habits=project.without(1)).candidates
    assert "wharf" not in ways
    assert any(not way & NOTE for way in ways["quay"])
    assert project.without(3).table("names")["type Dock"] == {"jetty": 2}


def test_stored_habits_keep_their_keys():
    graph = name_graph(document(java("Dock quay = open(tide); quay.close();", "void f(int tide)")))
    keys = {key for _, key, name in name_habits(graph) if name == "quay"}
    assert keys == {"any", "type Dock", "from open", "by tide", "member close"}


@pytest.mark.parametrize(
    ("name", "theirs", "ours", "wanted"),
    [
        ("firstName", "getFirstName", "getLastName", "lastName"),
        ("startMatch", "START_PATTERN", "LINE_END_PATTERN", "lineEndMatch"),
        ("startDate", "#start", "#end", "endDate"),
        ("result", "getWidth", "getHeight", ""),
        ("width", "getWidth", "getWidth", ""),
    ],
)
def test_analogy(name, theirs, ours, wanted):
    assert by_analogy(name, theirs, ours) == wanted


@pytest.mark.parametrize(
    ("code", "holds"),
    [
        ("const zz = require(path)", True),
        ("const zz = require('debug')('app')", True),
        ("let zz; zz = require('x')", True),
        ("const zz = await import('x')", True),
        ("const zz = require('x').size", False),
        ("const zz = await load('x')", False),
    ],
)
def test_which_variables_hold_a_module(code, holds):
    (binding,) = (each for each in document(code).bindings if each.name == "zz")
    assert binding.holds_a_module == holds


def test_only_a_whole_first_word_makes_a_getter():
    got = [" ".join(words_got(name)) for name in ("getItems", "GetName", "getter", "doGetItems")]
    assert got == ["items", "name", "getter", "do get items"]


def test_the_mark_of_a_private_name_is_no_position():
    fact = Fact("into", "#load#12", None, 0)
    assert (fact.name, fact.position) == ("#load", 12)
    assert Fact("from", "#load", None, 0).name == "#load"


def test_how_a_variable_is_declared_is_no_word_of_its_code():
    code = java("use(f);", members="private java.lang.reflect.Member f = find();")
    doubts = Doubts(Context(document(code), MODELS, Habits()))
    (variable,) = doubts.names.chosen
    doubt = doubts.about(variable)
    doubt.expected.good = [("field", 0.9)]
    assert options(doubts, doubt)["field"]["share of its words that the code spells"] == 0
