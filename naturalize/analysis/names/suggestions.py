"""Better names for a doubtful one. The present one counts too: ``t`` is rarely ``invoice``."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import inf, log, log1p
from string import digits
from typing import NamedTuple

import numpy as np

from naturalize.analysis.names.declaration_features import (
    NAMESAKE_FILES,
    NUMBER_BY_SOURCE,
    Features,
)
from naturalize.analysis.names.doubts import APTNESS, Doubt, Doubts
from naturalize.analysis.names.evidence import supporting, worded
from naturalize.analysis.names.evident import (
    element_names,
    given_names,
    is_familiar,
    is_fit,
    shortens,
    words_got,
)
from naturalize.analysis.names.facts import members_used
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import declared_labels, number_by_source, owner_names
from naturalize.analysis.names.reach import IN_A_CALLBACK, IN_TEXT, SAME_TYPE
from naturalize.analysis.names.spellings import POOR, SAYS, TELLING
from naturalize.analysis.names.styles import in_local_style
from naturalize.analysis.names.surprise import function_words, renumbered
from naturalize.analysis.names.use_features import (
    ARITHMETIC,
    DECLARED_ALIKE,
    NAMING_ROLES,
    NUMBER_BY_USAGE,
)
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.type_names import simple_name
from naturalize.text.spelling import consonants, is_shortened
from naturalize.text.words import camel, initials, singular, split, stems

_WORTH_SHOWING, _NEARLY_SAFE, _SAFE = 0.3, 0.8, 0.85
_LONGEST_SHORT_FORM = 3
_USUAL, _EVIDENT = 0.3, 0.5
_MOST_BUILT = 4
APT = "how likely it is that the suggestion is apt"
_AFTER_ITS_OWNER = "is named after its call's owner"
_SPELLED = "share of its words that the code spells"
_DESCRIBED = {
    "how much the suggestion says": "how much it says",
    "how close the suggestion is to the name": "how close it is to the present name",
    "share of the suggestion's words that the code spells": _SPELLED,
    "words of the suggestion": "its words",
}
IDEAL: Features = dict.fromkeys([APT, *_DESCRIBED], inf)
"""No suggestion speaks more for a finding than this one would."""
_ROLES = NAMING_ROLES | {"into", "parameter", "member", "returned", "callback"}
_INHERITED = (
    "letters",
    "is a parameter",
    "has a type",
    "members are checked",
    "ends in a number",
    "is one of a series",
    "is calculated",
    ARITHMETIC,
    "has a named source",
    "share of short names in its function",
    "abbreviates its declaration",
    DECLARED_ALIKE,
    NAMESAKE_FILES,
    "how common the name is",
    "how common its rarest word is",
    "is a plural",
    "is an element",
    "is a callback's parameter",
    "is indexed",
    "is called",
    "has its members used",
    "the chance of the best good name",
    "the model expects an unknown name",
    "is reassigned",
    "is a call's result",
    "is newly made",
    "is awaited",
    "is returned",
    "words of its source",
    "its value spells its last word",
    "shortens a word of its value",
    "the model's score for it",
    POOR,
    SAME_TYPE,
    IN_TEXT,
    IN_A_CALLBACK,
)


class Suggestions(NamedTuple):
    """``features`` describe the first, for the ranker of findings."""

    names: list[str]
    features: Features

    @property
    def is_safe(self) -> bool:
        return self.features.get(APT, 0) >= _SAFE


NO_SUGGESTIONS = Suggestions([], {})


def described(chance: float, option: Features) -> Features:
    return {APT: chance} | {ours: option[theirs] for ours, theirs in _DESCRIBED.items()}


def suggest(doubts: Doubts, doubt: Doubt) -> Suggestions:
    found = options(doubts, doubt)
    ranked = worth_showing(found, doubts.chances(APTNESS, list(found.values())))
    apt = [name for _, name in ranked]
    names, present = doubts.names, doubt.variable.name
    # `t1` and `t2` need their numbers to tell them apart.
    is_numbered = doubt.features.get("is one of a series") and apt
    is_numbered = is_numbered and not _is_its_own(names, doubt.variable, apt[0])
    number = present[len(present.rstrip(digits)) :] if is_numbered else ""
    written = [in_local_style(names.document, present, name) + number for name in apt]
    legal = names.legal(doubt.variable, written)
    # Where the best is taken, the next is only what is left.
    if not legal or legal[0] != written[0]:
        return NO_SUGGESTIONS
    return Suggestions(legal, described(ranked[0][0], found[apt[0]]))


def _is_its_own(names: Names, variable: Variable, name: str) -> bool:
    """Its code spells the name, and that of the others in its series does not."""
    stem, beside = variable.name.rstrip(digits), names.neighbours(variable).variables
    others = (v for v in beside if v.name.rstrip(digits) == stem)

    def spells(one: Variable) -> bool:
        return bool(supporting(one, name)) or name in owner_names(one)

    return spells(variable) and not any(v is not variable and spells(v) for v in others)


def worth_showing(
    found: Mapping[str, Features], chances: Sequence[float]
) -> list[tuple[float, str]]:
    """The aptest first, each after its chance."""
    # The corpus has few results of queries, such as `invoices = Invoice.findAll()`.
    floors = (_EVIDENT * each["is evident"] * each[_AFTER_ITS_OWNER] for each in found.values())
    own = dict(zip(found, map(max, chances, floors), strict=True))
    # Whoever would write `res` will also accept `response`.
    for short in [name for name in own if len(name) <= _LONGEST_SHORT_FORM]:
        longer = (name for name in own if name.islower() and is_shortened(short, name, by=3))
        full = max(longer, key=own.__getitem__, default="")
        if full and own[full] >= _WORTH_SHOWING:
            own[full] = max(own[full], min(own[full] + own.pop(short), _NEARLY_SAFE))
    apt = [(chance, name) for name, chance in own.items() if chance >= _WORTH_SHOWING]
    return sorted(apt, key=lambda pair: (-pair[0], pair[1]))


def options(doubts: Doubts, doubt: Doubt) -> dict[str, Features]:
    """The names that say more than the present one, with the features of their aptness."""
    names, variable, expected = doubts.names, doubt.variable, doubt.expected
    own = names.spellings.of(variable.name)
    # What most people would write here will do, even `xhr` or `result`.
    usual = expected.good[0][0] if expected.good[0][1] > _USUAL else ""
    pool = [
        name
        for name in dict.fromkeys(_pool(names, doubt))
        if ((name == usual and is_familiar(names, name)) or _is_spelled_out(names, variable, name))
        and is_fit(names, variable, name)
        and (name != renumbered(own.plain) or doubt.features["gain from the other number"] > 0)
    ]
    spellings = [names.spellings.of(name) for name in pool]
    scores = {name: max(expected.among_good.log_probability(name), -20) for name in pool}
    best = max(scores.values(), default=0)
    spelled = {word for fact in worded(variable) for word in stems(fact.label)}
    given, kind, type_ = given_names(variable), value_kind(variable), names.declared(variable)[0]
    is_meant = any(shortens(own.words, split(name)) and stems(name) <= spelled for name in pool)
    closeness = {name: _closeness(own.words, split(name)) for name in pool}
    owners, (_, source) = owner_names(variable), declared_labels(*names.declared(variable))
    otherwise = names.spellings.use.label(source).named_otherwise if source else 0
    by_usage = doubt.features[NUMBER_BY_USAGE]
    neighbours = names.neighbours(variable).last_words
    members = {camel(words_got(member)) for member in members_used(variable)}
    ranks = {name: rank for rank, (name, _) in enumerate(expected.good)}
    found = {}
    for name, spelling in zip(pool, spellings, strict=True):
        words = spelling.words
        is_written_out = shortens(own.words, words)
        agreed = sum(p for other, p in expected.good if stems(other) & spelling.stems)
        features = {feature: doubt.features.get(feature, 0) for feature in _INHERITED}
        features |= {
            "score": scores[name],
            "gap to the best": best - scores[name],
            "is the expected name": name == expected.name,
            "good names with a word of it": log(agreed + 1e-4),
            "it is readable": spelling.is_readable,
            "how much the present name says": own.features[SAYS],
            "the present name is readable": own.is_readable,
            "its words": len(words),
            "how common it is": spelling.features["how common the name is"],
            "how much it says": spelling.features[SAYS],
            "is the present name written out": is_written_out,
            "is so word by word": len(words) == len(own.words)
            and all(map(is_shortened, own.words, words)),
            "has the present initials": "".join(own.words) == initials(words),
            "keeps the first letter": variable.name[0].lower() in (name[0], words[-1][0]),
            "keeps a word": not spelling.stems.isdisjoint(own.stems),
            "is the other number": name == renumbered(own.plain),
            "is what its call gives": name in given,
            _AFTER_ITS_OWNER: name in owners,
            NUMBER_BY_SOURCE: number_by_source(names.spellings.use, name, source),
            "how often others name such a source otherwise": otherwise,
            NUMBER_BY_USAGE: by_usage if spelling.is_plural == own.is_plural else -by_usage,
            "is its whole type": split(simple_name(type_)) == words,
            "has the present number": spelling.is_plural == own.is_plural,
            "suits the kind of value": spelling.chance_of(kind) if kind else -1,
            "relatedness to the present name": names.model.relatedness(own.plain, name),
            "is an element's name": name in element_names(variable),
            "names another variable of the file": name in names.graph.name_counts,
            "hides no outer variable": names.is_free(variable, name),
            "is evident": name == expected.evident,
            "another name is evident": expected.evident not in ("", name),
            "the code spells the present name's words": is_meant and not is_written_out,
            _SPELLED: len(spelling.stems & spelled) / len(spelling.stems),
            "how close it is to the present name": closeness[name],
            "a closer name is on offer": max(closeness.values()) - closeness[name],
            "it is a plural": spelling.is_plural,
            "it names a function": spelling.features["names a function"],
            "it is a participle": spelling.features["is a participle"],
            "how often labellers found it poor": spelling.features[POOR],
            "files of the project with it": log1p(names.vocabulary.namesake_files(name)),
            "the file's members and types have its words": spelling.stems
            <= names.label_words.keys(),
            "the file's comments have its words": {*words} <= names.comment_words,
            "neighbours that end in its last word": neighbours[singular(words[-1])],
            "is a member that is used on it": name in members,
            "letters of it": len(name),
            "its rank among the good names": ranks.get(name, len(ranks)),
            "its function's name has its words": spelling.stems <= function_words(variable),
        }
        for fact in variable.facts:
            if fact.role in _ROLES and (shared := spelling.stems & stems(fact.label)):
                feature = f"words in its fact: {fact.role}"
                features[feature] = max(features.get(feature, 0), len(shared) / len(spelling.stems))
        says_less = own.is_readable and spelling.features[SAYS] < min(own.features[SAYS], TELLING)
        if not says_less or name == usual or spelling.stems & spelled:
            found[name] = features
    return found


def _closeness(short: tuple[str, ...], full: tuple[str, ...]) -> float:
    """How many of the short name's letters are explained, if people shorten the full one so."""
    letters = "".join(short)
    if not shortens(short, full):
        return 0
    return len(letters) * (1 if _is_clipped(letters, full) else 0.4)


def _is_clipped(letters: str, words: tuple[str, ...]) -> bool:
    """Every word gives its start, or its initial and some consonants: ``kgen``, ``btn``."""
    if not words or not letters:
        return not words and not letters
    word = words[0]
    return letters[0] == word[0] and any(
        _is_clipped(letters[cut:], words[1:])
        for cut in range(1, len(letters) + 1)
        if word.startswith(letters[:cut]) or is_shortened(letters[:cut], consonants(word))
    )


def _pool(names: Names, doubt: Doubt) -> Iterator[str]:
    variable, expected = doubt.variable, doubt.expected
    own, belief = names.spellings.of(variable.name), expected.among_good
    yield from (name for name, _ in expected.good)
    yield from element_names(variable)
    yield from given_names(variable)
    yield from owner_names(variable)
    yield renumbered(own.plain)
    if expected.name != (other := renumbered(expected.name)) and names.lexicon.is_known(other):
        yield other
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


def _written_out(names: Names, short: str) -> list[str]:
    """The file's own words come first."""
    if len(short) < 2 or names.spellings.is_readable(short):
        return [short]
    own = [
        word
        for word in names.words_by_initial.get(short[0], ())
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
