"""What the checks find, before the model has had its say."""

from dataclasses import dataclass

from naturalize.semantic.functions import Function
from naturalize.text.edits import Edit
from naturalize.text.words import Words


@dataclass(frozen=True)
class Suspect:
    """``better`` are the names that would end the contradiction; the model picks among them.

    There are none when the name is evidently right, and ``repair`` is the only cure.
    """

    method: Function
    message: str
    evidence: str
    confidence: float
    better: tuple[Words, ...]
    repair: tuple[Edit, ...] = ()
