"""Ways in which a declaration visibly says something other than its name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.names.evidence import phrase
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.rules.misleading_name.values import other_member
from naturalize.semantic.expressions import CallSite
from naturalize.semantic.name_graph import Fact, Variable
from naturalize.semantic.type_names import without_arguments
from naturalize.text.casing import replace_word
from naturalize.text.edits import Fix
from naturalize.text.words import camel, plural, singular, split


class Contradiction(NamedTuple):
    """``claim`` completes the sentence "`name` …"; ``mended`` are names without the fault.

    ``blames_name`` is set where the rest of the code agrees with the value. ``fixes`` change it.
    The corpus has too few of most contradictions to fit a ``confidence``, so they state theirs.
    """

    claim: str
    mended: list[str]
    evidence: str
    blames_name: bool = False
    fixes: tuple[Fix, ...] = ()
    confidence: float | None = None


def _both_ways(pairs: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for one, other in (pair.split("/") for pair in pairs.split()):
        found.setdefault(one, set()).add(other)
        found.setdefault(other, set()).add(one)
    return found


_PLAIN, _LIKELY = 0.92, 0.78

_AXES = _both_ways(
    "width/height latitude/longitude lat/lon lat/lng row/column row/col horizontal/vertical x/y "
    "request/response enabled/disabled visible/hidden"
)
# One thing's end is the next one's start, so these contradict only as part of a longer name.
_ENDS = _both_ways(
    "min/max minimum/maximum first/last start/end begin/end left/right top/bottom lower/upper "
    "input/output source/target source/destination read/write"
)
_TIMES = ("nanos nano ns", "micros", "millis ms milliseconds", "seconds secs sec", "minutes")
_VERBS = frozenset({"request", "read", "write", "start", "begin", "end"})
_MOMENTS = frozenset({"after", "before", "ago", "later", "earlier"})
_UNITS = {word: unit for unit in (*_TIMES, "hours", "days") for word in unit.split()}
_NUMERAL = re.compile(
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand"
    "|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty)|few|several|couple|half"
)
_ANGLES = {"degrees": "degrees", "deg": "degrees", "radians": "radians", "rad": "radians"}
_SHAPES = {"list": "list", "set": "set", "map": "map"}
_MANY = re.compile(r"(?:\w*(?:List|Set|Array)|Collection|Iterable)<(\w+)>|(\w+)\[\]")
_ONE = re.compile(r"[A-Z]\w+")
_TRIGGERS = frozenset({*_AXES, *_ENDS, *_UNITS, *_ANGLES, *_SHAPES})


def opposite(names: Names, variable: Variable, words: tuple[str, ...]) -> Iterator[Contradiction]:
    for fact in _direct_facts(variable):
        theirs = _subject(fact.label)
        # In `response = request(url)` the opposite word is a verb.
        if fact.label in _VERBS and fact.role == "from" and _is_a_call(variable):
            continue
        for place, word in enumerate(words):
            rest = {*words[:place], *words[place + 1 :]}
            for other in sorted(_AXES.get(word) or _ENDS.get(word) or ()):
                their_rest = set(theirs) - {other}
                if other not in theirs or word in theirs or other in words:
                    continue
                is_same = rest == their_rest and (rest or fact.role == "stored" or word in _AXES)
                # In `bottomX = topX` or `height = width`, two things are equal on purpose.
                is_aligned = fact.about and fact.about.kind in ("local", "parameter")
                if is_same and not is_aligned and not _is_turned(names, variable, fact):
                    mended = replace_word(variable.name, place, other)
                    claim = f"says {word}, but the code says {other}"
                    fixes = other_member(names, variable, fact, other, word)
                    confidence = _PLAIN if word in _AXES else _LIKELY
                    yield Contradiction(claim, [mended], phrase(fact), False, fixes, confidence)


def _is_turned(names: Names, variable: Variable, fact: Fact) -> bool:
    """A function that rotates, mirrors or transposes exchanges opposites on purpose."""
    return bool(_TURNING.search(names.words_near(variable, fact.offset)))


_TURNING = re.compile("rotat|transpos|flip|swap|revers|invert|invers|mirror|landscape|perp")


def wrong_unit(names: Names, variable: Variable, words: tuple[str, ...]) -> Iterator[Contradiction]:
    for units in (_UNITS, _ANGLES):
        own = [place for place, word in enumerate(words) if word in units]
        if len(own) != 1 or _is_quantity(words, own[0]):
            continue
        for fact in _direct_facts(variable):
            label = split(fact.label)
            # A conversion is named after what it takes or after what it gives: `toMillis` gives.
            theirs = [word for word in label if word in units]
            takes = _is_given_arguments(variable) and label[0] != "to" and fact.role == "from"
            if (
                len(theirs) == 1
                and not takes
                and not {"per", "of", "from", *_MOMENTS} & {*label, *words}
            ):
                said, real = units[words[own[0]]].split()[0], units[theirs[0]].split()[0]
                if said != real:
                    mended = replace_word(variable.name, own[0], real)
                    claim = f"says {said}, but holds {real}"
                    fixes = other_member(names, variable, fact, theirs[0], said)
                    yield Contradiction(claim, [mended], phrase(fact), False, fixes, _PLAIN)


def _is_quantity(words: tuple[str, ...], unit: int) -> bool:
    """``fiveMinutes`` and ``last30Days`` say how long, and not what the number counts."""
    return unit > 0 and (words[unit - 1].isdigit() or bool(_NUMERAL.fullmatch(words[unit - 1])))


def wrong_shape(
    names: Names, variable: Variable, words: tuple[str, ...]
) -> Iterator[Contradiction]:
    """``userList`` for a map."""
    type_ = variable.fact("type")
    if not type_ or words[-1] not in _SHAPES or not re.match(r"\w+<", type_.label):
        return
    real = split(without_arguments(type_.label))[-1]
    # People say "list" for any plain collection, and "set" in `resultSet` or `dataSet`.
    if real in _SHAPES and "map" in (real, words[-1]) and real != words[-1]:
        mended = replace_word(variable.name, len(words) - 1, real)
        yield Contradiction(f"is not a {words[-1]}", [mended], phrase(type_), True, (), _LIKELY)


def wrong_number(
    names: Names, variable: Variable, words: tuple[str, ...]
) -> Iterator[Contradiction]:
    last, one = words[-1], singular(words[-1])
    # In `usersExist` and `tablesInfo` the plural is there already.
    is_noun = last.isalpha() and (len(last) > 2 or last == "id")
    if not is_noun or any(singular(word) != word for word in words[:-1]):
        return
    type_, source = variable.fact("type"), variable.fact("from")
    if one != last:
        # A longer type may hold several of what it ends in, as a `CompositeDisposable` does.
        theirs = split(type_.label) if type_ else ()
        is_its_type = theirs == (*words[:-1], one)[-len(theirs) :]
        if type_ and is_its_type and _ONE.fullmatch(variable.binding.type):
            yield from _renumbered(names, variable, one, "holds one, not several", type_)
    elif type_ and (many := _MANY.fullmatch(type_.label)) and _ends_in(many[1] or many[2], last):
        yield from _renumbered(names, variable, plural(last), "holds several", type_)
    elif source and source.label[-1] != "]":
        is_spelled = _ends_in(source.label, plural(last)) or _ends_in(_queried(variable), last)
        if is_spelled and value_kind(variable) == "collection":
            yield from _renumbered(names, variable, plural(last), "holds several", source)


def _ends_in(label: str, word: str) -> bool:
    return split(label)[-1:] == (word,)


def _queried(variable: Variable) -> str:
    """``User``, in ``User.find()``."""
    value = variable.binding.value
    return value.receiver.name if isinstance(value, CallSite) and value.receiver else ""


def _renumbered(
    names: Names, variable: Variable, word: str, claim: str, fact: Fact
) -> Iterator[Contradiction]:
    if names.lexicon.is_known(word) and not _repeats_a_label(variable):
        mended = replace_word(variable.name, len(split(variable.name)) - 1, word)
        yield Contradiction(claim, [mended], phrase(fact), blames_name=True)


def _repeats_a_label(variable: Variable) -> bool:
    last = split(variable.name)[-1:]
    roles = ("from", "stored", "parameter")
    return any(
        c.role in roles and split(c.label.partition("#")[0])[-1:] == last for c in variable.facts
    )


def siblings_name(
    names: Names, variable: Variable, words: tuple[str, ...]
) -> Iterator[Contradiction]:
    """A setter, copied from another, whose parameter is still named after the other's field."""
    if variable.binding.kind != "parameter" or not (stored := variable.fact("stored")):
        return
    setter, field = variable.fact("parameter"), stored.about
    if not setter or not field or field.kind != "field" or len(variable.binding.uses) != 1:
        return
    own = split(field.name)
    if split(setter.label) != ("set", *own, "0") or {*map(singular, own)} & {*map(singular, words)}:
        return
    if len(words) > 1 and any(b.name == variable.name for b in field.scope.bindings):
        claim = "is the name of another field"
        yield Contradiction(claim, [camel(own)], phrase(stored), True, (), _PLAIN)


def _subject(label: str) -> tuple[str, ...]:
    words = split(label)
    return words[1:] if words[:1] in (("get",), ("is",), ("m",)) else words


def _direct_facts(variable: Variable) -> Iterator[Fact]:
    """Its one source, or a parameter's one destination. Anything else may have converted it."""
    binding = variable.binding
    if binding.is_reassigned:
        return
    if binding.kind == "parameter":
        if len(binding.uses) == 1 and (stored := variable.fact("stored")):
            yield stored
    elif (source := variable.fact("from")) and source.label[-1] != "]":
        yield source


def _is_a_call(variable: Variable) -> bool:
    return isinstance(variable.binding.value, CallSite)


def _is_given_arguments(variable: Variable) -> bool:
    value = variable.binding.value
    return isinstance(value, CallSite) and bool(value.arguments)


def contradiction(names: Names, variable: Variable) -> Contradiction | None:
    words = split(variable.name)
    if (
        variable.name == "_"
        and variable.binding.kind == "parameter"
        and variable.binding.references
    ):
        return Contradiction("marks a parameter as unused", [], "it is used", True, (), _LIKELY)
    if not words or variable.imposed:
        return None
    checks = [wrong_number, siblings_name]
    if not _TRIGGERS.isdisjoint(words):
        checks = [opposite, wrong_unit, wrong_shape, *checks]
    return next((found for check in checks for found in check(names, variable, words)), None)
