"""What the ``convention`` ranker is told about a variable, whichever way its name departs."""

from math import log1p

from naturalize.analysis.names.declaration_features import REVIEWED
from naturalize.analysis.names.file_names import Names
from naturalize.rules.inconsistent_name.excuses import LITERALS
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.type_names import without_dimension
from naturalize.text.casing import style
from naturalize.text.words import camel, split

MARKS_A_KIND = "has a capital, which a project may put on its constants and models"

_MOST_BESIDE = 60
_DATA_ROLES = frozenset({"operand", "indexed", "index", "iterated", "stepped"})


def features(names: Names, declaration: Declaration) -> dict[str, float]:
    name, value, references = declaration.name, declaration.value, declaration.references
    words, roles = split(name), {reference.role for reference in references}
    members = [member for use in references if (member := use.member_name)]
    kind, source = (value.kind, value.name) if value else ("", "")
    vocabulary, traits = names.vocabulary, names.document.traits
    is_primitive = without_dimension(declaration.type) in traits.value_types
    is_of_an_instance = declaration.kind == "field" and not declaration.is_static
    variable, how = vocabulary.variable(declaration), style(name)
    facts = [fact for fact in variable.facts if not fact.about] if variable else []
    beside = {each.name for each in declaration.scope.bindings[:_MOST_BESIDE]} - {name}
    alike = [other for other in beside if how and style(other) == how]
    found: dict[str, float] = {
        "may hold a type": traits.has_types_as_values and not is_primitive,
        MARKS_A_KIND: traits.has_types_as_values and how in ("PascalCase", "UPPER_CASE"),
        declaration.kind: True,
        "in a function": declaration.scope.function is not None,
        "private": declaration.form == "private",
        "final": declaration.is_final,
        "of each instance": is_of_an_instance,
        "capitals on an instance's field": is_of_an_instance and name.isupper() and len(name) > 3,
        "annotated": declaration.is_annotated,
        "reassigned": declaration.is_reassigned,
        "length": len(name),
        "longest word": max(map(len, words)),
        "words": len(words),
        "marked": not (name[0].isalpha() and name[-1].isalnum()),
        "uses": len(references),
        "called": "called" in roles,
        "used as data": not _DATA_ROLES.isdisjoint(roles),
        "passed on": "argument" in roles,
        "members used": len(set(members)),
        "a member with a capital": any(member[:1].isupper() for member in members),
        "has a value": value is not None,
        "value is a literal": kind in LITERALS,
        "value is an object": kind == "object",
        "value is a call": kind == "call",
        "value is new": kind == "new",
        "value is a function": kind == "function",
        "value is computed": kind in ("operation", "subscript"),
        "value is awaited": value is not None and value.is_awaited,
        "value has a capital": kind != "string" and source[:1].isupper(),
        "value is a hook": not traits.library.hook_words.isdisjoint(split(source)[:1]),
        "has a type": bool(declaration.type),
        "has a primitive type": is_primitive,
        "in a string": name in vocabulary.quoted,
        "its own statement quotes it": any(f.role == "literal" and f.label == name for f in facts),
        "a setter publishes it": names.has_a_setter(declaration),
        "the file has a member, key or type of its words": camel(words)
        in names.graph.labels().places,
        "neighbours in its style": len(alike),
        "share of its neighbours in its style": len(alike) / (len(beside) + 1),
        "its code has labels in its style": any(style(f.label) == how for f in facts if how),
        "files of the project with this name": log1p(vocabulary.namesake_files(name)),
        "files of the project with it in camelCase": log1p(vocabulary.namesake_files(camel(words))),
    }
    found[REVIEWED] = names.surroundings.reviewed
    return {feature: float(amount) for feature, amount in found.items()}
