"""The words of both texts: tokens, which have weights, and keys, which are only compared.

Keys need no vocabulary, so a word that the corpus never saw still counts as overlap.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from naturalize.semantic.methods import MentionRole, MethodText
from naturalize.text.checksum import checksum
from naturalize.text.words import Words, identifier_words, singular, split

ROLES: tuple[MentionRole, ...] = get_args(MentionRole)
CALLS: tuple[MentionRole, ...] = ("called", "own call")
STARTS, ENDS, REPEATED = (1 << bit for bit in range(len(ROLES), len(ROLES) + 3))
MARKS = len(ROLES) + 3
"""Bits that say where a body has a key: its roles, and its place in an identifier."""

LEAD, INNER, LAST, PAIR, OBJECT, WHOLE = range(6)
PROBE_KINDS = 6
"""A phrase is looked up by word, by pair of words, without its verb, and whole."""

_ROLE_BITS = {role: 1 << bit for bit, role in enumerate(ROLES)}
_TAGGED: dict[MentionRole, int] = {
    **dict.fromkeys(CALLS, 0),
    "result type": -1,
    "parameter type": -1,
    "parameter": -1,
    "returned": -1,
    "created": -1,
}
_ENDING = re.compile(r"(?<=...)(?:ing|ed|er|or|ion|e|y|ied)$")
_FILLERS = frozenset({"a", "an", "the", "of", "this", "that", "it", "its", "be", "and", "given"})
_MOST_WORDS = 12
_FIRST_MENTIONS, _LAST_MENTIONS = 60, 20


class Phrase(NamedTuple):
    words: Words
    is_summary: bool

    @property
    def is_telling(self) -> bool:
        """A summary of one word describes nothing."""
        return len(self.words) > 1

    @classmethod
    def name(cls, name: str) -> "Phrase":
        return cls(split(name)[:_MOST_WORDS], False)

    @classmethod
    def summary(cls, sentence: str) -> "Phrase":
        words = [word for word in split(sentence) if word not in _FILLERS]
        return cls(tuple(words[:_MOST_WORDS]), True)


Mentions = Sequence[tuple[MentionRole, str]]


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """Crude on purpose: ``validate``, ``validator`` and ``validation`` only need to agree."""
    return _ENDING.sub("", singular(word))[:6]


def lead_token(word: str) -> str:
    """That of the word that a phrase starts with."""
    return f"^{word}"


def phrase_tokens(phrase: Phrase) -> list[str]:
    words = phrase.words
    size = "a summary" if phrase.is_summary else f"words {min(len(words), 4)}"
    ends = [lead_token(words[0]), f"${words[-1]}"] if words else []
    return list(dict.fromkeys([size, *ends[: 1 if phrase.is_summary else 2], *words]))


def probes(phrase: Phrase) -> list[tuple[int, int, str]]:
    """The kind, key and word (or ``""``) of everything to look up in a body."""
    stems = [stem(word) for word in phrase.words]
    last = len(stems) - 1
    found = [
        (LEAD if not place else LAST if place == last else INNER, _key(stems[place]), word)
        for place, word in enumerate(phrase.words)
    ]
    found += [(PAIR, _key(*stems[place : place + 2]), "") for place in range(last)]
    if not phrase.is_summary:
        found += [(OBJECT, _key("=", *stems[1:]), ""), (WHOLE, _key("=", *stems), "")]
    return found


def mentions(text: MethodText) -> Mentions:
    """The signature and the final ``return`` say most, so a long body loses its middle."""
    found = text.mentions
    if len(found) > _FIRST_MENTIONS + _LAST_MENTIONS:
        found = found[:_FIRST_MENTIONS] + found[-_LAST_MENTIONS:]
    return found + text.namesakes


def body_tokens(text: MethodText) -> list[str]:
    tokens = [f"({trait})" for trait in text.traits]
    for mention in mentions(text):
        tokens += _mention(*mention).tokens
    return list(dict.fromkeys(tokens))


def body_keys(text: MethodText) -> tuple[dict[int, int], list[int]]:
    """Each key with its marks, and the number of words in each role."""
    marks: dict[int, int] = {}
    sizes = dict.fromkeys(ROLES, 0)
    for role, identifier in mentions(text):
        mention = _mention(role, identifier)
        sizes[role] += mention.size
        for key, mark in mention.keys:
            marks[key] = marks[key] | mark | REPEATED if key in marks else mark
    return marks, list(sizes.values())


class _Mention(NamedTuple):
    tokens: list[str]
    keys: list[tuple[int, int]]
    size: int


@lru_cache(maxsize=1 << 16)
def _mention(role: MentionRole, identifier: str) -> _Mention:
    words = identifier_words(identifier)[:_MOST_WORDS]
    if not words:
        return _Mention([], [], 0)
    stems = [stem(word) for word in words]
    bit, last = _ROLE_BITS[role], len(words) - 1
    keys = [
        (_key(word), bit | (STARTS if place == 0 else 0) | (ENDS if place == last else 0))
        for place, word in enumerate(stems)
    ]
    keys += [(_key(*stems[place : place + 2]), bit) for place in range(last)]
    if last and role in CALLS:
        keys.append((_key("=", *stems[1:]), bit | ENDS))
    keys.append((_key("=", *stems), bit | STARTS | ENDS))
    tagged = [f"{role}: {words[_TAGGED[role]]}"] if role in _TAGGED else []
    return _Mention(stems + tagged, keys, len(words))


def _key(*stems: str) -> int:
    return checksum(" ".join(stems))
