"""Decoys for judging usefulness: a naive rule's findings, as lines of JSON.

python -m benchmarks.call_decoys CLONES

The rule reports any call to which the trigram gives less than 0.001, and suggests the likeliest.
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.applications import applications
from benchmarks.calls import MODELS, pointer
from naturalize.core.document import Document
from naturalize.core.filetypes import dialect_of
from naturalize.core.findings import Finding
from naturalize.languages import parse
from naturalize.languages.calls.objects import Analysis
from naturalize.languages.calls.units import Functions
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.model import CallModel

DECOYS, FILES_AN_APPLICATION, IMPROBABLE = 20, 40, 0.001


def improbable_steps(document: Document) -> Iterator[Finding]:
    model = MODELS.get(CallModel.load, document.language)
    analysis = Analysis(Functions(document).unit(), model)
    for history in (h for n in range(len(analysis.unit.flows)) for h in analysis.histories(n)):
        sentences, methods = model.sentences(history.type), model.methods(history.type)
        for path in history.paths()[:1] if sentences and history.name else ():
            for end, step in enumerate(path):
                words = [w for w in history.words(path[: end + 1]) if w != history.farewell]
                if words and words[-1] in methods and sentences.by_trigram(words)[-2] < IMPROBABLE:
                    others = (
                        w for w in sentences.words if w in methods and name_of(w) != step.op.name
                    )
                    usual = name_of(
                        max(others, key=lambda w: sentences.by_trigram([*words[:-1], w])[-2])
                    )
                    called = f"`{step.op.name}()` is called on `{history.name}`"
                    message = f"{called} where `{usual}()` is expected"
                    yield Finding(
                        "unusual-call",
                        step.op.start,
                        step.op.end,
                        history.name,
                        message,
                        (usual,),
                        (),
                        0.7,
                    )


def main() -> None:
    chance, found = random.Random(0), []
    for app in applications(Path(sys.argv[1])):
        paths = app.paths()
        for path in chance.sample(paths, FILES_AN_APPLICATION):
            document = parse((app.root / path).read_bytes(), dialect_of(path) or "java")
            if steps := list(improbable_steps(document)):
                found.append(pointer(app.name, None, path, document, chance.choice(steps)))
    for decoy in chance.sample(found, min(DECOYS, len(found))):
        print(json.dumps(decoy))


if __name__ == "__main__":
    main()
