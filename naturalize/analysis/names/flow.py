"""Labels that reach a variable along with a value: by its initialiser, a call or a variable."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from naturalize.analysis.names.occurrences import LONGEST_LABEL, link_to, named, occurrences
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Fact, Labels, Link, Variable
from naturalize.syntax.lexical import is_plain_name
from naturalize.syntax.tree import Node
from naturalize.text.verbs import noun_after
from naturalize.text.words import camel, split

_MOST_NODES = 36
_MOST_CALLS = 3
_MOST_PASSED_ON = 3
_THROUGH = frozenset({"from", "each", "stored", "of", "by"})
_PASSED_ON = frozenset({"type", "from", "each", "literal", "stored"})

_Callee = Declaration | str
"""A method is known only by its name."""


class Flow:
    """One walk of the tree finds the file's calls and labels."""

    def __init__(self, document: Document, variables: dict[Declaration, Variable]) -> None:
        self.grammar = grammar = document.grammar
        self.variables = variables
        self.labels = Labels()
        self.arguments: dict[_Callee, list[Sequence[Node]]] = {}
        self.parameters: dict[tuple[_Callee, int], Variable] = {}
        for node in document.nodes:
            if node.text:
                self._add_label(node)
            elif node.kind in grammar.calls:
                _, callee, arguments = grammar.call(node)
                if arguments and (leaf := grammar.head(callee)):
                    self.arguments.setdefault(named(leaf) or leaf.text, []).append(arguments)
        for variable in variables.values():
            if fact := variable.fact("parameter"):
                self.parameters.setdefault(_slot(fact), variable)

    def _add_label(self, leaf: Node) -> None:
        about = named(leaf)
        is_label = about is None or (about.kind == "field" and about not in self.variables)
        if (
            is_label
            and (name := _as_variable(leaf.text))
            and name not in self.grammar.traits.reserved
        ):
            is_called = leaf.field == "name" or self._is_callee(leaf.parent)
            role = "" if is_called else f"{leaf.kind}.{leaf.field}"
            # That a key is a shorthand would give away that some variable has its name.
            if leaf.kind in self.grammar.shorthands:
                role = f"{self.grammar.shorthand_parts[0]}.key"
            self.labels.add(name, role, leaf.start)

    def _is_callee(self, node: Node) -> bool:
        grammar = self.grammar
        is_in_a_call = grammar.expressions.get(node.parent.kind) == "call"
        return is_in_a_call and grammar.role(node) == "called"

    def links(self, variable: Variable) -> Iterator[Link]:
        yield from self._value(variable)
        for fact in variable.all_facts:
            if fact.role == "parameter":
                yield from self._arguments(fact)
            elif fact.role == "callback":
                yield from self._listed(variable, fact)
            elif fact.role in ("returned", "tag"):
                yield Link(fact.role, fact.role, fact.label, fact.about, fact.offset)
            elif fact.role == "into":
                if (parameter := self.parameters.get(_slot(fact))) and parameter is not variable:
                    role = "its parameter"
                    yield Link(role, role, parameter.name, parameter.binding, fact.offset)
                    yield from _passed_on(role, parameter, fact.offset)
            elif fact.role in _THROUGH and fact.about in self.variables:
                role = "each" if fact.is_indexed else fact.role
                yield from _passed_on(role, self.variables[fact.about], fact.offset)

    def _value(self, variable: Variable) -> Iterator[Link]:
        """The leaves of its first value that lie too deep for a path, the shallowest first."""
        values = filter(None, map(self.grammar.stored_value, occurrences(variable.binding)[:3]))
        if not (value := next(values, None)):
            return
        queue = [(self.grammar.unwrap(value), 0)]
        for node, depth in queue:
            if node.children:
                if len(queue) < _MOST_NODES and node.kind not in self.grammar.bodies:
                    queue += [(child, depth + 1) for child in node.children[:4]]
            elif depth > 1 and node.text:
                role = f"value {node.parent.kind}.{node.field}"
                yield link_to(node, f"{role} {depth}", role, node.start, True)

    def _listed(self, variable: Variable, callback: Fact) -> Iterator[Link]:
        """In ``load([a, b], (x, y) => …)``, each parameter answers to one item."""
        function, place = variable.binding.scope.node, callback.position
        before = function.parent.children[max(0, function.position - 1)]
        items = before.children if before.kind in self.grammar.tuples else []
        if place < len(items) and (leaf := self.grammar.head(items[place])):
            yield link_to(leaf, "listed", "listed", leaf.start)

    def _arguments(self, parameter: Fact) -> Iterator[Link]:
        callee, place = _slot(parameter)
        for arguments in self.arguments.get(callee, ())[:_MOST_CALLS]:
            if place < len(arguments) and (leaf := self.grammar.head(arguments[place])):
                role = f"its argument {arguments[place].kind}"
                about = named(leaf)
                yield link_to(leaf, role, role, leaf.start)
                if about in self.variables and self.variables[about].fact("parameter") != parameter:
                    yield from _passed_on("its argument", self.variables[about], leaf.start)


def _passed_on(through: str, other: Variable, offset: int) -> Iterator[Link]:
    """What is known of ``other`` still counts when its own name is hidden."""
    for fact in [fact for fact in other.facts if fact.role in _PASSED_ON][:_MOST_PASSED_ON]:
        role = f"{through}, {fact.role}"
        yield Link(role, role, fact.label, fact.about, offset, through != "each")


def _slot(fact: Fact) -> tuple[_Callee, int]:
    return fact.about or fact.name, fact.position


@lru_cache(maxsize=1 << 15)
def _as_variable(label: str) -> str:
    words = split(label) if len(label) <= LONGEST_LABEL and is_plain_name(label) else ()
    words = noun_after(words, "get", "set") or words
    return camel(words) if words and words[0].isalpha() else ""
