"""How a call is written in a stated protocol: ``await Pool.connect()``, ``new File*(*.Path)``."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import NamedTuple

from naturalize.scoring.calls.keys import BY_MODULE, identifiers
from naturalize.semantic.flow import NEW, bare

_PATTERN = re.compile(
    r"(?P<awaited>await )?(?P<new>new )?(?:(?P<owner>\S+)\.)?(?P<name>[\w$*-]+)"
    r"(?:\((?P<argument>[^()]*)\))?"
)


class CallFacts(NamedTuple):
    """What is known of one call.

    ``owners`` gives the receiver's types and its spelling. ``first`` holds the first argument's
    unquoted text and its type, and is empty without one; it is ``None`` for a call out of sight.
    """

    name: str
    owners: Callable[[], Iterable[str]] = tuple
    first: tuple[str, ...] | None = None
    is_awaited: bool = True


class CallPattern(NamedTuple):
    """A constructor has the name ``new``. ``argument`` is ``None`` where any will do."""

    owner: str
    name: str
    argument: str | None
    is_awaited: bool

    @property
    def is_whole(self) -> bool:
        """Its name has no wildcard."""
        return "*" not in self.name

    @property
    def is_on_many_owners(self) -> bool:
        """Its owner has a wildcard."""
        return "*" in self.owner

    @property
    def word(self) -> str:
        """What the source spells where it makes the call."""
        return self.owner.rpartition(".")[2] if self.name == NEW else self.name

    @property
    def text(self) -> str:
        """What a file contains if it makes the call. A space is the edge of a word."""
        return max(f" {self.word} ".split("*"), key=len)

    @property
    def owner_text(self) -> str:
        """What a file contains if it has such an owner."""
        owner = self.owner.rpartition(".")[0] if self.name == NEW else self.owner
        last = owner.rpartition(".")[2]
        words = identifiers(last)
        if "*" in last or not words:
            return max(words, key=len, default="")
        # A constructor's package may be imported whole, and a type may be part of a getter's name.
        if words[-1][0].isupper():
            return words[-1]
        return "" if self.name == NEW else f" {words[-1]} "

    @property
    def shown(self) -> str:
        """As a suggestion: ``close``, or ``query("COMMIT")``."""
        name, argument = self.word.strip("*"), (self.argument or "").strip("*")
        if not argument:
            return name
        return f"{name}({argument})" if argument.islower() else f'{name}("{argument}")'

    @property
    def action(self) -> str:
        """As a word of a history. With an owner, it is that module's function on the object."""
        return f"{self.owner}.{self.name}{BY_MODULE}" if self.owner else bare(self.shown)

    def fits(self, call: CallFacts) -> bool:
        """Whatever its receiver is."""
        return self.names(call) and (call.is_awaited or not self.is_awaited)

    def has_one_of(self, owners: Iterable[str]) -> bool:
        return not self.owner or any(_ends_with(owner, self.owner) for owner in owners)

    def names(self, call: CallFacts) -> bool:
        """Whatever its receiver is, and whether it is awaited or not."""
        if call.name != self.name and not ("*" in self.name and fnmatchcase(call.name, self.name)):
            return False
        if self.argument is None or call.first is None:
            return True
        if not self.argument:
            return not call.first
        wanted = self.argument.lower()
        # The text may be a statement of SQL.
        return any(fnmatchcase(text.strip("; ").lower(), wanted) for text in call.first)


@cache
def pattern(text: str) -> CallPattern:
    """Raises ``ValueError``."""
    match = _PATTERN.fullmatch(text)
    if match is None:
        raise ValueError(f"`{text}` is not a call, such as close, Pool.connect or new Socket")
    owner, name = match["owner"] or "", match["name"]
    if match["new"]:
        owner, name = f"{owner}.{name}".lstrip("."), NEW
    return CallPattern(owner, name, match["argument"], bool(match["awaited"]))


def any_names(patterns: Iterable[CallPattern], call: CallFacts) -> bool:
    return any(each.names(call) for each in patterns)


def any_named(patterns: Iterable[CallPattern], name: str) -> bool:
    """For a call of which only the name is known."""
    return any_names(patterns, CallFacts(name))


@lru_cache(maxsize=1 << 15)
def _ends_with(owner: str, wanted: str) -> bool:
    """The package or the module may be left out."""
    if "*" in wanted or "[" in wanted:
        return fnmatchcase(owner, wanted) or fnmatchcase(owner, f"*[./]{wanted}")
    return owner == wanted or owner.endswith((f".{wanted}", f"/{wanted}"))
