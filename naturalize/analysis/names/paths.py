"""A variable's neighbourhood: syntax paths from its occurrences to labels and other variables."""

from functools import cached_property

from naturalize.analysis.names.comments import Comments
from naturalize.analysis.names.flow import Flow
from naturalize.analysis.names.occurrences import link_to, named, occurrences
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import (
    TYPE_ARGUMENT_MARK,
    WITHIN,
    Edge,
    Link,
    Neighbourhood,
    Variable,
)
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node

_DECLARATION_LEVELS = 4
_USE_LEVELS = 3
_WIDTH = 2
_MOST_MEETING = 8

# An ancestor, its child on the way there, the last step, and all steps so far.
_Step = tuple[Node, Node, str, str]


class Paths:
    def __init__(self, document: Document, variables: dict[Declaration, Variable]) -> None:
        self.document = document
        self.grammar = document.grammar
        self.variables = variables
        self.comments = Comments(document)
        self._climbs: dict[Variable, list[tuple[Node, list[_Step]]]] = {}
        self._meetings: dict[Scope | None, dict[Node, list[tuple[Variable, _Step]]]] = {}

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.document, self.variables)

    def neighbourhood(self, variable: Variable) -> Neighbourhood:
        binding = variable.binding
        start = binding.node.start
        uses = min(len(binding.uses), 16).bit_length()
        shapes = [(f"{binding.kind} {binding.form} {uses}", start), (self.document.dialect, start)]
        links: list[Link] = []
        for node, steps in self.climbs(variable):
            for ancestor, child, step, path in steps:
                shapes.append((path, node.start))
                self.link_siblings(ancestor, child, step, path, node.start, links)
        self.link_surroundings(variable, links)
        links += self.flow.links(variable)
        links += self.comments.links(variable)
        links = [link for link in links if link.about is not binding]
        return Neighbourhood(shapes, links, self.edges(variable))

    def first_shapes(self, variable: Variable) -> list[str]:
        binding = variable.binding
        steps = self.climb(binding.node, 2)
        for use in binding.uses[:4]:
            steps += self.climb(use, 1)
        return [step[3] for step in steps]

    def climbs(self, variable: Variable) -> list[tuple[Node, list[_Step]]]:
        if variable not in self._climbs:
            self._climbs[variable] = [
                (node, self.climb(node, _USE_LEVELS if number else _DECLARATION_LEVELS))
                for number, node in enumerate(occurrences(variable.binding))
            ]
        return self._climbs[variable]

    def climb(self, node: Node, levels: int) -> list[_Step]:
        grammar = self.grammar
        steps: list[_Step] = []
        path = ""
        node = grammar.whole_reference(node)
        while len(steps) < levels:
            parent = node.parent
            if parent.kind in grammar.bodies or parent is node:
                break
            if parent.kind in grammar.wrappers:
                node = parent
                continue
            place = node.field
            if parent.kind in grammar.lists:
                place = f"{min(node.position, 4)}/{min(len(parent.children), 5)}"
                parent = parent.parent
            step = f"{parent.kind}{''.join(parent.tokens)}.{place}"
            path = f"{path}^{step}"
            steps.append((parent, node, step, path))
            node = parent
        return steps

    def link_siblings(
        self, ancestor: Node, child: Node, step: str, path: str, offset: int, links: list[Link]
    ) -> None:
        grammar = self.grammar
        holder = child.parent
        middle = child.position
        siblings = [
            (sibling.field or f"{number - middle:+}", sibling)
            for number in range(max(0, middle - _WIDTH), middle + _WIDTH + 1)
            if number != middle and number < len(holder.children)
            for sibling in (holder.children[number],)
        ]
        if holder is not ancestor:
            siblings += [(node.field, node) for node in ancestor.children[:5] if node is not holder]
        faint = path.count("^") > 3
        for place, sibling in siblings:
            if sibling.kind in grammar.bodies:
                continue
            if sibling.kind in grammar.lists:
                labels = [
                    label
                    for number, item in enumerate(sibling.children[:2])
                    for label in self.describe(item, str(number))[:2]
                ]
            else:
                labels = self.describe(sibling, "")
            for tag, leaf in labels:
                end = f">{place}{tag}"
                if isinstance(leaf, str):
                    links.append(Link(path + end, "", leaf, None, offset))
                elif leaf:
                    if leaf.parent.kind in grammar.strings:
                        end += '"'
                    links.append(link_to(leaf, path + end, step + end, offset, faint))

    def describe(self, node: Node, tag: str) -> list[tuple[str, Node | str | None]]:
        """The telling leaves of an expression or type, or else the kind of construct it is."""
        grammar, head = self.grammar, self.grammar.head
        node = grammar.unwrap(node)
        kind, children = node.kind, node.children
        if not children:
            return [(tag, node if node.text else " ".join((kind, *node.tokens)))]
        if kind in grammar.members:
            return [(tag + ".", children[-1]), (tag + "o", head(children[0]))]
        if kind in grammar.calls:
            owner, callee, arguments = grammar.call(node)
            is_new = grammar.expressions[kind] == "new"
            found: list[tuple[str, Node | str | None]] = [
                (tag + ("new" if is_new else "()"), head(callee))
            ]
            if arguments:
                found.append((tag + "a", head(arguments[0])))
            if len(arguments) > 1:
                found.append((tag + "z", head(arguments[-1])))
            if owner:
                found.append((tag + "o", head(owner)))
                if owner.kind in grammar.calls and (inner := grammar.call(owner)[2]):
                    found.append((tag + "oa", head(inner[0])))
            return found
        if kind in grammar.subscripts:
            return [(tag + "[", head(children[0])), (tag + "]", head(children[-1]))]
        if kind in grammar.generics:
            argument = head((children[-1].children or children)[-1]) if len(children) > 1 else None
            return [(tag + kind, head(node)), (tag + TYPE_ARGUMENT_MARK, argument)]
        if leaf := head(node):
            return [(tag, leaf)]
        construct = " ".join((kind, *node.tokens))
        return [(tag, construct), (tag + "l", head(children[0])), (tag + "r", head(children[-1]))]

    def link_surroundings(self, variable: Variable, links: list[Link]) -> None:
        """The names of the function and class around it, and a key for each of its facts."""
        binding = variable.binding
        start, scope = binding.node.start, binding.scope
        wanted = {"function", "class"}
        for _ in range(12):
            if scope.kind in wanted and (name := self.grammar.function_name(scope.node)):
                wanted.remove(scope.kind)
                role = binding.kind + WITHIN + scope.kind
                links.append(Link(role, role, name.text, named(name), start))
            if not (wanted and scope.parent):
                break
            scope = scope.parent
        for fact in variable.all_facts:
            links.append(Link(fact.role, "", fact.label, fact.about, fact.offset))

    def edges(self, variable: Variable) -> list[Edge]:
        """Two variables are related where their paths meet, so that each end sees the same edge."""
        edges: dict[tuple[str, bool, Variable], Edge] = {}
        for beside, first in ((variable.earlier, False), (variable.later, True)):
            if beside:
                role, other = f"next {variable.binding.kind}", self.variables[beside]
                edges[role, first, other] = Edge(role, role, first, other, beside.start)
        if variable.binding.kind == "field":
            return list(edges.values())
        meetings = self.meetings(variable)
        for node, steps in self.climbs(variable):
            for ancestor, child, step, path in steps:
                met = meetings[ancestor]
                for other, (_, their_child, their_step, their_path) in (
                    met if len(met) <= _MOST_MEETING else ()
                ):
                    if other is variable or their_child is child:
                        continue
                    first = child.start < their_child.start
                    whole = f"{path}|{their_path}" if first else f"{their_path}|{path}"
                    role = f"{step}|{their_step}" if first else f"{their_step}|{step}"
                    edges.setdefault(
                        (whole, first, other), Edge(whole, role, first, other, node.start)
                    )
        return list(edges.values())

    def meetings(self, variable: Variable) -> dict[Node, list[tuple[Variable, _Step]]]:
        """The paths of all variables of one outermost function, by the nodes they pass."""
        unit = _outermost_function(variable)
        if unit not in self._meetings:
            found = self._meetings[unit] = {}
            for member in self.units[unit]:
                for _, steps in self.climbs(member):
                    for step in steps:
                        found.setdefault(step[0], []).append((member, step))
        return self._meetings[unit]

    @cached_property
    def units(self) -> dict[Scope | None, list[Variable]]:
        units: dict[Scope | None, list[Variable]] = {}
        for variable in self.variables.values():
            if variable.binding.kind != "field":
                units.setdefault(_outermost_function(variable), []).append(variable)
        return units


def _outermost_function(variable: Variable) -> Scope | None:
    function = variable.binding.scope.function
    while function and function.parent and function.parent.function:
        function = function.parent.function
    return function
