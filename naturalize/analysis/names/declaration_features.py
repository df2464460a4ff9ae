"""The features of a name that its declaration alone shows. Every variable gets these."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, log1p

from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import declared_labels, number_by_source, strangeness
from naturalize.analysis.names.spellings import Spelling
from naturalize.analysis.names.value_kinds import VALUE_KINDS, declared_kind
from naturalize.analysis.names.word_use import WordUse
from naturalize.semantic.declarations import LOCALS
from naturalize.semantic.expressions import Expression, variable_of
from naturalize.semantic.library import ValueKind
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.type_names import is_composite, without_arguments
from naturalize.text.casing import unmarked
from naturalize.text.spelling import is_shortened
from naturalize.text.words import singular, split, stems

Features = dict[str, float]

REVIEWED = "how far the project has settled its names"
BREVITY = "share of the project's files with long-lived letters"
RARITY = "how rare the name is in the project"
NAMESAKE_FILES = "files of the project with this name"
STRANGENESS = "how seldom others pass over such a type or source"
SUITS_ITS_KIND = "suits its kind of value"
NUMBER_BY_SOURCE = "how usual its number is for such a source"

_MOST_WORDS = 5
_HOLDS = {kind: f"visibly holds: {kind}" for kind in VALUE_KINDS}


def declaration_features(names: Names, variables: Sequence[Variable]) -> dict[Variable, Features]:
    """Without imposed names, and those with the very words of their declared type or source.

    That spares most copied names the search for their facts, which ``is_copied`` needs.
    """
    traits, counts = names.document.traits, names.graph.name_counts
    surroundings = names.surroundings
    shared = {
        REVIEWED: surroundings.reviewed,
        BREVITY: surroundings.brevity,
        "members are checked": traits.checks_members,
    }
    by_name: dict[str, Features] = {}
    found = {}
    for variable in variables:
        binding, name = variable.binding, variable.name
        type_, value = names.declared(variable)
        source = value.name if value else ""
        is_repeated = value and repeats(name, source) and _is_a_member(value)
        is_repeated = is_repeated and not is_named_for_its_call(names, variable)
        if is_repeated or binding.is_imposed or repeats(name, type_):
            continue
        spelling = names.spellings.of(name)
        if name not in by_name:
            own = by_name[name] = spelling.features | shared
            files = names.vocabulary.namesake_files(name)
            own[NAMESAKE_FILES], own[RARITY] = log1p(files), surroundings.rarity(files)
            own["namesakes in the file"] = counts[name] - 1
        features = found[variable] = by_name[name] | _spelled(name, type_, source)
        labels = declared_labels(type_, value)
        features |= _beside_the_corpus(names.spellings.use, name, labels)
        features["uses"], features["lines"] = reach(variable)
        features["is outside any function"] = binding.scope.function is None
        if binding.kind == "parameter":
            features["is a parameter"] = 1
        elif binding.scope.kind == "block":
            features["is a loop's counter"] = binding.is_in_loop_head
            features["is caught"] = binding.form == "catch"
        if value:
            features["is given a value"] = 1
            features["is a literal"] = value.kind in ("string", "number", "boolean")
            features["is a call's result"] = value.kind == "call"
            features["is newly made"] = value.kind == "new"
        if kind := declared_kind(type_, value, traits.library):
            add_kind(names, spelling, kind, features)
    return found


def add_kind(names: Names, spelling: Spelling, kind: ValueKind, features: Features) -> None:
    features[_HOLDS[kind]] = 1
    usual = names.spellings.use.usual_kinds[VALUE_KINDS.index(kind)]
    features[SUITS_ITS_KIND] = log(spelling.chance_of(kind) / usual + 1e-3)


def repeats(name: str, label: str) -> bool:
    """The label ends in the name's words, and is not that of something which holds several."""
    if not label or is_composite(label):
        return False
    words = split(name)
    return split(label)[-len(words) :] == words


def is_named_for_its_call(names: Names, variable: Variable) -> bool:
    """``saveUser = saveUser(…)`` has the words of an action, and not those of its result."""
    type_, value = names.declared(variable)
    if not value or value.kind != "call" or value.name != variable.name:
        return False
    spelling = names.spellings.of(variable.name)
    kind = declared_kind(type_, value, names.document.traits.library)
    return len(spelling.words) > 1 and spelling.chance_of("function") > 0.5 and kind != "boolean"


def _is_a_member(value: Expression) -> bool:
    if declaration := variable_of(value):
        return declaration.kind not in LOCALS
    return value.kind in ("name", "member", "call", "new")


@lru_cache(maxsize=1 << 14)
def _spelled(name: str, type_: str, source: str) -> Features:
    own, theirs = stems(name), stems(type_) | stems(source)
    last = split(name)[-1:]
    return {
        "has a type": bool(type_),
        "words of its source": len(split(source)),
        "share of its words that its declaration spells": len(own & theirs) / max(len(own), 1),
        "its declaration spells its last word": not theirs.isdisjoint(map(singular, last)),
        "abbreviates its declaration": _abbreviates(name, type_) or _abbreviates(name, source),
    }


@lru_cache(maxsize=1 << 14)
def _beside_the_corpus(use: WordUse, name: str, labels: tuple[str, str]) -> Features:
    return {
        STRANGENESS: strangeness(use, name, labels),
        NUMBER_BY_SOURCE: number_by_source(use, name, labels[1]),
    }


def _abbreviates(name: str, label: str) -> bool:
    """As ``repserv`` does ``ReportService``, and ``conn`` does ``getConnection``."""
    letters, words = unmarked(name)[1].lower(), split(without_arguments(label))
    if len(letters) < 3 or len(words) > _MOST_WORDS or not stems(name).isdisjoint(words[-1:]):
        return False
    return any(is_shortened(letters, "".join(words[start:])) for start in range(len(words)))


def reach(variable: Variable) -> tuple[int, int]:
    """Its uses, and the lines that they span."""
    binding, document = variable.binding, variable.binding.scope.document
    if binding.uses:
        return len(binding.uses), binding.lines
    if binding.is_also_a_field:
        ends = [member.end for member in document.members if member.name == binding.name]
        span = document.line(max(ends, default=binding.end)) - document.line(binding.start)
        return len(ends), abs(span) + 1
    return 0, 1
