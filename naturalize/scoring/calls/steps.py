"""The step that most histories of a type take at some point, whichever overload they use."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.ngram import WittenBell
from naturalize.semantic.history import DROPPED, Signature

_USUALLY = 0.5
_FEWEST_HISTORIES = 6
_REPEATED = 0.25


class UsualStep(NamedTuple):
    """``word`` is its commonest overload. Of ``histories`` at that point, ``share`` go on so."""

    word: str
    share: float
    histories: int


def next_calls(trigram: WittenBell, last: str, methods: Mapping[str, Signature]) -> Counter[str]:
    """By name, and ``""`` where the object is dropped. One that is handed on tells nothing."""
    found: Counter[str] = Counter()
    for word, count in trigram.after(last).items():
        if word in methods or word.startswith(DROPPED):
            found[name_of(word) if word in methods else ""] += count
    return found


def usual_step(
    trigram: WittenBell, last: str, methods: Mapping[str, Signature]
) -> UsualStep | None:
    """It is made for its effect and only once, as ``init`` is. ``add`` merely fills an object."""
    following = next_calls(trigram, last, methods)
    for name, count in following.most_common(1):
        if count < max(_FEWEST_HISTORIES, _USUALLY * following.total()) or name == name_of(last):
            return None
        words = [w for w, _ in trigram.after(last).most_common() if w in methods]
        overloads = [word for word in words if name_of(word) == name]
        if not (overloads and is_command(methods[overloads[0]])):
            return None
        repeats = sum(next_calls(trigram, word, methods)[name] for word in overloads)
        if repeats < _REPEATED * sum(trigram.unigrams[word] for word in overloads):
            return UsualStep(overloads[0], count / following.total(), following.total())
    return None


def is_command(signature: Signature) -> bool:
    """A release is left to the requirements, which know who owns the object."""
    return (signature.is_mostly_a_statement or signature.fluent) and not signature.releases
