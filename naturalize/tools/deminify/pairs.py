"""``const [open, setOpen] = useState()``: one name of the pair settles the other."""

from collections.abc import Iterator

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import NameGraph, Variable, position_mark
from naturalize.text.verbs import set_by
from naturalize.text.words import camel

_SETTERS = tuple(hook + position_mark(1) for hook in ("State", "Signal", "Atom"))


def state_pairs(graph: NameGraph) -> Iterator[tuple[Declaration, Variable]]:
    """Each state's value, with its setter."""
    for variable in graph.variables:
        is_setter = any(
            t.role == "part" and t.label.endswith(_SETTERS) for t in variable.minor_facts
        )
        if is_setter and (value := variable.binding.node.parent.children[0].binding):
            yield value, variable


def value_names(setter: Variable) -> Iterator[str]:
    """From the keys and attributes that the setter is given to, such as ``setOpen``."""
    for fact in setter.all_facts:
        if fact.role in ("stored", "attribute") and (words := set_by(fact.label)):
            yield camel(words)
