"""Build a file's ``NameGraph``. A language contributes only a ``Syntax`` table."""

from naturalize.core.document import Binding, Document
from naturalize.core.names import NameGraph, Variable
from naturalize.languages import part
from naturalize.languages.names.cues import cues_of
from naturalize.languages.names.paths import Paths
from naturalize.languages.names.syntax import SHORTHANDS, Syntax
from naturalize.languages.rivals import rivals


def name_graph(document: Document) -> NameGraph:
    syntax: Syntax = part(document.language, "names").SYNTAX
    variables: list[Variable] = []
    for binding in document.bindings:
        if _is_variable(binding):
            imposed = document.language == "javascript" and any(
                node.kind in SHORTHANDS for node in (binding.node, *binding.uses)
            )
            cues = cues_of(binding, syntax, document)
            variables.append(Variable(len(variables), binding, binding.name, cues, imposed))
    paths = Paths(document, syntax, variables)
    return NameGraph(
        variables,
        paths.neighbourhood,
        paths.first_shapes,
        lambda: rivals(document),
        syntax.reserved,
    )


def _is_variable(binding: Binding) -> bool:
    if binding.kind == "field":
        return binding.form == "private"
    # Minifiers rename inner functions too.
    if binding.kind == "function":
        return binding.scope.function is not None
    return binding.kind in ("local", "parameter")
