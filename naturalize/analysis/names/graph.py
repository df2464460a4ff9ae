"""Build a file's ``NameGraph``."""

from naturalize.analysis.names.distinct import distinct_groups
from naturalize.analysis.names.facts import facts_of
from naturalize.analysis.names.paths import Paths
from naturalize.semantic.declarations import LOCALS, Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.name_graph import NameGraph, Variable


@once_a_file
def name_graph(document: Document) -> NameGraph:
    """The one that all rules share."""
    return new_name_graph(document)


def new_name_graph(document: Document) -> NameGraph:
    """For a caller that changes its names."""
    bindings = filter(_is_variable, document.bindings)
    variables = [Variable(index, binding, facts_of) for index, binding in enumerate(bindings)]
    latest: dict[object, Variable] = {}
    for variable in variables:
        run = variable.binding.scope, variable.binding.kind
        if earlier := latest.get(run):
            earlier.later, variable.earlier = variable.binding, earlier.binding
        latest[run] = variable
    by_binding = {variable.binding: variable for variable in variables}
    paths = Paths(document, by_binding)
    return NameGraph(
        variables,
        by_binding,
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
    return binding.kind in LOCALS
