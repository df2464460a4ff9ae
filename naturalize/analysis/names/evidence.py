"""Put a variable's facts into words."""

from collections.abc import Iterable, Iterator

from naturalize.analysis.names.file_names import Names
from naturalize.semantic.name_graph import Fact, Variable
from naturalize.text.words import stems

SOURCES = ("type", "from", "each")
"""The roles of the facts that a variable is most often named after."""

_PHRASES = {
    "each": "it is an element of `{}`",
    "from": "its value comes from `{}`",
    "type": "its type is `{}`",
    "stored": "it is stored in `{}`",
    "by": "it is looked up by `{}`",
    "literal": 'it is looked up by "{}"',
    "parameter": "it is a parameter of `{}`",
    "callback": "it is given to a callback of `{}`",
    "into": "it is passed to `{}`",
    "member": "`.{}` is used on it",
}
_ORDER = list(_PHRASES)


def phrase(fact: Fact) -> str:
    return _PHRASES[fact.role].format(fact.name)


def worded(variable: Variable) -> list[Fact]:
    """The facts that are the code's own words. The others only say how it is declared."""
    return [fact for fact in variable.facts if fact.role in _PHRASES]


def supporting(variable: Variable, name: str) -> list[Fact]:
    """The facts that spell a word of ``name``, the most telling first."""
    wanted = stems(name)
    return _in_order(fact for fact in worded(variable) if wanted & stems(fact.label))


def telling(variable: Variable, name: str) -> list[Fact]:
    """The facts that spell ``name``, or failing that those that say most about the variable."""
    return supporting(variable, name) or _in_order(worded(variable))


def namesakes(names: Names, variable: Variable, name: str) -> tuple[Variable, Fact] | None:
    """Another variable called ``name`` that shares a fact with this one."""
    for fact, others in names.graph.alike(variable):
        for other, _ in others:
            if other.name == name and fact.role in _PHRASES:
                return other, fact
    return None


def reasons(names: Names, variable: Variable, name: str) -> Iterator[str]:
    """What in the code speaks for calling ``variable`` by ``name``."""
    twin = namesakes(names, variable, name)
    facts = [twin[1]] if twin and not supporting(variable, name) else telling(variable, name)[:2]
    if facts:
        yield ", and ".join(map(phrase, facts))
    if twin:
        line = names.document.line(twin[0].binding.start)
        yield f"a like variable is called `{name}` on line {line}"


def _in_order(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: _ORDER.index(fact.role))
