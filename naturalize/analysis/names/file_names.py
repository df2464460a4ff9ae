"""One file's names, as all the name rules see them. Each part is worked out on first use."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.lexicon import Lexicon
from naturalize.analysis.names.neighbours import Declared, Neighbours
from naturalize.analysis.names.spellings import Spellings
from naturalize.analysis.names.surroundings import Surroundings
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.comments import comment_texts
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.scopes import Scope
from naturalize.text.edits import Fix
from naturalize.text.verbs import set_by
from naturalize.text.words import alphabetic, singular, split, words_of

MOST_SUGGESTIONS = 3
_FILES_OF_A_TERM = 5


class Names:
    def __init__(self, context: Context) -> None:
        self.document = context.document
        self.habits, self.models = context.habits, context.models
        self._context = context
        self.graph = name_graph(self.document)
        self._declarations: dict[Variable, Declared] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self._context.shared(Vocabulary)

    @cached_property
    def model(self) -> NameModel:
        return self._context.model(NameModel.load)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self._context.model(Lexicon.load)

    @cached_property
    def spellings(self) -> Spellings:
        return self._context.model(Spellings.load)

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.document, self.habits)

    def is_a_term(self, name: str) -> bool:
        """It ends in a word that several of the project's files name things with."""
        files = map(self.vocabulary.project_files, alphabetic(name)[-1:])
        return max(files, default=0) >= _FILES_OF_A_TERM

    @cached_property
    def chosen(self) -> list[Variable]:
        """The variables whose names somebody chose at their declaration."""
        variables = self.graph.variables
        return [v for v in variables if v.binding.kind != "function" and not v.binding.is_shorthand]

    def declared(self, variable: Variable) -> Declared:
        if (found := self._declarations.get(variable)) is None:
            binding = variable.binding
            found = self._declarations[variable] = binding.stated_type, binding.value
        return found

    def neighbours(self, variable: Variable) -> Neighbours:
        """The chosen variables of its function."""
        return self._functions[variable.binding.scope.function]

    @cached_property
    def _functions(self) -> dict[Scope | None, Neighbours]:
        found: dict[Scope | None, list[Variable]] = {}
        for variable in self.chosen:
            found.setdefault(variable.binding.scope.function, []).append(variable)
        return {function: Neighbours(own, self.declared) for function, own in found.items()}

    def has_a_setter(self, declaration: Declaration) -> bool:
        """It is no local, and one of the file's setters is named after it."""
        return declaration.kind != "local" and split(declaration.name) in self._properties

    @cached_property
    def _properties(self) -> set[tuple[str, ...]]:
        """The words of the names that the file's setters publish."""
        return {set_by(function.name) for function in self.document.functions} - {()}

    @cached_property
    def label_words(self) -> Counter[str]:
        """For each word, in the singular, how many members, keys and types have it."""
        return Counter(map(singular, words_of(self.graph.labels().places)))

    @cached_property
    def variable_words(self) -> Counter[str]:
        return Counter(map(singular, words_of(self.graph.name_counts)))

    @cached_property
    def words_by_initial(self) -> dict[str, list[str]]:
        """Those of both kinds."""
        found: dict[str, list[str]] = {}
        for word in {**self.label_words, **self.variable_words}:
            found.setdefault(word[0], []).append(word)
        return found

    @cached_property
    def comment_words(self) -> set[str]:
        """Those of their prose: unlike in ``Vocabulary.written``, a quoted name stays whole."""
        text = " ".join(comment_texts(self.document))
        return {piece.strip(".,:;()'\"") for piece in set(text.lower().split())}

    def is_free(self, variable: Variable, name: str) -> bool:
        """Legal, and hiding no outer variable: other linters would object to that."""
        # Where no local may hide another, the graph already bars the outer ones that matter.
        outer = variable.binding.scope.parent if self.document.traits.allows_shadowing else None
        if outer and any(name in each.by_name for each in outer.outward() if each.kind != "class"):
            return False
        return name != variable.name and not self.graph.is_taken(variable, name)

    def legal(self, variable: Variable, names: Iterable[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if self.is_free(variable, name)]


def finding(
    rule: str,
    variable: Variable,
    message: str,
    suggestions: Sequence[str],
    evidence: Iterable[str],
    confidence: float,
    *,
    may_fix: bool,
    fixes: tuple[Fix, ...] = (),
    partner: Variable | None = None,
) -> Finding:
    return Finding(
        rule,
        variable.binding.start,
        variable.binding.end,
        variable.name,
        message,
        tuple(suggestions[:MOST_SUGGESTIONS]),
        tuple(evidence),
        confidence,
        renames=True,
        fixes=fixes,
        may_fix=may_fix,
        partner=partner.binding.start if partner else None,
    )
