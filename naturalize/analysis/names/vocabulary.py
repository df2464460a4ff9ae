"""The words of a file and its project, and which of them somebody else chose."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from naturalize.analysis.context import Context
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.lexicon import Lexicon
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import ANY
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.tokens import within
from naturalize.text.english import listed_corrections
from naturalize.text.words import singular, split

_HOST = re.compile(r"\w://([\w.-]+)")
# A capital in the middle of a sentence marks a proper name, or a German noun.
_PROPER = re.compile(r"(?<![\w@])[a-z]+ ([A-Z][a-z]{3,})\b")
_OWN_MODULE = (".", "/", "@/", "~", "#", "src/")
_SHORTEST = 5
_FEWEST_IN_NAMES, _FEWEST_IN_TEXT, _FOREIGN_SHARE = 2, 4, 0.25
_FEWEST_FILES, _OTHER = 3, "other"
_LAST_LATIN = "\u024f"


class Vocabulary:
    """Each part is worked out on first use, and most files need few."""

    def __init__(self, context: Context) -> None:
        self.document = context.document
        self.lexicon = context.model(Lexicon.load)
        self.allowed = context.words
        self._habits = context.habits

    @cached_property
    def _variables(self) -> dict[Declaration, Variable]:
        return {variable.binding: variable for variable in name_graph(self.document).variables}

    def variable(self, declaration: Declaration) -> Variable | None:
        """If no other file can see it, so that it can be renamed here."""
        return None if declaration.kind == "function" else self._variables.get(declaration)

    @cached_property
    def chosen(self) -> set[str]:
        """The names that the file declares of its own choice."""
        return {each.name for each in self.document.declarations if not each.is_imposed}

    @cached_property
    def declared(self) -> Counter[str]:
        """For each word, how many of the chosen names have it."""
        return _count(self.chosen)

    @cached_property
    def names(self) -> set[str]:
        """Every name in the code, declared or used."""
        strings = set(self.document.strings)
        return {token.text for token in self.document.tokens if token not in strings}

    @cached_property
    def spellings(self) -> dict[tuple[str, ...], str]:
        """Those names by their words."""
        return {split(name): name for name in sorted(self.names)}

    @cached_property
    def keys(self) -> set[str]:
        """The members of objects other than ``this``, and the keys that ``{ name }`` implies."""
        document = self.document
        owned = [(member.name, member.receiver) for member in document.members]
        members = {name for name, owner in owned if owner and owner.kind != "this"}
        return members.union(key.text for key in document.keys)

    @cached_property
    def used(self) -> Counter[str]:
        """For each word, how many names have it that the file uses and did not choose."""
        return _count(self.names - self.chosen)

    @cached_property
    def quoted(self) -> set[str]:
        return {token.text for token in self.document.strings}

    @cached_property
    def _texts(self) -> str:
        comments = [self.document.text(*span) for span in self.document.comments]
        return "\n".join([*sorted(self.quoted), *comments])

    @cached_property
    def written(self) -> Counter[str]:
        """The words of comments and strings, other than where they quote a chosen name."""
        return _count(set(self._texts.split()) - self.chosen)

    def has(self, word: str) -> bool:
        return word in self.declared or word in self.used or word in self.written

    def project_files(self, word: str) -> int:
        """How many of the project's other files declare a name with this word."""
        return self._habits.table("words").get(ANY, {}).get(word, 0)

    def is_the_projects(self, word: str) -> bool:
        """Another file of the project chose it, so it is no library's."""
        return self.project_files(word) > 0 or word in self._imported[True]

    @cached_property
    def borrowed(self) -> set[str]:
        """Words that others chose: of libraries, hosts and global classes."""
        texts = _HOST.findall(self._texts)
        texts += [name.text for name in self.document.unresolved if name.text.istitle()]
        return self._imported[False].union(_count(texts))

    @cached_property
    def proper(self) -> set[str]:
        return set(_count(set(_PROPER.findall(self._texts)) - self.chosen))

    @cached_property
    def _imported(self) -> dict[bool, set[str]]:
        """The words of imports, by whether the module is visibly the project's own."""
        document = self.document
        kinds, tokens = document.grammar.imports, document.tokens
        imports = [
            within(tokens, n.start, n.end) for n in document.root.children if n.kind in kinds
        ]
        imports += [[module] for call, module in pairwise(tokens) if call.text == "require"]
        found: dict[bool, set[str]] = {True: set(), False: set()}
        for names in filter(None, imports):
            is_own = names[-1].text.startswith(_OWN_MODULE)
            found[is_own].update(_count(name.text for name in names))
        return found

    @cached_property
    def strange_share(self) -> float:
        """Of the long words in the file's names, the share that are nowhere near English."""
        return self._strange_share(self.declared, _FEWEST_IN_NAMES)

    @property
    def language(self) -> str:
        """That of the file's names."""
        return _OTHER if self.strange_share >= _FOREIGN_SHARE else "English"

    @cached_property
    def is_foreign(self) -> bool:
        """Many words are nowhere near English: of the file's names or texts, or the project's."""
        files = self._habits.table("language").get("names", {})
        return (
            self.language == _OTHER
            or files.get(_OTHER, 0) >= max(_FEWEST_FILES, _FOREIGN_SHARE * sum(files.values()))
            or self._strange_share(self.written, _FEWEST_IN_TEXT) >= _FOREIGN_SHARE
        )

    def _strange_share(self, words: Iterable[str], fewest: int) -> float:
        # Only a language in Latin letters has words that look like slips for English ones.
        long = [w for w in words if len(w) >= _SHORTEST and w.isalpha() and max(w) <= _LAST_LATIN]
        strange = sum(not self._is_near_english(w) and w not in self.borrowed for w in long)
        return strange / len(long) if strange >= fewest else 0

    def _is_near_english(self, word: str) -> bool:
        """A word, words run together, a slip for a word, or a hexadecimal number."""
        lexicon = self.lexicon
        if lexicon.is_known(word) or lexicon.is_known(singular(word)) or not word.strip("abcdef"):
            return True
        if not word.isascii():
            return False
        if word in self.allowed or listed_corrections(word) or self._is_run_together(word):
            return True
        return any(map(lexicon.is_frequent, lexicon.neighbours(word)))

    def _is_run_together(self, word: str) -> bool:
        """The other half of ``playerimg``, ``custid`` or ``hurtb`` may be any abbreviation."""
        lexicon = self.lexicon
        if word.endswith("id") or (word[-1] not in "aeio" and lexicon.is_known(word[:-1])):
            return True
        for cut in range(2, len(word) - 1):
            if any(
                len(half) > 3 and lexicon.is_frequent(half) for half in (word[:cut], word[cut:])
            ):
                return True
        return any(len(piece) > 4 for piece in lexicon.pieces(word))


def _count(names: Iterable[str]) -> Counter[str]:
    return Counter([word for name in names for word in split(name)])
