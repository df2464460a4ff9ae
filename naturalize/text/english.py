"""Which words are English."""

from functools import cache, lru_cache

from naturalize.resources import shipped


@cache
def _word_list(name: str) -> bytes:
    return b"\n" + (shipped("models") / "english" / name).read_bytes()


@lru_cache(maxsize=1 << 14)
def is_english(word: str) -> bool:
    return _is_listed(word, "words.txt")


def is_rare_english(word: str) -> bool:
    """A word of a trade, such as ``statin``, that is one letter from an everyday one."""
    return _is_listed(word, "rare.txt")


def _is_listed(word: str, name: str) -> bool:
    """Bisects the sorted file, which is quicker than loading it for the few words in doubt."""
    text, wanted = _word_list(name), word.encode(errors="replace")
    low, high = 0, len(text) - 1
    while low < high:
        start = text.rfind(b"\n", 0, (low + high) // 2 + 1)
        end = text.find(b"\n", start + 1)
        found = text[start + 1 : end].rstrip()
        if found == wanted:
            return True
        low, high = (end, high) if found < wanted else (low, start)
    return False
