"""Each variable's best few names, and what the rest of the file says about each of them.

The name model and the transformer score each variable on its own. The other terms say what the
rest of the file adds, with every other unknown name taken at the mean of their distributions.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest

import numpy as np

from naturalize.scoring.names.model import NameModel
from naturalize.scoring.names.reranker import Shortlists
from naturalize.scoring.names.variants import numbers
from naturalize.scoring.store import Array
from naturalize.scoring.transformer.model import Guess
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import Fact, NameGraph, Variable
from naturalize.text.words import last_word, singular, split
from naturalize.tools.deminify.guesses import probabilities, proposals
from naturalize.tools.deminify.places import NamePlaces, noun_key
from naturalize.tools.deminify.tables import table_of

SHORTLIST = 16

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
        guesses: Sequence[Guess],
    ) -> None:
        self.model, self.variables, self.unknown, self.around = model, variables, unknown, around
        self.rows = {variable.binding: row for row, variable in enumerate(variables)}
        nears = list(map(graph.neighbourhood, variables))
        self.beliefs = model.beliefs(graph, variables, nears, Habits(), unknown=unknown)
        self.beside, self.quoted = zip(*map(around.beside, self.rows), strict=True)
        self.alike = list(map(around.used_alike, variables))
        proposed = [name for b in self.beliefs for name, _ in b.best(SHORTLIST)]
        for own in (*self.quoted, *self.alike):
            proposed += nlargest(_COPIED, own, key=own.__getitem__)
        proposed += [name for guess in guesses for name in proposals(guess)]
        self.guesses = guesses
        self.names = [n for n in dict.fromkeys(proposed) if n not in graph.reserved]
        self.columns = {name: column for column, name in enumerate(self.names)}
        self.at = np.array([around.occurrences[binding][0] for binding in self.rows], "f")

    def shortlists(self, barred: Array, clashes: Array) -> Shortlists:
        """``barred`` are the names that are taken; ``clashes``, the pairs that must differ."""
        own = self._log_probabilities()
        guessed, *of_words = probabilities(self.guesses, self.names)
        alone = (np.exp(own) + guessed) / 2 * ~barred
        chances = alone / np.sqrt(np.maximum(alone.sum(axis=1, keepdims=True), 0.05))
        related = [*self._numbers(chances), self._flow() @ chances]
        related += [_shares(self._sharing(roles) * ~clashes) @ chances for roles in _SHARED_ROLES]
        quoted, alike = table_of(self.quoted, self.names), table_of(self.alike, self.names)
        copied = 0.03 * np.minimum(quoted, 1) + 0.02 * np.minimum(alike, 1)
        promise = chances + 0.2 * sum(related) + copied - barred
        size = min(SHORTLIST, len(self.names))
        columns = np.sort(np.argpartition(-promise, size - 1, axis=1)[:, :size])

        def listed(table: Array) -> Array:
            return np.take_along_axis(table, columns, axis=1)

        others = clashes & ~np.eye(len(clashes), dtype=bool)
        scores = [listed(own), np.log(listed(alone) + 1e-5)]
        scores += [np.log(listed(table) + 1e-3) for table in (guessed, *of_words)]
        terms = [
            *scores,
            *(score - score.max(axis=1, keepdims=True) for score in scores),
            *(np.log(listed(table) + 0.01) for table in (*related, others @ chances)),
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
        return Shortlists(names, np.concatenate(stacked, 2, dtype="f"), ~listed(barred))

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
            self.around.words[noun_key(last_word(name))].bit_length(),
        ]

    def _of_pairs(self, row: int, names: list[str]) -> Iterator[list[float]]:
        """Of one variable with each of its candidates."""
        own, beside = self.beliefs[row].built, self.beside[row]
        for name in names:
            word = last_word(name)
            yield [
                name in own,
                own.get(name, 0),
                beside.get(name, 0) ** 0.5,
                beside.get(noun_key(word), 0) ** 0.5,
                self.quoted[row].get(singular(word), 0) ** 0.5,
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

    def _log_probabilities(self) -> Array:
        beliefs = self.beliefs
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
                if fact.is_end_of_flow:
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
            return fact.shared_role, fact.about, fact.label[len(fact.about.name) :]
        return fact.key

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
