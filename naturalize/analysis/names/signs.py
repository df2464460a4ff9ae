"""The features of a name that are cheap enough to work out for every variable."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log, log1p
from string import ascii_lowercase

import numpy as np

from naturalize.analysis.names.evidence import stems
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.looks import Look
from naturalize.analysis.names.value_kinds import VALUE_KINDS, value_kind
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.scopes import Scope
from naturalize.semantic.type_names import without_arguments
from naturalize.text.spelling import is_shortened
from naturalize.text.words import camel, singular, split

Features = dict[str, float]

NAMING_ROLES = frozenset({"type", "from", "each", "stored", "by", "literal"})
"""The facts that people name a variable after."""

_GLANCES = (
    "fit at a glance",
    "gap at a glance",
    "a name stands out at a glance",
    "how particular the model finds it",
)
TERSENESS = "letters that the project uses as names"
NUMBERED_ELEMENT = "is an element, named by a letter and a lone number"
SIZE = "uses of the commonest names in the project"

_MOST_USES = 8
_COMMONEST, _MEASURES = 600, 50
_ROLES = {
    "index": "is an index",
    "stepped": "is counted up or down",
    "called": "is called",
    "receiver": "has its members used",
    "indexed": "is indexed",
    "tested": "is tested",
    "returned": "is returned",
    "operand": "is an operand",
    "argument": "is an argument",
    "written": "is assigned again",
}
_FACTS = {
    "each": "is an element",
    "callback": "is a callback's parameter",
    "from": "has a named source",
    "type": "has a type",
    "stored": "is stored under a name",
}
_HOLDS = {kind: f"visibly holds: {kind}" for kind in VALUE_KINDS}


def is_copied(names: Names, variable: Variable) -> bool:
    """It has the very words of the type, member or key that it stands for, or it is a module's."""
    words = split(variable.name)
    if variable.binding.kind != "local" and words in names.properties:
        return True
    for role, label, about, _ in variable.facts:
        if role not in NAMING_ROLES or (about and about.kind in ("local", "parameter")):
            continue
        if role == "from" and label in ("require", "import"):
            return True
        if role != "each" and split(label)[-len(words) :] == words and label[-1] not in ">]":
            return True
    return False


def signs(names: Names, variables: Sequence[Variable]) -> list[Features]:
    company = _Company(names)
    found = []
    for variable in variables:
        look = names.looks.of(variable.name)
        features = look.features.copy()
        _add_reach(variable, features)
        _add_value(names, variable, look, features)
        _add_spelling(variable, look, features)
        company.add(variable, look, features)
        found.append(features)
    if variables:
        _add_glances(names, variables, found)
    return found


def reach(variable: Variable) -> tuple[int, int]:
    """Its uses, and the lines that they span."""
    binding, document = variable.binding, variable.binding.scope.document
    if binding.kind == "parameter" and not binding.uses:
        function = document.function(binding.scope.node)
        # In TypeScript, a constructor's parameter may declare a field.
        if function and function.is_constructor:
            ends = [member.end for member in document.members if member.name == binding.name]
            span = document.line(max(ends, default=binding.end)) - document.line(binding.start)
            return len(ends), abs(span) + 1
    return len(binding.uses), binding.lines


def _add_reach(variable: Variable, features: Features) -> None:
    binding = variable.binding
    features["uses"], features["lines"] = reach(variable)
    features["is a parameter"] = binding.kind == "parameter"
    features["is outside any function"] = binding.scope.function is None
    features["is a loop's counter"] = binding.is_in_loop_head
    features["is caught"] = binding.form == "catch"
    features["is also a key"] = variable.imposed
    uses = binding.references[:_MOST_USES]
    for use in uses:
        if feature := _ROLES.get(use.role):
            features[feature] = features.get(feature, 0) + 1 / len(uses)


def _add_value(names: Names, variable: Variable, look: Look, features: Features) -> None:
    features["members are checked"] = names.document.traits.checks_members
    if value := variable.binding.value:
        features["is given a value"] = 1
        features["is awaited"] = value.is_awaited
        features["is a literal"] = value.kind in ("string", "number", "boolean")
        features["is a call's result"] = value.kind == "call"
    kind = value_kind(variable)
    if kind != "function" and value and value.kind == "call" and not features.get("is called"):
        features["is a result named like an action"] = features["names a function"]
    if kind:
        place = VALUE_KINDS.index(kind)
        features[_HOLDS[kind]] = 1
        usual = names.looks.use.usual_kinds[place]
        features["suits its kind of value"] = log(look.kinds[place] / usual + 1e-3)


def _add_spelling(variable: Variable, look: Look, features: Features) -> None:
    """How the name stands to the words of its code."""
    near: set[str] = set()
    far: set[str] = set()
    members = 0
    for role, label, _, _ in variable.facts:
        if role in _FACTS:
            features[_FACTS[role]] = 1
        if role in NAMING_ROLES:
            near |= stems(label)
            for feature in _likeness(look.words, role, label):
                features[feature] = 1
        elif role != "declared":
            far |= stems(label)
            members += role == "member"
    features["members used"] = members
    if look.words:
        features["share of its words that its value spells"] = len(look.stems & near) / len(
            look.stems
        )
        features["its value spells its last word"] = singular(look.words[-1]) in near
        features["its uses spell a word of it"] = not look.stems.isdisjoint(far)


@lru_cache(maxsize=1 << 14)
def _likeness(words: tuple[str, ...], role: str, label: str) -> tuple[str, ...]:
    theirs = [word for word in split(without_arguments(label)) if word.isalpha()]
    if not words or not theirs:
        return ()
    found, joined, last = [], "".join(words), words[-1]
    if "".join([word[0] for word in theirs]).endswith(joined) or joined == theirs[0][0]:
        found.append(
            "is the initials of its type" if role == "type" else "is its source's initials"
        )
    elif len(joined) > 1 and any(
        len(last) < len(singular(word)) and is_shortened(last, word) for word in theirs
    ):
        found.append("shortens a word of its value")
    if role == "from":
        if last != theirs[-1] and singular(last) == singular(theirs[-1]) and label[-1] != "]":
            found.append("has another number than its source")
        if len(words) > 1 and words[0] == theirs[0]:
            found.append("starts like its source")
        if singular(theirs[-1]) != theirs[-1] and label[-1] != "]":
            found.append("its source is a plural")
    if role in ("from", "stored") and 1 < len(words) <= len(theirs):
        pairs = zip(words, theirs[-len(words) :], strict=True)
        if sum(own != other for own, other in pairs) == 1:
            found.append("differs from its value in one word")
    return tuple(found)


class _Company:
    """The other names of a variable's function, file and project."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._habits = names.habits.table("names")
        self._anywhere = self._habits.get("any", {})
        self._terseness = sum(self._anywhere.get(letter, 0) for letter in ascii_lowercase)
        commonest = names.model.vocabulary.names[:_MEASURES]
        self._size = sum(self._anywhere.get(name, 0) for name in commonest)
        self._functions: dict[Scope | None, Counter[str]] = {}
        self._short: Counter[Scope | None] = Counter()
        for variable in names.chosen:
            function = variable.binding.scope.function
            self._functions.setdefault(function, Counter())[variable.name] += 1
            self._short[function] += len(variable.name) < 3
        distinct = names.graph.name_counts
        self._unreadable = sum(not names.looks.of(name).is_readable for name in distinct)

    def add(self, variable: Variable, look: Look, features: Features) -> None:
        name, counts = variable.name, self._names.graph.name_counts
        function = variable.binding.scope.function
        beside = self._functions[function]
        features["variables in its function"] = len(beside)
        features["short names in its function"] = self._short[function] - (len(name) < 3)
        others = self._unreadable - (not look.is_readable)
        features["share of abbreviations in the file"] = (others + 1) / (len(counts) + 4)
        features[TERSENESS], features[SIZE] = self._terseness, self._size
        features["namesakes in the file"] = counts[name] - 1
        features["files of the project with this name"] = log1p(self._anywhere.get(name, 0))
        if name in self._anywhere:
            rows = [self._habits.get(fact.key, {}) for fact in variable.facts]
            features["files that call such a value so"] = log1p(max(r.get(name, 0) for r in rows))
        if len(name) < 4 or name[-1].isdigit():
            features["is one of a series"] = any(other in beside for other in _series(name))
        if name[-1].isdigit():
            features["repeats a name but for its number"] = name.rstrip("0123456789") in beside
            features[NUMBERED_ELEMENT] = (
                len(name) == 2
                and bool(variable.fact("each"))
                and not features["is one of a series"]
            )
        if source := variable.fact("from"):
            taken = any(ending in beside for ending in _endings(source.label))
            features["a neighbour is named after its source"] = taken and not source.about


@lru_cache(maxsize=1 << 12)
def _series(name: str) -> tuple[str, ...]:
    """The names that come just before and after it, as ``dx`` and ``dz`` do for ``dy``."""
    places = range(len(name)) if len(name) < 4 else (len(name) - 1,)
    return tuple(
        name[:place] + chr(ord(name[place]) + step) + name[place + 1 :]
        for place in places
        for step in (-1, 1)
    )


@lru_cache(maxsize=1 << 14)
def _endings(label: str) -> tuple[str, ...]:
    words = split(label)
    return tuple(camel(words[start:]) for start in range(len(words)))


def _add_glances(names: Names, variables: Sequence[Variable], found: list[Features]) -> None:
    """What the model makes of the facts alone, among the commonest names."""
    vocabulary = names.model.vocabulary
    queries = names.model.glances(names.graph, variables)
    own = vocabulary.embed([names.looks.of(variable.name).plain for variable in variables])
    scores = queries @ vocabulary.vectors[:_COMMONEST].T
    fits, best = np.einsum("ij,ij->i", queries, own), scores.max(axis=1)
    usual = scores.mean(axis=1)
    lengths = np.linalg.norm(own, axis=1)
    columns = np.stack([fits - usual, best - fits, best - usual, lengths], axis=1).tolist()
    for features, row in zip(found, columns, strict=True):
        features.update(zip(_GLANCES, row, strict=True))
