"""Write ``models/english/misspellings.txt`` from the dictionary in the source of ``typos``.

python -m naturalize.training.misspellings word_codegen.rs > misspellings.txt
"""

import argparse
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from naturalize.text.english import LINE_KEY, evident_corrections
from naturalize.text.spelling import shared_start

_ENTRY = re.compile(r'Ascii\("([a-z]{3,})"\),\s*&\[([^]]*)\]')
_CORRECTION = re.compile('"([a-z]+)"')


def lines(dictionary: str) -> Iterator[str]:
    """``recieve`` and ``reciept`` give ``reci ept eve:3ei2``."""
    entries = {word: _CORRECTION.findall(meant) for word, meant in _ENTRY.findall(dictionary)}
    corrected = sorted(word for word in entries if entries[word])
    for prefix, words in groupby(corrected, key=lambda word: word[:LINE_KEY]):
        yield " ".join([prefix, *(_entry(word, entries[word]) for word in words)])


def _entry(word: str, meant: list[str]) -> str:
    rest = word[LINE_KEY:]
    is_evident = len(meant) == 1 and evident_corrections(word) == tuple(meant)
    return rest if rest and is_evident else f"{rest}:{','.join(_patch(word, m) for m in meant)}"


def _patch(word: str, meant: str) -> str:
    """Unlike ``difference``, it keeps at most what one digit can count at either end."""
    first = min(9, shared_start(word, meant))
    last = min(9, shared_start(word[first:][::-1], meant[first:][::-1]))
    return f"{first}{meant[first : len(meant) - last]}{last}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    print(*lines(parser.parse_args().dictionary.read_text(encoding="utf-8")), sep="\n")


if __name__ == "__main__":
    main()
