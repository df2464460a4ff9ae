"""Infer all the meaningless names of a file together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, filterfalse

import numpy as np

from naturalize.analysis.names.graph import new_name_graph
from naturalize.fixes.rename import is_legal
from naturalize.languages.javascript.scripts import COMMONJS
from naturalize.scoring.crf.field import Field
from naturalize.scoring.crf.search import search
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.names.reranker import Reranker, Shortlists
from naturalize.scoring.store import Array, ModelStore
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Group
from naturalize.text.casing import capitalized
from naturalize.text.verbs import setter_of
from naturalize.tools.deminify.functions import function_names
from naturalize.tools.deminify.guesses import Guesses
from naturalize.tools.deminify.hints import hints, is_constructor
from naturalize.tools.deminify.idioms import spell_out
from naturalize.tools.deminify.minified_names import meaningless
from naturalize.tools.deminify.pairs import state_pairs, value_names
from naturalize.tools.deminify.places import NamePlaces
from naturalize.tools.deminify.terms import VariableBatch

Progress = Callable[[str, int, int | None], None]
"""Hears what is being done, how much of it is done, and out of how much if that is known."""

_BATCH = 300
_NUMBERED, _LETTER = 0.05, 0.7
_MEANINGFUL_TO_HOSTS = COMMONJS - {"module", "exports"} | {"__proto__"}
"""The two that are left are the usual names of a bundled module's parameters."""
_WIDE = 12
"""A variable that is used in more scopes than this keeps its name from all their variables."""


def infer(
    document: Document,
    unknown: Sequence[Declaration],
    models: ModelStore,
    progress: Progress,
) -> dict[Declaration, str]:
    """A name for each of ``unknown`` that clashes with no other. It rewrites the tree."""
    progress("naming variables", 0, len(unknown))
    naming = Naming(document, unknown, models)
    for batch in naming.batches():
        progress("naming variables", len(naming.names), len(unknown))
        naming.label(batch)
    naming.name_setters()
    progress("naming functions", 0, None)
    naming.name_functions()
    return naming.names


class Naming:
    """Variables are labelled a few hundred at a time, so time and memory grow with the file."""

    def __init__(
        self, document: Document, unknown: Sequence[Declaration], models: ModelStore
    ) -> None:
        self.document, self.models = document, models
        self.model = model = models.get(NameModel.load, "javascript")
        self.names: dict[Declaration, str] = {}
        self.kept = frozenset(meaningless(document, model.vocabulary.places)).difference(unknown)
        """Meaningless names that have to stay. They are no evidence either."""
        self.constructors = set(filter(is_constructor, unknown))
        spelled = {binding: hints(binding) for binding in unknown}
        for binding in unknown:
            # The model knows no other kinds, and a minifier renames them all alike.
            if binding.kind in ("class", "import") or not binding.scope.function:
                binding.kind = "local"
        self.around = NamePlaces(document, frozenset(unknown))
        spell_out(document)
        self.unknown = frozenset(unknown)
        self.graph = new_name_graph(document)
        self.taken: dict[Group, set[str]] = {
            group: group.free | {b.name for b in group.members if b not in self.unknown}
            for group in {group for binding in unknown for group in self.graph.groups[binding]}
        }
        for binding, names in spelled.items():
            self.give_first_free(binding, (self.cased(binding, name) for name in names))
        self.hinted = set(self.names)
        self.reveal()
        self.setters = {
            value: setter
            for value, setter in state_pairs(self.graph)
            if setter.binding in self.unknown
        }
        for value, setter in self.setters.items():
            if value in self.unknown:
                self.give_first_free(value, value_names(setter))

    def reveal(self) -> None:
        """Make the names given so far evidence for the rest: an import says what its calls do."""
        given = self.unknown & self.names.keys()
        if not given:
            return
        for binding in given:
            binding.name = self.names[binding]
            for node in binding.occurrences:
                node.text = binding.name
        self.unknown -= given
        groups = self.graph.groups
        self.graph = new_name_graph(self.document)
        self.graph.groups = groups

    def batches(self) -> Iterator[VariableBatch]:
        """Widely used variables come last, and so leave the common names to the many."""
        graph = self.graph
        waiting = [v for v in graph.variables if v.binding in self.unknown]
        waiting = [variable for variable in waiting if variable.binding not in self.names]
        waiting.sort(key=lambda variable: len(graph.groups[variable.binding]) > _WIDE)
        hidden = self.unknown | self.kept
        size = -(-len(waiting) // (len(waiting) // _BATCH + 1))
        guesses = Guesses(self.models, self.document, hidden)
        for start in range(0, len(waiting), size or 1):
            variables = waiting[start : start + size]
            guessed = guesses.take([variable.binding for variable in variables])
            yield VariableBatch(self.model, graph, variables, hidden, self.around, guessed)

    def name_setters(self) -> None:
        for value, setter in self.setters.items():
            self.give_first_free(setter.binding, [setter_of(self.names.get(value, value.name))])

    def give_first_free(self, binding: Declaration, names: Iterable[str]) -> None:
        if name := next((name for name in names if self.is_free(binding, name)), None):
            self.give(binding, name)

    def shortlists(self, batch: VariableBatch) -> Shortlists:
        clashes = np.zeros((len(batch.variables),) * 2, bool)
        for rows in self.graph.places_by_group(batch.rows).values():
            clashes[np.ix_(rows, rows)] = True
        return batch.shortlists(self.barred(batch), clashes)

    def label(self, batch: VariableBatch) -> None:
        """The labelling without clashes in which the most names can be expected to be right."""
        shortlists = self.shortlists(batch)
        reranker = self.models.get(Reranker.load, "javascript")
        chances = reranker.probabilities(shortlists)
        # `x2` may be the best name, but `error2` is not the way out of a clash.
        is_numbered = np.array([[name[-1].isdigit() for name in own] for own in shortlists.names])
        chances[is_numbered & (chances < chances.max(axis=1, keepdims=True))] *= _NUMBERED
        # A letter tells the reader nothing new, so it must be clearly the likelier.
        chances[np.char.str_len(shortlists.names) == 1] *= _LETTER
        domains = [
            [self.cased(binding, name) for name in own]
            for binding, own in zip(batch.rows, shortlists.names, strict=True)
        ]
        distinct = [
            rows for rows in self.graph.places_by_group(batch.rows).values() if len(rows) > 1
        ]
        chosen = search(Field(domains, list(chances), distinct=distinct))
        crowded = []
        for row in np.argsort(-chances.max(axis=1), kind="stable").tolist():
            binding, name = batch.variables[row].binding, domains[row][chosen[row]]
            if self.is_free(binding, name):
                self.give(binding, name)
            else:
                crowded.append(row)
        for row in crowded:
            best = [shortlists.names[row][place] for place in np.argsort(-chances[row])]
            self.settle(batch.variables[row].binding, best, batch.beliefs[row])

    def settle(self, binding: Declaration, best: list[str], belief: Belief) -> None:
        """In a crowded scope: its other candidates, then the rest of the vocabulary."""
        wider = np.argsort(-belief.scores[:-1])
        names = chain(best, map(self.model.vocabulary.names.__getitem__, wider.tolist()))
        most_taken = max((self.taken[group] for group in self.graph.groups[binding]), key=len)
        plain = (n for n in filterfalse(most_taken.__contains__, names) if not n[-1].isdigit())
        numbered = (f"{best[0]}{number}" for number in count(len(most_taken)))
        cased = (self.cased(binding, name) for name in chain(plain, numbered))
        self.give(binding, next(name for name in cased if self.is_free(binding, name)))

    def name_functions(self) -> None:
        """The last step. A function keeps the name it has when none of its proposals is free."""
        matcher = self.models.get(Matcher.load, "javascript")
        settled = self.hinted | self.constructors
        for binding, names in function_names(self.document, self.names, settled, matcher):
            free = (n for n in names if n == self.names[binding] or self.is_free(binding, n))
            self.give(binding, next(free, self.names[binding]))

    def barred(self, batch: VariableBatch) -> Array:
        barred = np.zeros((len(batch.variables), len(batch.names)), bool)
        for group, rows in self.graph.places_by_group(batch.rows).items():
            if columns := [
                batch.columns[name] for name in batch.columns.keys() & self.taken[group]
            ]:
                barred[np.ix_(rows, columns)] = True
        return barred

    def cased(self, binding: Declaration, name: str) -> str:
        return capitalized(name) if binding in self.constructors else name

    def is_free(self, binding: Declaration, name: str) -> bool:
        groups = self.graph.groups[binding]
        if any(name in self.taken[group] for group in groups):
            return False
        return name.isascii() and is_legal(name, "javascript") and name not in _MEANINGFUL_TO_HOSTS

    def give(self, binding: Declaration, name: str) -> None:
        self.names[binding] = name
        for group in self.graph.groups[binding]:
            self.taken[group].add(name)
