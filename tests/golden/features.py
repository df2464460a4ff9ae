"""A digest of what each extractor makes of the samples.

After raising an ``EXTRACTOR`` and training again, run ``python -m tests.golden.features``.
"""

import hashlib
import json
from pathlib import Path

from naturalize.analysis.methods.texts import method_text
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.uses.habits import habits
from naturalize.languages import parse
from naturalize.languages.calls.units import Functions
from naturalize.languages.javascript.types.graph import Slots
from naturalize.scoring import uses
from naturalize.scoring.matcher import model as matcher
from naturalize.scoring.names import features as names
from naturalize.scoring.transformer import model as transformer
from naturalize.scoring.transformer.texts import Texts
from naturalize.scoring.types import encoding as types
from naturalize.semantic import history as calls
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import dialect_of
from naturalize.tools.deminify.leaves import leaves

RECORD = Path(__file__).with_name("features.json")
SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())


def _names(document):
    graph = name_graph(document)
    for variable in graph.variables:
        near = graph.neighbourhood(variable)
        encoded = names.encode(graph, variable, near, Habits(), graph.barred(variable))
        yield sorted(encoded.context), sorted(encoded.candidates.items())
        yield [names.relation_features(edge) for edge in near.edges]


def _calls(document):
    for flow in Functions(document):
        yield flow.ops, flow.successors, flow.slots, sorted(flow.handlers.items())


def _matcher(document):
    return (method_text(document, method) for method in document.methods)


def _types(document):
    if document.language == "javascript":
        graph = Slots(document).graph
        yield graph.kinds, list(map(sorted, graph.features)), graph.edges, graph.given


def _uses(document):
    return sorted(habits(document).items())


def _transformer(document):
    if document.language == "javascript":
        row = list(leaves(document, {b for b in document.bindings if b.is_local}))
        texts = Texts(leaf.text for leaf in row)
        yield row, list(texts.numbers), texts.offers.tolist()


EXTRACTORS = {
    "names": (names.EXTRACTOR, _names),
    "calls": (calls.EXTRACTOR, _calls),
    "matcher": (matcher.EXTRACTOR, _matcher),
    "types": (types.EXTRACTOR, _types),
    "uses": (uses.EXTRACTOR, _uses),
    "transformer": (transformer.EXTRACTOR, _transformer),
}


def present(kind):
    version, extract = EXTRACTORS[kind]
    digests = {}
    for path in SAMPLES:
        features = list(extract(parse(path.read_bytes(), dialect_of(path.name))))
        if features:
            digests[path.name] = hashlib.sha256(repr(features).encode()).hexdigest()[:16]
    return {"version": version, "digests": digests}


if __name__ == "__main__":
    record = json.loads(RECORD.read_text()) if RECORD.exists() else {}
    for kind, (version, _) in EXTRACTORS.items():
        # What is recorded for a version stands, or the test could be silenced without training.
        if record.get(kind, {}).get("version") != version:
            record[kind] = present(kind)
    RECORD.write_text(json.dumps(record, indent=2) + "\n")
