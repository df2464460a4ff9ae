"""The keys under which a call is counted, and what becomes of its result."""

from functools import lru_cache
from typing import Literal, NamedTuple

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.type_names import without_arguments
from naturalize.text.words import split

Outcome = Literal[
    "awaited",
    "examined",
    "measured",
    "kept",
    "assigned back",
    "returned",
    "thrown",
    "discarded",
    "floating",
]
"""``examined`` is tested, computed with or looked into. ``measured`` has its length taken.
``assigned back`` is ``a = a.f()``. ``floating`` is discarded where it could have been awaited."""

SELF = "this"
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
    outcome: Outcome


@once_a_file
def uses(document: Document) -> dict[CallSite, Use]:
    """The calls that have a name, in source order."""
    can_float = any(function.is_async for function in document.functions)
    found = {}
    for call in document.calls:
        if (name := call.name) and call.is_by_name:
            outcome = outcome_of(call)
            if can_float and outcome == "discarded" and can_await(call):
                outcome = "floating"
            found[call] = Use(call, _callee(call, name), outcome)
    return found


def can_await(expression: Expression) -> bool:
    function = expression.enclosing_function
    return function is not None and function.is_async


def outcome_of(value: Expression) -> Outcome:
    role = value.role
    if value.is_awaited:
        return "awaited"
    if role == "discarded" or role == "returned" or role == "thrown":
        return role
    traits = value.document.traits
    if role == "receiver" and traits.promise_type and (user := value.user):
        if user.name in traits.promise_members:
            return "awaited"
        if user.name == traits.length_member:
            return "measured"
    if role == "operand" and (user := value.user) and traits.discarding_operator in user.operators:
        return "kept"
    if role == "stored" and isinstance(value, CallSite) and (receiver := value.receiver):
        target = value.target
        return "assigned back" if target and target.text == receiver.text else "kept"
    return "examined" if role in _EXAMINING else "kept"


def constructor(type_name: str) -> CalleeKeys:
    """Its loose key is the last word, so that all kinds of exception count together."""
    return CalleeKeys(f"new {type_name}", "", f"new {type_name}", f"new *{last_word(type_name)}")


def _callee(call: CallSite, name: str) -> CalleeKeys:
    if call.kind == "new":
        return constructor(name)
    receiver = call.receiver
    if call.document.traits.has_overloads:
        owner, key = owner_of(receiver) if receiver else SELF, f".{name}/{len(call.arguments)}"
        return CalleeKeys(name, owner, owner + key, key)
    if receiver is None:
        return CalleeKeys(name, "", name, name)
    owner = owner_of(receiver)
    return CalleeKeys(name, owner, f"{owner}.{name}", f".{name}")


def owner_of(receiver: Expression) -> str:
    """Its type where the file shows it, or else its name; in lower case, so that they meet."""
    if receiver.kind == "this":
        return SELF
    if receiver.kind == "call":
        return f"{folded(receiver.name)}()"
    if isinstance(receiver, Reference) and (declaration := receiver.declaration):
        known = _owners(receiver.document)
        if declaration not in known:
            known[declaration] = folded(type_of(declaration) or declaration.name)
        return known[declaration]
    return folded(receiver.name) if receiver.kind in ("name", "member", "new") else receiver.kind


@once_a_file
def _owners(document: Document) -> dict[Declaration, str]:
    return {}


def type_of(declaration: Declaration) -> str:
    """The simple name of its type, as written or as constructed; else ``""``."""
    written = simple_type(declaration.stated_type)
    if written:
        return written
    value = declaration.value
    return value.name if value and value.kind == "new" else ""


@lru_cache(maxsize=1 << 12)
def simple_type(written: str) -> str:
    """``List`` for ``java.util.List<String>``, and ``""`` for a type without a name."""
    name = without_arguments(written).rpartition(".")[2]
    return name if name.rstrip("[]").isidentifier() else ""


@lru_cache(maxsize=1 << 14)
def folded(name: str) -> str:
    """Without case and marks, which tell spellings of one name apart."""
    return name.replace("_", "").lstrip("#").lower() or name


def last_word(name: str) -> str:
    words = split(name)
    return words[-1] if words else name


def argument_word(argument: Expression) -> str:
    """What an argument is counted as: the last word of its name, or its kind."""
    if argument.kind in ("name", "member", "call"):
        return last_word(argument.name)
    return f"<{argument.kind}>"
