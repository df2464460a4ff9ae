"""Words that the name model cannot know, although they are written out."""

from naturalize.analysis.names.spellings import Spelling
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.text.english import is_english

_WRITTEN_OUT = 6
"""A shorter word that is not English is more likely an abbreviation."""


def beyond_the_model(spelling: Spelling, vocabulary: Vocabulary) -> str:
    """Why the name's low score says nothing about it, or ``""``."""
    if any(map(vocabulary.is_allowed, spelling.words)):
        return "it has one of the config's words"
    if not all(word.isascii() for word in spelling.words):
        return "it is not in English letters"
    strange = [word for word in spelling.words if not is_english(word)]
    if spelling.is_readable or not strange or min(map(len, strange)) < _WRITTEN_OUT:
        return ""
    if all(_is_a_slip(word, vocabulary) for word in strange):
        return "it is one letter from an English word, so only its spelling is in doubt"
    return "the code is in another language" if vocabulary.is_foreign else ""


def _is_a_slip(word: str, vocabulary: Vocabulary) -> bool:
    """A letter before or after a word, as in ``bimage``, is put there on purpose."""
    near = vocabulary.lexicon.neighbours(word)
    return bool(near) and near[0] not in (word[1:], word[:-1])
