"""Signs that a word which looks like a slip is meant: a brand, or a word of another language."""

import re
from collections.abc import Iterable
from functools import cached_property

from naturalize.analysis.names.lexicon import Lexicon
from naturalize.semantic.document import Document
from naturalize.text.words import singular, split

_ADDRESS = re.compile(rb"""\b(?:require|import)\(\s*["'`]([^"'`\n]+)|\w://([\w.-]+)""")
# A capital in the middle of a sentence marks a proper name, or a German noun.
_PROPER = re.compile(rb"(?<![\w@])[a-z]+ ([A-Z][a-z]{4,})\b")
_HEXADECIMAL = re.compile("[a-f]+")
_SHORTEST = 5
_FEWEST_IN_NAMES, _SHARE_OF_NAMES = 2, 0.2
_FEWEST_IN_TEXT, _SHARE_OF_TEXT = 4, 0.2


class Vocabulary:
    """``words`` are all those of the file: in code, strings and comments."""

    def __init__(self, document: Document, lexicon: Lexicon, words: Iterable[str]) -> None:
        self._document = document
        self._lexicon = lexicon
        self._words = words

    @cached_property
    def borrowed(self) -> set[str]:
        """Words that others chose: of modules, hosts, global classes and proper names."""
        document, source = self._document, self._document.source
        imports = document.grammar.imports
        spans = [(node.start, node.end) for node in document.root.children if node.kind in imports]
        spans += [match.span(match.lastindex or 0) for match in _ADDRESS.finditer(source)]
        texts = [document.text(*span) for span in spans]
        texts += [node.text for node in document.unresolved if node.text.istitle()]
        declared = {binding.name for binding in document.bindings}
        texts += {name.decode() for name in _PROPER.findall(source)} - declared
        return {word for token in re.findall(r"\w+", " ".join(texts)) for word in split(token)}

    @cached_property
    def is_foreign(self) -> bool:
        """Many of the file's names, or of all its words, are nowhere near English."""
        document = self._document
        names = [binding.name for binding in document.bindings if binding.kind != "import"]
        names += [method.name for method in document.methods]
        chosen = {word for name in names for word in split(name)}
        return self._is_strange(chosen, _FEWEST_IN_NAMES, _SHARE_OF_NAMES) or self._is_strange(
            self._words, _FEWEST_IN_TEXT, _SHARE_OF_TEXT
        )

    def _is_strange(self, words: Iterable[str], fewest: int, share: float) -> bool:
        long = [w for w in words if len(w) >= _SHORTEST and w.isalpha() and w not in self.borrowed]
        strange = [word for word in long if not self._is_near_english(word)]
        return len(strange) >= max(fewest, share * len(long))

    def _is_near_english(self, word: str) -> bool:
        """A word, a word run together with another, or a slip for a word."""
        known = self._lexicon.is_known
        if known(word) or known(singular(word)):
            return True
        if _HEXADECIMAL.fullmatch(word):
            return True
        frequent = self._lexicon.is_frequent
        for cut in range(2, len(word) - 1):
            # The other half of `playerimg` or `roomno` may be any abbreviation.
            if any(len(half) > 3 and frequent(half) for half in (word[:cut], word[cut:])):
                return True
        return word.isascii() and any(map(frequent, self._lexicon.neighbours(word)))
