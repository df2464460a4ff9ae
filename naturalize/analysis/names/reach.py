"""How long a reader must keep a name in mind, and among how many like it."""

from itertools import pairwise

from naturalize.analysis.names.declaration_features import Features
from naturalize.analysis.names.file_names import Names
from naturalize.semantic.functions import Function
from naturalize.semantic.name_graph import Variable
from naturalize.text.words import alphabetic

STRETCH = "most lines between two of its occurrences"
FUNCTION_LINES = "lines of its function"
IN_A_CALLBACK = "its function has no name"
SAME_TYPE = "neighbours of its type"
IN_TEXT = "a comment or a string has its last word"

_MOST_USES = 30


def own_function(variable: Variable) -> Function | None:
    scope = variable.binding.scope.function
    return scope.document.function_of(scope) if scope else None


def reach_features(names: Names, variable: Variable) -> Features:
    binding, document = variable.binding, names.document
    lines = sorted(document.line(use.start) for use in binding.occurrences[:_MOST_USES])
    features: Features = {
        STRETCH: max((later - earlier for earlier, later in pairwise(lines)), default=0),
        "lines that it stands in": len(set(lines)),
        "lines of its scope": document.line(binding.scope.end) - lines[0],
        "is reassigned": binding.is_reassigned,
        "is a field": binding.kind == "field",
        IN_TEXT: any(word in names.vocabulary.written for word in alphabetic(variable.name)[-1:]),
    }
    if scope := binding.scope.function:
        function = own_function(variable)
        features[FUNCTION_LINES] = document.line(scope.end) - document.line(scope.start) + 1
        features[IN_A_CALLBACK] = not (function and function.name)
        if binding.kind == "parameter":
            features["parameters beside it"] = len(scope.parameters) - 1
            features["its function's name is imposed"] = bool(function and function.is_imposed)
    if type_ := names.declared(variable)[0]:
        features[SAME_TYPE] = names.neighbours(variable).types[type_] - 1
    return features
