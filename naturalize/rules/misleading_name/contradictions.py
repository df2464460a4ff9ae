"""Ways in which a declaration visibly says something other than its name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.around import indices
from naturalize.analysis.names.evidence import phrase
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import queried
from naturalize.analysis.names.spellings import may_be_a_noun
from naturalize.analysis.names.value_kinds import declared_kind, value_kind
from naturalize.analysis.uses.intent import is_turning
from naturalize.rules.misleading_name.values import other_member
from naturalize.semantic.comments import comment_texts
from naturalize.semantic.expressions import CallSite
from naturalize.semantic.library import ValueKind
from naturalize.semantic.name_graph import Fact, Variable
from naturalize.semantic.tokens import within
from naturalize.semantic.type_names import element_type, without_arguments
from naturalize.syntax.lexical import is_name
from naturalize.text.casing import replace_word, restyled, style
from naturalize.text.edits import Fix
from naturalize.text.verbs import noun_after, set_by
from naturalize.text.words import (
    identifier_words,
    is_plural,
    last_word,
    plural,
    singular,
    split,
)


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
_JOINING = frozenset({"and", "or", "by", "to", "of", "per", "for", "with", "in", "from"})
_UNITS = {word: unit for unit in (*_TIMES, "hours", "days") for word in unit.split()}
_NUMERAL = re.compile(
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand"
    "|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty)|few|several|couple|half"
)
_ANGLES = {"degrees": "degrees", "deg": "degrees", "radians": "radians", "rad": "radians"}
_SHAPES = {"list": "list", "set": "set", "map": "map"}
_NEAR = 2000
_HARDLY, _SELDOM, _OFTEN, _MOSTLY = 0.01, 0.1, 0.25, 0.7
_MEASURES: dict[ValueKind, str] = {"number": "a number", "collection": "several things"}
_TRIGGERS = frozenset({*_AXES, *_ENDS, *_UNITS, *_ANGLES, *_SHAPES})


def opposite(names: Names, variable: Variable, words: tuple[str, ...]) -> Iterator[Contradiction]:
    # In `endTimer = startTimer()` the one action gives the other.
    if _is_a_call(variable) and value_kind(variable) == "function":
        return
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
                if is_same and not fact.spells_a_local and not _is_turned(names, variable, fact):
                    mended = replace_word(variable.name, place, other)
                    claim = f"says {word}, but the code says {other}"
                    fixes = other_member(names, variable, fact, other, word)
                    confidence = _PLAIN if word in _AXES else _LIKELY
                    yield Contradiction(claim, [mended], phrase(fact), False, fixes, confidence)


def _is_turned(names: Names, variable: Variable, fact: Fact) -> bool:
    """A function that rotates, mirrors or transposes exchanges opposites on purpose."""
    document, function = names.document, variable.binding.scope.function
    if function is None:
        return False
    start, end = max(function.start, fact.offset - _NEAR), min(function.end, fact.offset + _NEAR)
    texts = [token.text for token in within(document.tokens, start, end)]
    texts += comment_texts(document, start, end)
    return is_turning(" ".join(texts))


def wrong_unit(names: Names, variable: Variable, words: tuple[str, ...]) -> Iterator[Contradiction]:
    for units in (_UNITS, _ANGLES):
        own = [place for place, word in enumerate(words) if word in units]
        if len(own) != 1 or _is_quantity(words, own[0]):
            continue
        for fact in _direct_facts(variable):
            label = split(fact.label)
            # A conversion is named after what it takes or after what it gives: `toMillis` gives.
            theirs = [word for word in label if word in units]
            takes = _is_given_arguments(variable) and label[:1] != ("to",) and fact.role == "from"
            if (
                len(theirs) == 1
                and not takes
                and not {"per", "of", "from", *_MOMENTS} & {*label, *words}
            ):
                said, real = units[words[own[0]]].split()[0], units[theirs[0]].split()[0]
                # The `m` of `mSec` may be a prefix of the unit's.
                if said != real and words[: own[0]][-1:] not in (("m",), ("milli",), ("nano",)):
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
    type_ = variable.fact("type") if words[-1] in _SHAPES else None
    # In `removeFromMap` the last word is another thing.
    if not type_ or not _is_container(names, type_.label) or not _JOINING.isdisjoint(words):
        return
    real = last_word(without_arguments(type_.label))
    # People say "list" for any plain collection, and "set" in `resultSet` or `dataSet`.
    if real in _SHAPES and "map" in (real, words[-1]) and real != words[-1]:
        mended = replace_word(variable.name, len(words) - 1, real)
        yield Contradiction(f"is not a {words[-1]}", [mended], phrase(type_), True, (), _LIKELY)


def _is_container(names: Names, type_: str) -> bool:
    return names.document.traits.library.kind_of(type_) in ("collection", "table")


def wrong_number(
    names: Names, variable: Variable, words: tuple[str, ...]
) -> Iterator[Contradiction]:
    type_, value = names.declared(variable)
    last, one = words[-1], singular(words[-1])
    if one != last:
        # A longer type may hold several of what it ends in, as a `CompositeDisposable` does.
        theirs = split(type_)
        is_its_type = theirs and theirs == (*words[:-1], one)[-len(theirs) :]
        if is_its_type and is_name(type_) and type_[0].isupper():
            yield from _miscounted(names, variable, one, "holds one, not several", "type")
    elif type_ and last_word(element_type(type_)) == last:
        # An array of one is how a callee or a closure gives a value back.
        if _is_container(names, type_) and not _is_only_at_one_place(variable):
            yield from _miscounted(names, variable, plural(last), "holds several", "type")
    elif value and value.kind != "subscript":
        asked = split(owner.name)[:2] if (owner := queried(value)) else ()
        is_spelled = last_word(value.name) == plural(last) or last in asked
        if is_spelled and value_kind(variable) == "collection":
            yield from _miscounted(names, variable, plural(last), "holds several", "from")


def _is_only_at_one_place(variable: Variable) -> bool:
    used = set(indices(variable.binding))
    return len(used) == 1 and used.pop().isdigit()


def _miscounted(
    names: Names, variable: Variable, word: str, claim: str, role: str
) -> Iterator[Contradiction]:
    *others, last = split(variable.name)
    is_noun = may_be_a_noun(last)
    # In `usersExist` and `tablesInfo` the plural is there already.
    if not is_noun or any(map(is_plural, others)):
        return
    # Nor do `twoArrayShort` and `oneByte` deny that there are several.
    if any(_NUMERAL.fullmatch(each) or _is_container(names, each.title()) for each in others):
        return
    # In `byDay` and `classAndLevel` the last word is not the thing, and `splitId` was one id.
    source = variable.fact("from")
    if not _JOINING.isdisjoint(others) or (source and others[:1] == [source.label]):
        return
    # A `row` or a `path` is often a list, and `media` has no plural that programmers write.
    files = names.lexicon.files
    is_collective = names.spellings.of(last).features["names a collection"] > _OFTEN
    if len(word) > len(last) and (is_collective or files(word) < int(files(last) * _HARDLY)):
        return
    fact = variable.fact(role)
    if fact and names.lexicon.is_known(word) and not _repeats_a_label(variable):
        mended = replace_word(variable.name, len(others), word)
        yield Contradiction(claim, [mended], phrase(fact), blames_name=True)


def _repeats_a_label(variable: Variable) -> bool:
    last = split(variable.name)[-1:]
    roles = ("from", "stored", "parameter")
    return any(fact.role in roles and split(fact.name)[-1:] == last for fact in variable.facts)


def wrong_kind(names: Names, variable: Variable, words: tuple[str, ...]) -> Iterator[Contradiction]:
    """A boolean that is named like a thing's measure or parts, as in ``orderCount``."""
    type_, value = names.declared(variable)
    is_two_words = len(words) == 2 and words[1].isalpha()
    if not is_two_words or not value or value.kind == "boolean" or _repeats_a_label(variable):
        return
    if declared_kind(type_, value, names.document.traits.library) != "boolean":
        return
    # In `hasCount`, `showList` and `fullWidth`, the first word makes a question of the second.
    first, last = map(names.spellings.of, words)
    whole = names.spellings.of(variable.name).features
    may_ask = whole["names a function"] > _SELDOM or whole["names a boolean"] > 2 * _HARDLY
    may_ask = may_ask or max(first.chance_of("boolean"), first.chance_of("function")) > _SELDOM
    # Before a plural it is as likely a verb, as in `cacheResponses`.
    # A first word that looks like a plural is one too, as in `crossesYear`.
    if may_ask or any(map(is_plural, words)):
        return
    for kind, usual in _MEASURES.items():
        if last.chance_of(kind) > _MOSTLY and first.is_readable:
            evidence = f"a variable called `{words[1]}` mostly holds {usual}"
            claim = "holds a boolean, but does not sound like it"
            yield Contradiction(claim, [], evidence, False, (), _LIKELY)


def siblings_name(
    names: Names, variable: Variable, words: tuple[str, ...]
) -> Iterator[Contradiction]:
    """A setter, copied from another, whose parameter is still named after the other's field."""
    binding = variable.binding
    if binding.kind != "parameter" or len(words) < 2 or binding.use_count != 1:
        return
    if binding.references[0].role != "stored" or not (stored := variable.fact("stored")):
        return
    setter, field = variable.fact("parameter"), stored.about
    if not setter or not field or field.kind != "field":
        return
    own = split(field.name)
    if set_by(setter.name) != own or {*map(singular, own)} & {*map(singular, words)}:
        return
    if any(b.name == variable.name for b in field.scope.bindings):
        claim = "is the name of another field"
        mended = restyled(variable.name, own, style(variable.name))
        yield Contradiction(claim, [mended], phrase(stored), True, (), _PLAIN)


def wrong_thing(
    names: Names, variable: Variable, words: tuple[str, ...]
) -> Iterator[Contradiction]:
    """``timeout`` for an interval, or ``div`` for an input."""
    library, (_, value) = names.document.traits.library, names.declared(variable)
    if not isinstance(value, CallSite):
        return
    if real := library.makers.get(value.name, ""):
        places = [place for place, word in enumerate(words) if word in library.makers.values()]
    elif value.name in library.element_finders and words[-1] in library.tag_words:
        real, places = _tag(value), [len(words) - 1]
    if real and places and real not in words and not variable.binding.is_reassigned:
        claim = f"says {words[places[0]]}, but the code says {real}"
        mended, evidence = (
            replace_word(variable.name, places[0], real),
            f"its value comes from `{value.name}`",
        )
        yield Contradiction(claim, [mended], evidence, False, (), _LIKELY)


def _tag(call: CallSite) -> str:
    texts = [argument.name for argument in call.arguments[:1] if argument.kind == "string"]
    return call.document.traits.library.tag_of(texts[0]) if texts else ""


def _subject(label: str) -> tuple[str, ...]:
    words = identifier_words(label)
    return noun_after(words, "get", "is") or words


def _direct_facts(variable: Variable) -> Iterator[Fact]:
    """Its one source, or a parameter's one destination. Anything else may have converted it."""
    binding = variable.binding
    if binding.kind == "parameter":
        if binding.use_count == 1 and (stored := variable.fact("stored")):
            yield stored
    elif (source := variable.fact("from")) and not source.is_indexed and not binding.is_reassigned:
        yield source


def _is_a_call(variable: Variable) -> bool:
    return isinstance(variable.binding.value, CallSite)


def _is_given_arguments(variable: Variable) -> bool:
    value = variable.binding.value
    return isinstance(value, CallSite) and bool(value.arguments)


_ALWAYS = (wrong_number, wrong_kind, siblings_name, wrong_thing)
_TRIGGERED = (opposite, wrong_unit, wrong_shape, *_ALWAYS)


def contradiction(names: Names, variable: Variable) -> Contradiction | None:
    words = split(variable.name)
    mark, binding = names.document.traits.keywords.unused_mark, variable.binding
    is_blank = variable.name == mark and binding.kind == "parameter"
    # One that is called is the usual name of a function that translates, and `_ => _` is an idiom.
    if is_blank and binding.lines > 1 and not binding.is_called:
        return Contradiction("marks a parameter as unused", [], "it is used", True, (), _LIKELY)
    if not words:
        return None
    for check in _ALWAYS if _TRIGGERS.isdisjoint(words) else _TRIGGERED:
        for found in check(names, variable, words):
            return None if variable.is_also_a_key else found
    return None
