"""One entry of ``protocols``, in a config or in the files beside this one."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, cast, get_args

from naturalize.analysis.calls.stated.patterns import CallPattern, pattern

Demand = Literal["release", "then", "undo", "never", "needs", "answer"]
Effect = Literal[
    "closes-argument",
    "borrows-argument",
    "ends-process",
    "returns-itself",
    "returns-the-same",
    "calls-back-at-once",
    "release-is-optional",
    "forwards",
    "stays-live",
    "tears-down",
]
Patterns = tuple[CallPattern, ...]

_EFFECTS: tuple[Effect, ...] = get_args(Effect)
_ALLOWED = {
    "release": {"result-of", "after", "with", "unless", "views", "gives", "scarce"},
    "then": {"result-of", "after", "with", "unless", "on-error", "views", "gives", "imports"},
    "undo": {"result-of", "after", "with", "unless", "in", "kept"},
    "never": {"after", "unless"},
    "needs": {"result-of", "call", "with"},
    "answer": {"parameters", "in"},
    "does": {"call"},
}
KEYS = frozenset({"library", *_ALLOWED}.union(*_ALLOWED.values()))


class StatedProtocol(NamedTuple):
    """After one of ``starts``, ``kind`` binds its result (``of_result``) or else its receiver.

    ``calls`` are those that the demand names, and ``needing`` those that need them first. The
    other fields are the keys that docs/calls.md describes; ``library`` is empty in a config.
    """

    kind: Demand | Effect | Literal["managed"]
    starts: Patterns
    of_result: bool = False
    calls: Patterns = ()
    needing: Patterns = ()
    only_with: Patterns = ()
    unless: Patterns = ()
    on_error: Patterns = ()
    views: Patterns = ()
    inside: tuple[str, ...] = ()
    gives: str = ""
    library: str = ""
    is_scarce: bool = False
    imports: str = ""
    only_if_kept: bool = False

    @property
    def source(self) -> str:
        """Who says so, to begin a sentence of evidence."""
        return f"the documentation of {self.library}" if self.library else "this project's config"

    @property
    def named_calls(self) -> Patterns:
        """The ``calls`` to suggest: those that are spelled out, or else the first."""
        return tuple(call for call in self.calls if call.is_whole) or self.calls[:1]

    @property
    def suggested(self) -> CallPattern:
        return self.named_calls[0]

    @property
    def title(self) -> str:
        """What the index knows it by."""
        return f"{self.starts[0].action} {self.suggested.action}"

    def demand(self, trigger: str = "") -> str:
        """As evidence. ``trigger`` is the call after which it falls due."""
        what = f"`{trigger}` is followed by" if trigger else "such an object gets"
        return f"by {self.source}, {what} `{self.suggested.shown}`"


def read_entry(keys: Mapping[str, Sequence[str]]) -> StatedProtocol:
    """Raises ``ValueError``."""

    def patterns(key: str) -> Patterns:
        return tuple(map(pattern, keys.get(key, ())))

    def text(key: str) -> str:
        return " ".join(keys.get(key, ()))

    kinds = [kind for kind in _ALLOWED if keys.get(kind)]
    if len(kinds) != 1:
        raise ValueError(f"a protocol needs exactly one of {', '.join(_ALLOWED)}")
    kind = kinds[0]
    if strays := sorted(keys.keys() - {kind, "library", *_ALLOWED[kind]}):
        raise ValueError(f"`{strays[0]}` does not go with `{kind}`")
    if "call" in _ALLOWED[kind] and not keys.get("call"):
        raise ValueError(f"`{kind}` needs `call`")
    for flag in ("scarce", "kept"):
        if text(flag) not in ("", "true", "false"):
            raise ValueError(f"`{flag}` takes true or false")
    if kind == "does":
        if text("does") not in _EFFECTS:
            raise ValueError(f"`does` takes one of {', '.join(_EFFECTS)}")
        return StatedProtocol(cast(Effect, text("does")), patterns("call"))
    if kind == "answer":
        if len(keys.get("parameters", ())) != 2:
            raise ValueError("`answer` needs two `parameters`: the request and the response")
        return StatedProtocol(
            "answer",
            patterns("parameters"),
            calls=patterns(kind),
            inside=tuple(keys.get("in", ())),
            library=text("library"),
        )
    if bool(keys.get("result-of")) == bool(keys.get("after")):
        either = " or ".join(f"`{key}`" for key in ("result-of", "after") if key in _ALLOWED[kind])
        raise ValueError(f"`{kind}` needs {either}, and only one")
    return StatedProtocol(
        cast(Demand, kind),
        patterns("result-of") or patterns("after"),
        bool(keys.get("result-of")),
        patterns(kind),
        patterns("call"),
        patterns("with"),
        patterns("unless"),
        patterns("on-error"),
        patterns("views"),
        tuple(keys.get("in", ())),
        text("gives"),
        text("library"),
        text("scarce") == "true",
        text("imports"),
        text("kept") == "true",
    )


def managed_entry(call: str) -> StatedProtocol:
    return StatedProtocol("managed", (pattern(call),))
