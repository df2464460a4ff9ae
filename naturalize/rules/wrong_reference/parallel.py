"""Two pieces of one shape change a word everywhere but in one place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap

from naturalize.analysis.uses.callees import stated_owner
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    goes_nowhere,
    visible,
)
from naturalize.rules.wrong_reference.substitutes import (
    constructed,
    is_at_hand,
    is_common,
    standing,
)
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.parallels import Parallel, parallels
from naturalize.semantic.tokens import Token, within
from naturalize.text.casing import join
from naturalize.text.spelling import difference
from naturalize.text.words import singular, split, word_spans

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
        differing = [(a.text, b.text) for a, b in _changes(pair)]
        if len(differing) == len(pair.first):
            continue
        kinds = set(starmap(_change, differing))
        if not 0 < len(kinds) <= _MOST_CHANGES:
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
                if _serves_both(document, pair, place):
                    continue
                following = _following_the_rule(pair, place, old, pairs)
                if not _is_vouched_for(pair, place, sibling, following, knowledge, document):
                    following = 0
                has_sibling = any(b.text == sibling for _, b in both)
                # A member or a word may well serve a line that is named for its sibling.
                is_loose = not token.binding and not _is_declared_from(pair, token, sibling)
                is_copy = _is_plain_copy(document, pair, token, sibling)
                if has_sibling and is_loose and not following and not is_copy:
                    continue
                features = _features(pair, others, place, changes, (old, new)) | {
                    "other lines in which it goes with the word": following,
                    "lines beside it with the same change": _copied_with(pair, pairs, (old, new)),
                    "the line has the sibling already": has_sibling,
                    "the whole name changes": split(token.text) == old,
                }
                if not is_copy and not _is_evident(document, pair, place, sibling, features):
                    continue
                is_shown = following > 0 or (
                    changes[old, new] > 1 and is_common(sibling, knowledge)
                )
                known = standing(document, token, sibling, knowledge, is_shown or is_copy)
                if known and not _is_mirrored(pair, place, sibling, pairs):
                    features |= known | _of_the_place(document, pair, place, sibling)
                    evidence = (
                        f"this repeats line {document.line(pair.first[0].start)} with "
                        f"`{' '.join(new)}` for `{' '.join(old)}`, except here"
                    )
                    yield Suspicion(token, sibling, features, evidence)


def _changes(pair: Parallel) -> list[tuple[Token, Token]]:
    return [(a, b) for a, b in zip(pair.first, pair.second, strict=True) if a.text != b.text]


def _following_the_rule(pair: Parallel, place: int, old: Words, pairs: Sequence[Parallel]) -> int:
    """How many other lines of the row have their own word both there and where it changes."""
    first, token = pair.first, pair.second[place]
    label = next(
        at
        for at, (one, other) in enumerate(zip(first, pair.second, strict=True))
        if one.text != other.text and _change(one.text, other.text)[0] == old
    )
    lines = {
        line[label].text: line
        for each in pairs
        if len(each.first) == len(first) and abs(each.second[0].start - token.start) < _NEAR
        for line in (each.first, each.second)
    }
    return sum(
        line[place].text != token.text
        and _is_exchange(change := _change(first[label].text, word))
        and line[place].text == _changed(token.text, *change)
        for word, line in lines.items()
        if word != pair.second[label].text
    )


def _is_vouched_for(
    pair: Parallel, place: int, sibling: str, lines: int, knowledge: Knowledge, document: Document
) -> bool:
    """Tables of keys are full of aliases, so ``lines`` that keep a rule are not always enough."""
    if not lines:
        return False
    token, changed = pair.second[place], [b for _, b in _changes(pair)]
    value = document.expression_at(token.start)
    members = [each for each in changed if document.expression_at(each.start).kind == "member"]
    if value.kind == "member" and members and lines + len(changed) > 2:
        return True
    return is_at_hand(document, token, sibling, knowledge, lines)


def _is_plain_copy(document: Document, pair: Parallel, token: Token, sibling: str) -> bool:
    """The one thing that changes is the sibling itself: a variable's name in quotes, or a field
    beside that of another such object."""
    (_, label), *others = _changes(pair)
    if others or label.text != sibling or pair.distance > 1:
        return False
    if token.binding:
        other = visible(document, sibling, token.start)
        is_quoted = document.is_quoted(label)
        return is_quoted and other is not None and other.scope is token.binding.scope
    value = document.expression_at(token.start)
    function = value.enclosing_function
    if not label.binding or label.binding.kind != "field" or not isinstance(value, Reference):
        return False
    # Each end may be compared with each.
    members = within(document.members, value.statement.start, value.statement.end)
    if any(each.name == sibling and stated_owner(each) for each in members):
        return False
    return function is not None and stated_owner(value) == function.class_name != ""


def _serves_both(document: Document, pair: Parallel, place: int) -> bool:
    """What goes with the name has changed instead, as in ``right.left`` after ``left.left``."""
    token = pair.second[place]
    changed = _changes(pair)
    # A field changes, and the parameter of its name stays.
    namesakes = (a.binding for a, _ in changed if a.text == token.text and a.binding)
    is_local = token.binding is not None and token.binding.kind != "field"
    if is_local and any(each.kind == "field" for each in namesakes):
        return True
    if token.start in constructed(document) or document.is_quoted(token):
        return False
    whole = document.expression_at(token.start)
    user = whole.user
    if user and whole.role == "receiver" and any(b.start == user.name_span[0] for _, b in changed):
        return True
    whole = user if user and whole.role == "called" else whole
    if not token.binding and any(whole.start <= b.start < whole.end for _, b in changed):
        return True
    # One thing is compared with one text after another.
    test = whole.user if not token.binding else None
    is_compared = test is not None and (test.is_equality or _is_asked(test))
    if (
        test
        and is_compared
        and any(document.is_quoted(b) for _, b in changed if test.start <= b.start < test.end)
    ):
        return True
    # An origin is taken from a start as from an end. Each axis has its own.
    distance = whole.user if whole.role == "operand" and whole.position else None
    if not distance or not distance.is_difference:
        return False
    moved = (_change(a.text, b.text) for a, b in changed if distance.start <= b.start < whole.start)
    return any(len("".join(old)) > 1 for old, _ in moved)


def _is_asked(call: Expression) -> bool:
    return isinstance(call, CallSite) and call.argument_count == 1 and call.role == "tested"


def _of_the_place(document: Document, pair: Parallel, place: int, sibling: str) -> dict[str, float]:
    token = pair.second[place]
    changed = [b for _, b in _changes(pair)]
    value = document.expression_at(token.start).chain_end
    user, other = value.user, visible(document, sibling, token.start)
    is_beside = user is not None and any(user.start <= each.start < user.end for each in changed)
    is_reckoned = is_beside and user is not None and user.kind == "operation" and user.is_arithmetic
    return {
        "it is reckoned with what changes": is_reckoned and len(token.text) > 1,
        "it is compared with what changes": is_beside and user is not None and user.is_ordering,
        "arguments beside it": user.argument_count - 1 if isinstance(user, CallSite) else 0,
        "it is stored as it is": value.role == "stored",
        "it is returned": value.statement.kind == "return" and value.role == "returned",
        "the sibling has other work": bool(token.binding and other and not goes_nowhere(other)),
    }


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
    if features["other lines in which it goes with the word"]:
        return not features["other changes between the lines"]
    is_in_copy = features["lines beside it with the same change"] > 1
    if pair.distance > _CLOSE and not is_in_copy:
        return False
    token = pair.second[place]
    other = visible(document, sibling, token.start) if token.binding else None
    if other and not other.use_count:
        return True
    changed = [b for _, b in _changes(pair)]
    label = changed[0]
    is_declared = label.binding is not None and label.binding.start == label.start
    # As in `email = nameInput.getText()`: two variables take the very same thing.
    if other and is_declared and len(changed) == 1 and len(split(token.text)) > 1:
        return document.expression_at(token.start).role == "receiver"
    # The copied block declares the sibling, and goes on with the variable before it.
    if other and is_in_copy and pair.first[-1].end < other.start and other.kind == "local":
        return document.expression_at(token.start).role == "receiver"
    # An origin or a scale serves both lines, unless its sibling is in the line or has no other use.
    if other and not goes_nowhere(other) and all(each.binding is not other for each in pair.second):
        return False
    # A long copy is edited freely, and calls what it must.
    is_long = len(pair.first) > _LONGEST and not token.binding
    if features["other changes between the lines"] or is_long:
        return False
    # Another method or another type may well be given the same variable, or make the same class.
    is_own = token.binding or token.start in constructed(document)
    if is_own and not any(e.binding or document.is_quoted(e) for e in changed):
        return False
    is_string = document.is_quoted(token)
    if not is_string and (features["places where the word changes"] > 1 or is_in_copy):
        return True
    is_quoted = document.is_quoted(label)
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
    old, new = ("".join(map(singular, words)) for words in change)
    return bool(old and new) and (
        min(len(old), len(new)) < 3 or (old not in new and new not in old)
    )


@lru_cache(maxsize=1 << 14)
def _change(old: str, new: str) -> Change:
    """The words that differ, without those that both start or end with."""
    return difference(split(old), split(new))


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
        text = join(after, "UPPER_CASE")
    elif "_" in name.strip("_"):
        text = join(after, "snake_case")
    else:
        text = join(after, "PascalCase" if name[start].isupper() else "camelCase")
    changed = name[:start] + text + name[end:]
    return changed if changed.isidentifier() else ""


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
