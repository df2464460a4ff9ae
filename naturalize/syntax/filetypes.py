"""What a path says about a file: its language, and whether it is a test."""

import re
from typing import Literal, get_args

Language = Literal["java", "javascript"]
"""The front end and the models that serve a file. JSX and TypeScript count as JavaScript."""

Dialect = Literal["java", "javascript", "typescript", "tsx", "vue", "svelte"]
"""How a file is parsed: by one grammar, or as a component whose scripts name their own."""

COMPONENTS: tuple[Dialect, ...] = ("vue", "svelte")

LANGUAGES: tuple[Language, ...] = get_args(Language)

DIALECT_LANGUAGES: dict[Dialect, Language] = {
    "java": "java",
    "javascript": "javascript",
    "typescript": "javascript",
    "tsx": "javascript",
    "vue": "javascript",
    "svelte": "javascript",
}

DIALECTS: dict[str, Dialect] = {
    "java": "java",
    "js": "javascript",
    "mjs": "javascript",
    "cjs": "javascript",
    "jsx": "javascript",
    "ts": "typescript",
    "mts": "typescript",
    "cts": "typescript",
    "tsx": "tsx",
    "vue": "vue",
    "svelte": "svelte",
}

_TEST_PATH = re.compile(
    r"(^|/)(tests?|__tests__|__mocks__|specs?|e2e|androidTest|integrationTest|testFixtures)/"
    r"|[._-](test|spec)\.\w+$|(Tests?|TestCase|[a-z]IT)\.java$"
)
# Maven and Gradle build all of `src/main` into the product, whatever its folders are called.
_MAIN_SOURCES = re.compile(r"(?:^|/)src/main/")
# There, only the marks that a test runner for scripts goes by still count.
_SCRIPT_TEST = re.compile(r"(^|/)(__tests__|__mocks__)/|\.(test|spec)\.\w+$")


def dialect_of(path: str) -> Dialect | None:
    _, dot, extension = path.rpartition(".")
    return DIALECTS.get(extension) if dot else None


def known_dialect(path: str) -> Dialect:
    """For a file that was chosen by its extension."""
    return DIALECTS[path.rpartition(".")[2]]


def language_of(path: str) -> Language | None:
    dialect = dialect_of(path)
    return DIALECT_LANGUAGES[dialect] if dialect else None


def is_test_path(path: str) -> bool:
    """``path`` uses ``/`` and is relative to the project, so folders above it do not count."""
    if main := _MAIN_SOURCES.search(path):
        is_fixture = not {"test", "tests"}.isdisjoint(path[: main.start()].split("/"))
        return is_fixture or _SCRIPT_TEST.search(path) is not None
    return _TEST_PATH.search(path) is not None
