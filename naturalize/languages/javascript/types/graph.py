"""Build a file's ``SlotGraph``. It reads no comment and no TypeScript annotation."""

import re
from collections import Counter
from collections.abc import Callable

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import (
    FIELD_DEFINITIONS,
    FUNCTIONS,
    REFERENCES,
    SHORTHANDS,
    given_name,
)
from naturalize.languages.javascript.types import features, proofs
from naturalize.languages.javascript.types.features import spelling
from naturalize.languages.javascript.types.functions import FunctionSlots, ParameterSlot, outermost
from naturalize.languages.javascript.types.labels import TYPE_LABELS
from naturalize.languages.javascript.types.proofs import Proofs, operator, unwrap
from naturalize.semantic.declarations import LOCALS, Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.operators import CHOICES, EQUALITY, ORDERING
from naturalize.semantic.slots import SlotGraph
from naturalize.syntax.tree import Node

_BIGINT = re.compile(r"BigInt|\d+n")
_PATTERNS = {"object_pattern": "Object", "array_pattern": "Array"}
_TYPE_SYNTAX = frozenset(
    {"type_annotation", "type_arguments", "type_parameters", "type_predicate_annotation"}
    | {"interface_declaration", "type_alias_declaration", "ambient_declaration", "type_query"}
    | {"function_signature", "method_signature", "abstract_method_signature", "function_type"}
)


class Slots:
    """The graph, and which slot stands for what."""

    def __init__(self, document: Document) -> None:
        self.graph = SlotGraph(TYPE_LABELS)
        self.functions: dict[Node, FunctionSlots] = {}
        self.parameters: dict[ParameterSlot, int] = {}
        self.results: dict[FunctionSlots, int] = {}
        self.variables: dict[Declaration, int] = {}
        self.properties: dict[tuple[str, str], int] = {}
        self.fewest_arguments: dict[FunctionSlots, int] = {}
        """Of the calls in this file."""
        self._by_binding: dict[Declaration, FunctionSlots] = {}
        self._by_name: dict[str, FunctionSlots | None] = {}
        self._namesakes: dict[str, int] = {}
        nodes = self._code(document)
        # Not `binding.uses`, which count the name in `x is Type`.
        self._occurrences = Counter([node.binding for node in nodes if node.binding])
        self.proofs = Proofs(any(_BIGINT.fullmatch(node.text) for node in nodes if node.text))
        for function in self.functions.values():
            self._declare(function)
        for function in self.functions.values():
            self._connect(function)
        for node in nodes:
            if handle := _HANDLERS.get(node.kind):
                handle(self, node)

    def property(self, kind: str, name: str) -> int:
        """All of a file's ``this.name`` share a slot of kind field, and the others a property."""
        name = name.lstrip("#")
        if (kind, name) not in self.properties:
            self.properties[kind, name] = self._named(kind, name)
        return self.properties[kind, name]

    def _code(self, document: Document) -> list[Node]:
        """The nodes outside types, in source order. Their functions are noted."""
        nodes, stack = [], [document.root]
        while stack:
            nodes.append(node := stack.pop())
            if node.kind in FUNCTIONS and (source := document.function(node)):
                self.functions[node] = FunctionSlots(source)
            stack += [child for child in node.children[::-1] if child.kind not in _TYPE_SYNTAX]
        return nodes

    def _named(self, kind: str, name: str) -> int:
        slot = self.graph.add(kind)
        self.graph.features[slot].update(spelling("name", name), (f"{kind} {name}",))
        # A short name means something else in each function.
        if len(name := name.lstrip("_")) > 2:
            self.graph.relate(slot, "namesake", self._namesakes.get(name, slot))
            self._namesakes[name] = slot
        return slot

    def _declare(self, function: FunctionSlots) -> None:
        graph, count = self.graph, len(function.parameters)
        for place, parameter in enumerate(function.parameters):
            slot = self.parameters[parameter] = self._named("parameter", parameter.name)
            binding = parameter.target.binding
            graph.features[slot].update(
                features.receiving(function.name, place),
                spelling(f"owner {count == 1}", function.name)[:2],
                (f"place {place} of {count}", f"{parameter.name} {place} of {count}"),
                (f"uses {min(self._occurrences[binding], 5) if binding else None}",),
            )
            for step, other in ((-1, place - 1), (1, place + 1)):
                if 0 <= other < count:
                    graph.features[slot].add(f"beside {step} {function.parameters[other].name}")
            if binding:
                self.variables[binding] = slot
            if parameter.is_rest:
                graph.given[slot] = "Array"
            elif parameter.target.kind in _PATTERNS:
                graph.given[slot] = _PATTERNS[parameter.target.kind]
        if function.has_result:
            self.results[function] = graph.add("result")
        if leaf := function.name_node:
            if leaf.binding and leaf.binding.kind != "field":
                self._by_binding[leaf.binding] = function
            elif not function.source.is_accessor:
                self._by_name[function.name] = None if function.name in self._by_name else function

    def _connect(self, function: FunctionSlots) -> None:
        graph, source = self.graph, function.source
        for parameter in function.parameters:
            if parameter.default:
                self._flow(self.parameters[parameter], parameter.default, "default")
            if source.is_setter:
                graph.relate(self.parameters[parameter], "holds", self._accessed(function))
        if (slot := self.results.get(function)) is None:
            return
        if source.is_async:
            graph.given[slot] = "Promise"
            return
        graph.features[slot].update(
            spelling("gives", function.name), spelling("own", function.name)
        )
        if source.is_accessor:
            graph.relate(slot, "holds", self._accessed(function))
        for value in function.returned:
            if value:
                self._flow(slot, value, "value", "may hold" if function.returned[1:] else "holds")
        ends = source.statements[-1].kind in ("return", "throw")
        proven = proofs.common(self.proofs.type_of(v) if v else None for v in function.returned)
        if proven and ends:
            graph.given[slot] = proven
        elif not (ends and all(function.returned)):
            graph.features[slot].add("may give nothing")

    def _accessed(self, accessor: FunctionSlots) -> int:
        return self.property("field", accessor.name)

    def _slot(self, node: Node) -> int | None:
        node = unwrap(node)
        if node.kind == "member_expression":
            kind = "field" if node.children[0].kind == "this" else "property"
            return self.property(kind, node.children[-1].text)
        if node.kind == "call_expression":
            function = self._called(node)
            return self.results.get(function) if function else None
        binding = node.binding
        if not binding or binding.kind not in LOCALS:
            return None
        if binding not in self.variables:
            slot = self.variables[binding] = self._named("local", binding.name)
            if proven := self.proofs.type_of(binding.node):
                self.graph.given[slot] = proven
        return self.variables[binding]

    def _called(self, call: Node) -> FunctionSlots | None:
        """A method is taken to be the file's only one of that name."""
        callee = unwrap(call.children[0])
        if callee.kind == "member_expression":
            return self._by_name.get(callee.children[-1].text)
        return self._by_binding.get(callee.binding) if callee.binding else None

    def _flow(self, slot: int, value: Node, role: str, relation: str = "holds") -> None:
        """``slot`` gets ``value``."""
        value, found = unwrap(value), self.graph.features[slot]
        kind = value.kind
        if proven := self.proofs.type_of(value):
            found.update((f"{role} is {proven}", f"gets {proven}"))
        elif kind == "ternary_expression" or operator(value) in CHOICES:
            found.add(f"{role} {kind} {operator(value)}")
            guarded = kind == "ternary_expression" or operator(value) == "&&"
            for branch in value.children[guarded:]:
                self._flow(slot, branch, role, "may hold")
        elif kind == "assignment_expression":
            self._flow(slot, value.children[-1], role, relation)
        else:
            found.add(f"{role} {kind} {operator(value)}")
            self._describe(slot, value, role)
            if (source := self._slot(value)) is not None:
                self.graph.relate(slot, relation, source)

    def _describe(self, slot: int, value: Node, role: str) -> None:
        found, kind = self.graph.features[slot], value.kind
        if kind == "call_expression":
            name, qualified = features.callee(value)
            # A function's result has the same features, so each teaches the other.
            found.update(spelling("gives", name), (f"{role} {name}()", f"{qualified}()"))
        elif kind in ("await_expression", "subscript_expression", "new_expression"):
            found.update(spelling(kind, features.head(value))[:2])
        elif kind == "member_expression":
            found.add(f"{role} .{value.children[-1].text}")
        elif kind == "binary_expression":
            for operand in value.children:
                self._flow(slot, operand, "term", "adds")
        elif kind == "identifier" and not (value.binding and value.binding.scope.function):
            found.update(spelling("global", value.text))

    def _occurrence(self, node: Node) -> None:
        if node.kind == "member_expression" and outermost(node).field == "function":
            return
        if (slot := self._slot(node)) is None:
            return
        if not node.is_declared_here:
            self.graph.features[slot].update(features.usage(node, self.proofs))
        if node.kind in SHORTHANDS:
            self.graph.relate(self.property("property", node.text), "holds", slot)

    def _store(self, node: Node) -> None:
        if len(node.children) < 2 or node.children[-1].field not in ("value", "right"):
            return
        target, value = node.children[0], node.children[-1]
        if node.kind in ("pair", "pair_pattern"):
            slot = self.property("property", target.text) if target.text else None
        elif node.kind in FIELD_DEFINITIONS:
            slot = self.property("field", (given_name(node) or node).text)
        else:
            slot = self._slot(target)
        # A parameter's default is handled with its function, where TypeScript's is too.
        if slot is not None and node.parent.kind != "formal_parameters":
            self._flow(slot, value, "value" if operator(node) in ("", "=") else operator(node))

    def _call(self, node: Node) -> None:
        if (slot := self._slot(node)) is not None:
            self.graph.features[slot].update(features.usage(node, self.proofs))
        function, listed = self._called(node), node.child("arguments")
        if not function or not listed or listed.kind != "arguments":
            return
        for parameter, argument in zip(function.parameters, listed.children, strict=False):
            if parameter.is_rest or argument.kind == "spread_element":
                return
            self._flow(self.parameters[parameter], argument, "passed", "receives")
        count = len(listed.children)
        self.fewest_arguments[function] = min(count, self.fewest_arguments.get(function, count))

    def _binary(self, node: Node) -> None:
        symbol = operator(node)
        relation = "equals" if symbol in EQUALITY else "adds" if symbol == "+" else "orders"
        if relation != "orders" or symbol in ORDERING or symbol == "-":
            left, right = self._slot(node.children[0]), self._slot(node.children[-1])
            if left is not None and right is not None:
                self.graph.relate(left, relation, right)


_HANDLERS: dict[str, Callable[[Slots, Node], None]] = {
    **dict.fromkeys((*REFERENCES, "member_expression"), Slots._occurrence),
    **dict.fromkeys(
        ("variable_declarator", "assignment_expression", "augmented_assignment_expression"),
        Slots._store,
    ),
    **dict.fromkeys(("pair", *FIELD_DEFINITIONS), Slots._store),
    **dict.fromkeys(
        ("pair_pattern", "assignment_pattern", "object_assignment_pattern"), Slots._store
    ),
    **dict.fromkeys(GRAMMAR.calls, Slots._call),
    "binary_expression": Slots._binary,
}
