"""Build a file's ``NameGraph``."""

from naturalize.analysis.names.cues import add_order, cues_of
from naturalize.analysis.names.distinct import distinct_groups
from naturalize.analysis.names.paths import Paths
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import NameGraph, Variable


def name_graph(document: Document) -> NameGraph:
    grammar = document.grammar
    variables: list[Variable] = []
    for binding in document.bindings:
        if _is_variable(binding):
            imposed = bool(grammar.shorthands) and any(
                node.kind in grammar.shorthands for node in (binding.node, *binding.uses)
            )
            cues, traits = cues_of(binding, grammar, document)
            variables.append(Variable(len(variables), binding, binding.name, cues, imposed, traits))
    add_order(variables)
    paths = Paths(document, grammar, variables)
    return NameGraph(
        variables,
        paths.neighbourhood,
        paths.first_shapes,
        lambda: distinct_groups(document),
        document.traits.reserved,
        lambda: paths.flow.labels,
    )


def _is_variable(binding: Declaration) -> bool:
    if binding.kind == "field":
        return binding.form == "private"
    # Minifiers rename inner functions too.
    if binding.kind == "function":
        return binding.scope.function is not None
    return binding.kind in ("local", "parameter")
