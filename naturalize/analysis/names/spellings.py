"""What a name's spelling shows, without its code."""

from functools import lru_cache
from math import log, log1p
from string import digits
from typing import NamedTuple

from naturalize.analysis.names.lexicon import Lexicon
from naturalize.analysis.names.value_kinds import VALUE_KINDS
from naturalize.analysis.names.word_use import WORD_USE, WordUse
from naturalize.scoring.store import ModelStore
from naturalize.semantic.library import ValueKind
from naturalize.syntax.filetypes import Language
from naturalize.text.casing import style
from naturalize.text.english import PLACEHOLDERS, is_english
from naturalize.text.words import alphabetic, camel, is_plural, split, stems

SAYS = "how much its best word says"
TELLING = 0.15
"""A word that the code spells less often than this, such as ``tmp``, fits anything."""

POOR = "how often labellers found this name poor"
SOMETIMES_POOR = 0.13
UNCOMMON = "is an uncommon English word"
UNREADABLE = "share of its letters in no English word"

_FEW_USES = 60
_SHORTEST_COMPOUND = 7
_USUAL_PLACEHOLDER = "temp"
_FUNCTION, _BOOLEAN, _COLLECTION = map(VALUE_KINDS.index, ("function", "boolean", "collection"))


def is_short(name: str) -> bool:
    """A letter or two."""
    return len(name) < 3


def may_be_a_noun(name: str) -> bool:
    return name.isalpha() and (not is_short(name) or name == "id")


def counted_as(name: str) -> str:
    """The name whose counts judge this one. A placeholder is used as the commonest of them is."""
    return _USUAL_PLACEHOLDER if "".join(alphabetic(name)) in PLACEHOLDERS else name


class Spelling(NamedTuple):
    """``words`` are without numbers, and ``plain`` is the name as the model would write it.

    ``kinds`` has the chance of each kind of value: for all but a function, given that it is none.
    """

    words: tuple[str, ...]
    last: str
    """The last of those, or else the name."""
    stems: frozenset[str]
    plain: str
    kinds: list[float]
    is_plural: bool
    is_readable: bool
    features: dict[str, float]

    def chance_of(self, kind: ValueKind) -> float:
        return self.kinds[VALUE_KINDS.index(kind)]


class Spellings:
    def __init__(self, use: WordUse, lexicon: Lexicon) -> None:
        self.use, self._lexicon = use, lexicon
        self.of = lru_cache(maxsize=1 << 14)(self._of)
        self.is_readable = lru_cache(maxsize=1 << 15)(self._is_readable)
        self.is_plain = lru_cache(maxsize=1 << 15)(self._is_plain)
        self._word = lru_cache(maxsize=1 << 14)(self._read)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Spellings":
        return cls(store.get(WordUse.load, WORD_USE), store.get(Lexicon.load, language))

    def _is_readable(self, name: str) -> bool:
        return all(self._word(word)[0] for word in alphabetic(name))

    def _is_plain(self, name: str) -> bool:
        """It is written out, is no catch-all, and does not promise a boolean."""
        if not name.isalpha() or not self.is_readable(name):
            return False
        is_poor = self.use.whole(counted_as(name)).poor >= SOMETIMES_POOR
        return not is_poor and self.use.kinds(name)[_BOOLEAN] < 0.5

    def _of(self, name: str) -> Spelling:
        words = alphabetic(name)
        last, how = words[-1] if words else "", style(name)
        read = [self._word(word) for word in words or ("",)]
        unreadable = sum(
            len(w) for w, (is_word, _, _) in zip(words, read, strict=False) if not is_word
        )
        letters = sum(map(len, words))
        counted = counted_as(name)
        whole = self.use.whole(counted)
        head = self.use.at_the_end(last if counted == name else counted)
        kinds = self.use.kinds(name)
        function = kinds[_FUNCTION]
        kinds = [chance / (1 - function + 1e-9) for chance in kinds]
        kinds[_FUNCTION] = function
        plural = is_plural(name)
        features = {
            "letters": letters,
            "words": len(words),
            "ends in a number": name[-1].isdigit(),
            "its number": min(int(split(name)[-1][:2]), 10) if name[-1] in digits else 0,
            "is a participle": len(words) == 1 and last.endswith(("ed", "ing")),
            UNCOMMON: not unreadable and name.isalpha() and head.uses < _FEW_USES,
            "is in capitals": how == "UPPER_CASE",
            "starts with a capital": how == "PascalCase",
            "has underscores": "_" in name,
            "is a plural": plural,
            "letters of its shortest word": min(map(len, words), default=0),
            UNREADABLE: unreadable / letters if letters else 1,
            "how common its rarest word is": min(common for _, common, _ in read),
            "how common its last word is": read[-1][1],
            SAYS: max(says for _, _, says in read),
            "how much its last word says": read[-1][2],
            "how common the name is": log1p(whole.uses),
            "how often code spells this name": whole.spelled,
            "how often this name is numbered": whole.numbered,
            POOR: whole.poor,
            "how alike this name's values are": whole.alike,
            "how often its last word stands alone": (self.use.alone(last).uses + 1)
            / (head.uses + 3),
            "how sure a kind of value it names": max(kinds),
            "names a boolean": kinds[_BOOLEAN],
            "names a collection": kinds[_COLLECTION],
            "names a function": function,
        }
        plain = camel(split(name)) if how in ("snake_case", "UPPER_CASE", "PascalCase") else name
        return Spelling(
            words, last or name, stems(name), plain or name, kinds, plural, not unreadable, features
        )

    def _read(self, word: str) -> tuple[bool, float, float]:
        """Whether it is a word, how common it is, and how often the code around it spells it."""
        lexicon = self._lexicon
        is_word = lexicon.is_spelled_out(word) and (len(word) < 3 or is_english(word))
        # Dictionaries lack the compounds that programmers write all the time, such as `checkbox`.
        if not is_word and len(word) >= _SHORTEST_COMPOUND and lexicon.is_common(word):
            is_word = all(map(is_english, lexicon.pieces(word) or [word]))
        # Against the commonest of words, so that it holds for a corpus of any size.
        common = log((lexicon.files(word) + 0.5) / (lexicon.files("name") + 1))
        return is_word, common, 0 if word in PLACEHOLDERS else self.use.at_the_end(word).spelled
