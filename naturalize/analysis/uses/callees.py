"""The keys under which a call is counted, and what becomes of its result."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from naturalize.scoring.calls.keys import verb
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Expression, Named, Reference, variable_of
from naturalize.semantic.flow import CONSTRUCTED, has_arity, with_arity, without_arity
from naturalize.semantic.kinds import ExpressionKind
from naturalize.text.casing import folded
from naturalize.text.words import last_word, split

ResultUse = Literal[
    "awaited",
    "examined",
    "measured",
    "chained",
    "kept",
    "assigned back",
    "returned",
    "thrown",
    "discarded",
    "floating",
]
"""``examined`` is tested, computed with or looked into. ``measured`` has its length taken, and
``chained`` a method called. ``assigned back`` is ``a = a.f()``. ``floating`` is discarded where it
could have been awaited."""

_OUTCOMES = get_args(ResultUse)
DROPPED = ("discarded", "floating")
"""The outcomes in which nothing takes the result."""
EXAMINED = ("examined", "measured", "chained")
USED = (*EXAMINED, "kept", "assigned back", "thrown")
"""Not ``returned``: a short callback returns whatever its one call gives."""

ANY = "*"
"""In a key of the corpus, stands for every method of an owner, or for the rest of a name."""

SELF = "this"
_MOST_ARGUMENTS = 6
_EXAMINING = frozenset({"tested", "operand", "receiver", "indexed", "index", "iterated", "called"})


class CalleeKeys(NamedTuple):
    """``exact`` names the owner too, as in ``db.get``; ``loose`` is ``.get`` on anything."""

    name: str
    owner: str
    exact: str
    loose: str


class Use(NamedTuple):
    call: CallSite
    callee: CalleeKeys
    outcome: ResultUse

    @property
    def has_an_order(self) -> bool:
        """It has several arguments, and so few that their places are counted."""
        return 2 <= self.call.argument_count <= _MOST_ARGUMENTS

    @property
    def arguments_key(self) -> str:
        """Under which the words of its arguments are counted."""
        return self.callee.exact if self.call.kind == "new" else self.callee.loose


@once_a_file
def uses(document: Document) -> dict[CallSite, Use]:
    """The calls that have a name, in source order."""
    can_float = any(function.is_async for function in document.functions)
    has_overloads, found = document.traits.has_overloads, {}
    for call in document.calls:
        if not (name := call.name) or not call.is_by_name:
            continue
        outcome = outcome_of(call)
        if can_float and outcome == "discarded" and call.can_await:
            outcome = "floating"
        if call.kind == "new":
            callee = constructor(name)
        else:
            callee = _keys(name, owner_of(call), call.argument_count if has_overloads else None)
        found[call] = Use(call, callee, outcome)
    return found


def outcome_of(value: Expression) -> ResultUse:
    role = value.role
    if value.is_awaited:
        return "awaited"
    if role == "discarded" or role == "returned" or role == "thrown":
        return role
    traits = value.document.traits
    if role == "receiver" and (user := value.user):
        if user.name in traits.promise_members:
            return "awaited"
        if user.name == traits.length_member:
            return "measured"
        if user.is_called:
            return "chained"
    if role == "operand" and (user := value.user) and traits.discarding_operator in user.operators:
        return "kept"
    if role == "stored" and isinstance(value, CallSite) and (receiver := value.receiver):
        target = value.target
        return "assigned back" if target and target.text == receiver.text else "kept"
    return "examined" if role in _EXAMINING else "kept"


@lru_cache(maxsize=1 << 12)
def constructor(type_name: str) -> CalleeKeys:
    """Its loose key is the last word, so that all kinds of exception count together."""
    name = CONSTRUCTED + type_name
    return CalleeKeys(name, "", name, CONSTRUCTED + ANY + last_word(type_name))


@lru_cache(maxsize=1 << 14)
def _keys(name: str, owner: str, arguments: int | None) -> CalleeKeys:
    """``arguments`` is given where methods of one name differ by their parameters."""
    if arguments is not None:
        owner, key = owner or SELF, overload_key("", name, arguments)
        return CalleeKeys(name, owner, owner + key, key)
    if not owner:
        return CalleeKeys(name, "", name, name)
    return CalleeKeys(name, owner, f"{owner}.{name}", f".{name}")


def name_in(key: str) -> str:
    """The function or the type that a callee's key is about."""
    name = key.rpartition(".")[2].removeprefix(CONSTRUCTED)
    return without_arity(name) if has_arity(name) else name


def owner_in(key: str) -> str:
    return key.rpartition(".")[0]


def is_on_any_owner(key: str) -> bool:
    """Whether it is the loose key of a method."""
    return key.startswith(".")


def loose_key(name: str, like: CallSite) -> str:
    """That of a method of this name on any owner, with the arguments of ``like``."""
    arguments = like.argument_count if like.document.traits.has_overloads else None
    return _keys(name, SELF, arguments).loose


def getter_key(name: str) -> str:
    """That of a method of this name without arguments, on any owner, where overloads differ."""
    return _keys(name, SELF, 0).loose


def exact_key(name: str, like: Named) -> str:
    """That of a method of this name on the owner of ``like``, where no overloads differ."""
    return _keys(name, owner_of(like), None).exact


def owner_key(key: str) -> str:
    """Under which the corpus adds up all methods of the owner that an exact key names."""
    return f"{owner}.{ANY}" if (owner := owner_in(key)) else ""


def verb_key(key: str) -> str:
    """Under which the corpus adds up all callees whose names go on from that first word."""
    name = name_in(key)
    return verb(name) if len(split(name)) > 1 else ""


def times(row: Mapping[str, float], outcomes: Iterable[str]) -> float:
    return sum([row.get(outcome, 0) for outcome in outcomes])


def calls_counted(row: Mapping[str, float]) -> float:
    return times(row, _OUTCOMES)


def calls_and_endings(row: Mapping[str, float]) -> float:
    """A call that ends a branch counts twice. The ranker is fitted to features that count so."""
    return sum(row.values())


def owner_of(use: Named) -> str:
    """Its receiver's type where the file shows it, or else its name; ``""`` if it has none.

    In lower case, so that types and names meet.
    """
    if token := use.receiver_token:
        name, declaration = token.text, token.binding
    elif not (receiver := use.receiver):
        return ""
    elif isinstance(receiver, Reference):
        name, declaration = receiver.name, receiver.declaration
    elif receiver.kind == "call":
        return f"{folded(receiver.name)}()"
    else:
        return folded(receiver.name) if receiver.kind == "new" and receiver.name else receiver.kind
    if declaration is None:
        return folded(name)
    known = _owners(use.document)
    if declaration not in known:
        known[declaration] = folded(declaration.type_name or name)
    return known[declaration]


@once_a_file
def accesses(document: Document) -> list[tuple[Reference, str]]:
    """The members with their owners, where no compiler checks them."""
    members = () if document.traits.checks_members else document.members
    return [(member, owner_of(member)) for member in members if member.name]


@once_a_file
def _owners(document: Document) -> dict[Declaration, str]:
    return {}


def stated_owner(use: Named) -> str:
    """The type of its receiver, if that is a variable whose type the file shows."""
    declaration = variable_of(use.receiver)
    return declaration.type_name if declaration else ""


def initial(name: str) -> str:
    """The letter that near spellings are taken to share."""
    return folded(name)[0]


def placed(position: int, word: str) -> str:
    """How the table of arguments spells a word at a position."""
    return f"{position} {word}"


def argument_word(argument: Expression) -> str:
    """What an argument is counted as: the last word of its name, or its kind."""
    if argument.kind in ("name", "member", "call"):
        return last_word(argument.name)
    return kind_word(argument.kind)


def kind_word(kind: ExpressionKind) -> str:
    return f"<{kind}>"


THIS_FIRST = placed(0, kind_word("this"))
"""In the table of arguments, it marks a method that all functions have, such as one that binds."""


def overload_key(owner: str, name: str, arguments: int) -> str:
    """Of a method where the number of arguments tells namesakes apart."""
    return with_arity(f"{owner}.{name}", arguments)


def is_overload_key(key: str) -> bool:
    return has_arity(key)
