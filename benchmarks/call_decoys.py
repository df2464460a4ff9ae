"""Decoys for judging usefulness: naive rules' findings, as lines of JSON.

python -m benchmarks.call_decoys CLONES

One rule reports the absence of a type's commonest call, one any call that an early return skips,
and one any call to which the trigram gives less than 0.001. They are worded as the real rules are,
and come from the same commits.
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.applications import applications
from benchmarks.call_history import old_files
from benchmarks.calls import MODELS, pointer
from naturalize.analysis.calls.objects import Analysis
from naturalize.analysis.findings import Finding
from naturalize.languages import parse
from naturalize.languages.calls.units import Functions
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.sentences import Sentences
from naturalize.semantic import flow as f
from naturalize.semantic.document import Document
from naturalize.semantic.history import CallHistory, Step
from naturalize.syntax.filetypes import dialect_of

FILES_AN_APPLICATION, OLD_FILES, IMPROBABLE = 15, 300, 0.001
DECOYS = {"absent": 12, "skipped": 6, "improbable": 2}

Decoy = tuple[str, Step, str, str]
"""The naive rule, the place, the message and the suggestion."""


def _absent(history: CallHistory, sentences: Sentences, calls: list[str]) -> Iterator[Decoy]:
    usual = name_of(max(calls, key=sentences.trigram.unigrams.__getitem__))
    if history.origin and all(event.name != usual for _, event in history.calls()):
        yield "absent", history.first, f"`{usual}()` is never called on `{history.name}`", usual


def _skipped(history: CallHistory, calls: list[str], document: Document) -> Iterator[Decoy]:
    exits = [s for s in history.steps if s.op.kind == f.JUMP and s.op.name == "return"]
    for step, event in history.calls() if history.origin and exits else ():
        if event.action in calls and step.index > exits[0].index and step.op.flags & f.DISCARDED:
            path = f"before the `return` at line {document.line(exits[0].op.start)}"
            message = f"`{event.name}()` is not called on `{history.name}` {path}"
            yield "skipped", history.first, message, event.name


def _improbable(history: CallHistory, sentences: Sentences, calls: list[str]) -> Iterator[Decoy]:
    for path in history.paths()[:1]:
        for end, step in enumerate(path):
            words = [w for w in history.words(path[: end + 1]) if w != history.farewell]
            others = [w for w in calls if name_of(w) != step.op.name]
            is_call = bool(others and words) and words[-1] in calls
            if is_call and sentences.by_trigram(words)[-2] < IMPROBABLE:
                best = max(others, key=lambda w: sentences.by_trigram([*words[:-1], w])[-2])
                called = f"`{step.op.name}()` is called on `{history.name}`"
                usual = name_of(best)
                yield "improbable", step, f"{called} where `{usual}()` is expected", usual


def naive_findings(document: Document) -> Iterator[tuple[str, Finding]]:
    model = MODELS.get(CallModel.load, document.language)
    analysis = Analysis(Functions(document).unit(), model)
    for history in (h for n in range(len(analysis.unit.flows)) for h in analysis.histories(n)):
        sentences, methods = model.sentences(history.type), model.methods(history.type)
        calls = [word for word in sentences.words if word in methods] if sentences else []
        if sentences and calls and history.name:
            for rule, step, message, call in (
                *_absent(history, sentences, calls),
                *_skipped(history, calls, document),
                *_improbable(history, sentences, calls),
            ):
                start, end = step.op.start, step.op.end
                yield rule, Finding("decoy", start, end, history.name, message, (call,), (), 0.7)


def _sample(clones: Path, chance: random.Random) -> Iterator[tuple[str, str | None, str, Document]]:
    for app in applications(clones):
        for path in chance.sample(app.paths(), FILES_AN_APPLICATION):
            document = parse((app.root / path).read_bytes(), dialect_of(path) or "java")
            yield app.name, None, path, document
    for file in chance.sample(old_files(clones), OLD_FILES):
        if old := file.document(clones):
            yield file.name, file.commit, file.path, old


def main() -> None:
    chance = random.Random(0)
    found: dict[str, dict[str, dict[str, object]]] = {rule: {} for rule in DECOYS}
    for repo, commit, path, document in _sample(Path(sys.argv[1]), chance):
        for rule, finding in naive_findings(document):
            found[rule][finding.suggestions[0]] = pointer(repo, commit, path, document, finding)
    for rule, count in DECOYS.items():
        decoys = list(found[rule].values())
        for decoy in chance.sample(decoys, min(count, len(decoys))):
            print(json.dumps(decoy))


if __name__ == "__main__":
    main()
