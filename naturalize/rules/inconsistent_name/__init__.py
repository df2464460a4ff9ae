"""A variable, parameter or field whose name goes against the convention.

| fault | example |
| --- | --- |
| underscores | `docker_host` for `dockerHost` |
| a capital on a plain variable | `String Address` |
| capitals on what is no constant | `String STATUS = row.next()` |
| words run together | `batterylevel`, `handlesubmit` |
| a short form | `req`, where like variables are called `request` |

The convention is the language's: camelCase. One file's habit does not change that. A whole
project's does, when at least five other files, and three in four, prefer another style. In a
snake_case project it is the camelCase names that are reported.

It is silent on:

- a file that is snake_case throughout, where fewer than five other files show a style;
- a spelling that repeats a key or a property, as in `client_id = body.client_id`;
- a lower-case name that twelve other files of the project declare, such as `d3_event`;
- constants, enum members, and variables that hold a class, a component or a module;
- the `words` of the config, and compounds that code commonly writes as one, such as `filename`.

It misses the casing of types and methods, and of acronyms (`userID` beside `userId`). It mostly
leaves prefixes (`mContext`, `_page_size`), subscripts (`x_0`) and fields that may mirror JSON or a
table's columns.

Its findings are warnings, and never fail a run. `--fix` renames only variables, parameters and
private fields.
"""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding, RankerKey
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.analysis.uses.habits import MEMBERS
from naturalize.rules import Rule
from naturalize.rules.inconsistent_name.departures import Convention, Departure
from naturalize.rules.inconsistent_name.features import features
from naturalize.rules.inconsistent_name.wording import Wording, is_short_form
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import Reference
from naturalize.semantic.habits import ANY
from naturalize.text.casing import style, unmarked

_KINDS = ("local", "parameter", "field")
_LOADERS = ("require", "import", "define")
_SURE_ENOUGH_TO_FIX = 0.7
_FILES_OF_A_HABIT = 12


def check(context: Context) -> Iterator[Candidate]:
    vocabulary = context.shared(Vocabulary)
    convention, wording = Convention(vocabulary, context.habits), Wording(context)
    chosen = [
        each
        for each in context.document.declarations
        if each.kind in _KINDS and not each.is_imposed
    ]
    names = {each.name for each in chosen}
    suspects = {name for name in names if convention.is_suspect(name) or is_short_form(name)}
    for declaration in chosen:
        if declaration.name not in suspects or _is_a_constant(declaration):
            continue
        found = list(convention.departures(declaration))
        if is_short_form(declaration.name) and (variable := vocabulary.variable(declaration)):
            found += wording.departures(variable)
        for departure in found:
            veto = _veto(context, declaration)
            yield Candidate(
                declaration.start,
                declaration.name,
                {} if veto else {**features(vocabulary, declaration), **departure.features},
                partial(_report, context, declaration, departure),
                veto,
            )


def _is_a_constant(declaration: Declaration) -> bool:
    """There are too many for each to be a candidate."""
    is_in_capitals = style(declaration.name) == "UPPER_CASE"
    return declaration.form == "constant" or (is_in_capitals and declaration.is_final)


def _veto(context: Context, declaration: Declaration) -> str:
    vocabulary, name = context.shared(Vocabulary), declaration.name
    files = context.habits.table("names").get(ANY, {}).get(name, 0)
    # A capital makes a variable look like a type, however often it is done.
    if files >= _FILES_OF_A_HABIT and not name[0].isupper():
        return "this very name is a habit of the project"
    if _repeats_a_key(vocabulary, declaration):
        return "the spelling repeats a key or a property"
    if style(name) == "snake_case" and declaration.kind != "field":
        elsewhere = context.habits.table(MEMBERS).get(name, {})
        if elsewhere.get("read") or elsewhere.get("quoted"):
            return "the spelling repeats a key that another file reads"
    has_types_as_values = vocabulary.document.traits.has_types_as_values
    if has_types_as_values and unmarked(declaration.name)[1][:1].isupper():
        value = declaration.value
        variable = vocabulary.variable(declaration)
        callback = variable.fact("callback") if variable else None
        source = value.name if value else callback.label.partition("#")[0] if callback else ""
        if source in _LOADERS or (value and value.kind == "function"):
            return "it holds a function or a module"
        if any(map(_is_used_as_a_type, declaration.references)):
            return "it holds a class, a component or a namespace"
    return ""


def _repeats_a_key(vocabulary: Vocabulary, declaration: Declaration) -> bool:
    name, variable = declaration.name, vocabulary.variable(declaration)
    has_keys = vocabulary.document.traits.has_keys_as_members
    roles = ("from", "stored", "literal") if has_keys else ("from", "stored")
    value = declaration.value
    facts = variable.facts if variable and not (value and value.kind in ("new", "function")) else []
    if any(fact.role in roles and fact.label == name and not fact.about for fact in facts):
        return True
    # A capitalised word in a string or a key is more often a label than this variable's source.
    if name[:1].isupper():
        return False
    is_a_key = has_keys and declaration.kind != "field" and name in vocabulary.keys
    return is_a_key or name in vocabulary.quoted


def _is_used_as_a_type(use: Reference) -> bool:
    user = use.user
    if use.role == "rendered":
        return use.is_tag
    if use.role == "called":
        return user is not None and user.kind == "new"
    if user is None:
        return False
    store = user.user if use.role == "receiver" and user.is_write else None
    is_given_a_method = store is not None and store.parts[-1].kind == "function"
    return is_given_a_method or user.name == "prototype" or "instanceof" in user.operators


def _report(
    context: Context, declaration: Declaration, departure: Departure, confidence: float
) -> Finding:
    variable, better = context.shared(Vocabulary).variable(declaration), departure.suggestion
    is_free = variable is not None and context.shared(Names).is_free(variable, better)
    is_taken = variable is not None and not is_free
    evidence = [departure.evidence]
    if is_taken:
        evidence.append(f"`{better}` is taken here, so this one needs a name of its own")
    return Finding(
        "inconsistent-name",
        declaration.start,
        declaration.end,
        declaration.name,
        departure.message,
        () if is_taken else (better,),
        tuple(evidence),
        confidence,
        renames=is_free,
        may_fix=is_free and confidence >= _SURE_ENOUGH_TO_FIX,
        may_block=False,
    )


RULE = Rule(check, "names", RankerKey("convention", 1), in_tests=True, priority=2)
