"""The words of a file and its project, and which of them somebody else chose."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import combinations

from naturalize.analysis.context import Context
from naturalize.analysis.names.foreign import is_made_of_words, is_strange
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.lexicon import Lexicon
from naturalize.analysis.names.tables import LANGUAGE, OF_NAMES, WORDS
from naturalize.semantic.comments import comment_texts
from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.expressions import Reference
from naturalize.semantic.habits import ANY, NAMES
from naturalize.semantic.name_graph import Variable
from naturalize.text.spelling import LONGEST_WORD
from naturalize.text.words import camel, place_of, singular, split, words_of

# Both are for prose. A capital in the middle of a sentence marks a proper name, or a German noun.
_HOST = r"://([\w.-]+)"
_PROPER = r"(?<![\w@])[a-z]+ ([A-Z][a-z]{3,})\b"
_SHORTEST, _MOST_WORDS = 5, 12
_FEWEST_IN_NAMES, _FEWEST_IN_TEXT, _FOREIGN_SHARE = 2, 4, 0.25
_FEWEST_UNKNOWN, _UNKNOWN_SHARE = 5, 2 / 3
_FEWEST_FILES, _OTHER = 3, "other"
_LAST_LATIN = "\u024f"


class Vocabulary:
    """Each part is worked out on first use, and most files need few."""

    def __init__(self, context: Context) -> None:
        self.document = context.document
        self.lexicon = context.model(Lexicon.load)
        self.allowed = context.words
        self._habits = context.habits
        declarations = self.document.declarations
        self.unsettled = [each for each in declarations if not context.is_settled(each.start)]
        """The declarations about which a finding would be shown."""

    def variable(self, declaration: Declaration) -> Variable | None:
        """If no other file can see it, so that it can be renamed here."""
        is_one = declaration.kind in VARIABLES
        return name_graph(self.document).by_binding.get(declaration) if is_one else None

    @cached_property
    def _choices(self) -> list[Declaration]:
        return [each for each in self.document.declarations if not each.is_imposed]

    @cached_property
    def chosen(self) -> set[str]:
        """The names that the file declares of its own choice."""
        return {each.name for each in self._choices}

    @cached_property
    def declared(self) -> Counter[str]:
        """For each word, how many of the chosen names have it."""
        return Counter(words_of(self.chosen))

    @cached_property
    def first_chosen(self) -> dict[str, int]:
        """For each unusual word, where the first of those names is declared."""
        chosen = reversed(self._choices)
        return {w: each.start for each in chosen for w in self.lexicon.unusual_words(each.name)}

    @cached_property
    def names(self) -> set[str]:
        """Every name in the code, declared or used."""
        return {token.text for token in set(self.document.tokens).difference(self.document.strings)}

    def spelled_with(self, words: tuple[str, ...]) -> list[str]:
        """Those names that have these words in a row."""
        if words[0] not in self.declared and words[0] not in self.used:
            return []
        names = (name for name in self.names if words[0] in split(name))
        return sorted(name for name in names if place_of(words, split(name)) is not None)

    def has_in_place(self, words: tuple[str, ...], place: int, word: str) -> bool:
        """Another name has ``word`` beside a word that is next to that place."""
        mended = (*words[:place], word, *words[place + 1 :])
        pairs = (mended[max(place - 1, 0) : place + 1], mended[place : place + 2])
        if any(len(pair) == 2 and self.spelled_with(pair) for pair in pairs):
            return True
        return len(words) > 1 and self.namesake_files(camel(mended)) > 0

    def written_apart(self, word: str) -> tuple[str, ...]:
        """The words that make it, where a name or a string of the file has them in a row."""
        for text in sorted(each for each in self.names | self.quoted if word in each.lower()):
            words = split(text)
            for start, end in combinations(range(min(len(words), _MOST_WORDS) + 1), 2):
                if end - start > 1 and "".join(words[start:end]) == word:
                    return words[start:end]
        return ()

    def is_a_key(self, name: str) -> bool:
        """A member of an object other than ``this``, or the key that ``{ name }`` implies."""
        document = self.document
        if any(key.text == name for key in document.keys):
            return True
        free = [token for token in document.tokens if token.text == name and not token.binding]
        uses = (document.expression_at(token.start) for token in free)
        return any(
            isinstance(use, Reference) and use.receiver and not use.is_on_this for use in uses
        )

    @cached_property
    def used(self) -> Counter[str]:
        """For each word, how many names have it that the file uses and did not choose."""
        return Counter(words_of(self.names - self.chosen))

    @cached_property
    def quoted(self) -> set[str]:
        return {token.text for token in self.document.strings}

    def is_quoted(self, word: str) -> bool:
        return any(word in split(text) for text in self.quoted)

    @cached_property
    def _texts(self) -> str:
        return "\n".join([*sorted(self.quoted), *comment_texts(self.document)])

    @cached_property
    def written(self) -> Counter[str]:
        """The words of comments and strings, other than where they quote a chosen name."""
        return Counter(words_of(set(self._texts.split()) - self.chosen))

    def is_allowed(self, word: str) -> bool:
        """It is one of the config's words, or the plural of one."""
        return bool(self.allowed) and (word in self.allowed or singular(word) in self.allowed)

    def has(self, word: str) -> bool:
        return word in self.declared or word in self.used or word in self.written

    def project_files(self, word: str) -> int:
        """Roughly how many of the project's other files declare a name with this word."""
        return self._habits.rough_count(WORDS, ANY, word)

    def namesake_files(self, name: str) -> int:
        """Roughly how many of them have a variable called so."""
        return self._habits.rough_count(NAMES, ANY, name)

    def is_the_projects(self, word: str) -> bool:
        """Another file of the project chose it, so it is no library's."""
        return self.project_files(word) > 0 or word in self._imported[True]

    @cached_property
    def borrowed(self) -> set[str]:
        """Words that others chose: of libraries, hosts and global classes."""
        texts = re.findall(_HOST, self._texts) if "://" in self._texts else []
        texts += [name.text for name in self.document.unresolved if name.text[:1].isupper()]
        return self._imported[False].union(words_of(texts))

    def is_a_proper_name(self, word: str) -> bool:
        if word.capitalize() not in self._texts:
            return False
        return word in words_of(set(re.findall(_PROPER, self._texts)) - self.chosen)

    @cached_property
    def _imported(self) -> dict[bool, set[str]]:
        """The words of imports, by whether the module is visibly the project's own."""
        traits = self.document.traits
        found: dict[bool, set[str]] = {True: set(), False: set()}
        for names in self.document.imports:
            is_own = traits.is_own_module(names[-1].text)
            found[is_own].update(words_of(name.text for name in names))
        return found

    @cached_property
    def strange_share(self) -> float:
        """Of the long words in the file's names, the share that are nowhere near English."""
        return self._strange_share(_long(self.declared), _FEWEST_IN_NAMES)

    @property
    def language(self) -> str:
        """That of the file's names."""
        return _OTHER if self._is_foreign(self.declared, _FEWEST_IN_NAMES) else "English"

    @cached_property
    def is_foreign(self) -> bool:
        """Many words are nowhere near English: of the file's names or texts, or the project's."""
        files = partial(self._habits.rough_count, LANGUAGE, OF_NAMES)
        return (
            self.language == _OTHER
            or files(_OTHER) >= max(_FEWEST_FILES, _FOREIGN_SHARE * files())
            or self._is_foreign(self.written, _FEWEST_IN_TEXT)
        )

    def _is_foreign(self, words: Iterable[str], fewest: int) -> bool:
        long = _long(words)
        # In most files too few words are even uncommon, and no list need be read.
        uncommon = len(long) - sum(map(self.lexicon.is_common, long))
        if uncommon < max(fewest, _FOREIGN_SHARE * len(long)):
            return False
        # Spanish and French are near English, but nobody mistypes most words.
        unknown = [word for word in long if not is_made_of_words(self.lexicon, word)]
        if len(unknown) >= max(_FEWEST_UNKNOWN, _UNKNOWN_SHARE * len(long)):
            return True
        return self._strange_share(long, fewest) >= _FOREIGN_SHARE

    def _strange_share(self, long: list[str], fewest: int) -> float:
        lexicon = self.lexicon
        strange = [w for w in long if not lexicon.is_common(w) and is_strange(lexicon, w)]
        if len(strange) >= fewest:
            strange = [w for w in strange if not self.is_allowed(w) and w not in self.borrowed]
        return len(strange) / len(long) if len(strange) >= fewest else 0


def _long(words: Iterable[str]) -> list[str]:
    # Only a language in Latin letters has words that look like slips for English ones.
    long = [word for word in words if _SHORTEST <= len(word) <= LONGEST_WORD and word.isalpha()]
    return [word for word in long if word.isascii() or max(word) <= _LAST_LATIN]
