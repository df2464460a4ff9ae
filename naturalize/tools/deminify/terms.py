"""The terms of the joint score, for a batch of variables over one list of candidate names.

The name model scores each variable from its own surroundings. The other terms say what the rest
of the file adds, with every other unknown name taken at its distribution under the model.
"""

from collections.abc import Sequence

import numpy as np

from naturalize.analysis.names.occurrences import named
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.features import ALONE, MOST_EDGES, VISIBLE
from naturalize.scoring.names.model import NameModel, turn
from naturalize.scoring.names.variants import numbers
from naturalize.scoring.store import Array
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import Edge, Fact, NameGraph, Variable

_PROPOSALS = 10
_FLOOR = -16.0
_UNBUILT = 7.0
"""The cost of a name that is neither in the vocabulary nor built from this variable's labels."""
_NEAR = 30
"""In names: how far from a declaration a label counts half."""


class NamePlaces:
    """Where each unknown variable and each meaningful name stands, counted in names."""

    def __init__(self, document: Document, unknown: frozenset[Declaration]) -> None:
        self.places: dict[Declaration, int] = {}
        self.labels: dict[str, list[int]] = {}
        leaves = (node for node in document.root.walk() if node.binding or node.text.isidentifier())
        for place, leaf in enumerate(leaves):
            if leaf.binding in unknown:
                self.places.setdefault(leaf.binding, place)
            if named(leaf) not in unknown:
                self.labels.setdefault(leaf.text, []).append(place)


class VariableBatch:
    """Every matrix has a row for each of ``variables``, and a column for each of ``names``."""

    def __init__(
        self,
        model: NameModel,
        graph: NameGraph,
        variables: Sequence[Variable],
        unknown: frozenset[Declaration],
    ) -> None:
        self.model, self.variables, self.unknown = model, variables, unknown
        self.rows = {variable.binding: row for row, variable in enumerate(variables)}
        self.edges: list[tuple[int, int, Edge]] = []
        nears = list(map(graph.neighbourhood, variables))
        for row, near in enumerate(nears):
            inside = [e for e in near.edges[:MOST_EDGES] if e.other.binding in self.rows]
            self.edges += [(row, self.rows[edge.other.binding], edge) for edge in inside]
        self.beliefs = model.beliefs(graph, variables, nears, Habits(), VISIBLE, unknown)
        self.bare = model.beliefs(graph, variables, nears, Habits(), ALONE, unknown)
        proposed = [name for b in self.beliefs + self.bare for name, _ in b.best(_PROPOSALS)]
        self.names = [n for n in dict.fromkeys(proposed) if n not in graph.reserved]
        self.columns = {name: column for column, name in enumerate(self.names)}
        self.vectors = model.vocabulary.embed(self.names)

    def terms(self, around: NamePlaces, barred: Array, clashes: Array) -> dict[str, Array]:
        """``barred`` are the names that are taken; ``clashes``, the pairs that must differ."""
        places = self.model.vocabulary.places
        own, bare = self._log_probabilities(self.beliefs), self._log_probabilities(self.bare)
        built = np.zeros(own.shape, np.float32)
        for row, belief in enumerate(self.beliefs):
            built[row, [self.columns[name] for name in belief.built if name in self.columns]] = 1
        rarity = np.log([places.get(name, len(places)) + 10 for name in self.names], dtype="f")
        at = np.array([around.places[variable.binding] for variable in self.variables], "f")
        nearby = self._nearby(around, at)
        chances = np.exp((own + bare) / 2) * ~barred
        chances /= np.sqrt(np.maximum(chances.sum(axis=1, keepdims=True), 0.05))
        apart = ~clashes

        def pooled(likeness: Array) -> Array:
            weights = likeness * apart
            mean: Array = weights @ chances / (weights.sum(axis=1, keepdims=True) + 0.5)
            return np.log(mean + 0.01)

        queries = np.array([belief.query for belief in self.bare])
        queries /= np.linalg.norm(queries, axis=1, keepdims=True)
        one, many = self._numbers(chances)
        return {
            "model": own,
            "model without other locals": bare,
            "rarity": rarity,
            "built": built,
            "built and rare": built * rarity,
            "nearby": nearby,
            "nearby and rare": nearby * rarity,
            "nearby and built": nearby * built,
            "edges": self._messages(chances) @ self.vectors.T,
            "element of": one,
            "collection of": many,
            "same call": pooled(self._sharing(("into", "parameter"))),
            "same source": pooled(
                self._sharing(("from", "each", "callback", "stored", "type", "returned"))
            ),
            "flow": np.log(self._flow() @ chances + 0.02),
            "same members": pooled(self._sharing(("member",))),
            "same context": pooled(4 * np.exp(6 * (queries @ queries.T - 1))),
            "same region": pooled(1 / (1 + np.abs(at[:, None] - at) / 100)),
            "clashes": np.minimum(
                (clashes & ~np.eye(len(at), dtype=bool)).astype("f") @ chances, 1
            ),
        }

    def _log_probabilities(self, beliefs: Sequence[Belief]) -> Array:
        places = np.array([self.model.vocabulary.places.get(name, -1) for name in self.names])
        table: Array = np.array([belief.scores[places] for belief in beliefs])
        table[:, places < 0] -= _UNBUILT
        for row, belief in zip(table, beliefs, strict=True):
            for name, score in belief.novel.items():
                if name in self.columns:
                    row[self.columns[name]] = score
            row -= belief.log_total
        return table.clip(_FLOOR, None, out=table)

    def _nearby(self, around: NamePlaces, at: Array) -> Array:
        """A file calls its variables what it calls its properties and keys."""
        counts = np.zeros((len(at), len(self.names)), np.float32)
        for name, column in self.columns.items():
            if places := around.labels.get(name):
                middle = int(np.searchsorted(places, np.median(at))) if len(places) > 200 else 0
                near = np.array(places[max(0, middle - 100) :][:200], "f")
                counts[:, column] = (1 / (1 + np.abs(at[:, None] - near) / _NEAR)).sum(axis=1)
        return np.log1p(10 * counts)

    def _sharing(self, roles: tuple[str, ...]) -> Array:
        """The cosine of each two variables' facts, where a common fact counts for less."""
        keys: dict[object, int] = {}
        rows, columns = [], []
        for row, variable in enumerate(self.variables):
            for fact in variable.all_facts:
                if fact.role in roles:
                    rows.append(row)
                    columns.append(keys.setdefault(self._key(fact), len(keys)))
        facts = np.zeros((len(self.variables), len(keys)), np.float32)
        facts[rows, columns] = 1
        facts /= np.sqrt(np.log(2 + facts.sum(axis=0)))
        facts /= np.linalg.norm(facts, axis=1, keepdims=True) + 1e-9
        likeness: Array = facts @ facts.T
        return likeness

    def _flow(self) -> Array:
        """Each variable's arguments, parameters, results and targets, weighing one together."""
        ends: dict[tuple[object, bool], list[int]] = {}
        for row, variable in enumerate(self.variables):
            for fact in variable.all_facts:
                if fact.role in ("into", "parameter", "returned", "from"):
                    gives = fact.role in ("into", "returned")
                    ends.setdefault((self._key(fact), gives), []).append(row)
        flow = np.zeros((len(self.variables),) * 2, np.float32)
        for (key, gives), rows in ends.items():
            flow[np.ix_(rows, ends.get((key, not gives), []))] = 1
        np.fill_diagonal(flow, 0)
        shares: Array = flow / np.maximum(flow.sum(axis=1, keepdims=True), 1)
        return shares

    def _key(self, fact: Fact) -> object:
        """One short name is used for many things, so it is the binding that must be the same."""
        if fact.about and fact.about in self.unknown:
            return fact.key.partition(" ")[0], fact.about, fact.label[len(fact.about.name) :]
        return fact.key

    def _messages(self, chances: Array) -> Array:
        """The model's pairwise potentials, in expectation over each neighbour's names."""
        expected = chances @ self.vectors
        messages = np.zeros_like(expected)
        if self.edges:
            rows, others, edges = zip(*self.edges, strict=True)
            np.add.at(
                messages, list(rows), self.model.relations(edges) * turn(expected[list(others)])
            )
        return messages

    def _numbers(self, chances: Array) -> tuple[Array, Array]:
        """``user = users[i]``: how likely the other is to have the plural, and the singular."""
        holds = np.zeros((len(chances), len(chances)), np.float32)
        for row, variable in enumerate(self.variables):
            for fact in variable.facts:
                if fact.about in self.rows and (fact.role == "each" or fact.label.endswith("[]")):
                    holds[row, self.rows[fact.about]] = 1
        padded = np.pad(chances, ((0, 0), (0, 1)))
        singulars, plurals = np.array(
            [[self.columns.get(form, -1) for form in numbers(name)] for name in self.names]
        ).T
        return np.log(holds @ padded[:, plurals] + 0.02), np.log(
            holds.T @ padded[:, singulars] + 0.02
        )
