"""The features of a name that its facts, its uses and its neighbours show, without the model."""

from collections.abc import Mapping
from functools import lru_cache
from math import log1p
from string import digits

import numpy as np

from naturalize.analysis.names.declaration_features import (
    NAMESAKE_FILES,
    Features,
    add_kind,
    is_named_for_its_call,
    repeats,
)
from naturalize.analysis.names.facts import members_used
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import number_by_usage
from naturalize.analysis.names.spellings import Spelling, is_short
from naturalize.analysis.names.tables import SHORTEST_WORD
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.habits import NAMES
from naturalize.semantic.name_graph import Fact, Variable
from naturalize.semantic.type_names import without_arguments
from naturalize.text.spelling import is_shortened
from naturalize.text.words import alphabetic, camel, initials, is_plural, singular, split, stems

NAMING_ROLES = frozenset({"type", "from", "each", "stored", "by", "literal"})
"""The facts that people name a variable after."""

DECLARED_ALIKE = "neighbours that are declared alike"
NAMED_ALIKE = "files that call such a value so"
ARITHMETIC, BITS = "is used in arithmetic", "has its bits used"
SYMBOL = "is one of a formula's symbols"
CREDITS = "its file credits a source, as few of the project's do"
SHORT_IN_FILE = "share of short names in the file"
NUMBER_BY_USAGE = "how well its uses suit its number"
WORD_RARITY = "how rare its rarest word is in the project"

_GLANCES = (
    "fit at a glance",
    "gap at a glance",
    "a name stands out at a glance",
    "how particular the model finds it",
)
_MOST_USES = 8
_LONGEST_SYMBOL = 3
_EXCHANGE_LINES = 3
_COMMONEST = 600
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
    "stored": "is stored under a name",
}


def naming_facts(variable: Variable) -> list[Fact]:
    return [fact for fact in variable.facts if fact.role in NAMING_ROLES]


def is_copied(names: Names, variable: Variable) -> bool:
    """It has the very words of the type, member or key that it stands for, or it is a module's."""
    if is_named_for_its_call(names, variable):
        return False
    facts = (fact for fact in naming_facts(variable) if fact.role != "each")
    labels = (fact.label for fact in facts if not fact.spells_a_local)
    if any(repeats(variable.name, label) for label in labels) or variable.binding.holds_a_module:
        return True
    return names.document.traits.setters_publish_properties and names.has_a_setter(variable.binding)


def add_use_features(names: Names, found: Mapping[Variable, Features]) -> None:
    """``found`` has the features of their declarations."""
    if not found:
        return
    other_names = _OtherNames(names)
    for variable, features in found.items():
        spelling = names.spellings.of(variable.name)
        _add_uses(variable, features)
        _add_value(names, variable, spelling, features)
        _add_spelling(variable, spelling, features)
        other_names.add(variable, spelling, features)
    _add_glances(names, found)


def _add_uses(variable: Variable, features: Features) -> None:
    binding = variable.binding
    features["is also a key"] = variable.is_also_a_key
    uses = binding.references[:_MOST_USES]
    for use in uses:
        feature = _ROLES.get(use.role)
        if use.role in ("operand", "indexed") and (calculation := _calculation(use)):
            feature = BITS if calculation.is_bitwise else ARITHMETIC
        if feature:
            features[feature] = features.get(feature, 0) + 1 / len(uses)


def _calculation(use: Expression) -> Expression | None:
    """The arithmetic that it, or an element of it, is a part of."""
    user = use.user
    while user and use.role == "indexed":
        use, user = user, user.user
    return user if user and user.is_arithmetic else None


def is_in_exchange(variable: Variable) -> bool:
    """It only holds one of two values while they change places."""
    binding = variable.binding
    value = binding.value if len(binding.uses) == 1 else None
    if (
        not value
        or binding.lines > _EXCHANGE_LINES
        or (use := binding.references[0]).role != "stored"
    ):
        return False
    entries = binding.scope.document.entries
    return any(value.end < put.start < use.start and put.text == value.text for put, _ in entries)


def _add_value(names: Names, variable: Variable, spelling: Spelling, features: Features) -> None:
    _, value = names.declared(variable)
    if value:
        features["is awaited"] = value.is_awaited
        features["is calculated"] = value.is_arithmetic
    features[NUMBER_BY_USAGE] = number_by_usage(names.spellings.use, variable)
    kind = value_kind(variable)
    is_result = value and (value.kind == "call" or kind == "collection")
    # What is given a function, as `useCallback` is, often gives one back.
    wraps = isinstance(value, CallSite) and not value.receiver and value.is_given("function")
    if is_result and not wraps and kind != "function" and not features.get("is called"):
        features["is a result named like an action"] = features["names a function"]
    if kind:
        add_kind(names, spelling, kind, features)


def _add_spelling(variable: Variable, spelling: Spelling, features: Features) -> None:
    """How the name stands to the words of its code."""
    near: set[str] = set()
    far: set[str] = set()
    for fact in variable.facts:
        role, label = fact.role, fact.label
        if role in _FACTS:
            features[_FACTS[role]] = 1
        if role in NAMING_ROLES:
            near |= stems(label)
            for feature in _likeness(spelling.words, role, label, fact.is_indexed):
                features[feature] = 1
        elif role != "declared":
            far |= stems(label)
    features["members used"] = len(members_used(variable))
    if numbers := [word for word in split(variable.name) if word.isdigit()]:
        spelled = (split(fact.name) for fact in variable.facts)
        features["its code spells its number"] = any(numbers[-1] in words for words in spelled)
    if spelling.words:
        features["share of its words that its value spells"] = len(spelling.stems & near) / len(
            spelling.stems
        )
        features["its value spells its last word"] = singular(spelling.words[-1]) in near
        features["its uses spell a word of it"] = not spelling.stems.isdisjoint(far)


@lru_cache(maxsize=1 << 14)
def _likeness(words: tuple[str, ...], role: str, label: str, is_indexed: bool) -> tuple[str, ...]:
    theirs = alphabetic(without_arguments(label))
    if not words or not theirs:
        return ()
    found, joined, last = [], "".join(words), words[-1]
    if initials(theirs).endswith(joined) or joined == theirs[0][0]:
        found.append(
            "is the initials of its type" if role == "type" else "is its source's initials"
        )
    elif len(joined) > 1 and any(
        len(last) < len(singular(word)) and is_shortened(last, word) for word in theirs
    ):
        found.append("shortens a word of its value")
    if role == "from":
        if last != theirs[-1] and singular(last) == singular(theirs[-1]) and not is_indexed:
            found.append("has another number than its source")
        if len(words) > 1 and words[0] == theirs[0]:
            found.append("starts like its source")
        if is_plural(theirs[-1]) and not is_indexed:
            found.append("its source is a plural")
    if role in ("from", "stored", "type") and 1 < len(words) <= len(theirs):
        pairs = zip(words, theirs[-len(words) :], strict=True)
        if sum(own != other for own, other in pairs) == 1:
            found.append("differs from its value in one word")
    return tuple(found)


class _OtherNames:
    """The other names of a variable's function, file and project."""

    def __init__(self, names: Names) -> None:
        self._names = names
        distinct = names.graph.name_counts
        self._unreadable = sum(not names.spellings.is_readable(name) for name in distinct)
        self._short = sum(map(is_short, distinct))

    def add(self, variable: Variable, spelling: Spelling, features: Features) -> None:
        name, counts = variable.name, self._names.graph.name_counts
        neighbours = self._names.neighbours(variable)
        beside, short = neighbours.names, neighbours.short_names
        features["variables in its function"] = len(beside)
        features["short names in its function"] = short = short - is_short(name)
        features["share of short names in its function"] = short / (len(beside) + 1)
        others = self._unreadable - (not spelling.is_readable)
        features["share of abbreviations in the file"] = (others + 1) / (len(counts) + 4)
        features[SHORT_IN_FILE] = (self._short - is_short(name)) / (len(counts) + 4)
        surroundings = self._names.surroundings
        features[CREDITS] = surroundings.strange_credits
        if features[NAMESAKE_FILES]:
            count = self._names.habits.rough_count
            files = max(count(NAMES, fact.key, name) for fact in variable.facts)
            features[NAMED_ALIKE] = log1p(files)
        if words := [word for word in spelling.words if len(word) >= SHORTEST_WORD]:
            features[WORD_RARITY] = surroundings.rarity(
                min(map(self._names.vocabulary.project_files, words))
            )
        if len(name) <= _LONGEST_SYMBOL or name[-1].isdigit():
            features["is one of a series"] = is_one = not beside.isdisjoint(_series(name))
            features[SYMBOL] = is_one and (ARITHMETIC in features or BITS in features)
        if name[-1].isdigit():
            features["repeats a name but for its number"] = name.rstrip(digits) in beside
        if alike := neighbours.declared_like(variable):
            features[DECLARED_ALIKE] = alike - 1
        if source := variable.fact("from"):
            taken = any(ending in beside for ending in _endings(source.label))
            features["a neighbour is named after its source"] = taken and not source.about


@lru_cache(maxsize=1 << 12)
def _series(name: str) -> tuple[str, ...]:
    """The names that come just before and after it, as ``dx`` and ``dz`` do for ``dy``."""
    places = range(len(name)) if len(name) <= _LONGEST_SYMBOL else (len(name) - 1,)
    return tuple(
        name[:place] + chr(ord(name[place]) + step) + name[place + 1 :]
        for place in places
        for step in (-1, 1)
    )


@lru_cache(maxsize=1 << 14)
def _endings(label: str) -> tuple[str, ...]:
    words = split(label)
    return tuple(camel(words[start:]) for start in range(len(words)))


def _add_glances(names: Names, found: Mapping[Variable, Features]) -> None:
    """What the model makes of the facts alone, among the commonest names."""
    vocabulary, variables = names.model.vocabulary, list(found)
    queries = names.model.glances(names.graph, variables)
    own = vocabulary.embed([names.spellings.of(variable.name).plain for variable in variables])
    scores = queries @ vocabulary.vectors[:_COMMONEST].T
    fits, best = np.einsum("ij,ij->i", queries, own), scores.max(axis=1)
    usual = scores.mean(axis=1)
    lengths = np.linalg.norm(own, axis=1)
    columns = np.stack([fits - usual, best - fits, best - usual, lengths], axis=1).tolist()
    for features, row in zip(found.values(), columns, strict=True):
        features.update(zip(_GLANCES, row, strict=True))
