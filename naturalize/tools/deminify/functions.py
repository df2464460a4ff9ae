"""Names for the functions that a file calls, from what their bodies do.

The name model knows variables, and would call a function after some property near it.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from naturalize.analysis.methods.texts import method_heads, method_text
from naturalize.scoring.matcher.model import Matcher
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.text.words import camel

# A method's text leaves out the strings that quote its name, and most strings have an `e`.
_NO_NAME = "\0"


def function_names(
    document: Document,
    names: Mapping[Declaration, str],
    settled: Collection[Declaration],
    matcher: Matcher,
) -> Iterator[tuple[Declaration, list[str]]]:
    """Proposals, best first, for each of ``names`` that is such a function and not ``settled``.

    It writes the other names into the tree, since the matcher reads them.
    """
    heads = {
        binding: head
        for head in method_heads(document)
        if (binding := head.node.binding) and binding in names and binding not in settled
        if head.statements and head.node is binding.node and _is_called(binding)
    }
    for binding, name in names.items():
        for node in (binding.node, *binding.uses):
            node.text = "" if binding in heads else name
    for binding, head in heads.items():
        ranked = matcher.rank(method_text(document, replace(head, name=_NO_NAME)))
        yield binding, [name for words, _ in ranked if len(name := camel(words)) > 2]


def _is_called(binding: Declaration) -> bool:
    """One that is only passed on is better named by where it goes."""
    return any(use.field == "function" for use in binding.uses)
