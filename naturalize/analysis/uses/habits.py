"""What one file shows of how names are used. The index and the corpus add up the same tables."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

from naturalize.analysis.uses.branches import branch_ends
from naturalize.analysis.uses.callees import (
    SELF,
    CalleeKeys,
    accesses,
    argument_word,
    initial,
    placed,
    uses,
)
from naturalize.analysis.uses.signatures import declared
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.habits import MEMBERS, Summary
from naturalize.syntax.lexical import is_name

CALLEES = "callees"
"""By a callee's key: its outcomes, and the endings of the branches that it closes."""
ARGUMENTS = "arguments"
"""By a callee's loose key: which word stands at which position, as in ``1 height``."""
FUNCTIONS = "functions"
"""By name: the signatures declared."""
VALUES = "exported values"
"""By name: the exports that are not written as functions, though they may hold one."""
ORDERS = "parameter orders"
"""By two names, as in ``req res``: how often parameters follow each other so."""
SUPERTYPES = "supertypes"
UNCALLED = ("read", "tested")
"""The uses in the table of ``MEMBERS`` that take a member for a value."""
OWNERS = "owners"
"""By owner: the members that it is used with."""
SPELLINGS = "spellings"
"""By first letter: the members, among which to look for a near spelling."""


Rows = Iterable[tuple[str, str]]


def order_key(first: str, second: str) -> str:
    return f"{first} {second}"


def functions_counted(order: Mapping[str, float]) -> float:
    """In a row of the table of orders."""
    return order.get("declared", 0)


def own_table(document: Document, table: str) -> dict[str, dict[str, int]]:
    """Worked out once, for the summary and for the rules."""
    tables = _tables(document)
    if (rows := tables.get(table)) is None:
        rows = tables[table] = {}
        for key, value in TABLES[table](document):
            if key in rows:
                row = rows[key]
                row[value] = row.get(value, 0) + 1
            else:
                rows[key] = {value: 1}
    return rows


@once_a_file
def _tables(document: Document) -> dict[str, dict[str, dict[str, int]]]:
    return {}


def _callees(document: Document) -> Rows:
    found = uses(document)
    facts: list[tuple[CalleeKeys, str]] = [(use.callee, use.outcome) for use in found.values()]
    facts += [(found[end.call].callee, end.ending) for end in branch_ends(document)]
    by_name = [(callee.loose, fact) for callee, fact in facts if callee.loose != callee.exact]
    return [(callee.exact, fact) for callee, fact in facts] + by_name


def _arguments(document: Document) -> Rows:
    for call, use in uses(document).items():
        if use.has_an_order:
            key = use.arguments_key
            for position, argument in enumerate(call.arguments):
                yield key, placed(position, argument_word(argument))


def _functions(document: Document) -> Rows:
    return ((name, signature.encode()) for name, signature in declared(document))


def _values(document: Document) -> Rows:
    for binding in document.scopes[0].bindings:
        is_own = binding.kind == "local" and not document.traits.may_name_a_type(binding.name)
        if is_own and binding.is_exported and not binding.function and not binding.is_from_project:
            yield binding.name, "declared"


def _orders(document: Document) -> Rows:
    for function in document.functions:
        for first, second in pairwise(function.parameters):
            if first.name and second.name:
                yield order_key(first.name, second.name), "declared"


def _supertypes(document: Document) -> Rows:
    for scope in document.scopes:
        if scope.kind == "class" and scope.name and scope.supertype:
            yield scope.name, scope.supertype


def _members(document: Document) -> Rows:
    if document.traits.checks_members:
        return
    for member in document.members:
        role = member.role
        how = "declared" if role == "written" else role if role in ("called", "tested") else "read"
        # The parser makes up a nameless member for `store.`.
        if member.name:
            yield member.name, how
    yield from ((key.text, "declared") for key in document.keys)
    # What a module exports is a member to those who import it whole.
    yield from ((binding.name, "declared") for binding in document.scopes[0].bindings)
    yield from ((text.text, "quoted") for text in document.strings if is_name(text.text))


def _owners(document: Document) -> Rows:
    return [(owner, member.name) for member, owner in accesses(document) if owner != SELF]


def _spellings(document: Document) -> Rows:
    if not document.traits.checks_members:
        names = {member.name for member in document.members}
        names.update(key.text for key in document.keys)
        names.update(name for name, _ in declared(document) if is_name(name))
        yield from ((initial(name), name) for name in sorted(names) if len(name) > 2)


TABLES: dict[str, Callable[[Document], Rows]] = {
    CALLEES: _callees,
    ARGUMENTS: _arguments,
    FUNCTIONS: _functions,
    VALUES: _values,
    ORDERS: _orders,
    SUPERTYPES: _supertypes,
    MEMBERS: _members,
    OWNERS: _owners,
    SPELLINGS: _spellings,
}


def habits(document: Document, tables: Iterable[str] = TABLES) -> Summary:
    return {
        (table, key, value): count
        for table in tables
        for key, row in own_table(document, table).items()
        for value, count in row.items()
    }
