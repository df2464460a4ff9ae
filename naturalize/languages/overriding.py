"""Methods that visibly override another, in any language."""

import re
from collections.abc import Callable, Iterable, Sequence

from naturalize.semantic.functions import Function
from naturalize.syntax.tree import Node


def overriding(
    methods: Sequence[Function], bases: Callable[[Node], Iterable[str]]
) -> set[Function]:
    """Those with the name of another of ``methods``, in a class that is one of their ``bases``."""
    declared = {(each.owner_node.parent.child_text("name"), each.name) for each in methods}
    classes = {class_: [*bases(class_)] for class_ in {each.owner_node.parent for each in methods}}
    return {
        method
        for method in methods
        if any((base, method.name) in declared for base in classes[method.owner_node.parent])
    }


def calls_its_super(method: Function, call: re.Pattern[bytes]) -> bool:
    """``call`` finds the names of the supertype's methods that some code calls."""
    return method.name.encode() in call.findall(method.document.source, method.start, method.end)
