"""Methods that visibly override another, in any language."""

from collections.abc import Callable, Iterable, Sequence

from naturalize.semantic.functions import Function
from naturalize.semantic.tokens import within
from naturalize.syntax.tree import Node


def overriding(
    methods: Sequence[Function], bases: Callable[[Node], Iterable[str]]
) -> set[Function]:
    """Those with the name of another of ``methods``, in a class that is one of their ``bases``."""
    owners = {method: class_ for method in methods if (class_ := method.owner_class)}
    declared = {(class_.name, method.name) for method, class_ in owners.items()}
    inherited = {class_: [*bases(class_.node)] for class_ in set(owners.values())}
    return {
        method
        for method, class_ in owners.items()
        if any((base, method.name) in declared for base in inherited[class_])
    }


def calls_its_super(method: Function, called: Sequence[Node]) -> bool:
    """``called`` are the names in the file's calls of a supertype's methods, in source order."""
    return any(name.text == method.name for name in within(called, method.start, method.end))
