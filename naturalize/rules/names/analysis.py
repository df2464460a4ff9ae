"""One file's names, as all the name rules see them. Each part is worked out on first use."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from naturalize.core.document import Scope
from naturalize.core.findings import Finding, Fix
from naturalize.core.names import Variable
from naturalize.core.words import split
from naturalize.languages.names import name_graph
from naturalize.rules import Context
from naturalize.rules.names.lexicon import Lexicon
from naturalize.rules.names.vocabulary import Vocabulary
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.features import VISIBLE
from naturalize.scoring.names.model import NameModel

_TOKEN = re.compile(rb"[\w$\x80-\xff]+")
_KEY = re.compile(rb"""(?:['"]|[\w)\]?]\.)(\w+)""")
_MOST_SUGGESTIONS = 3
_MOST_HIDDEN = 30


class Names:
    def __init__(self, context: Context) -> None:
        self.document = context.document
        self.habits, self.models = context.habits, context.models
        self.model = context.models.get(NameModel.load, self.document.language)
        self.lexicon = context.models.get(Lexicon.load, self.document.language)
        self.graph = name_graph(self.document)
        self.chosen = [
            variable
            for variable in self.graph.variables
            if variable.binding.kind != "function" and not variable.is_shorthand
        ]
        """The variables whose names somebody chose at their declaration."""
        self._scopes: dict[Scope, set[str]] = {}

    def belief(self, variable: Variable) -> Belief:
        """With its namesakes hidden too, so that a pasted fault does not vouch for the first."""
        namesakes = self._by_name[variable.name]
        place = bisect_left(namesakes, variable.index, key=lambda other: other.index)
        nearest = namesakes[max(0, place - _MOST_HIDDEN) : place + _MOST_HIDDEN]
        hidden, near = {other.binding for other in nearest}, self.graph.neighbourhood(variable)
        return self.model.beliefs(self.graph, [variable], [near], self.habits, VISIBLE, hidden)[0]

    @cached_property
    def _by_name(self) -> dict[str, list[Variable]]:
        found: dict[str, list[Variable]] = {}
        for variable in self.graph.variables:
            found.setdefault(variable.name, []).append(variable)
        return found

    @cached_property
    def tokens(self) -> Counter[str]:
        """Every run of name characters, in code, strings and comments."""
        counts = Counter(_TOKEN.findall(self.document.source))
        return Counter({token.decode(errors="replace"): count for token, count in counts.items()})

    @cached_property
    def keys(self) -> set[bytes]:
        """What follows a member's dot or opens a string."""
        return set(_KEY.findall(self.document.source))

    @cached_property
    def tokens_by_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for token in self.tokens:
            for word in split(token):
                found.setdefault(word, []).append(token)
        return found

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.document, self.lexicon, self.tokens_by_word)

    def project_files(self, word: str) -> int:
        """In how many of the project's files a declared name has this word."""
        return self.habits.table("words").get("any", {}).get(word, 0)

    def span(self, variable: Variable) -> int:
        """The number of lines from its first occurrence to its last."""
        starts = [node.start for node in (variable.binding.node, *variable.binding.uses)]
        return self.document.line(max(starts)) - self.document.line(min(starts)) + 1

    def is_free(self, variable: Variable, name: str) -> bool:
        """Legal, and hiding no outer variable: other linters would object to that."""
        # In Java, what a later declaration of an outer block is called does not matter.
        scope = variable.binding.scope.parent if self.document.language != "java" else None
        while scope:
            if scope.kind != "class" and name in self._declared(scope):
                return False
            scope = scope.parent
        return name != variable.name and not self.graph.is_taken(variable, name)

    def legal(self, variable: Variable, names: Iterable[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if self.is_free(variable, name)]

    def _declared(self, scope: Scope) -> set[str]:
        if scope not in self._scopes:
            self._scopes[scope] = {binding.name for binding in scope.bindings}
        return self._scopes[scope]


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
    node = variable.binding.node
    return Finding(
        rule,
        node.start,
        node.end,
        variable.name,
        message,
        tuple(suggestions[:_MOST_SUGGESTIONS]),
        tuple(evidence),
        confidence,
        renames=True,
        fixes=fixes,
        may_fix=may_fix,
        partner=partner.binding.node.start if partner else None,
    )
