"""The facts that make an unusual casing right for one variable."""

from naturalize.analysis.around import stored_in_member
from naturalize.analysis.context import Context
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import CallSite, Expression, Reference, receivers, variable_of
from naturalize.semantic.habits import MEMBERS
from naturalize.text.casing import style, unmarked
from naturalize.text.words import split

FILES_OF_A_HABIT, _FILES_OF_A_MODULE = 12, 3
LITERALS = ("string", "number", "boolean", "array")


def is_a_constant(declaration: Declaration) -> bool:
    """There are too many for each to be a candidate."""
    if declaration.form == "constant" or style(declaration.name) != "UPPER_CASE":
        return declaration.form == "constant"
    if declaration.is_final:
        return True
    if value := declaration.value:
        is_fixed = value.kind in LITERALS or declaration.is_static
        return is_fixed and not declaration.is_reassigned
    # Its value is not known yet, and comes once, though perhaps by one of several ways.
    return declaration.kind == "local" or declaration.is_static


def is_a_habit(context: Context, name: str) -> bool:
    return context.shared(Vocabulary).namesake_files(name) >= FILES_OF_A_HABIT


def excuse(context: Context, declaration: Declaration) -> str:
    vocabulary, name = context.shared(Vocabulary), declaration.name
    if vocabulary.document.traits.may_name_a_type(name):
        if declaration.holds_a_module or _holds_code(vocabulary, declaration):
            return "it holds a function or a module"
        uses = declaration.references
        # Files that share a module call it by one name, and reach into it.
        files = vocabulary.namesake_files(name)
        is_shared = files >= _FILES_OF_A_MODULE and _is_reached_into(declaration)
        words = vocabulary.document.traits.library.type_words
        is_said = split(name)[-1] in words or _is_made_as_a_type(declaration.value)
        if (
            is_shared
            or is_said
            or _is_an_element(declaration)
            or any(map(_is_a_type_or_a_namespace, uses))
        ):
            return "it holds a class, a component or a namespace"
        if _is_a_service(declaration):
            return "it is only asked to do things, as a module is"
        if _is_made_once(declaration):
            return "a module makes it once, and such things are often named like classes"
        if _is_an_enumeration(declaration):
            return "it holds constants, as an enum does"
        if declaration.kind == "parameter" and _is_a_known_class(context, name, uses):
            return "the project's functions are handed a class of this name"
    # A capital makes a variable look like a type, however often it is done.
    if not name[0].isupper() and is_a_habit(context, name):
        return "this very name is a habit of the project"
    if name.islower() and "".join(split(declaration.module)).endswith(name):
        return "it repeats the name of the module that it holds"
    if _repeats_a_key(vocabulary, declaration):
        return "the spelling repeats a key or a property"
    if _sets_an_annotated_field(vocabulary, declaration):
        return "it repeats the name of a field that a framework may know"
    if style(name) == "snake_case" and declaration.kind != "field":
        if declaration.is_annotated:
            return "a framework may know it by this spelling"
        elsewhere = context.habits.table(MEMBERS).get(name, {})
        if elsewhere.get("read") or elsewhere.get("quoted"):
            return "the spelling repeats a key that another file reads"
    return ""


def _sets_an_annotated_field(vocabulary: Vocabulary, declaration: Declaration) -> bool:
    variable = vocabulary.variable(declaration) if declaration.kind == "parameter" else None
    stored = variable.fact("stored") if variable else None
    field = stored.about if stored else None
    return field is not None and field.name == declaration.name and field.is_annotated


def _is_made_as_a_type(value: Expression | None) -> bool:
    """As ``proto.makeMessageType()`` and ``generator.constructor`` are."""
    if not value or value.kind not in ("call", "member") or not (words := split(value.name)):
        return False
    is_made = value.kind == "call" and words[0] != "get" and words[-1] == "type"
    return is_made or words[-1] in value.document.traits.library.type_words


def _is_an_enumeration(declaration: Declaration) -> bool:
    value = declaration.value
    if not value or value.kind != "object" or declaration.scope.function is not None:
        return False
    keys = value.keys
    return bool(keys) and all(key.text[:1].isupper() for key in keys)


def _is_a_known_class(context: Context, name: str, uses: list[Reference]) -> bool:
    """Many files take it, or another one declares or imports it and this one reaches into it."""
    if is_a_habit(context, unmarked(name)[1]):
        return True
    is_declared = context.habits.rough_count(MEMBERS, name, "declared") > 0
    return is_declared and any(use.role == "receiver" for use in uses)


def _holds_code(vocabulary: Vocabulary, declaration: Declaration) -> bool:
    """A function, a part of a module, or what a loader defines or hands to its callback."""
    loaders = vocabulary.document.traits.module_loaders
    if value := declaration.value:
        source = _source(value)
        is_loaded = source.name in loaders or (source.kind == "call" and bool(declaration.module))
        is_exported = value.kind == "member" and style(value.name) == "PascalCase"
        owner = variable_of(source)
        is_loaded |= is_exported and (source.kind == "call" or bool(owner and owner.module))
        is_code = is_loaded or value.kind == "function" or _has_methods(value)
        return is_code or _wraps_a_component(value)
    variable = vocabulary.variable(declaration)
    callback = variable.fact("callback") if variable else None
    return callback is not None and callback.name in loaders


def _source(value: Expression) -> Expression:
    """``require("a")`` in ``require("a").default``."""
    chain = [value, *receivers(value)]
    return next((part for part in chain if not isinstance(part, Reference)), chain[-1])


def _is_made_once(declaration: Declaration) -> bool:
    value = declaration.value
    if not value or declaration.kind != "local" or declaration.scope.function is not None:
        return False
    misparses = value.document.traits.misparses
    is_a_call = any(map(misparses.may_be_type_arguments, (value, *value.parts[:1])))
    return (is_a_call or value.kind in ("call", "new")) and not value.is_awaited


def _is_a_service(declaration: Declaration) -> bool:
    """As `Utils = getUtils()` is. The methods of a collection show that it holds data."""
    value = declaration.value
    if not value or value.kind not in ("call", "member") or not _is_reached_into(declaration):
        return False
    members = [use.user for use in declaration.reads if use.user]
    of_data = declaration.scope.document.traits.library.collection_members
    return all(member.role == "called" and member.name not in of_data for member in members)


def _wraps_a_component(value: Expression) -> bool:
    """As `forwardRef((props) => <Link />)` does."""
    given = value.arguments[:1] if isinstance(value, CallSite) else []
    return any(use.is_tag for each in given if each.kind == "function" for use in each.references)


def _has_methods(value: Expression) -> bool:
    if value.kind != "object":
        return False
    return any(value.start < method.start < value.end for method in value.document.methods)


def _is_an_element(declaration: Declaration) -> bool:
    """What a call makes to be rendered is often named as its component is."""
    value = declaration.value
    is_made = declaration.is_final and value is not None and value.kind == "call"
    return is_made and any(use.role == "rendered" for use in declaration.references)


def _is_reached_into(declaration: Declaration) -> bool:
    """It is read, and only for its members. Unlike ``is_only_a_receiver``, it may be assigned."""
    return {use.role for use in declaration.reads} == {"receiver"}


def _is_a_type_or_a_namespace(use: Reference) -> bool:
    if use.is_used_as_a_class:
        return True
    if given := stored_in_member(use):
        is_a_namespace = given.kind == "name" and style(given.name) == "PascalCase"
        return is_a_namespace or given.kind in ("function", "object")
    return False


def _repeats_a_key(vocabulary: Vocabulary, declaration: Declaration) -> bool:
    name, variable = declaration.name, vocabulary.variable(declaration)
    has_keys = vocabulary.document.traits.has_keys_as_members
    roles = ("from", "stored", "literal") if has_keys else ("from", "stored")
    value = declaration.value
    facts = variable.facts if variable and not (value and value.kind in ("new", "function")) else []
    if any(fact.role in roles and fact.label == name and not fact.about for fact in facts):
        return True
    # A capitalised word in a string or a key is more often a label than this variable's source.
    if name[:1].isupper() and not (name.isupper() and "_" in name):
        return False
    if name in vocabulary.quoted:
        return True
    return has_keys and declaration.kind != "field" and vocabulary.is_a_key(name)
