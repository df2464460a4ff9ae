"""Two pieces of one shape differ in a word, and a name that should differ with it does not."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from naturalize.analysis.around import holds, is_an_owner
from naturalize.analysis.uses.copies import (
    CHANGED,
    CHANGES,
    LEFT,
    MOST_CHANGES,
    Change,
    Copy,
    change_key,
    change_of,
    copies,
    is_exchange,
    sides,
    spelled,
    words_in,
)
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.excuses import by_design, excuse
from naturalize.rules.wrong_reference.siblings import Suspicion
from naturalize.rules.wrong_reference.substitutes import describe_sibling, exchanged
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.tokens import Token, neighbours, within
from naturalize.text.casing import folded
from naturalize.text.words import split

_AXES = change_key("x", "y")
_READ_IN_A_ROW = ("it only fetches a value", "other lines in which it goes with the word")
_MANY = 8
_NEIGHBOURS = 6
_LONGEST = 40
"""In names."""
_NEAR = 600
"""In bytes."""


class _Expected(NamedTuple):
    """``change`` should be made, since the copy makes the change ``cause``."""

    change: Change
    cause: Change
    shown_by: Literal["the line", "the corpus"]


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    found = [each for each in copies(document) if len(each.changes) <= MOST_CHANGES]
    found.sort(key=lambda copy: copy.start)
    for at, copy in enumerate(found):
        tokens = copy.pair.second
        if not copy.staying or len(tokens) > _LONGEST:
            continue
        staying = [tokens[place].text for place in copy.staying]
        words = {word for text in staying for word in split(text)}
        for expected in _expected(copy, words, knowledge):
            for place in copy.staying:
                sibling = exchanged(tokens[place].text, expected.change)
                # Lines that both use both names, as in `(x, y)`, mean to.
                if not sibling or sibling in staying:
                    continue
                if known := describe_sibling(document, tokens[place], sibling, knowledge):
                    features = known | _of_the_words(expected, knowledge)
                    features |= _of_the_lines(document, copy, place, sibling, expected)
                    near = neighbours(found, at, _NEIGHBOURS, _NEAR)
                    features |= _of_the_neighbours(copy, place, sibling, expected, near)
                    features |= _of_the_place(document, copy, tokens[place])
                    evidence = _evidence(document, copy, expected)
                    features["it is read as its neighbours are, but for the word"] = all(
                        map(features.get, _READ_IN_A_ROW)
                    )
                    veto = by_design(document, copy, place, sibling, expected.change, features)
                    veto = veto or excuse(document, copy, tokens[place], features)
                    yield Suspicion(tokens[place], sibling, features, evidence, veto=veto)


def _expected(copy: Copy, words: set[str], knowledge: Knowledge) -> Iterator[_Expected]:
    """The changes of any of ``words`` that the copy's own changes call for."""
    for cause in filter(is_exchange, copy.changes):
        if cause[0][0] in words:
            yield _Expected(cause, cause, "the line")
        for value in knowledge.corpus(CHANGES, spelled(cause)):
            old, new = words_in(value)
            if new and old in words:
                yield _Expected(((old,), (new,)), cause, "the corpus")


def _is_one_block(one: Copy, other: Copy) -> bool:
    """The two are lines of a block that stands twice."""
    end = max(each.pair.first[-1].end for each in (one, other))
    return one.pair.distance == other.pair.distance and end <= min(one.start, other.start)


def _evidence(document: Document, copy: Copy, expected: _Expected) -> str:
    (old, new), (before, after) = (map(" ".join, each) for each in expected[:2])
    repeats = f"this repeats line {document.line(copy.pair.first[0].start)}"
    if expected.shown_by == "the corpus":
        return f"{repeats} with `{after}` for `{before}`, and `{old}` then usually becomes `{new}`"
    return f"{repeats} with `{new}` for `{old}`, except here"


def _of_the_words(expected: _Expected, knowledge: Knowledge) -> dict[str, float]:
    """Whether other projects' lines make the change throughout, or leave the word."""
    change, row = spelled(expected.change), knowledge.corpus(CHANGES, spelled(expected.cause))
    old, new = words_in(change)
    how = (change, old) if expected.shown_by == "the corpus" else (CHANGED, LEFT)
    changed, left = (row.get(each, 0) for each in how)
    if expected.shown_by != "the corpus":
        left += knowledge.corpus(CHANGES, change_key(new, old)).get(LEFT, 0)
    features = {
        f"the change is called for by {expected.shown_by}": 1,
        "projects that make the change": changed,
        "share of projects that make the change": (changed + 1) / (changed + left + 2),
        "the change is between two axes": _AXES in row or spelled(expected.cause) == _AXES,
        "nearly all projects make the change": changed >= _MANY and changed > _MANY * left,
        "the change is a number": expected.change[0][0].isdigit(),
        "letters in the changed word": min(len("".join(words)) for words in expected.change),
        "the change is in words": max(map(len, expected.change)),
    }
    for side, key in zip(("old", "new"), sides(old, new), strict=True):
        counts = knowledge.corpus(CHANGES, key)
        share = (counts.get(CHANGED, 0) + 1) / (sum(counts.values()) + 2)
        features[f"share of changes with the {side} word that are made throughout"] = share
    return features


def _of_the_lines(
    document: Document, copy: Copy, place: int, sibling: str, expected: _Expected
) -> dict[str, float]:
    first, second, distance = copy.pair
    token, causes = second[place], copy.changes[expected.cause]
    changed = copy.changed
    staying = [second[at].text for at in copy.staying]
    texts = [each.text for each in within(document.tokens, token.start - _NEAR, token.end + _NEAR)]
    uses, others = texts.count(token.text), texts.count(sibling)
    label = second[causes[0]]
    return {
        "a parallel line changes the word": 1,
        "places where the word changes": len(causes),
        "other changes between the lines": len(copy.changes) - 1,
        "names in the line": len(first),
        "places between the lines": distance,
        "the change comes before it": causes[0] < place,
        "it is last in the line": place == len(second) - 1,
        "the first line has it twice": any(first[at].text == token.text for at in changed),
        "the first line has the sibling": any(each.text == sibling for each in first),
        "the change leads to it": any(second[at].text == token.text for at in changed),
        "the line has the sibling already": any(second[at].text == sibling for at in changed),
        "other names that keep the word": sum(bool(exchanged(t, expected.change)) for t in staying),
        "the whole name changes": split(token.text) == expected.change[0],
        "other words in what changes": len(split(label.text)) - len(expected.cause[1]),
        "what changes is quoted": document.is_quoted(label),
        "what changes is declared": bool(label.binding)
        and any(second[at].is_declared_here for at in causes),
        "what changes is a variable": label.binding is not None,
        "what changes is a constant": label.text.isupper(),
        "what changes is called": document.expression_at(label.start).is_called,
        "uses nearby beyond the sibling's": uses - others,
        "uses nearby outside the two lines": uses - 2,
        "uses of the sibling nearby": others,
        "what changes is the sibling's name": folded(label.text).endswith(folded(sibling)),
    }


def _of_the_neighbours(
    copy: Copy, place: int, sibling: str, expected: _Expected, near: Sequence[Copy]
) -> dict[str, float]:
    """Further lines of the shape show whether the name goes with the word, or serves them all."""
    first, second, _ = copy.pair
    own = {first[0].start, second[0].start}
    lines = {
        line[0].start: line
        for each in near
        for line in each.pair[:2]
        if len(line) == len(first) and line[0].start not in own
    }
    name, label = first[place].text, copy.changes[expected.cause][0]
    like = [
        line
        for line in lines.values()
        if 2 * sum(line[at].text == first[at].text for at in copy.staying) >= len(copy.staying) - 1
    ]
    varying = [line for line in like if line[place].text != name]
    following = [
        line
        for line in varying
        if is_exchange(change := change_of(first[label].text, line[label].text))
        and line[place].text == exchanged(name, change)
    ]
    making = [each for each in near if expected.change in each.changes]
    return {
        "further lines that do not vary there": len(like) - len(varying),
        "other lines in which it goes with the word": len(following) * (label != place),
        "it goes with the word as a rule": label != place and len(following) > 1,
        "other lines in which it goes its own way": len(varying) - len(following),
        "like lines that have the sibling there": sum(e[place].text == sibling for e in like),
        "lines beside it with the same change": len(making),
        "lines of its block with the same change": sum(_is_one_block(copy, e) for e in making),
    }


def _is_a_fetch(call: Expression | None, token: Token) -> bool:
    """A getter, or a key that is looked up."""
    if not isinstance(call, CallSite) or not call.receiver or token.binding:
        return False
    is_taken = call.role in ("argument", "stored")
    return is_taken and call.argument_count == call.document.is_quoted(token)


def _of_the_place(document: Document, copy: Copy, token: Token) -> dict[str, float]:
    changed = [copy.pair.second[at] for at in copy.changed]

    def holds_a_change(value: Expression | None) -> bool:
        return value is not None and any(holds(value, e.start) for e in changed)

    named = document.expression_of(token)
    value = named.chain_end
    user = value.user
    is_beside = user is not None and holds_a_change(user)
    fetch = user if document.is_quoted(token) else value
    return {
        "its own chain changes": holds_a_change(value),
        "it only fetches a value": _is_a_fetch(fetch, token) and not holds_a_change(fetch),
        "it is reckoned with what changes": bool(is_beside and user and user.is_arithmetic),
        "it is taken from what changes": bool(
            is_beside and user and user.is_difference and value.position
        ),
        "it is compared with what changes": bool(is_beside and user and user.is_comparison),
        "it is given with what changes": is_beside and value.role == "argument",
        "arguments beside it": user.argument_count - 1 if isinstance(user, CallSite) else 0,
        "it is stored as it is": value.role == "stored",
        "it is stored under a key": value.role == "stored" and not user,
        "it is tested": value.role == "tested",
        "it is returned": value.role == "returned",
        "the unchanged name is written": value.is_write,
        "the unchanged name is an owner": is_an_owner(named),
        "the unchanged name is called": named.is_called,
    }
