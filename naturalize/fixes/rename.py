"""Rename variables, or say why not.

Each language's ``renaming`` module knows its names, its obstacles and how a name is written.
"""

from collections.abc import Mapping
from itertools import count, islice

from naturalize.fixes.errors import Refusal
from naturalize.fixes.unread import unread_use
from naturalize.languages import frontend
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import DIALECT_LANGUAGES, Dialect
from naturalize.syntax.lexical import NAME, is_name
from naturalize.syntax.tree import START
from naturalize.text.edits import Edit, apply

NewNames = Mapping[Declaration, str]


def is_legal(name: str, dialect: Dialect) -> bool:
    """Whether a variable may have this name wherever the dialect is written."""
    if not (is_name(name) and NAME.fullmatch(name)):
        return False
    return name not in frontend(DIALECT_LANGUAGES[dialect]).grammar.traits.reserved


def obstacle(document: Document, binding: Declaration, *, minified: bool = False) -> str | None:
    """Why ``binding`` can take no other name, or ``None``. Nothing is parsed.

    A minifier has already replaced whatever names it could, so with ``minified`` nothing is
    assumed to read them at run time, and functions, classes and imports may be renamed too.
    """
    if error := syntax_error(document):
        return error
    reason: str | None = frontend(document.language).renaming.obstacle(document, binding, minified)
    return reason or unread_use(document, binding, binding.name)


def syntax_error(document: Document) -> str | None:
    """The obstacle to every rename in a file that does not parse."""
    if not document.errors:
        return None
    return f"the file has a syntax error near line {document.line(document.errors[0][0])}"


def plan(document: Document, names: NewNames, *, minified: bool = False) -> list[Edit]:
    """The proven edits, in source order, that give all ``names`` at once, so names may be swapped.

    Takes one parse, however many names there are. Raises ``Refusal`` for the first that fails.
    """
    edits, refused = attempt(document, names, minified)
    if refused:
        binding = min(refused, key=START)
        raise Refusal(f"cannot rename `{binding.name}` to `{names[binding]}`: {refused[binding]}")
    return edits


def rename(document: Document, names: NewNames, *, minified: bool = False) -> bytes:
    """The source after :func:`plan`."""
    return apply(document.source, plan(document, names, minified=minified))


def plan_the_provable(
    document: Document, names: NewNames, *, minified: bool = False, rounds: int | None = None
) -> tuple[list[Edit], dict[Declaration, str]]:
    """Like :func:`plan`, but leaves out the renames that fail, and gives those with reasons.

    An old name that stays may clash in its turn, as in a swap, so the rest are proven again, up
    to ``rounds`` times.
    """
    rest, left_out = dict(names), dict[Declaration, str]()
    for _ in islice(count(), rounds):
        edits, refused = attempt(document, rest, minified)
        if not refused:
            return edits, left_out
        left_out |= refused
        rest = {binding: name for binding, name in rest.items() if binding not in refused}
    return [], left_out | dict.fromkeys(rest, "too many renames clash")


def attempt(
    document: Document, names: NewNames, minified: bool
) -> tuple[list[Edit], dict[Declaration, str]]:
    """The edits, which are proven if no rename is refused, and the reason for each that is."""
    # A scan asks only about obstacles, and need not load this.
    from naturalize.fixes.proof import disprove

    names = {binding: name for binding, name in names.items() if name != binding.name}
    refused: dict[Declaration, str] = {}
    for binding, name in names.items():
        if reason := obstacle(document, binding, minified=minified):
            refused[binding] = reason
        elif not is_legal(name, document.dialect):
            refused[binding] = "that is not a legal name for a variable"
        elif reason := unread_use(document, binding, name):
            refused[binding] = reason
        elif not (name.isascii() or document.is_utf8):
            refused[binding] = "the file is not UTF-8, so only an ASCII name can be written into it"
    if refused or not names:
        return [], refused
    edits = unproven_edits(document, names)
    return edits, disprove(document, names, edits, minified)


def unproven_edits(document: Document, names: NewNames) -> list[Edit]:
    """The edits in source order, without their proof: for names that are proven already."""
    from naturalize.fixes.tags import tag_edits

    spell = frontend(document.language).renaming.spell
    edits = tag_edits(document, names) + [
        Edit(node.start, node.end, spell(node, name).encode())
        for binding, name in names.items()
        for node in binding.occurrences
    ]
    return sorted(edits, key=START)
