"""Better names for a doubtful one. The present one counts too: ``t`` is rarely ``invoice``."""

from collections.abc import Iterator
from itertools import islice, product
from math import log
from typing import NamedTuple

import numpy as np

from naturalize.analysis.names.doubts import APTNESS, Doubt, Doubts
from naturalize.analysis.names.evidence import stems
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.looks import SAYS, TELLING
from naturalize.analysis.names.signs import Features
from naturalize.analysis.names.styles import in_local_style
from naturalize.analysis.names.surprise import renumbered, shortens
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.semantic.name_graph import Variable
from naturalize.text.spelling import consonants, is_shortened
from naturalize.text.words import camel, singular, split

_WORTH_SHOWING, _SAFE = 0.25, 0.75
_USUAL, _SPELLED = 0.3, 0.5
_MOST_BUILT = 4
_ROLES = ("type", "from", "each", "stored", "by", "literal", "into", "parameter", "member")
_INHERITED = ("letters", "is a parameter", "has a type", "members are checked", "ends in a number")


class Suggestions(NamedTuple):
    """``is_safe`` says that the first is apt beyond much doubt."""

    names: list[str]
    is_safe: bool


def suggest(doubts: Doubts, doubt: Doubt) -> Suggestions:
    found = options(doubts, doubt)
    chances = doubts.chances(APTNESS, list(found.values()))
    # The ranker has seen few names like `xhr`, so a sure model overrules it.
    sure = {name: p * _SAFE for name, p in doubt.expected.good if p > _USUAL}
    sure |= {name: max(_SPELLED, sure.get(name, 0)) for name in _given(doubt.variable)}
    chances = [max(p, sure.get(name, 0)) for p, name in zip(chances, found, strict=True)]
    ranked = sorted(zip(chances, found, strict=True), key=lambda pair: (-pair[0], pair[1]))
    apt = [name for chance, name in ranked if chance >= _WORTH_SHOWING]
    names, present = doubts.names, doubt.variable.name
    written = [in_local_style(names.document, present, name) for name in apt]
    legal = names.legal(doubt.variable, written)
    # Where the best is taken, the next is only what is left.
    if not legal or legal[0] != written[0]:
        return Suggestions([], is_safe=False)
    return Suggestions(legal, ranked[0][0] >= _SAFE)


def options(doubts: Doubts, doubt: Doubt) -> dict[str, Features]:
    """The names that say more than the present one, with the features of their aptness."""
    names, variable, expected = doubts.names, doubt.variable, doubt.expected
    own = names.looks.of(variable.name)
    # What most people would write here will do, even `xhr` or `result`.
    usual = expected.good[0][0] if expected.good[0][1] > _USUAL else ""
    pool = [
        name
        for name in dict.fromkeys(_pool(names, doubt))
        if (name == usual or _is_spelled_out(names, variable, name))
        and _is_fit(names, variable, name)
    ]
    looks = [names.looks.of(name) for name in pool]
    scores = {name: max(expected.among_good.log_probability(name), -20) for name in pool}
    best = max(scores.values(), default=0)
    spelled = {word for fact in variable.facts for word in stems(fact.label)}
    found = {}
    for name, look in zip(pool, looks, strict=True):
        words = look.words
        agreed = sum(p for other, p in expected.good if stems(other) & look.stems)
        features = {feature: doubt.features.get(feature, 0) for feature in _INHERITED}
        features |= {
            "score": scores[name],
            "gap to the best": best - scores[name],
            "is the expected name": name == expected.name,
            "good names with a word of it": log(agreed + 1e-4),
            "it is readable": look.is_readable,
            "how much the present name says": own.features[SAYS],
            "the present name is readable": own.is_readable,
            "its words": len(words),
            "how common it is": look.features["how common the name is"],
            "how much it says": look.features[SAYS],
            "is the present name written out": shortens(own.words, words),
            "is so word by word": len(words) == len(own.words)
            and all(map(is_shortened, own.words, words)),
            "has the present initials": "".join(own.words) == "".join(w[0] for w in words),
            "keeps the first letter": variable.name[0].lower() in (name[0], words[-1][0]),
            "keeps a word": not look.stems.isdisjoint(own.stems),
            "is the other number": name == renumbered(own.plain),
            "is an element's name": name in _elements(variable),
            "names another variable of the file": name in names.graph.name_counts,
            "files of the project with it": names.habits.table("names").get("any", {}).get(name, 0),
        }
        for fact in variable.facts:
            if fact.role in _ROLES and (shared := look.stems & stems(fact.label)):
                feature = f"words in its cue: {fact.role}"
                features[feature] = max(features.get(feature, 0), len(shared) / len(look.stems))
        says_less = own.is_readable and look.features[SAYS] < min(own.features[SAYS], TELLING)
        if not says_less or name == usual or look.stems & spelled:
            found[name] = features
    return found


def _pool(names: Names, doubt: Doubt) -> Iterator[str]:
    variable, expected = doubt.variable, doubt.expected
    own, belief = names.looks.of(variable.name), expected.among_good
    yield from (name for name, _ in expected.good)
    yield from _elements(variable)
    yield from _given(variable)
    if doubt.features["gain from the other number"] > 0:
        yield renumbered(own.plain)
    longer = [name for name in belief.built if shortens(own.words, split(name))]
    yield from sorted(longer, key=belief.log_probability, reverse=True)[:_MOST_BUILT]
    if own.words and not own.is_readable:
        places = belief.vocabulary.by_initial.get(own.words[0][0], np.zeros(0, int))
        for place in places[np.argsort(-belief.scores[places], kind="stable")[:_MOST_BUILT]]:
            yield belief.vocabulary.names[place]
        choices = [_written_out(names, word) for word in own.words]
        yield from map(camel, islice(product(*choices), 6))
    if len(own.words) > 1:
        yield camel([*own.words[:-1], *split(expected.name)[-1:]])


def _elements(variable: Variable) -> list[str]:
    """``topic``, for an element of ``topics``."""
    each = variable.fact("each")
    words = [word for word in split(each.label) if word != "get"] if each else []
    is_plural = 0 < len(words) < 3 and singular(words[-1]) != words[-1]
    return [camel([*words[:-1], singular(words[-1])])] if is_plural else []


def _given(variable: Variable) -> list[str]:
    """``invoice``, for the result of ``getInvoice()`` or ``new Invoice()``."""
    value = variable.binding.value
    words = split(value.name) if value and value.kind in ("call", "new") else ()
    if value and value.kind == "new" and value_kind(variable) == "object":
        return [camel(words)] if 0 < len(words) < 3 else []
    is_getter = words[:1] == ("get",) and 1 < len(words) < 4 and "by" not in words
    return [camel(words[1:])] if is_getter else []


def _written_out(names: Names, short: str) -> list[str]:
    """The file's own words come first."""
    if len(short) < 2 or names.looks.of(short).is_readable:
        return [short]
    own = [
        word
        for word in names.tokens_by_word
        if len(word) > len(short) and (word.startswith(short) or consonants(word) == short)
    ]
    return [*own, *names.lexicon.with_vowels(short)][:3] or [short]


def _is_spelled_out(names: Names, variable: Variable, name: str) -> bool:
    """A familiar short form will do, and so will one that the present name has."""
    lexicon, kept = names.lexicon, split(variable.name)
    return all(
        word in kept or lexicon.is_spelled_out(word) or (word[2:] and lexicon.is_frequent(word))
        for word in split(name)
    )


def _is_fit(names: Names, variable: Variable, name: str) -> bool:
    """It is free, adds a word, and says none twice."""
    words = split(name)
    return (
        name[0].islower()
        and name.isalpha()
        and (len(name) > 2 or name == "id")
        and len(stems(name)) == len(words)
        and not {*words} <= {*split(variable.name)}
        and not names.graph.is_taken(variable, name)
    )
