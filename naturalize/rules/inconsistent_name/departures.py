"""The ways in which a name's casing can depart from the convention."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from naturalize.analysis.names.styles import style_counts
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.text.casing import Style, join, style, unmarked
from naturalize.text.english import is_english, listed_corrections
from naturalize.text.words import singular, split, word_spans

_CLEAR_SHARE, _FEWEST_FILES, _FEWEST_NAMES = 0.75, 5, 6
_JOININGS = ("snake_case", "camelCase")
_SUFFIXES = ("or", "er", "ed", "able", "less", "let")
_SHORTEST_COMPOUND, _LONGEST_COMPOUND = 5, 40


class Departure(NamedTuple):
    message: str
    suggestion: str
    evidence: str
    features: Mapping[str, float]


class Convention:
    """How variables are written: as the language has it, unless the project clearly differs."""

    def __init__(self, vocabulary: Vocabulary, habits: Habits) -> None:
        self._vocabulary = vocabulary
        self._files = habits.table("casing").get("variables", {})
        self._total = sum(self._files.values())
        enough = max(_FEWEST_FILES, _CLEAR_SHARE * self._total)
        styles: tuple[Style, ...] = ("snake_case", "PascalCase", "UPPER_CASE")
        self._habit = next((how for how in styles if self._files.get(how, 0) >= enough), None)
        self._usual: Style = "snake_case" if self._habit == "snake_case" else "camelCase"
        # A file that is all there is to go by may have a habit, but cannot condemn camelCase.
        counts = style_counts(vocabulary.document)
        enough = max(_FEWEST_NAMES, _CLEAR_SHARE * (counts["snake_case"] + counts["camelCase"]))
        if self._total < _FEWEST_FILES and counts["snake_case"] >= enough:
            self._habit = "snake_case"

    def is_suspect(self, name: str) -> bool:
        """A cheap question, which spares most names the rest."""
        return self._is_other_style(name) or any(map(self._pieces, split(name)))

    def departures(self, declaration: Declaration) -> Iterator[Departure]:
        if self._is_other_style(declaration.name):
            yield self._other_style(declaration)
        if style(declaration.name) in (None, self._usual):
            yield from self._run_together(declaration.name)

    def _is_other_style(self, name: str) -> bool:
        return style(name) not in (None, self._usual, self._habit)

    def _other_style(self, declaration: Declaration) -> Departure:
        name, how = declaration.name, style(declaration.name)
        counts, core = style_counts(self._vocabulary.document), unmarked(name)[1]
        parts = split(core) if how == "camelCase" else core.split("_")
        files = self._files.get(str(how), 0)
        others = sum(count for each, count in counts.items() if each)
        words = [piece for word in split(name) for piece in self._plain_pieces(word)]
        features = {
            "joined another way" if how in _JOININGS else str(how): 1.0,
            "joints": len(parts) - 1,
            "shortest part": min(map(len, parts)),
            "first part": len(parts[0]),
            "mixes styles": "_" in core and not (core.islower() or core.isupper()),
            "starts with an acronym": core[:2].isupper(),
            "names in its style": counts[how],
            "share in its style": counts[how] / (others + 1),
            "project's share in its style": files / self._total if files >= _FEWEST_FILES else 0,
        }
        if how in _JOININGS:
            message = f"`{name}` is {how}, where variables are {self._usual}"
        elif how == "PascalCase":
            message = f"`{name}` starts with a capital, as a type does"
        else:
            message = f"`{name}` is in capitals, as a constant is"
        return Departure(message, self._written(name, words), self._evidence(), features)

    def _evidence(self) -> str:
        agree = self._files.get(self._usual, 0)
        if agree >= _FEWEST_FILES and 2 * agree > self._total:
            return f"{agree} of {self._total} other files of this project use {self._usual}"
        return f"{self._usual} is the language's convention for variables"

    def _run_together(self, name: str) -> Iterator[Departure]:
        vocabulary, words = self._vocabulary, split(name)
        lexicon = vocabulary.lexicon
        for word in words:
            if not (pieces := self._pieces(word)):
                continue
            apart = self._spelled_apart(pieces)
            features = {
                "run together": 1.0,
                "pieces": len(pieces),
                "first piece is English": is_english(pieces[0]),
                "shortest piece": min(map(len, pieces)),
                "first piece": len(pieces[0]),
                "last piece": len(pieces[-1]),
                "rarest piece": min(map(lexicon.commonness, pieces)),
                "first piece's commonness": lexicon.commonness(pieces[0]),
                "last piece's commonness": lexicon.commonness(pieces[-1]),
                "English pieces": sum(map(lexicon.is_spelled_out, pieces)) / len(pieces),
                "pieces in other names": sum(
                    piece in vocabulary.declared or piece in vocabulary.used for piece in pieces
                )
                / len(pieces),
                "first piece is in other names": pieces[0] in vocabulary.declared
                or vocabulary.project_files(pieces[0]) > 0,
                "commonness": lexicon.commonness(word),
                "one edit from a word": bool(lexicon.neighbours(word)),
                "well-known misspelling": bool(listed_corrections(word)),
                "spelled apart in the file": bool(apart),
                "other code that has it": vocabulary.used[word],
                "texts that have it": vocabulary.written[word],
                "project files that have it": vocabulary.project_files(word),
                "a library's word": word in vocabulary.borrowed,
                "strange words in the file": vocabulary.strange_share,
            }
            mended = [
                piece
                for each in words
                for piece in (pieces if each == word else self._plain_pieces(each))
            ]
            listed = ", ".join(f"`{piece}`" for piece in pieces[:-1]) + f" and `{pieces[-1]}`"
            evidence = f"this file also writes `{apart}`" if apart else f"its words are {listed}"
            message = f"`{name}` runs words together"
            yield Departure(message, self._written(name, mended), evidence, features)

    def _pieces(self, word: str) -> tuple[str, ...]:
        lexicon, allowed = self._vocabulary.lexicon, self._vocabulary.allowed
        if not _SHORTEST_COMPOUND <= len(word) <= _LONGEST_COMPOUND or lexicon.is_frequent(word):
            return ()
        if not (word.isascii() and word.isalpha()) or is_english(word):
            return ()
        one = singular(word)
        if word in allowed or one in allowed or (one != word and lexicon.is_known(one)):
            return ()
        pieces = lexicon.pieces(word)
        if pieces and pieces[-1] in _SUFFIXES:
            return ()
        # So many scraps are found in any long word.
        if pieces and len(word) >= 3 * len(pieces) - 1:
            return pieces
        return self._with_a_short_form(word)

    def _with_a_short_form(self, word: str) -> tuple[str, ...]:
        """``userconf``: a common word, and the start of a word that the file uses."""
        vocabulary = self._vocabulary
        for cut in range(len(word) - 4, 2, -1):
            first, rest = word[:cut], word[cut:]
            is_a_word = vocabulary.lexicon.is_common(first) and is_english(first)
            if is_a_word and any(other.startswith(rest) for other in vocabulary.used):
                return first, rest
        return ()

    def _plain_pieces(self, word: str) -> tuple[str, ...]:
        """The word, or its pieces where there is no doubt of them."""
        pieces, lexicon = self._pieces(word), self._vocabulary.lexicon
        is_plain = pieces and all(map(lexicon.is_spelled_out, pieces))
        is_split = pieces and (is_plain or self._spelled_apart(pieces))
        return pieces if is_split and not lexicon.is_common(word) else (word,)

    def _spelled_apart(self, pieces: tuple[str, ...]) -> str:
        for words, name in self._vocabulary.spellings.items():
            if pieces[0] in words and words[words.index(pieces[0]) :][: len(pieces)] == pieces:
                return name
        return ""

    def _written(self, name: str, words: list[str]) -> str:
        """With the name's marks, and its acronyms as they were: ``RouteURL`` gives ``routeURL``."""
        before, _, after = unmarked(name)
        if self._usual == "snake_case" or name.isupper():
            return before + join(words, self._usual) + after
        spelled = [name[start:end] for start, end in word_spans(name)]
        acronyms = {word.lower(): word for word in spelled if word.isupper() and len(word) < 4}
        rest = [acronyms.get(word, word.capitalize()) for word in words[1:]]
        return before + "".join([*words[:1], *rest]) + after
