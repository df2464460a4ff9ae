"""One file's names, as all the name rules see them. Each part is worked out on first use."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from naturalize.core.findings import Finding
from naturalize.core.names import Variable
from naturalize.core.words import split
from naturalize.languages.names import name_graph
from naturalize.rules import Context
from naturalize.rules.names.lexicon import Lexicon
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel

_TOKEN = re.compile(rb"[\w$\x80-\xff]+")
_MOST_SUGGESTIONS = 3


class Names:
    def __init__(self, context: Context) -> None:
        self.document = context.document
        self.habits = context.habits
        self.model = context.models.get(NameModel.load, self.document.language)
        self.lexicon = context.models.get(Lexicon.load, self.document.language)
        self.graph = name_graph(self.document)
        self.chosen = [
            variable
            for variable in self.graph.variables
            if variable.binding.kind != "function" and not variable.is_shorthand
        ]
        """The variables whose names somebody chose at their declaration."""
        self._beliefs: dict[Variable, Belief] = {}

    def belief(self, variable: Variable) -> Belief:
        """One at a time: in a batch, rounding would depend on which rules are selected."""
        if variable not in self._beliefs:
            (self._beliefs[variable],) = self.model.predict(self.graph, [variable], self.habits)
        return self._beliefs[variable]

    @cached_property
    def tokens(self) -> Counter[str]:
        """Every run of name characters, in code, strings and comments."""
        counts = Counter(_TOKEN.findall(self.document.source))
        return Counter({token.decode(errors="replace"): count for token, count in counts.items()})

    @cached_property
    def tokens_by_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for token in self.tokens:
            for word in split(token):
                found.setdefault(word, []).append(token)
        return found

    def project_files(self, word: str) -> int:
        """In how many of the project's files a declared name has this word."""
        return self.habits.table("words").get("any", {}).get(word, 0)

    def span(self, variable: Variable) -> int:
        """The number of lines from its first occurrence to its last."""
        starts = [node.start for node in (variable.binding.node, *variable.binding.uses)]
        return self.document.line(max(starts)) - self.document.line(min(starts)) + 1

    def legal(self, variable: Variable, names: Iterable[str]) -> list[str]:
        return [
            name
            for name in dict.fromkeys(names)
            if name != variable.name and not self.graph.is_taken(variable, name)
        ]


def finding(
    rule: str,
    variable: Variable,
    message: str,
    suggestions: Sequence[str],
    evidence: Iterable[str],
    confidence: float,
    renames: bool = True,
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
        renames,
    )
