"""A class copied from another still makes the other's helper, and its own is left unused."""

from collections.abc import Iterator

from naturalize.analysis.uses.callees import constructor
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS, SUPERTYPES
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import Suspicion, token_at
from naturalize.semantic.document import Document
from naturalize.text.words import word_spans


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    own = document.class_name
    cuts = [start for start, _ in word_spans(own)[1:]]
    made = {call.name: call for call in document.expressions("new")[::-1]} if cuts else {}
    for name, call in made.items():
        if name.startswith(own[: cuts[0]]) or not (kind := knowledge.elsewhere(SUPERTYPES, name)):
            continue
        for cut, (start, _) in ((cut, span) for cut in cuts for span in word_spans(name)[1:]):
            sibling = own[:cut] + name[start:]
            # The class that it was copied from has the other's first words and this one's last.
            model = name[:start] + own[cut:]
            theirs = knowledge.elsewhere(SUPERTYPES, sibling)
            key = constructor(sibling).name
            is_like = theirs.keys() == kind.keys() and sibling != own
            has_model = is_like and bool(
                knowledge.elsewhere(SUPERTYPES, model)
                or knowledge.elsewhere(FUNCTIONS, constructor(model).name)
            )
            if has_model and not knowledge.project(CALLEES, key):
                features = {"its own helper is never made": 1}
                evidence = f"this class is `{own}`, and nothing makes a `{sibling}`"
                yield Suspicion(token_at(document, call.name_span), sibling, features, evidence)
                break
