"""Show that an edit to white space and comments left the program alone."""

from itertools import zip_longest

from naturalize.semantic.document import Document


def is_same_program(before: Document, after: Document) -> bool:
    """Whether both have the same tree, with the same operators, names and literals."""
    if after.errors:
        return False
    for old, new in zip_longest(before.root.walk(), after.root.walk()):
        if not old or not new or old.kind != new.kind or old.tokens != new.tokens:
            return False
        if old.text != new.text or len(old.children) != len(new.children):
            return False
    return True
