"""Two pieces of one shape change a word everywhere but in one place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap

from naturalize.analysis.uses.callees import SELF, constructor, loose_key, owner_of, uses
from naturalize.analysis.uses.habits import CALLEES, MEMBERS, OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    compare_types,
    goes_nowhere,
    is_being_declared,
    visible,
)
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.semantic.tokens import Parallel, Token, parallels, within
from naturalize.text.words import split, word_spans

Words = tuple[str, ...]
Change = tuple[Words, Words]

_MOST_CHANGES = 2
_CLOSE = 3
"""In places. Pieces further apart count only as parts of a block that was copied."""
_LONGEST = 14
"""In names."""
_NEAR = 600
"""In bytes."""


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    pairs = list(parallels(document))
    ending = {pair.second[0].start: pair for pair in pairs}
    starting = {pair.first[0].start: pair for pair in pairs}
    for pair in pairs:
        differing = [
            (a.text, b.text)
            for a, b in zip(pair.first, pair.second, strict=True)
            if a.text != b.text
        ]
        kinds = set(starmap(_change, differing))
        if not 0 < len(kinds) <= _MOST_CHANGES or len(differing) == len(pair.first):
            continue
        both = list(zip(pair.first, pair.second, strict=True))
        words = {word for a, b in both if a.text == b.text for word in split(a.text)}
        if not any(old and old[0] in words for old, _ in kinds):
            continue
        changes = Counter(starmap(_change, differing))
        around = ending.get(pair.first[0].start), starting.get(pair.second[0].start)
        others = [each for each in around if each and len(each.first) == len(both)]
        staying = Counter(a.text for a, b in both if a.text == b.text)
        for old, new in filter(_is_exchange, changes):
            # In `max(minX, minY)` after `min(minX, minY)`, the word is no part of what changes.
            if sum(bool(_changed(text, old, new)) for text in staying) > 1:
                continue
            for place, (one, token) in enumerate(both):
                sibling = _changed(token.text, old, new) if one.text == token.text else ""
                # Lines that both use both names, as in `(x, y)`, mean to.
                if not sibling or sibling in staying or staying[token.text] > 1:
                    continue
                if not (standing := _standing(document, token, sibling, knowledge)):
                    continue
                standing["the line has the sibling already"] = any(
                    b.text == sibling for _, b in both
                )
                # A member or a word may well serve a line that is named for its sibling.
                is_loose = not token.binding and not _is_declared_from(pair, token, sibling)
                if standing["the line has the sibling already"] and is_loose:
                    continue
                features = _features(pair, others, place, changes, (old, new))
                features["lines beside it with the same change"] = _copied_with(
                    pair, pairs, (old, new)
                )
                if _is_evident(document, pair, place, sibling, features):
                    if _is_mirrored(pair, place, sibling, pairs):
                        continue
                    features |= standing | {"the whole name changes": split(token.text) == old}
                    evidence = (
                        f"this repeats line {document.line(pair.first[0].start)} with "
                        f"`{' '.join(new)}` for `{' '.join(old)}`, except here"
                    )
                    yield Suspicion(token, sibling, features, evidence)


def _is_declared_from(pair: Parallel, token: Token, sibling: str) -> bool:
    """As in ``last = query.first``. A constant may be another's alias."""
    declared = (each for each in pair.second if each.binding and each.binding.start == each.start)
    is_named = any(each.text == sibling for each in declared)
    return is_named and token is pair.second[-1] and not sibling.isupper()


def _is_evident(
    document: Document, pair: Parallel, place: int, sibling: str, features: dict[str, float]
) -> bool:
    """Two lines that differ in one word are everywhere, so something more must speak."""
    if features["further lines that do not vary there"]:
        return False
    is_in_copy = features["lines beside it with the same change"] > 1
    if pair.distance > _CLOSE and not is_in_copy:
        return False
    token = pair.second[place]
    other = visible(document, sibling, token.start) if token.binding else None
    if other and not other.use_count:
        return True
    # An origin or a scale serves both lines, unless its sibling is in the line or has no other use.
    if other and not goes_nowhere(other) and all(each.binding is not other for each in pair.second):
        return False
    # A long copy is edited freely, and calls what it must.
    is_long = len(pair.first) > _LONGEST and not token.binding
    if features["other changes between the lines"] or is_long:
        return False
    changed = [b for a, b in zip(pair.first, pair.second, strict=True) if a.text != b.text]
    # Another method or another type may well be given the same variable, or make the same class.
    is_own = token.binding or token.start in _constructed(document)
    if is_own and not any(e.binding or within(document.strings, e.start, e.end) for e in changed):
        return False
    is_string = bool(within(document.strings, token.start, token.end))
    if not is_string and (features["places where the word changes"] > 1 or is_in_copy):
        return True
    label = changed[0]
    is_declared = label.binding is not None and label.binding.start == label.start
    is_quoted = bool(within(document.strings, label.start, label.end))
    if is_string:
        return is_declared and label.text == sibling
    # One word, as `left` in `rightLeft = right.left`, is too easily in both.
    is_telling = not token.binding and len(split(token.text)) > 1
    is_telling = is_telling and not set(split(token.text)).isdisjoint(split(sibling))
    return label.start < token.start and (is_declared or is_quoted) and is_telling


def _copied_with(pair: Parallel, pairs: Sequence[Parallel], change: Change) -> int:
    """How many other pairs make the change, in a block of several lines that stands twice."""
    first, second = pair.first[0].start, pair.second[0].start
    return sum(
        any(
            a.text != b.text and _change(a.text, b.text) == change
            for a, b in zip(each.first, each.second, strict=True)
        )
        for each in pairs
        if 0 < abs(each.second[0].start - second) < _NEAR
        and pair.distance > 1
        and each.first[-1].end <= second
        and first < each.second[0].start
        and abs(each.distance - pair.distance) <= 1
    )


def _is_exchange(change: Change) -> bool:
    """One word for another, and not a word made longer."""
    old, new = map("".join, change)
    return bool(old and new) and (
        min(len(old), len(new)) < 3 or (old not in new and new not in old)
    )


@lru_cache(maxsize=1 << 14)
def _change(old: str, new: str) -> Change:
    """The words that differ, without those that both start or end with."""
    before, after = split(old), split(new)
    while before and after and before[0] == after[0]:
        before, after = before[1:], after[1:]
    while before and after and before[-1] == after[-1]:
        before, after = before[:-1], after[:-1]
    return before, after


def _changed(name: str, before: Words, after: Words) -> str:
    """``name`` with those words replaced in its own style, or ``""`` if it does not have them."""
    words = split(name)
    if before[0] not in words or not name.isidentifier():
        return ""
    place = words.index(before[0])
    if words[place : place + len(before)] != before or set(after) <= set(words):
        return ""
    spans = word_spans(name)
    start, end = spans[place][0], spans[place + len(before) - 1][1]
    if name.isupper() and len(name) > 1:
        text = "_".join(after).upper()
    elif "_" in name.strip("_"):
        text = "_".join(after)
    else:
        text = "".join(map(str.capitalize, after))
        text = text if name[start].isupper() else text[0].lower() + text[1:]
    changed = name[:start] + text + name[end:]
    return changed if changed.isidentifier() else ""


@once_a_file
def _texts(document: Document) -> set[str]:
    return {token.text for token in document.tokens}


def _standing(
    document: Document, token: Token, sibling: str, knowledge: Knowledge
) -> dict[str, float]:
    """What the token is, if ``sibling`` exists and could stand there; else nothing."""
    expression = document.expression_at(token.start)
    if token.binding:
        other = visible(document, sibling, token.start)
        if (
            not other
            or token.binding.start == token.start
            or compare_types(token.binding, other) < 0
            or (expression.kind == "member" and other.kind != "field")
        ):
            return {}
        # Two tables of one shape are read with the keys of either.
        if (user := expression.user) and expression.role == "indexed" and user.role == "index":
            return {}
        if is_being_declared(other, token.start):
            return {}
        kind = "variable"
    elif within(document.strings, token.start, token.end):
        kind = "string"
    elif isinstance(expression, Reference | CallSite) or token.start in _constructed(document):
        kind = "member"
        call = expression.user if expression.role == "called" else expression
        if isinstance(call, Reference) and not _could_have(call, sibling, knowledge):
            return {}
        if isinstance(call, CallSite) and not _could_call(call, token, sibling, knowledge):
            return {}
    else:
        return {}
    key = loose_key(sibling, expression) if isinstance(expression, CallSite) else ""
    is_in_project = kind != "variable" and any(
        (
            knowledge.signatures(sibling),
            knowledge.project(MEMBERS, sibling),
            knowledge.project(CALLEES, key),
            knowledge.project(CALLEES, constructor(sibling).exact),
        )
    )
    if kind != "variable" and not is_in_project and sibling not in _texts(document):
        return {}
    return {
        f"the unchanged name is a {kind}": 1,
        "the sibling occurs in the file": sibling in _texts(document),
        "the sibling occurs in the project": is_in_project,
        "the unchanged name is written": expression.is_write,
        "the unchanged name is an owner": expression.role in ("receiver", "indexed"),
        "the unchanged name is called": expression.kind == "call" or expression.role == "called",
    }


@once_a_file
def _constructed(document: Document) -> set[int]:
    """Where the names of constructed classes start."""
    return {call.name_span[0] for call in document.calls if call.kind == "new"}


def _could_have(member: Reference, sibling: str, knowledge: Knowledge) -> bool:
    """A name of several words that occurs somewhere need not be a member of this owner."""
    owner = owner_of(member)
    if member.document.traits.checks_members or owner in ("", SELF) or len(split(sibling)) == 1:
        return True
    variable = visible(member.document, sibling, member.start)
    return sibling in knowledge.project(OWNERS, owner) or bool(
        variable and is_being_declared(variable, member.start)
    )


def _could_call(call: CallSite, token: Token, sibling: str, knowledge: Knowledge) -> bool:
    """That the word occurs somewhere does not make it a method of this owner."""
    use = uses(call.document).get(call)
    if not use or call.kind == "new" or not call.receiver:
        return True
    callee = use.callee
    exact, loose = (key.replace(f".{token.text}", f".{sibling}") for key in callee[2:])
    declared = knowledge.signatures(sibling)
    if len(split(sibling)) > 1:
        return bool(
            declared or knowledge.project(CALLEES, loose) or knowledge.corpus(CALLEES, loose)
        )
    is_declared = any(each.owner == callee.owner for each in declared)
    return is_declared or bool(
        knowledge.project(CALLEES, exact) or knowledge.corpus(CALLEES, exact)
    )


def _is_mirrored(pair: Parallel, place: int, sibling: str, pairs: Sequence[Parallel]) -> bool:
    """Like lines nearby keep the sibling there, as the other branch of a choice does."""
    return any(
        len(each.first) == len(pair.first)
        and abs(each.first[0].start - pair.first[0].start) < _NEAR
        and each.first[place].text == each.second[place].text == sibling
        for each in pairs
    )


def _features(
    pair: Parallel, others: Sequence[Parallel], place: int, changes: Counter[Change], change: Change
) -> dict[str, float]:
    varying = sum(each.first[place].text != each.second[place].text for each in others)
    changed = [
        at
        for at, (one, other) in enumerate(zip(pair.first, pair.second, strict=True))
        if one.text != other.text and _change(one.text, other.text) == change
    ]
    name = pair.first[place].text
    return {
        "a parallel line changes the word": 1,
        "places where the word changes": changes[change],
        "other changes between the lines": len(changes) - 1,
        "places where the name stays": sum(
            one.text == other.text == name
            for one, other in zip(pair.first, pair.second, strict=True)
        ),
        "further lines that vary there": varying,
        "further lines that do not vary there": len(others) - varying,
        "names in the line": len(pair.first),
        "places between the lines": pair.distance,
        "the change comes before it": changed[0] < place,
        "the change is in that very name": any(pair.first[at].text == name for at in changed)
        or any(pair.second[at].text == name for at in changed),
        "the change is a number": change[0][0].isdigit(),
        "letters in the changed word": min(len("".join(words)) for words in change),
        "the change is in words": max(map(len, change)),
    }
