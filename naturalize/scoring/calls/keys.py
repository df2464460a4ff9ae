"""The keys under which protocols are filed, each list from the most specific to the most general.

``T = new(java.io.File)`` and ``T = Owner.method`` are ways to make a ``T``, ``T after lock/0`` is
what follows a call, and ``T`` alone is any use. A ``*`` stands for the rest of a name.
"""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from naturalize.semantic.flow import NEW, as_argument, takes_nothing, with_arity, without_arity
from naturalize.semantic.history import UNKNOWN, Event
from naturalize.semantic.type_names import is_named_by_maker
from naturalize.syntax.lexical import NAME
from naturalize.text.words import split

BY_MODULE = as_argument(with_arity("", 1), 1)
"""Ends the action of a module's function that is given only the object."""


def key_made_by(type_: str, maker: str) -> str:
    return f"{type_} = {maker}"


def key_after(type_: str, trigger: str) -> str:
    return f"{type_} after {trigger}"


@lru_cache(maxsize=4096)
def origin_keys(type_: str, origin: Event | None, made_from: str = "") -> tuple[str, ...]:
    if origin is None:
        return ()
    if origin.name == NEW:
        type_, ways = origin.owner, [f"{NEW}({made_from})", NEW]
    else:
        ways = (
            [origin.name]
            if origin.owner == UNKNOWN
            else [f"{origin.owner}.{origin.name}", origin.name]
        )
        # Where a type is the name of its maker, there is nothing more general.
        if not is_named_by_maker(type_):
            ways += [verb(origin.name) + ("()" if takes_nothing(origin.method) else ""), "*"]
    keys = [key_made_by(type_, way) for way in ways] if type_ != UNKNOWN else []
    last = short_name(type_).rpartition(".")[2]
    if last[:1].isupper() and not is_named_by_maker(type_):
        pooled = f"*{split(last)[-1].capitalize()}"
        keys.append(key_made_by(pooled, ways[0 if origin.name == NEW else -2]))
    return tuple(keys)


def trigger_keys(type_: str, method: str) -> tuple[str, ...]:
    general = key_after("*", method)
    return (general,) if type_ == UNKNOWN else (key_after(type_, method), general)


class Key(NamedTuple):
    """``maker`` is what follows ``=``, and ``trigger`` what follows ``after``."""

    type: str
    maker: str
    trigger: str

    @property
    def is_constructor(self) -> bool:
        return self.maker.partition("(")[0] == NEW


def parse_key(key: str) -> Key:
    type_, _, rest = key.partition(" ")
    word, _, way = rest.partition(" ")
    return Key(type_, "", way) if word == "after" else Key(type_, way, "")


def is_pooled(key: str) -> bool:
    """Whether the key covers many types, so that a given one may lack the calls filed under it."""
    return key[0] == "*"


def is_general(key: str) -> bool:
    """Whether it covers many types, or many ways to make one."""
    return "*" in key


def verb(name: str) -> str:
    return "".join(split(name)[:1]) + "*"


def is_verb(name: str) -> bool:
    """Whether :func:`verb` made it, so that it covers all names with that first word."""
    return name.endswith("*")


def has_verb_of(name: str, call: str) -> bool:
    """As ``tryLock`` has that of ``lockAll``."""
    return not set(split(call)[:1]).isdisjoint(split(name))


def has_name_of(name: str, action: str) -> bool:
    """In whole words: ``shutDownNow`` has that of ``shutdown/0``, but ``append`` has no ``end``."""
    words, wanted = split(name), "".join(split(name_of(action)))
    return any(wanted in accumulate(words[start:]) for start in range(len(words)))


def is_getter(name: str) -> bool:
    return verb(name) == "get*"


def is_predicate(name: str) -> bool:
    return verb(name) == "is*"


def fills_in(action: str) -> bool:
    """It fills an object in, which is often optional and has no fixed order."""
    return verb_of(action) in ("set*", "add*", "put*", "append*")


def name_of(action: str) -> str:
    """``close`` for ``close/0``, and ``closeSync`` for ``fs.closeSync/1@1``."""
    name = without_arity(action)
    # A stated call that shows its argument has no owner, and the argument may have dots.
    return name if name[-1:] == ")" else name.rpartition(".")[2]


@lru_cache(maxsize=4096)
def short_name(type_: str) -> str:
    """``AlertDialog.Builder`` for ``android.app.AlertDialog.Builder``."""
    capital = re.search(r"(?:^|[./])([A-Z].*)", type_)
    return capital[1] if capital and not is_named_by_maker(type_) else type_.lstrip("./")


def port_name(type_: str) -> str:
    """``widget.PopupMenu``: what a type keeps when its library moves to a new package."""
    name = short_name(type_)
    package = type_.removesuffix(name).rstrip(".").rpartition(".")[2]
    return f"{package}.{name}"


def spelled_word(type_: str) -> str:
    """What the source spells of a type: ``Builder``, or ``open`` for ``fs.open()``."""
    return "".join(identifiers(type_)[-1:])


def identifiers(text: str) -> list[str]:
    return NAME.findall(text)


def verb_of(action: str) -> str:
    return verb(name_of(action))
