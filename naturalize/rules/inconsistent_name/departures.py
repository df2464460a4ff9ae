"""The ways in which a name's casing can depart from the convention."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from naturalize.analysis.names.styles import style_counts
from naturalize.analysis.names.tables import CASING, SOME_STYLE, USUAL_STYLE
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.rules.inconsistent_name.excuses import FILES_OF_A_HABIT, LITERALS
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habits
from naturalize.text.casing import Style, restyled, style, unmarked
from naturalize.text.english import (
    PREFIXES,
    is_an_able_form,
    is_english,
    is_rare_english,
    listed_corrections,
    regular_stems,
    without_prefix,
)
from naturalize.text.words import camel, other_number, singular, split

MIXED = "share of the project's files with some snake_case"

_CLEAR_SHARE, _FEWEST_FILES, _FEWEST_NAMES = 0.75, 5, 6
_TOLERATED_SHARE = 0.05
_JOININGS = ("snake_case", "camelCase")
_SUFFIXES = ("or", "er", "ed", "able", "less", "let", "like")
_SHORTEST_COMPOUND, _LONG_COMPOUND, _LONGEST_WORD = 5, 9, 17
_MOST_PIECES = 9


class Departure(NamedTuple):
    """``describe`` gives a message, a suggestion and the evidence. Few departures need either."""

    features: Callable[[], Mapping[str, float]]
    describe: Callable[[], tuple[str, str, str]]
    veto: str = ""


def is_an_action(declaration: Declaration) -> bool:
    return declaration.is_called or declaration.function is not None


def _belongs_in_capitals(declaration: Declaration) -> bool:
    if not (declaration.is_static and declaration.is_final):
        return False
    value = declaration.value
    return (value is not None and value.kind in LITERALS) or declaration.name[0].isupper()


def _is_a_regular_form(word: str) -> bool:
    """As ``orchestrator`` and ``snapshotted`` are, which also end in ``tor`` and ``ted``."""
    return any(is_english(stem) for suffix in _SUFFIXES for stem in regular_stems(word, suffix))


class Convention:
    """How variables are written: as the language has it, unless the project clearly differs."""

    def __init__(self, vocabulary: Vocabulary, habits: Habits) -> None:
        self._vocabulary, self._habits = vocabulary, habits
        self._files = partial(habits.rough_count, CASING, USUAL_STYLE)
        self._total = self._files()
        enough = max(_FEWEST_FILES, _CLEAR_SHARE * self._total)
        styles: tuple[Style, ...] = ("snake_case", "PascalCase", "UPPER_CASE")
        self._habit = next((how for how in styles if self._files(how) >= enough), None)
        self._usual: Style = "snake_case" if self._habit == "snake_case" else "camelCase"
        self._accepted = (None, self._usual, self._habit)

    def is_suspect(self, name: str) -> bool:
        """A cheap question, which spares most names the rest."""
        if style(name) not in self._accepted:
            return style(name) != "snake_case" or not self._is_a_lone_snake_case_file
        return any(map(self._pieces, self._vocabulary.lexicon.unusual_words(name)))

    @cached_property
    def _is_a_lone_snake_case_file(self) -> bool:
        """A file that is all there is to go by may have a habit, but cannot condemn camelCase."""
        if self._total >= _FEWEST_FILES:
            return False
        counts = style_counts(self._vocabulary.document)
        enough = max(_FEWEST_NAMES, _CLEAR_SHARE * (counts["snake_case"] + counts["camelCase"]))
        return counts["snake_case"] >= enough

    def departures(self, suspect: Declaration) -> Iterator[Departure]:
        name = suspect.name
        if style(name) not in self._accepted:
            yield Departure(
                partial(self._style_features, name),
                partial(self._describe_style, suspect),
                self._why_this_style(name),
            )
        elif style(name) in (None, self._usual):
            words = filter(self._pieces, self._vocabulary.lexicon.unusual_words(name))
            # Acronyms that follow each other, as in `isHTMLSVG`, have no capital left to add.
            for word in (word for word in words if word.upper() not in name):
                yield Departure(
                    partial(self._compound_features, suspect, word),
                    partial(self._describe_compound, suspect, word),
                    self._why_one_word(word),
                )

    def _why_this_style(self, name: str) -> str:
        how, core = style(name), unmarked(name)[1]
        if name.startswith(self._vocabulary.document.traits.keywords.runtime_marks):
            return "it is marked as a name that a tool or a runtime knows"
        if self._is_of_a_formula(how, core):
            return "it is spelled as in a formula or a specification"
        if how != "snake_case":
            return ""
        stem, _, variant = core.rpartition("_")
        if style(stem) == "camelCase" and variant[:1].islower():
            others = (other for other in self._vocabulary.chosen if other != name)
            if any(o.partition("_")[0] == stem or o.endswith("_" + variant) for o in others):
                return "the underscore sets off one variant from another"
        is_tolerated = self._mixed_files >= max(FILES_OF_A_HABIT, _TOLERATED_SHARE * self._total)
        if is_tolerated and style_counts(self._vocabulary.document)["snake_case"] > 1:
            return "this file mixes in snake_case, as many files of the project do"
        return ""

    @property
    def _mixed_files(self) -> int:
        return self._habits.rough_count(CASING, SOME_STYLE, "snake_case")

    def _is_of_a_formula(self, how: Style | None, core: str) -> bool:
        """``dx_dt`` joins no words, and the capitals of ``Xbits`` and ``ABI`` are symbols."""
        is_known, words = self._vocabulary.lexicon.is_known, split(core)
        if how == "snake_case":
            return all(len(p) < 3 or (len(p) == 3 and not is_known(p)) for p in core.split("_"))
        if how == "UPPER_CASE":
            return 1 < len(core) < 4 and not is_english(core.lower())
        # Three letters are a letter and a word by chance, as in `CartSer`.
        long = [word for word in words if len(word) > 3]
        is_marked = any(not is_known(word) and is_known(word[1:]) for word in long)
        return how == "PascalCase" and (is_marked or len(words[0]) == 1)

    def _why_one_word(self, word: str) -> str:
        vocabulary, forms = self._vocabulary, (word, other_number(word))
        if sum(map(vocabulary.project_files, forms)) >= _FEWEST_FILES:
            return "the project writes it as one word"
        if any(form in vocabulary.used or form in vocabulary.written for form in forms):
            return "it is one word in a string, a comment or a name from elsewhere"
        return ""

    def _style_features(self, name: str) -> dict[str, float]:
        how = style(name)
        counts, core = style_counts(self._vocabulary.document), unmarked(name)[1]
        parts = split(core) if how == "camelCase" else core.split("_")
        files = self._files(str(how))
        others = sum(count for each, count in counts.items() if each)
        return {
            "joined another way" if how in _JOININGS else str(how): 1.0,
            "joints": len(parts) - 1,
            "shortest part": min(map(len, parts)),
            "first part": len(parts[0]),
            "mixes styles": "_" in core and not (core.islower() or core.isupper()),
            "starts with an acronym": core[:2].isupper(),
            "names in its style": counts[how],
            "share in its style": counts[how] / (others + 1),
            MIXED: self._mixed_files / (self._total + _FEWEST_FILES) if how == "snake_case" else 0,
            "project's share in its style": files / self._total if files >= _FEWEST_FILES else 0,
        }

    def _describe_style(self, declaration: Declaration) -> tuple[str, str, str]:
        name = declaration.name
        words = [piece for word in split(name) for piece in self._plain_pieces(word)]
        if _belongs_in_capitals(declaration):
            message = f"`{name}` is a constant, and is not in capitals"
            return message, restyled(name, words, "UPPER_CASE"), "that is the language's convention"
        how, files = style(name), self._habits.table(CASING).get(USUAL_STYLE, {})
        agree, total = files.get(self._usual, 0), sum(files.values())
        if how in _JOININGS:
            message = f"`{name}` is {how}, where variables are {self._usual}"
        elif how == "PascalCase":
            message = f"`{name}` starts with a capital, as a type does"
        else:
            message = f"`{name}` is in capitals, as a constant is"
        if agree >= _FEWEST_FILES and 2 * agree > total:
            evidence = f"{agree} of {total} other files of this project use {self._usual}"
        else:
            evidence = f"{self._usual} is the language's convention for variables"
        return message, restyled(name, words, self._usual), evidence

    def _compound_features(self, declaration: Declaration, word: str) -> dict[str, float]:
        vocabulary, pieces = self._vocabulary, self._pieces(word)
        lexicon = vocabulary.lexicon
        in_names = [piece in vocabulary.declared or piece in vocabulary.used for piece in pieces]
        apart = camel([p for w in split(declaration.name) for p in (pieces if w == word else (w,))])
        return {
            "run together": 1.0,
            "pieces": len(pieces),
            # English joins nouns into one word, but not a verb and its object.
            "names an action": is_an_action(declaration) and declaration.name.startswith(word),
            "its other words are apart": len(split(declaration.name)) > 1,
            "first piece is English": is_english(pieces[0]),
            "English compounds with the first piece": lexicon.compounds_from(pieces[0]),
            "shortest piece": min(map(len, pieces)),
            "longest piece": max(map(len, pieces)),
            "first piece": len(pieces[0]),
            "last piece": len(pieces[-1]),
            "rarest piece": min(map(lexicon.commonness, pieces)),
            "first piece's commonness": lexicon.commonness(pieces[0]),
            "last piece's commonness": lexicon.commonness(pieces[-1]),
            "English pieces": sum(map(lexicon.is_spelled_out, pieces)) / len(pieces),
            "pieces in other names": sum(in_names) / len(pieces),
            "first piece is in other names": pieces[0] in vocabulary.declared
            or vocabulary.project_files(pieces[0]) > 0,
            "commonness": max(map(lexicon.commonness, (word, singular(word)))),
            "one edit from a word": bool(lexicon.neighbours(word)),
            "well-known misspelling": bool(listed_corrections(word)),
            "spelled apart in the file": bool(vocabulary.spelled_with(pieces)),
            "project files with its rarest piece": min(map(vocabulary.project_files, pieces)),
            "project files with it spelled apart": vocabulary.namesake_files(apart),
            "project files that have it": vocabulary.project_files(word),
            "strange words in the file": vocabulary.strange_share,
            "other words that the file runs together": self._compounds - 1,
        }

    @cached_property
    def _compounds(self) -> int:
        unusual = map(self._vocabulary.lexicon.unusual_words, self._vocabulary.chosen)
        return sum(bool(self._pieces(word)) for word in set().union(*unusual))

    def _describe_compound(self, declaration: Declaration, word: str) -> tuple[str, str, str]:
        name, pieces = declaration.name, self._pieces(word)
        mended = [
            piece
            for each in split(name)
            for piece in (pieces if each == word else self._plain_pieces(each))
        ]
        listed = ", ".join(f"`{piece}`" for piece in pieces[:-1]) + f" and `{pieces[-1]}`"
        apart = self._vocabulary.spelled_with(pieces)
        evidence = f"this file also writes `{apart[0]}`" if apart else f"its words are {listed}"
        how: Style = "UPPER_CASE" if _belongs_in_capitals(declaration) else self._usual
        return f"`{name}` runs words together", restyled(name, mended, how), evidence

    def _pieces(self, word: str) -> tuple[str, ...]:
        """Of an unusual word."""
        lexicon = self._vocabulary.lexicon
        if len(word) < _SHORTEST_COMPOUND or lexicon.is_known_in_either_number(word):
            return ()
        if self._vocabulary.is_allowed(word):
            return ()
        one, pieces = singular(word), lexicon.pieces(word)
        is_derived = (len(pieces) == 2 and pieces[0] in PREFIXES) or is_an_able_form(one)
        # `preflight` is also `pref` and `light`.
        is_derived = is_derived or (len(pieces) == 2 and any(map(is_english, without_prefix(word))))
        is_derived = is_derived or _is_a_regular_form(one)
        if pieces and (is_derived or pieces[-1] in _SUFFIXES or is_rare_english(one)):
            return ()
        compound = "".join(pieces[:2])
        if len(pieces) > 2 and (is_rare_english(compound) or compound in self._vocabulary.used):
            pieces = (compound, *pieces[2:])
        # So many scraps are found in any long word.
        if len(pieces) == 2 or (pieces and not any(map(self._is_a_scrap, pieces))):
            return pieces
        return self._with_a_short_form(word)

    def _is_a_scrap(self, piece: str) -> bool:
        lexicon = self._vocabulary.lexicon
        if len(piece) < 3:
            return not lexicon.is_spelled_out(piece)
        return len(piece) == 3 and not lexicon.is_frequent(piece)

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
        vocabulary = self._vocabulary
        lexicon = vocabulary.lexicon
        if len(word) >= _LONG_COMPOUND and not lexicon.is_known(word):
            if written := vocabulary.written_apart(word):
                return written
            if len(word) > _LONGEST_WORD and (pieces := lexicon.pieces(word, _MOST_PIECES)):
                return pieces if all(map(lexicon.is_known, pieces)) else (word,)
        pieces = self._pieces(word) if lexicon.unusual_words(word) else ()
        is_plain = all(map(lexicon.is_spelled_out, pieces))
        return pieces if pieces and (is_plain or vocabulary.spelled_with(pieces)) else (word,)
