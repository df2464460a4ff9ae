"""Each variable's best few names, and what the rest of the file says about each of them.

The name model scores each variable from its own surroundings. The other terms say what the rest
of the file adds, with every other unknown name taken at its distribution under the model.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest

import numpy as np

from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.features import ALONE, MOST_EDGES, VISIBLE
from naturalize.scoring.names.model import NameModel, turn
from naturalize.scoring.names.reranker import Shortlists
from naturalize.scoring.names.variants import numbers
from naturalize.scoring.store import Array
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import Edge, Fact, NameGraph, Variable
from naturalize.text.words import last_word, singular, split
from naturalize.tools.deminify.places import NamePlaces

SHORTLIST = 12

_COPIED = 3
_FLOOR = -16.0
_UNBUILT = 7.0
"""The cost of a name that is neither in the vocabulary nor built from this variable's labels."""
_SHARED_ROLES = (
    ("into", "parameter"),
    ("from", "each", "callback", "stored", "type", "returned"),
    ("member",),
)


class VariableBatch:
    """Every matrix has a row for each of ``variables``, and a column for each of ``names``."""

    def __init__(
        self,
        model: NameModel,
        graph: NameGraph,
        variables: Sequence[Variable],
        unknown: frozenset[Declaration],
        around: NamePlaces,
    ) -> None:
        self.model, self.variables, self.unknown, self.around = model, variables, unknown, around
        self.rows = {variable.binding: row for row, variable in enumerate(variables)}
        self.edges: list[tuple[int, int, Edge]] = []
        nears = list(map(graph.neighbourhood, variables))
        for row, near in enumerate(nears):
            inside = [e for e in near.edges[:MOST_EDGES] if e.other.binding in self.rows]
            self.edges += [(row, self.rows[edge.other.binding], edge) for edge in inside]
        self.beliefs = model.beliefs(graph, variables, nears, Habits(), VISIBLE, unknown)
        self.bare = model.beliefs(graph, variables, nears, Habits(), ALONE, unknown)
        self.beside, self.quoted = zip(*map(around.beside, self.rows), strict=True)
        self.alike = list(map(around.used_alike, variables))
        proposed = [name for b in self.beliefs + self.bare for name, _ in b.best(SHORTLIST)]
        for own in (*self.quoted, *self.alike):
            proposed += nlargest(_COPIED, own, key=own.__getitem__)
        self.names = [n for n in dict.fromkeys(proposed) if n not in graph.reserved]
        self.columns = {name: column for column, name in enumerate(self.names)}
        self.vectors = model.vocabulary.embed(self.names)
        self.at = np.array([around.occurrences[binding][0] for binding in self.rows], "f")

    def shortlists(self, barred: Array, clashes: Array) -> Shortlists:
        """``barred`` are the names that are taken; ``clashes``, the pairs that must differ."""
        own, bare = self._log_probabilities(self.beliefs), self._log_probabilities(self.bare)
        alone = np.exp((own + bare) / 2) * ~barred
        chances = alone / np.sqrt(np.maximum(alone.sum(axis=1, keepdims=True), 0.05))
        region = _shares(1 / (1 + np.abs(self.at[:, None] - self.at) / 100) * ~clashes)
        related = [*self._numbers(chances), self._flow() @ chances]
        related += [_shares(self._sharing(roles) * ~clashes) @ chances for roles in _SHARED_ROLES]
        quoted, alike = _table(self.quoted, self.names), _table(self.alike, self.names)
        copied = 0.03 * np.minimum(quoted, 1) + 0.02 * np.minimum(alike, 1)
        promise = chances + 0.2 * sum(related) + copied - barred
        size = min(SHORTLIST, len(self.names))
        columns = np.sort(np.argpartition(-promise, size - 1, axis=1)[:, :size])

        def listed(table: Array) -> Array:
            return np.take_along_axis(table, columns, axis=1)

        expected = chances @ self.vectors
        messages, others = self._messages(expected), clashes & ~np.eye(len(clashes), dtype=bool)
        pooled = [_shares(likeness * ~clashes) for likeness in self._likenesses()]
        spread = [*related, *(weights @ chances for weights in (*pooled, region, others))]
        queries = np.array([belief.query for belief in self.beliefs])
        directions = messages, queries, np.array([belief.query for belief in self.bare])
        scores = [listed(own), listed(bare), np.log(listed(alone) + 1e-5)]
        terms = [
            *scores,
            *(score - score.max(axis=1, keepdims=True) for score in scores),
            *(np.log(listed(table) + 0.01) for table in spread),
            *np.einsum("ikw,diw->dik", self.vectors[columns], np.array(directions)),
            *self._topics(chances, columns),
            *self._by_last_word(chances, region, columns),
            np.sqrt(listed(alike)),
            _strongest(others, chances, columns),
            np.log1p(10 * self.around.nearby(self.names, columns, self.at)),
            np.log1p(10 * listed(quoted)),
        ]
        names = [[self.names[column] for column in row] for row in columns.tolist()]
        of_names = np.array(list(map(self._of_name, self.names)), "f")[columns]
        of_pairs = np.array([list(self._of_pairs(*row)) for row in enumerate(names)], "f")
        of_variables = np.column_stack([list(map(self._of_variable, self.rows)), others.sum(1) > 0])
        stacked = [np.stack(terms, 2), of_names, of_pairs, of_variables[:, None].repeat(size, 1)]
        contexts = np.hstack([queries, expected, region @ expected], dtype="f")
        return Shortlists(names, np.concatenate(stacked, 2, dtype="f"), contexts, ~listed(barred))

    def _topics(self, chances: Array, columns: Array) -> Array:
        """Each candidate's meaning against the words beside it, in the file, and in the others."""
        of_name = self.model.meanings.of_name
        words = [
            {**labels, **quoted} for labels, quoted in zip(self.beside, self.quoted, strict=True)
        ]
        labels = list(dict.fromkeys(word for own in words for word in own if word[0] != "~"))
        vectors = _units(np.array([of_name(name) for name in (*self.names, *labels)]))
        of_names, of_labels = np.split(vectors, [len(self.names)])
        beside = _table(words, labels) @ of_labels
        whole = np.broadcast_to(of_labels.sum(axis=0), beside.shape)
        topics = _units(np.array([beside, whole, chances @ of_names]))
        cosines: Array = np.einsum("ikw,diw->dik", of_names[columns], topics)
        return cosines

    def _by_last_word(self, chances: Array, region: Array, columns: Array) -> Iterator[Array]:
        """The chance of any name that ends as the candidate does: here, and in the region."""
        words, ends = np.unique([singular(last_word(n)) for n in self.names], return_inverse=True)
        totals = np.array([np.bincount(ends, row, len(words)) for row in chances], "f")
        for table in (totals, region @ totals):
            yield np.log(np.take_along_axis(table, ends[columns], axis=1) + 0.003)

    def _of_name(self, name: str) -> list[float]:
        places = self.model.vocabulary.places
        return [
            np.log(places.get(name, len(places)) + 10),
            name in places,
            min(len(name), 12),
            len(name) == 1,
            len(name) <= 3,
            min(len(split(name)), 4),
            name[0].islower(),
            name[-1].isdigit(),
            bool(numbers(name)[0]),
            len(self.around.labels.get(name, ())).bit_length(),
            self.around.words[f"~{singular(last_word(name))}"].bit_length(),
        ]

    def _of_pairs(self, row: int, names: list[str]) -> Iterator[list[float]]:
        """Of one variable with each of its candidates."""
        own, bare, beside = self.beliefs[row].built, self.bare[row].built, self.beside[row]
        for name in names:
            word = singular(last_word(name))
            yield [
                name in own,
                name in bare,
                own.get(name, 0),
                bare.get(name, 0),
                beside.get(name, 0) ** 0.5,
                beside.get(f"~{word}", 0) ** 0.5,
                self.quoted[row].get(word, 0) ** 0.5,
            ]

    def _of_variable(self, binding: Declaration) -> list[float]:
        places, belief = self.around.occurrences[binding], self.beliefs[self.rows[binding]]
        return [
            binding.kind == "parameter",
            binding.kind == "function",
            binding.scope.function is None,
            binding.form == "var",
            len(places).bit_length(),
            (places[-1] - places[0]).bit_length(),
            min(len(self.variables), 100).bit_length(),
            belief.unknown_probability,
        ]

    def _likenesses(self) -> Iterator[Array]:
        """How alike the model finds each two variables' surroundings, broadly and sharply."""
        queries = _units(np.array([belief.query for belief in self.bare]))
        cosines = queries @ queries.T
        return (4 * np.exp(sharpness * (cosines - 1)) for sharpness in (4, 10))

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
        facts = _units(facts / np.sqrt(np.log(2 + facts.sum(axis=0))))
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

    def _messages(self, expected: Array) -> Array:
        """The model's pairwise potentials, with each neighbour at its ``expected`` vector."""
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
                if fact.about in self.rows and (fact.role == "each" or fact.is_indexed):
                    holds[row, self.rows[fact.about]] = 1
        padded = np.pad(chances, ((0, 0), (0, 1)))
        singulars, plurals = np.array(
            [[self.columns.get(form, -1) for form in numbers(name)] for name in self.names]
        ).T
        return holds @ padded[:, plurals], holds.T @ padded[:, singulars]


def _table(weights: Sequence[dict[str, float]], names: Sequence[str]) -> Array:
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((len(weights), len(names)), np.float32)
    for row, own in zip(table, weights, strict=True):
        for name in own.keys() & columns.keys():
            row[columns[name]] = own[name]
    return table


def _units(vectors: Array) -> Array:
    units: Array = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return units


def _shares(weights: Array) -> Array:
    """Each row's weights for a mean, which stays small where they are all slight."""
    shares: Array = weights / (weights.sum(axis=1, keepdims=True) + 0.5)
    return shares


def _strongest(others: Array, chances: Array, columns: Array) -> Array:
    """For each candidate, the best claim to it among the variables that must be named otherwise."""
    claims: Array = (chances.T[columns] * others[:, None]).max(axis=2)
    return claims
