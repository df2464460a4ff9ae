"""What minifying leaves of a file's words, and where they stand among its variables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from naturalize.analysis.names.occurrences import MOST_OCCURRENCES, named
from naturalize.scoring.store import Array
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Variable, position_mark
from naturalize.syntax.lexical import is_plain_name
from naturalize.syntax.tree import Node
from naturalize.text.words import camel, last_word, singular, split

_WORD = re.compile(r"\b[a-z][A-Za-z]{1,24}\b")
_MOST_WORDS = 12
_MOST_PLACES = 200
_MOST_USERS = 12
"""A use that more labels share says nothing about any of them."""
_NEAR = 30
"""How far from a declaration a label counts half."""
_BESIDE = 8
"""How far from an occurrence a label or a message still counts."""


class NamePlaces:
    """Distances are counted in names and strings, since minified code has no lines."""

    def __init__(self, document: Document, unknown: frozenset[Declaration]) -> None:
        self.occurrences: dict[Declaration, list[int]] = {}
        self.labels: dict[str, list[int]] = {}
        self._spelled: list[Sequence[str]] = []
        self._quoted: list[Sequence[str]] = []
        for leaf in document.root.walk():
            is_string = leaf.kind == "string_fragment"
            if not (leaf.binding or is_string or is_plain_name(leaf.text)):
                continue
            place, is_label = len(self._spelled), named(leaf) not in unknown
            if leaf.binding in unknown:
                self.occurrences.setdefault(leaf.binding, []).append(place)
            is_label = is_label and is_plain_name(leaf.text)
            if is_label:
                self.labels.setdefault(leaf.text, []).append(place)
            self._spelled.append((leaf.text, *_nouns(leaf.text)) if is_label else ())
            self._quoted.append(_WORD.findall(leaf.text[:200])[:_MOST_WORDS] if is_string else ())
        self.words = Counter(word for label in self.labels for word in _nouns(label))
        """How many different labels have each word."""
        self._users: dict[tuple[str, str], dict[str, None]] = {}
        for role, use, leaf in _uses(document):
            if named(leaf) not in unknown and is_plain_name(leaf.text):
                self._users.setdefault((role, use), {})[leaf.text] = None

    def used_alike(self, variable: Variable) -> dict[str, float]:
        """``socket``, for a variable that has a member in common with ``this.socket``."""
        names: dict[str, float] = {}
        for fact in variable.facts:
            labels = self._users.get((fact.role, fact.label), {})
            for label in labels if len(labels) <= _MOST_USERS else ():
                for name in dict.fromkeys((camel(split(label)), last_word(label))):
                    if name[:1].isalpha():
                        names[name] = names.get(name, 0) + 1 / len(labels)
        return names

    def nearby(self, names: Sequence[str], columns: Array, at: Array) -> Array:
        """How much each of ``names[columns]`` is a label around the place of its row."""
        counts = np.zeros(columns.shape, np.float32)
        centre = np.median(at)
        for column in np.unique(columns).tolist():
            if places := self.labels.get(names[column]):
                middle = int(np.searchsorted(places, centre)) if len(places) > _MOST_PLACES else 0
                near = np.array(places[max(0, middle - _MOST_PLACES // 2) :][:_MOST_PLACES], "f")
                cells = np.nonzero(columns == column)
                counts[cells] = (1 / (1 + np.abs(at[cells[0], None] - near) / _NEAR)).sum(axis=1)
        return counts

    def beside(self, binding: Declaration) -> tuple[dict[str, float], dict[str, float]]:
        """The labels and their words around its occurrences, and the words of strings there.

        A message often quotes the variable that it is about: ``"size must be positive"``.
        """
        labels: dict[str, float] = {}
        quoted: dict[str, float] = {}
        for at in self.occurrences[binding][:MOST_OCCURRENCES]:
            for place in range(max(0, at - _BESIDE), min(len(self._spelled), at + _BESIDE + 1)):
                weight = 1 / (1 + abs(place - at))
                for word in self._spelled[place]:
                    labels[word] = labels.get(word, 0) + weight
                for word in self._quoted[place]:
                    quoted[word] = quoted.get(word, 0) + weight
        return labels, quoted


def _uses(document: Document) -> Iterator[tuple[str, str, Node]]:
    """The ``member`` and ``into`` facts of every owner and argument that is not itself a call.

    ``facts_of`` starts from a variable's occurrences, and so finds none for ``this.socket``.
    """
    grammar = document.grammar
    for node in document.root.walk():
        if node.kind in grammar.members:
            found = [("member", node.children[-1].text, node.children[0])]
        elif node.kind in grammar.calls and (callee := grammar.head(node)):
            arguments = enumerate(grammar.call(node)[2])
            found = [
                ("into", callee.text + position_mark(place), value) for place, value in arguments
            ]
        else:
            continue
        for role, use, value in found:
            if value.kind not in grammar.calls and (leaf := grammar.head(value)):
                yield role, use, leaf


def noun_key(word: str) -> str:
    """Marked, so that a word is not taken for a whole label."""
    return f"~{singular(word)}"


def _nouns(label: str) -> list[str]:
    return list(map(noun_key, split(label)[-3:]))
