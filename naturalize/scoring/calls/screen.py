"""Which calls may put an object under a protocol, told by their names alone.

Following objects through a function is the slow part of the call rules, and few functions need it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

from naturalize.scoring.calls.keys import (
    is_pooled,
    key_after,
    key_made_by,
    name_of,
    parse_key,
    short_name,
    spelled_word,
)
from naturalize.scoring.calls.protocols import Protocol
from naturalize.semantic.flow import CONSTRUCTED, GLOBAL, NEW, has_position, without_arity
from naturalize.semantic.type_names import is_named_by_maker

DECLARED = "declared "
"""Before a class's name: any call whose result a variable of it takes."""
AND = "&"
"""Between the parts of a condition's text."""


class Condition(NamedTuple):
    """What else must hold before a call is worth a closer look.

    The file contains each part of ``text``, in which a space is a word's edge, and the function
    makes one of ``other_calls``. The result is kept, and gets none of ``last_calls``. ``key`` is
    a label.
    """

    text: str = ""
    other_calls: Sequence[str] = ()
    last_calls: Sequence[str] = ()
    key: str = ""


Entry = tuple[str, Condition]
"""A call's name, which may hold a ``*``, and its condition."""


class Screen:
    """``stand_in`` gives the known type that a class is named after."""

    def __init__(
        self,
        table: Mapping[str, Sequence[Sequence[Any]]],
        stand_in: Callable[[str], str] | None = None,
    ) -> None:
        self._table = table
        self._wildcards = [name for name in table if "*" in name]
        self._stand_in = stand_in
        self.is_empty = not table
        self.has_declared_types = any(name.startswith(DECLARED) for name in table)
        self.conditions = lru_cache(maxsize=1 << 15)(self._conditions)

    def _conditions(self, name: str) -> list[Condition]:
        names = [name, *(each for each in self._wildcards if fnmatchcase(name, each))]
        prefix, space, class_name = name.partition(" ")
        if self._stand_in and space and (known := self._stand_in(class_name)):
            names.append(f"{prefix} {spelled_word(known)}")
        return [Condition(*fields) for each in names for fields in self._table.get(each, ())]


def tabulate(entries: Iterable[Entry]) -> dict[str, list[Condition]]:
    table: dict[str, list[Condition]] = {}
    for name, condition in entries:
        if condition not in table.setdefault(name, []):
            table[name].append(condition)
    return table


def key_entry(key: str) -> Entry:
    """For a way to make or acquire an object. A type alone stands for any way to make it."""
    type_, maker, trigger = parts = parse_key(key)
    word = type_ if is_pooled(type_) else spelled_word(type_)
    if trigger:
        is_spelled = not (is_pooled(type_) or is_named_by_maker(type_))
        return name_of(trigger), Condition(word if is_spelled else "")
    if is_named_by_maker(type_):
        module = spelled_word(type_.rpartition(".")[0].removeprefix(GLOBAL))
        return word, Condition(module and f" {module} ")
    outer = spelled_word(short_name(type_).rpartition(".")[0])
    if parts.is_constructor:
        return CONSTRUCTED + word, Condition(outer)
    if not maker or "*" in maker:
        return DECLARED + word, Condition(outer)
    owner, _, maker = maker.rpartition(".")
    return maker, Condition(spelled_word(owner) or word.lstrip("*"))


def trigger_names(keys: Iterable[str]) -> set[str]:
    """Of the calls after which the protocols under these keys fall due."""
    return {name_of(trigger) for key in keys if (trigger := parse_key(key).trigger)}


def protocol_entries(key: str, protocol: Protocol) -> Iterator[Entry]:
    name, condition = key_entry(key)
    if requirement := protocol.requirement:
        # A release is due on every path, and whoever else gets the object. Other calls are not.
        is_lenient = not requirement.releases and not parse_key(key).trigger
        last_calls = sorted(set(map(name_of, requirement.calls))) if is_lenient else []
        yield name, condition._replace(last_calls=last_calls)
    if protocol.preconditions:
        needing = sorted({name_of(each.call) for each in protocol.preconditions})
        yield name, condition._replace(other_calls=needing)
    for last in sorted({order.last for order in protocol.orders}):
        late = sorted({name_of(order.call) for order in protocol.orders if order.last == last})
        name, condition = key_entry(key_after(key, last))
        yield name, condition._replace(other_calls=late)


def word_entry(type_: str, word: str) -> Entry:
    """For a word of a type's histories: a call on the object, or the one that makes it."""
    if not has_position(word):
        return key_entry(key_after(type_, word))
    maker = without_arity(word)
    return key_entry(key_made_by(type_, NEW if name_of(word) == NEW else maker))
