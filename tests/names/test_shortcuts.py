"""What the rules about unclear names skip, against the whole computation."""

from pathlib import Path

import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.names.doubts import Doubts
from naturalize.analysis.names.spellings import Spellings
from naturalize.engine.verdicts import weigh
from naturalize.languages import parse
from naturalize.rules import load_rule
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import dialect_of
from tests.names.checking import MODELS, document, java

RULES = ("cryptic-name", "misleading-name")
CARELESS = """
async function load(u) {
  const x = await fetch(u);
  if (!x.ok) throw new Error(x.statusText);
  const obj = await x.json();
  obj.orders.forEach(function (o) {
    const tmp2 = o.getInvoice();
    save(tmp2);
    print(tmp2, o.total);
  });
  return obj;
}
function show(post, image) {
  const author = post.getTitle(), title = post.getAuthor();
  const width = image.getHeight();
  for (const t2 of post.topics) {
    draw(t2.name, author, title);
    link(t2.url, width);
  }
}
async function again(url) {
  const x = await fetch(url);
  const q = await x.text();
  log(q, x.status);
  return q.trim();
}
"""


def weighed(code, models=MODELS, **settings):
    context = Context(document(code), models, Habits(), **settings)
    return [verdict for rule in RULES for verdict in weigh(rule, load_rule(rule), context)]


def reported(verdicts):
    return [each.finding() for each in verdicts if not each.silence and each.confidence >= 0.6]


SPANS = [(function.start, function.end) for function in document(CARELESS).functions]


@pytest.mark.parametrize("span", SPANS)
def test_a_settled_function_changes_nothing_for_the_others(span):
    whole = reported(weighed(CARELESS))
    outside = [found for found in whole if not span[0] <= found.start < span[1]]
    assert 0 < len(outside) < len(whole)
    assert reported(weighed(CARELESS, settled=(span,))) == outside


def test_a_file_with_nothing_left_loads_no_model(tmp_path):
    assert not weighed(CARELESS, ModelStore(tmp_path), settled=tuple(SPANS))


def test_the_screens_lose_no_sure_finding():
    samples = sorted((Path(__file__).parents[1] / "golden" / "samples").iterdir())
    documents = [parse(path.read_bytes(), dialect_of(path.name)) for path in samples]
    sure = 0
    for each in (document(CARELESS), *documents):
        screened, whole = (
            {
                (rule, verdict.proposal.start): verdict.confidence
                for rule in RULES
                for verdict in weigh(rule, load_rule(rule), context)
            }
            for context in (Context(each, MODELS, Habits(), min_confidence=c) for c in (0.6, 0))
        )
        wanted = {spot for spot, confidence in whole.items() if confidence >= 0.7}
        assert wanted <= screened.keys()
        sure += len(wanted)
    assert sure >= 5


@pytest.mark.parametrize("name", ["stuff", "Stuff", "fooBar"])
def test_a_placeholder_is_not_plain_however_it_is_spelled(name):
    spellings = Spellings.load(MODELS, "java")
    assert spellings.is_plain("price") and not spellings.is_plain(name)


def test_a_lower_confidence_asks_about_more_names():
    strict, wide = (
        Context(document(CARELESS), MODELS, Habits(), min_confidence=least).shared(Doubts).all
        for least in (0.6, 0)
    )
    assert {v.binding.start for v in strict} < {v.binding.start for v in wide}


def test_any_name_of_an_explained_line_is_weighed():
    code = java("int numPages = book.countPages();\nprint(numPages);")
    assert not weighed(code)
    verdicts = weighed(code, explained=4)
    assert [(v.rule_id, v.proposal.subject) for v in verdicts] == [(r, "numPages") for r in RULES]
    assert all(isinstance(v.proposal, Candidate) and 0 < v.confidence < 0.6 for v in verdicts)
