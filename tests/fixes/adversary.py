"""Rename every variable of a file: to fresh names, or to the names most likely to break it."""

from bisect import bisect_left
from dataclasses import dataclass

from naturalize.fixes.rename import attempt, is_legal, obstacle, rename

# Inherited fields and globals that a file need not mention.
_UNSEEN = ("modCount", "MAX_PRIORITY", "java", "String", "Object", "require", "React", "name")
_NEARBY = 40


@dataclass
class Outcome:
    """``refused`` gives the reason for each variable that kept its name."""

    source: bytes
    renamed: int
    refused: dict
    hostile_taken: int = 0
    hostile_refused: int = 0


def variables(document):
    return [binding for binding in document.bindings if binding.kind in ("local", "parameter")]


def rename_all(document, random=None, minified=False):
    """With ``random``, each variable first asks for a name in use, and then for a fresh one."""
    candidates = document.bindings if minified else variables(document)
    refused = {b: why for b in candidates if (why := obstacle(document, b, minified=minified))}
    # A capital keeps a component a component in JSX.
    fresh = {b: f"Zq{n}" for n, b in enumerate(candidates) if b not in refused}
    hostile = _hostile(document, fresh, random) if random else {}
    asked = len(hostile)
    while failed := attempt(document, fresh | hostile, minified)[1]:
        culprits = [binding for binding in failed if binding in hostile]
        for binding in culprits:
            del hostile[binding]
        for binding in () if culprits else failed:
            refused[binding] = failed[binding]
            del fresh[binding]
    source = rename(document, fresh | hostile, minified=minified)
    return Outcome(source, len(fresh), refused, len(hostile), asked - len(hostile))


def _hostile(document, bindings, random):
    named = [node for b in document.bindings for node in (b.node, *b.uses)] + document.unresolved
    named.sort(key=lambda node: node.start)
    starts = [node.start for node in named]
    chosen = {}
    for binding in bindings:
        here = bisect_left(starts, binding.node.start)
        nearby = named[max(0, here - _NEARBY) : here + _NEARBY]
        luck = random.random()
        if luck < 0.05:
            name = random.choice(_UNSEEN)
        else:
            name = random.choice(named if luck < 0.3 else nearby).text
        if name != binding.name and is_legal(name, document.dialect):
            chosen[binding] = name
    return chosen
