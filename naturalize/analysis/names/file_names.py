"""One file's names, as all the name rules see them. Each part is worked out on first use."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.lexicon import Lexicon
from naturalize.analysis.names.looks import Looks
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.scopes import Scope
from naturalize.text.edits import Fix
from naturalize.text.words import split

_TOKEN = re.compile(rb"[\w$\x80-\xff]+")
_KEY = re.compile(rb"""(?:['"]|[\w)\]?]\.)(\w+)""")
_MOST_SUGGESTIONS = 3
_NEAR = 2000


class Names:
    def __init__(self, context: Context) -> None:
        self.document = context.document
        self.habits, self.models = context.habits, context.models
        self.model = context.models.get(NameModel.load, self.document.language)
        self.lexicon = context.models.get(Lexicon.load, self.document.language)
        self.looks = context.models.get(Looks.load, self.document.language)
        self.graph = name_graph(self.document)
        self.chosen = [
            variable
            for variable in self.graph.variables
            if variable.binding.kind != "function" and not variable.is_shorthand
        ]
        """The variables whose names somebody chose at their declaration."""
        self._scopes: dict[Scope, set[str]] = {}

    @cached_property
    def tokens(self) -> Counter[str]:
        """Every run of name characters, in code, strings and comments."""
        counts = Counter(_TOKEN.findall(self.document.source))
        return Counter({token.decode(errors="replace"): count for token, count in counts.items()})

    def words_near(self, variable: Variable, offset: int) -> str:
        """Its function's text around ``offset``, in lower case."""
        if (function := variable.binding.scope.function) is None:
            return ""
        start, end = max(function.start, offset - _NEAR), min(function.end, offset + _NEAR)
        return self.document.text(start, end).lower()

    @cached_property
    def properties(self) -> set[tuple[str, ...]]:
        """The words of the names that the file's setters publish."""
        heads = (split(method.name) for method in self.document.methods)
        return {words[1:] for words in heads if words[:1] == ("set",)}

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

    def project_files(self, word: str) -> int:
        """In how many of the project's files a declared name has this word."""
        return self.habits.table("words").get("any", {}).get(word, 0)

    def is_free(self, variable: Variable, name: str) -> bool:
        """Legal, and hiding no outer variable: other linters would object to that."""
        # Where no local may hide another, the graph already bars the outer ones that matter.
        scope = variable.binding.scope.parent if self.document.traits.allows_shadowing else None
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
    return Finding(
        rule,
        variable.binding.start,
        variable.binding.end,
        variable.name,
        message,
        tuple(suggestions[:_MOST_SUGGESTIONS]),
        tuple(evidence),
        confidence,
        renames=True,
        fixes=fixes,
        may_fix=may_fix,
        partner=partner.binding.start if partner else None,
    )
