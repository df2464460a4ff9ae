"""The models of names and of types score in numpy as they do in PyTorch."""

import numpy as np
import pytest

from naturalize.analysis.names.graph import name_graph
from naturalize.languages import parse
from naturalize.languages.javascript.types.graph import Slots
from naturalize.scoring.hashes import rows_of
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import Weights, pack_strings, unpack_coarse
from naturalize.scoring.types.encoding import encode
from naturalize.scoring.types.model import TypeModel
from naturalize.semantic.habits import Habits
from naturalize.training.names.batches import cut_batch, kinds_allowed
from naturalize.training.names.dataset import assemble, choose_vocabulary
from naturalize.training.names.examples import Examples
from tests.oracles import require_module

SOURCE = b"""
function total(orders, taxRate) {
  let sum = 0;
  const seen = new Set();
  for (const order of orders) {
    const price = order.getUnitPrice() * taxRate;
    if (!seen.has(order)) sum += price;
  }
  const label = "total: " + sum;
  return label;
}
total([], 2);
"""


@pytest.fixture
def torch():
    torch = require_module("torch")
    torch.manual_seed(0)
    with torch.no_grad():
        yield torch


def shake(torch, network):
    """Weights that start at zero would hide their terms."""
    for weights in network.parameters():
        weights += 0.1 * torch.randn_like(weights)
    return network.eval()


def coarse(torch, arrays, table):
    """Four bits lose too much to compare with the table that was exported."""
    return torch.from_numpy(unpack_coarse(arrays[table]) * arrays[f"{table}.scales"][:, None])


def test_names_are_scored_in_numpy_as_in_pytorch(torch):
    from naturalize.training.names.network import NameNetwork

    document, examples = parse(SOURCE, "javascript"), Examples()
    graph = name_graph(document)
    for variable in graph.variables:
        examples.add(graph, variable, Habits(), set())
    examples.files.append((b"", size := len(graph.variables)))
    vocabulary = choose_vocabulary([examples] * 2)
    network = NameNetwork(vocabulary)
    network.context *= 25
    # Row 0 stands for what is unknown, and is never trained.
    shake(torch, network).relations[0] = 0
    arrays = network.export() | {f"{key}.hashes": each for key, each in vocabulary.hashes.items()}
    arrays |= {f"{key}.text": pack_strings(getattr(vocabulary, key)) for key in ("names", "words")}
    model = NameModel(Weights(arrays | {"built_bonus": np.zeros(1)}, {"temperature": 1}))

    data, everything = assemble([examples], vocabulary, set()), np.ones(size, bool)
    batch = cut_batch(data, np.arange(size), kinds_allowed(everything, everything))
    assert len(batch.ways) and len(batch.bonuses) and len(batch.neighbours) and len(batch.taken)
    scores = network(batch, coarse(torch, arrays, "context"), batch.context).names.numpy()
    for belief, row in zip(model.predict(graph, graph.variables, Habits()), scores, strict=True):
        # The two put the candidates in different columns, and eight bits round a little.
        found, expected = (np.sort(each[each > -100]) for each in (belief.all_scores(), row))
        assert found == pytest.approx(expected, abs=0.06)


def test_types_are_scored_in_numpy_as_in_pytorch(torch):
    from naturalize.training.types.fit import TypeNetwork, TypeRecipe

    source = b"function f(a, b = 1) { g(a, b); return g(b, a) } function g(c, d) { return c }"
    graph = encode(Slots(parse(source, "javascript")).graph)
    # A slot whose label is given sends messages, and hears none.
    graph.given[graph.edges[0, 0]] = 1
    hashes = np.unique(graph.features)[::2]
    network = shake(torch, TypeNetwork(len(hashes) + 1, TypeRecipe()))
    network.features *= 50
    arrays = network.export() | {"hashes": hashes}
    table, rows = coarse(torch, arrays, "features"), rows_of(hashes, graph.features)
    known = (rows[(graph.owners == slot) & (rows > 0)] for slot in range(len(graph.given)))
    sums = torch.stack([table[own].sum(0) / max(len(own), 1) ** 0.5 for own in known])
    found = TypeModel(Weights(arrays, {"threshold": 0})).marginals(graph)
    assert found == pytest.approx(network(sums, graph).softmax(1).numpy(), abs=1e-4)
