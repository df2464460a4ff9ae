"""What a method's name may be about: the phrases of its body that could follow a verb."""

from dataclasses import dataclass, field

from naturalize.scoring.matcher.tokens import CALLS, ROLES, mentions
from naturalize.semantic.methods import MentionRole, MethodText
from naturalize.text.words import Words, identifier_words, plural

WHOLE, WITHOUT_VERB, LAST_WORDS, FIRST_WORDS, PLURAL = range(len(ROLES), len(ROLES) + 5)
ORIGINS = len(ROLES) + 5
"""An object comes from mentions in certain roles, cut in certain ways."""

_MOST = 16
_LONGEST = 5
# Only decides which objects of a long body are worth the network's time.
_PROMISE: dict[MentionRole, float] = {
    **dict.fromkeys(ROLES, 1),
    **dict.fromkeys(("returned", "assigned", "parameter", "result type"), 3),
    **dict.fromkeys((*CALLS, "created", "local"), 2),
}


@dataclass
class Object:
    origins: set[int] = field(default_factory=set)
    promise: float = 0


def objects(text: MethodText) -> dict[Words, Object]:
    """The most promising first."""
    found: dict[Words, Object] = {}
    many = "loops" in text.traits or "has array" in text.traits
    for role, identifier in mentions(text):
        words = identifier_words(identifier)
        if not 0 < len(words) <= _LONGEST or len(identifier) < 2:
            continue
        cuts = [(WHOLE, words, 1.0)]
        if len(words) > 1:
            if role in CALLS or words[0] in ("is", "has"):
                cuts.append((WITHOUT_VERB, words[1:], 1.0))
            cuts += [(LAST_WORDS, words[-1:], 0.4), (FIRST_WORDS, words[:-1], 0.3)]
        if len(words) > 2:
            cuts.append((LAST_WORDS, words[-2:], 0.3))
        if (many or role == "result type") and not words[-1].endswith("s"):
            cuts.append((PLURAL, (*words[:-1], plural(words[-1])), 0.3))
        for cut, part, share in cuts:
            entry = found.setdefault(part, Object())
            entry.origins |= {ROLES.index(role), cut}
            entry.promise += share * _PROMISE[role]
    return dict(sorted(found.items(), key=lambda item: -item[1].promise)[:_MOST])
