"""A short form, such as ``req``, where like variables are called ``request``."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from naturalize.analysis.context import Context
from naturalize.analysis.names.evidence import phrase
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.lexicon import Lexicon
from naturalize.rules.inconsistent_name.departures import Departure
from naturalize.semantic.name_graph import Variable
from naturalize.text.english import is_english
from naturalize.text.spelling import is_shortened
from naturalize.text.words import split

_ROLES = ("type", "from", "each")
_FEWEST, _CLEAR_SHARE = 4, 0.8


def is_short_form(name: str) -> bool:
    """A letter or two is for ``cryptic-name`` to judge."""
    return 3 <= len(name) <= 4 and name.isalpha() and name.islower() and not is_english(name)


class Wording:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lexicon = context.model(Lexicon.load)

    def departures(self, variable: Variable) -> Iterator[Departure]:
        name = variable.name
        for fact in variable.facts:
            if fact.role not in _ROLES:
                continue
            project = self._context.habits.table("names").get(fact.key, {})
            tallies: tuple[tuple[Mapping[str, int], int, str], ...] = (
                (self._by_fact[fact.key], 1, "like variables in this file are"),
                (project, 0, "files of this project have it"),
            )
            for counts, own, what in tallies:
                usual = max(counts, key=counts.__getitem__, default=name)
                agree, total = counts.get(usual, 0), sum(counts.values()) - own
                if agree < max(_FEWEST, _CLEAR_SHARE * total) or not self._is_full(name, usual):
                    continue
                features = {"short form": 1.0, "like names": agree, "share alike": agree / total}
                evidence = f"{phrase(fact)}; {agree} of {total} {what} called `{usual}`"
                yield Departure(
                    f"`{name}` is called `{usual}` elsewhere", usual, evidence, features
                )
                return

    def _is_full(self, short: str, usual: str) -> bool:
        """A participle or another short form would be no gain."""
        return (
            len(usual) > len(short) + 1
            and is_shortened(short, usual.lower())
            and not usual.endswith("ed")
            and all(map(self._lexicon.is_spelled_out, split(usual)))
        )

    @cached_property
    def _by_fact(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = {}
        for variable in name_graph(self._context.document).variables:
            for fact in variable.facts:
                if fact.role in _ROLES:
                    found.setdefault(fact.key, Counter())[variable.name] += 1
        return found
