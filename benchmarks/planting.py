"""Plant one naming fault in a file."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase

from naturalize.analysis.names.graph import name_graph
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Variable
from naturalize.text.words import word_spans

_FILLERS = ("tmp2", "tmp", "temp1", "foo", "val1", "data2", "obj1", "var1")


@dataclass(frozen=True)
class Plant:
    """``spots`` are the offsets of the faulty declarations in ``source``."""

    source: bytes
    spots: tuple[int, ...]
    original: str
    planted: str
    variety: str


def cryptic(document: Document, random: Random) -> Plant | None:
    variety = random.choice(("initial", "vowels", "filler"))
    for variable, is_free in _shuffled(document, random):
        name, binding = variable.name, variable.binding
        lines = [document.line(node.start) for node in (binding.node, *binding.uses)]
        if len(name) >= 5 and len(lines) >= 3 and max(lines) - min(lines) >= 4:
            new = {
                "initial": name[0].lower(),
                "vowels": name[0] + "".join(c for c in name[1:] if c not in "aeiou"),
                "filler": random.choice(_FILLERS),
            }[variety]
            if is_free(new):
                return _renamed(document, {binding: new}, variety)
    return None


def misspelled(document: Document, random: Random) -> Plant | None:
    variety = random.choice(("dropped", "added", "changed", "exchanged"))
    for variable, is_free in _shuffled(document, random):
        name = variable.name
        words = [(a, b) for a, b in word_spans(name) if b - a >= 6 and name[a + 1 : b].islower()]
        if words:
            start, end = random.choice(words)
            at, letter = random.randrange(start + 1, end - 1), random.choice(ascii_lowercase)
            new = name[:at] + {
                "dropped": name[at + 1 :],
                "added": letter + name[at:],
                "changed": letter + name[at + 1 :],
                "exchanged": name[at + 1] + name[at] + name[at + 2 :],
            }[variety]  # fmt: skip
            if is_free(new):
                return _renamed(document, {variable.binding: new}, variety)
    return None


def swapped(document: Document, random: Random) -> Plant | None:
    variables = [variable.binding for variable, _ in _shuffled(document, random)]
    for first in variables:
        peers = [b for b in variables if b.scope.function is first.scope.function]
        once = [b for b in peers if sum(other.name == b.name for other in peers) == 1]
        if first in once and (second := next((b for b in once if b is not first), None)):
            return _renamed(document, {first: second.name, second: first.name}, "any two")
    return None


PLANTERS = {"cryptic": cryptic, "misspelled": misspelled, "swapped": swapped}


def _shuffled(
    document: Document, random: Random
) -> Iterator[tuple[Variable, Callable[[str], bool]]]:
    graph = name_graph(document)
    variables = [variable for variable in graph.variables if variable.is_local]
    random.shuffle(variables)
    for variable in variables:
        yield variable, lambda new, v=variable: new != v.name and not graph.is_taken(v, new)


def _renamed(document: Document, names: Mapping[Declaration, str], variety: str) -> Plant:
    nodes = [(node, new) for b, new in names.items() for node in (b.node, *b.uses)]
    source, spots, done = b"", [], 0
    for node, new in sorted(nodes, key=lambda pair: pair[0].start):
        source += document.source[done : node.start]
        if any(node is binding.node for binding in names):
            spots.append(len(source))
        source += (f"{node.text}: {new}" if "shorthand" in node.kind else new).encode()
        done = node.end
    binding, new = next(iter(names.items()))
    return Plant(source + document.source[done:], tuple(spots), binding.name, new, variety)
