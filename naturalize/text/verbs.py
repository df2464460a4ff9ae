"""The verbs that names start with, and which of them undo each other."""

from naturalize.text.words import Words, camel, split

ADDING = ("add", "insert", "append", "put", "push")
REMOVING = ("remove", "delete")
_PAIRS = (
    (ADDING, REMOVING),
    (("register",), ("unregister", "deregister")),
    (("enable",), ("disable",)),
    (("show",), ("hide",)),
    (("open",), ("close",)),
    (("start", "resume"), ("stop", "pause")),
    (("lock", "acquire"), ("unlock", "release")),
    (("connect",), ("disconnect",)),
    (("attach",), ("detach",)),
    (("subscribe",), ("unsubscribe",)),
    (("encode",), ("decode",)),
    (("encrypt",), ("decrypt",)),
    (("compress",), ("decompress",)),
    (("serialize",), ("deserialize",)),
    (("increment",), ("decrement",)),
)

OPPOSITES: dict[str, tuple[Words, Words]] = {
    verb: (own, other) for pair in _PAIRS for own, other in (pair, pair[::-1]) for verb in own
}
"""For each verb, those that mean the same and those that undo it, the plainest first."""


def setter_of(name: str) -> str:
    return camel(("set", *split(name)))


def noun_after(words: Words, *verbs: str) -> Words:
    """The other words, if the first is one of ``verbs``; else none."""
    return words[1:] if words and words[0] in verbs else ()


def set_by(name: str) -> Words:
    """``("first", "name")`` for ``setFirstName``. Empty for a name that is no setter's."""
    return noun_after(split(name), "set")
