"""Names for the functions that a file calls, from what their bodies do.

The name model knows variables, and would call a function after some property near it.
"""

from collections.abc import Collection, Iterator, Mapping

from naturalize.analysis.methods.texts import method_text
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
    methods = {
        binding: method
        for method in document.methods
        if (name_node := method.name_node)
        and (binding := name_node.binding)
        and binding in names
        and binding not in settled
        # One that is only passed on is better named by where it goes.
        if method.statements and name_node is binding.node and binding.is_called
    }
    for binding, name in names.items():
        for node in binding.occurrences:
            node.text = "" if binding in methods else name
    for binding, method in methods.items():
        ranked = matcher.rank(method_text(document, method, name=_NO_NAME))
        yield binding, [name for words, _ in ranked if len(name := camel(words)) > 2]
