"""Whether a file without `import` or `export` keeps its top-level variables to itself."""

from naturalize.languages.javascript.kinds import UNCONDITIONAL, VARIABLE_STATEMENTS, WRAPPERS
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node

COMMONJS = frozenset({"require", "module", "exports", "__dirname", "__filename"})

_PAGE_OBJECTS = frozenset({"window", "document", "self", "globalThis"})
_UNCONDITIONAL = UNCONDITIONAL.union(
    VARIABLE_STATEMENTS,
    ("program", "expression_statement", "object", "pair", "array"),
    ("call_expression", "new_expression", "subscript_expression", "parenthesized_expression"),
)


def is_commonjs(document: Document) -> bool:
    """It must be one to run at all. A file that only tries to export also runs as a script."""
    if document.dialect != "javascript":
        return False
    if document.root.child_of_kind("hash_bang_line"):
        return True
    uses = [node for node in document.unresolved if node.text in COMMONJS]
    if any("typeof" in node.outermost(WRAPPERS).parent.tokens for node in uses):
        return False
    needed = {node.text for node in uses if _always_runs(node)}
    # A page's script has done its work by the time that a closing `module.exports` fails.
    is_for_pages = any(node.text in _PAGE_OBJECTS for node in document.unresolved)
    return bool(needed - {"module", "exports"} if is_for_pages else needed)


def _always_runs(node: Node) -> bool:
    return all(ancestor.kind in _UNCONDITIONAL for ancestor in node.ancestors())
