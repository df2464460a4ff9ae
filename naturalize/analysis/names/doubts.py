"""A file's doubtful names, and what the name model expects in their place.

Asking the model is dear, so two screens foresee which names the rules could report: the first from
the declaration alone, the second from the uses too. The names that pass are asked about with the
file's letters and numbered names hidden, so that one bad name cannot vouch for another.

What is found for a variable depends on no other function's doubts. So a function that a change
left alone can be skipped.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import MIN_CONFIDENCE, RankerKey, reaches
from naturalize.analysis.names.comments import is_from_a_comment
from naturalize.analysis.names.declaration_features import Features, declaration_features, repeats
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.neighbours import Neighbours
from naturalize.analysis.names.reach import reach_features
from naturalize.analysis.names.spellings import is_short
from naturalize.analysis.names.strange_words import beyond_the_model
from naturalize.analysis.names.surprise import Expectation, add_surprise, may_be_swapped, swap_gain
from naturalize.analysis.names.use_features import add_use_features, is_copied
from naturalize.scoring.ranker import Ranker
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Neighbourhood, Variable

_EXTRACTOR = 6
CRYPTIC = RankerKey("cryptic-name", _EXTRACTOR)
MISLEADING = RankerKey("misleading-name", _EXTRACTOR)
FIRST_SCREEN = RankerKey("name-first-screen", _EXTRACTOR)
SCREEN = RankerKey("name-screen", _EXTRACTOR)
APTNESS = RankerKey("name-aptness", _EXTRACTOR)

SWAP = "gain from exchanging it with a neighbour"
_WOULD_RATHER = -2.0
_CHOICES = 3
_LARGEST_FIELD = 6


class Doubt:
    """``partner`` is a variable whose name suits this one, and whom this one's name suits."""

    __slots__ = ("expected", "features", "near", "partner", "variable")

    def __init__(
        self, variable: Variable, features: Features, near: Neighbourhood, expected: Expectation
    ) -> None:
        self.variable, self.features, self.near, self.expected = variable, features, near, expected
        self.partner: Variable | None = None


class Doubts:
    def __init__(self, context: Context) -> None:
        self.names = names = context.shared(Names)
        self.variables = [v for v in names.chosen if not context.is_settled(v.binding.start)]
        """Those that a finding could be shown for."""
        self._least, self._explained = context.min_confidence, context.explained

    @cached_property
    def all(self) -> dict[Variable, Doubt]:
        if not (variables := self._open_to_doubt()):
            return {}
        known = self._own(self._passing(FIRST_SCREEN, declaration_features(self.names, variables)))
        return self.infer(self._passing(SCREEN, known))

    def _open_to_doubt(self) -> list[Variable]:
        """Most names of reviewed code are plain words of the project, and are seldom reported."""
        names = self.names
        if not self.variables or self._least < MIN_CONFIDENCE or names.surroundings.reviewed < 1:
            return self.variables
        distinct = {variable.name for variable in self.variables}
        plain = set(filter(names.is_a_term, filter(names.spellings.is_plain, distinct)))
        return [v for v in self.variables if v.name not in plain or self._is_crossed(v)]

    def features(self, variables: Sequence[Variable]) -> dict[Variable, Features]:
        """Of those whose author was free to choose, unscreened."""
        return self._own(declaration_features(self.names, variables))

    def about(self, variable: Variable) -> Doubt | None:
        """Also for one that the screens passed over, but not for a copied name."""
        return self.all.get(variable) or self.infer(self.features([variable])).get(variable)

    def weighed(self, key: RankerKey) -> Iterator[tuple[Doubt, str]]:
        """With every name of the explained line, and a veto where only the screens stop one."""
        yield from ((doubt, self._veto(doubt)) for doubt in self.all.values())
        for variable in self.variables if self._explained else ():
            is_here = self.names.document.line(variable.binding.start) == self._explained
            if is_here and variable not in self.all and (doubt := self.about(variable)):
                is_lost = reaches(self.chances(key, [doubt.features])[0], self._least)
                yield doubt, "it looked fine before the name model was asked" if is_lost else ""

    def _veto(self, doubt: Doubt) -> str:
        spelling = self.names.spellings.of(doubt.variable.name)
        return "" if doubt.partner else beyond_the_model(spelling, self.names.vocabulary)

    def chances(self, key: RankerKey, rows: Sequence[Features]) -> list[float]:
        return self.names.models.get(Ranker.load, key).probabilities(rows) if rows else []

    def _passing(
        self, screen: RankerKey, known: Mapping[Variable, Features]
    ) -> dict[Variable, Features]:
        # The screens are fitted for the default confidence. A lower one widens them.
        least = min(self._least, MIN_CONFIDENCE)
        chances = self.chances(screen, list(known.values()))
        pairs = zip(known, chances, strict=True)
        return {v: known[v] for v, chance in pairs if chance >= least or self._is_crossed(v)}

    def _is_crossed(self, variable: Variable) -> bool:
        """It and the next are each named after the other's source. Apart, both look fine."""
        later = variable.later
        value = later and later.kind == "local" and self.names.declared(variable)[1]
        if not later or not value or not repeats(later.name, value.name):
            return False
        theirs = later.value
        return theirs is not None and repeats(variable.name, theirs.name)

    def _own(self, first: Mapping[Variable, Features]) -> dict[Variable, Features]:
        own = {v: features for v, features in first.items() if not is_copied(self.names, v)}
        add_use_features(self.names, own)
        return own

    def infer(self, known: Mapping[Variable, Features]) -> dict[Variable, Doubt]:
        """The result also has those that one of them seems to have exchanged names with."""
        doubts = {doubt.variable: doubt for doubt in self._ask(known)}
        for doubt in list(doubts.values()):
            if not doubts[doubt.variable].partner:
                pair = self._exchanged(doubt)
                earlier = (doubts[each.variable] for each in pair if each.variable in doubts)
                if not any(each.partner for each in earlier):
                    doubts |= {each.variable: each for each in pair}
        functions: dict[Neighbours, list[Doubt]] = {}
        for variable in filter(lambda each: _is_terse(each.name), doubts):
            functions.setdefault(self.names.neighbours(variable), []).append(doubts[variable])
        for members in functions.values():
            for start in range(0, len(members), _LARGEST_FIELD):
                self._agree(members[start : start + _LARGEST_FIELD])
        for doubt in doubts.values():
            add_surprise(self.names, doubt.variable, doubt.expected, doubt.features)
            doubt.features |= reach_features(self.names, doubt.variable)
            doubt.features["a comment describes it"] = any(map(is_from_a_comment, doubt.near.links))
        return doubts

    @cached_property
    def _terse(self) -> frozenset[Declaration]:
        return frozenset([v.binding for v in self.names.graph.variables if _is_terse(v.name)])

    def _ask(self, known: Mapping[Variable, Features], *also_hidden: str) -> Iterator[Doubt]:
        names, hidden = self.names, partial(self._hidden, also_hidden)
        answers = names.model.survey(names.graph, list(known), names.habits, hidden)
        for variable, (near, belief) in zip(known, answers, strict=True):
            yield Doubt(variable, known[variable], near, Expectation(names.model, belief))

    def _hidden(self, others: Sequence[str], variable: Variable) -> frozenset[Declaration]:
        """Nor may a pasted fault vouch for the first, or `setFlag` for its `flag`."""
        graph, later = self.names.graph, variable.later
        spellings = [name for name in (variable.name, *others) if not _is_terse(name)]
        more = [graph.variables[at].binding for name in spellings for at in graph.by_name[name]]
        if later and repeats(variable.name, later.name):
            more.append(later)
        return self._terse.union(more) if more else self._terse

    def _exchanged(self, doubt: Doubt) -> Sequence[Doubt]:
        """Where it would rather have a neighbour's name, both are asked about with both hidden."""
        one, graph = doubt.variable, self.names.graph
        wanted, odds = doubt.expected.belief.best_taken()
        if odds < _WOULD_RATHER or not may_be_swapped(one.name, wanted):
            return ()
        namesakes = (graph.variables[place] for place in graph.by_name.get(wanted, ()))
        near = [v for v in namesakes if v.binding.scope.function is one.binding.scope.function]
        known = self.features([one, *near[:1]]) if near else {}
        if len(known) < 2:
            return ()
        ours, theirs = self._ask(known, one.name, wanted)
        if not (gain := swap_gain(one, ours.expected, theirs.variable, theirs.expected)):
            return ()
        ours.partner, theirs.partner = theirs.variable, one
        ours.features[SWAP] = theirs.features[SWAP] = gain
        return ours, theirs

    def _agree(self, doubts: Sequence[Doubt]) -> None:
        """Expect of each the name that it has in their likeliest labelling."""
        domains = [[name for name, _ in doubt.expected.good[:_CHOICES]] for doubt in doubts]
        variables, nears = [doubt.variable for doubt in doubts], [doubt.near for doubt in doubts]
        is_linked = any(edge.other in variables for near in nears for edge in near.edges)
        if len(doubts) > 1 and (is_linked or len({domain[0] for domain in domains}) < len(doubts)):
            from naturalize.scoring.crf.inference import best_assignment
            from naturalize.scoring.names.joint import field_of

            beliefs = [doubt.expected.among_good for doubt in doubts]
            field = field_of(self.names.model, self.names.graph, variables, domains, nears, beliefs)
            for doubt, domain, label in zip(doubts, domains, best_assignment(field), strict=True):
                doubt.expected.name = domain[label]


def _is_terse(name: str) -> bool:
    return is_short(name) or name[-1].isdigit()
