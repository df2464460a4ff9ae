"""The words in and above a method.

They are wanted for every method of a file, so they are read from the source, with no tree walk.
"""

from naturalize.analysis.methods.effects import spellings
from naturalize.scoring.matcher.tokens import stem
from naturalize.semantic.doc_summaries import remarks
from naturalize.semantic.functions import Function
from naturalize.text.words import distinct_words

Stems = frozenset[str]


def stems_in_code(method: Function) -> Stems:
    """Those of its signature and body, without its name."""
    source = method.document.source
    before = source[method.start : method.name_start]
    return _stems(before + b" " + source[max(method.name_end, method.start) : method.end])


def stems_in_comments(method: Function) -> Stems:
    return _stems(remarks(method.document, method.doc_start))


def mentions(method: Function, name: str) -> bool:
    return name.encode() in _after_name(method) and name in spellings(method)


def contains_any(method: Function, words: tuple[str, ...]) -> bool:
    """In any case, and also as part of a longer word."""
    code = _after_name(method).lower()
    return any(word.encode() in code for word in words)


def _after_name(method: Function) -> bytes:
    return method.document.source[method.name_end : method.end]


def _stems(text: bytes) -> Stems:
    return frozenset(map(stem, distinct_words(text.decode(errors="replace"))))
