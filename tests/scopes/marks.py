"""Cases that carry their expected bindings inline.

In ``let a#1; f(a#1, b#0)``, names with one number are one binding, and ``#0`` is a name that the
file does not declare. A name without a mark must be bound to none of the marked bindings.
"""

import re

from naturalize.languages import parse

_MARK = re.compile(rb"#(\d+)")


def unmarked(case):
    """The source, and the number of each marked name by the offset of its end."""
    marked, numbers, removed = case.encode(), {}, 0
    for mark in _MARK.finditer(marked):
        numbers[mark.start() - removed] = int(mark[1])
        removed += len(mark[0])
    return _MARK.sub(b"", marked), numbers


def check(case, dialect):
    source, numbers = unmarked(case)
    document = parse(source, dialect)
    assert not document.errors
    expected = {}
    for end, number in numbers.items():
        expected.setdefault(number, set()).add(end)
    assert expected.pop(0, set()) <= {node.end for node in document.unresolved}
    found = [{node.end for node in (b.node, *b.uses)} for b in document.bindings]
    for number, ends in expected.items():
        assert ends in found, f"#{number} is bound otherwise"
    return document
