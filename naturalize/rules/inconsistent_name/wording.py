"""A short form, such as ``req``, where like variables are called ``request``."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from naturalize.analysis.context import Context
from naturalize.analysis.names.evidence import SOURCES, phrase
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.rules.inconsistent_name.departures import Departure
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import NAMES
from naturalize.semantic.name_graph import Fact
from naturalize.text.english import is_english
from naturalize.text.spelling import is_shortened
from naturalize.text.words import split

_FEWEST, _CLEAR_SHARE = 4, 0.8


@lru_cache(maxsize=1 << 14)
def is_short_form(name: str) -> bool:
    """A letter or two is for ``cryptic-name`` to judge."""
    return 3 <= len(name) <= 4 and name.isalpha() and name.islower() and not is_english(name)


class Wording:
    def __init__(self, context: Context) -> None:
        self._vocabulary = context.shared(Vocabulary)
        self._habits = context.habits
        self._file = context.shared(Names)
        self._repeated: dict[str, bool] = {}

    def departures(self, declaration: Declaration) -> Iterator[Departure]:
        name, variable = declaration.name, self._vocabulary.variable(declaration)
        for fact in variable.facts if variable else ():
            if fact.role not in SOURCES:
                continue
            here: Mapping[str, int] = self._by_fact[fact.key] if self._is_repeated(name) else {}
            tallies = (
                (here, 1, "like variables in this file are"),
                (self._elsewhere(name, fact), 0, "files of this project have it"),
            )
            for counts, own, what in tallies:
                # A tie is no clear share, so it need not be broken.
                usual = max(counts, key=counts.__getitem__, default=name)
                agree, total = counts.get(usual, 0), sum(counts.values()) - own
                if agree >= max(_FEWEST, _CLEAR_SHARE * total) and self._is_full(name, usual):
                    departure = _departure(name, usual, fact, agree, total, what)
                    is_free = variable and self._file.is_free(variable, usual)
                    yield departure._replace(veto="" if is_free else "the full form is taken here")
                    return

    def _elsewhere(self, short: str, fact: Fact) -> Mapping[str, int]:
        """The exact counts change with most edits, so the rough ones are asked first."""
        total, own = (self._habits.rough_count(NAMES, fact.key, name) for name in ("", short))
        may_differ = total >= _FEWEST and own < total / 3
        return self._habits.table(NAMES).get(fact.key, {}) if may_differ else {}

    def _is_full(self, short: str, usual: str) -> bool:
        """A participle or another short form would be no gain."""
        return (
            is_shortened(short, usual.lower(), by=2)
            and not usual.endswith("ed")
            and all(map(self._vocabulary.lexicon.is_spelled_out, split(usual)))
        )

    def _is_repeated(self, short: str) -> bool:
        """Unless the file often declares a full form of it, no other variable need be read."""
        if short not in self._repeated:
            self._repeated[short] = any(self._is_full(short, name) for name in self._usual_names)
        return self._repeated[short]

    @cached_property
    def _usual_names(self) -> list[str]:
        counts = name_graph(self._vocabulary.document).name_counts
        return [name for name, count in counts.items() if count >= _FEWEST]

    @cached_property
    def _by_fact(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = {}
        for variable in name_graph(self._vocabulary.document).variables:
            for fact in variable.facts:
                if fact.role in SOURCES:
                    found.setdefault(fact.key, Counter())[variable.name] += 1
        return found


def _departure(name: str, usual: str, fact: Fact, agree: int, total: int, what: str) -> Departure:
    features = {"short form": 1.0, "like names": agree, "share alike": agree / total}
    evidence = f"{phrase(fact)}; {agree} of {total} {what} called `{usual}`"
    message = f"`{name}` is called `{usual}` elsewhere"
    return Departure(lambda: features, lambda: (message, usual, evidence))
