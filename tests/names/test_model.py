"""The name model, with the shipped weights."""

from math import exp
from random import Random

import numpy as np
import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.names.graph import name_graph
from naturalize.engine.verdicts import weigh
from naturalize.fixes.rename import rename
from naturalize.languages import parse
from naturalize.rules import load_rule
from naturalize.scoring.crf.inference import joint_table
from naturalize.scoring.names.joint import field_of
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.habits import Habits
from naturalize.text.words import plural, singular, split
from tests.names.checking import MODELS, RULES, document, profile

JAVASCRIPT = """
function total(orders, taxRate) {
  let sum = 0;
  const seen = new Set();
  for (const order of orders) {
    const { price } = order;
    const customerId = order.customer.id;
    if (!seen.has(customerId)) sum += price * taxRate;
    seen.add(customerId);
    audit({ order, sum }, (error, receipt) => error || receipt.print(customerId));
  }
  return sum;
}
"""
JAVA = """
class Till {
    private final Ledger ledger;
    Till(Ledger ledger) { this.ledger = ledger; }
    long total(List<Order> orders, double taxRate) {
        long sum = 0;
        for (Order order : orders) {
            String customerId = order.getCustomer().getId();
            try (Receipt receipt = ledger.open(customerId)) {
                sum += receipt.add(order) * taxRate;
            } catch (IOException e) { orders.forEach(other -> other.cancel(e)); }
        }
        return sum;
    }
}
"""


def beliefs(parsed, habits=None):
    graph, model = name_graph(parsed), MODELS.get(NameModel.load, parsed.language)
    variables = [variable for variable in graph.variables if variable.is_local]
    return list(zip(variables, model.predict(graph, variables, habits or Habits()), strict=True))


@pytest.mark.parametrize("code", [JAVASCRIPT, JAVA])
def test_respelling_a_variable_does_not_change_its_prediction(code):
    original = document(code)
    for place, (variable, belief) in enumerate(beliefs(original)):
        source = rename(original, {variable.binding: "zzqy"})
        again = beliefs(parse(source, original.dialect))[place][1]
        assert dict(again.best(5)) == pytest.approx(dict(belief.best(5)), abs=1e-5), variable.name


@pytest.mark.parametrize("code", [JAVASCRIPT, JAVA])
def test_a_belief_is_a_distribution_over_legal_names(code):
    for variable, belief in beliefs(document(code)):
        ranked = dict(belief.best(100_000))
        assert sum(ranked.values()) + belief.unknown_probability == pytest.approx(1, abs=1e-3)
        assert ranked.get("class", 0) < 1e-9
        if variable.name in ("sum", "orders"):
            assert ranked.get("taxRate", 0) < 1e-9


def joint_field(model, graph, variables, domains):
    nears, hidden = list(map(graph.neighbourhood, variables)), {v.binding for v in variables}
    found = model.beliefs(graph, variables, nears, Habits(), unknown=hidden)
    return field_of(model, graph, variables, domains, nears, found)


@pytest.mark.parametrize("code", [JAVASCRIPT, JAVA])
def test_a_conditional_is_the_joint_score_with_the_others_fixed(code):
    parsed = document(code)
    graph, model = name_graph(parsed), MODELS.get(NameModel.load, parsed.language)
    one = next(variable for variable in graph.variables if variable.name == "order")
    labels = ["order", "item", "entry"]
    field = joint_field(model, graph, [one], [labels])
    (belief,) = model.predict(graph, [one], Habits())
    wanted = [belief.log_probability(label) for label in labels]
    assert joint_table(field) == pytest.approx(wanted, abs=1e-3)


def test_related_names_are_scored_together():
    graph, model = name_graph(document(JAVASCRIPT)), MODELS.get(NameModel.load, "javascript")
    pair = [variable for variable in graph.variables if variable.name in ("orders", "order")]
    field = joint_field(model, graph, pair, [["users", "files"], ["user", "file"]])
    table = field.pairwise[0, 1]
    assert np.trace(table) > table[0, 1] + table[1, 0] + 1


def test_a_name_never_seen_is_composed_and_scored_by_its_words():
    code = "class A { void f() { int count = zorblat.getFrobnicationLevel(); use(count); } }"
    ((_, belief),) = beliefs(document(code))
    assert "frobnicationLevel" in dict(belief.best(2))
    assert belief.log_probability("currentLevel") > belief.log_probability("qxzvwkpLevel")


def test_good_names_are_spelled_out():
    model = MODELS.get(NameModel.load, "java")
    code = "class A { void f() { try { run(); } catch (IOException x) { x.printStackTrace(); } } }"
    ((_, belief),) = beliefs(document(code))
    good = model.good_names(belief)
    assert belief.best(1)[0][0] == "e"
    assert good.log_probability("exception") > good.log_probability("e")
    assert sum(dict(good.best(100_000)).values()) + good.unknown_probability == pytest.approx(
        1, 1e-3
    )


def test_related_words_are_closer_than_unrelated_ones():
    related = MODELS.get(NameModel.load, "javascript").relatedness
    assert related("userIds", "id") == 1
    assert related("width", "height") > related("width", "password") + 0.1
    assert related("qxzvw", "request") == 0


def test_a_profile_teaches_the_projects_name():
    code = "class A {{ void f() {{ Gizmo {} = make(); }} }}"
    learned = profile(*[code.format("doohickey")] * 8)
    ((_, plain),), ((_, taught),) = (
        beliefs(document(code.format("x")), h) for h in (None, learned)
    )
    assert exp(plain.log_probability("doohickey")) < 0.001
    assert taught.best(1)[0][0] == "doohickey"


@pytest.mark.parametrize("code", [JAVASCRIPT, JAVA])
def test_mutated_source_never_breaks_the_rules(code):
    random, dialect, tokens = Random(7), document(code).dialect, code.replace("(", " ( ").split(" ")
    for _ in range(150):
        mutant = list(tokens)
        for _ in range(random.randint(1, 5)):
            extra = [
                "",
                "_",
                "$",
                "é",
                "t2",
                "x_y",
                "\n\n\n\n",
                "lenght",
                *random.sample(tokens, 6),
            ]
            mutant[random.randrange(len(mutant))] = random.choice(extra)
        parsed = parse(" ".join(mutant).encode(), dialect)
        context = Context(parsed, MODELS, Habits())
        verdicts = (each for rule in RULES for each in weigh(rule, load_rule(rule), context))
        for finding in (verdict.finding() for verdict in verdicts if not verdict.silence):
            assert parsed.text(finding.start, finding.end) == finding.subject
            assert 0 <= finding.confidence <= 1
        assert all(belief.best(1) for _, belief in beliefs(parsed))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("parseHTTPHeader2", ("parse", "http", "header", "2")),
        ("_user_IDs$", ("user", "ids")),
        ("größeInMm", ("größe", "in", "mm")),
    ],
)
def test_words(name, words):
    assert split(name) == words


@pytest.mark.parametrize("word", ["user", "entry", "class", "child", "box", "key", "status"])
def test_number(word):
    assert plural(word) != word
    assert singular(plural(word)) == singular(word) == word
