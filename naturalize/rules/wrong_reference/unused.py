"""A variable is never read, and a sibling stands where it could."""

from collections.abc import Iterator

from naturalize.analysis.uses.callees import argument_word, folded, last_word, uses
from naturalize.analysis.uses.habits import ARGUMENTS, CALLEES, OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    VARIABLES,
    Suspicion,
    compare_types,
    have_one_source,
    is_made_from,
    shared_words,
    variables_in,
)
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.tokens import Token, within

_UNUSED_ON_PURPOSE = ("catch", "resource", "using", "pattern")
_LONGEST_REACH = 3000
"""In bytes from the declaration."""


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    for variable in document.bindings:
        if not variable.use_count and _should_be_used(variable):
            found = list(_stand_ins(variable, knowledge))
            if found:
                _, best = max(found, key=lambda each: each[0])
                yield best._replace(features={**best.features, "other stand-ins": len(found) - 1})


def _should_be_used(variable: Declaration) -> bool:
    if variable.kind not in ("local", "parameter") or variable.scope.kind == "module":
        return False
    if variable.name.startswith("_") or variable.form in _UNUSED_ON_PURPOSE:
        return False
    document = variable.scope.document
    function = document.function_of(variable.scope)
    # In TypeScript, a constructor's parameter may declare a field.
    is_field = function and function.is_constructor and variable.type
    return not variable.is_annotated and not (is_field and not document.traits.has_overloads)


def _stand_ins(variable: Declaration, knowledge: Knowledge) -> Iterator[tuple[float, Suspicion]]:
    """Each with a rough merit, by which the likeliest is chosen."""
    document, value = variable.scope.document, variable.value
    start = value.end if value else variable.end
    stop = min(variable.scope.end, start + _LONGEST_REACH)
    occurrences: dict[Declaration, list[Token]] = {}
    for token in within(document.tokens, start, stop):
        other = token.binding
        if not other or other.kind not in VARIABLES or token.start == other.start:
            continue
        if (other.start < start or other.kind == "field") and not _are_beside(variable, other):
            occurrences.setdefault(other, []).append(token)
    if not occurrences:
        return
    function = document.function_of(variable.scope) if variable.kind == "parameter" else None
    giver = function.expression.user if function else None
    given = variables_in(document, giver.start, function.start) if giver and function else {}
    for other, tokens in occurrences.items():
        types, words = compare_types(variable, other), shared_words(variable.name, other.name)
        if types < 0 or other.name == variable.name:
            continue
        places = [
            (_fit(document.expression_at(t.start), variable, knowledge), t) for t in tokens[:4]
        ]
        fit, token = max(places, key=lambda each: each[0])
        is_derived = is_made_from(variable, other) or other in given
        merit = types + 2 * words + 2 * fit + is_derived + have_one_source(variable, other)
        use = document.expression_at(token.start)
        is_callback = _is_last(variable) and _is_last(other) and fit > 0.7
        is_callback &= use.role in ("called", "argument")
        if giver:
            # A callback's parameters are chosen by its caller, and many go unused.
            is_alike = words >= 0.5 and other in given
        else:
            is_alike = (types > 0 and words > 0) or (words >= 0.5 and is_derived)
        if other.name.isupper() or not (is_alike or is_callback):
            continue
        if use.is_write and (variable.is_final or variable.kind == "parameter"):
            continue
        # What is taken from an object does not have that object's members.
        if use.role == "receiver" and types <= 0 and not fit:
            continue
        parameters = [each.name for each in function.parameters] if function else []
        features = {
            "the sibling is never used": 1,
            "the sibling's name is usual in that place": fit,
            "its own name is usual in that place": _fit(use, other, knowledge),
            "it is given to the call that the sibling comes from": other in given,
            "uses of it within the sibling's reach": len(tokens),
            "it belongs to an outer function": other.scope.function is not variable.scope.function,
            "both are last parameters": _is_last(variable) and _is_last(other),
            "the sibling is a callback's parameter": giver is not None,
            "the sibling is the last parameter": _is_last(variable),
            "parameters beside the sibling": len(parameters),
            "other unused variables beside it": sum(
                not b.use_count for b in variable.scope.bindings
            )
            - 1,
            "the sibling's function is annotated": function is not None and function.is_annotated,
            "the sibling is a loop's variable": variable.is_iterating,
            "the sibling is taken from an object": variable.is_shorthand,
            "lines after the sibling": document.line(token.start) - document.line(start),
            "the name is written": use.is_write,
            "the name is an owner": use.role in ("receiver", "indexed"),
        }
        evidence = (
            f"`{variable.name}`, declared on line {document.line(variable.start)}, is never used"
        )
        yield merit, Suspicion(token, variable.name, features, evidence)


def _are_beside(one: Declaration, other: Declaration) -> bool:
    """Parameters of one function."""
    return one.scope is other.scope and one.kind == other.kind == "parameter"


def _is_last(variable: Declaration) -> bool:
    function = variable.scope.document.function_of(variable.scope)
    parameters = function.parameters if function else []
    return bool(parameters) and parameters[-1].name == variable.name


def _fit(use: Expression, variable: Declaration, knowledge: Knowledge) -> float:
    """From 0 to 1, how usual a variable of that name is in the place of ``use``."""
    user, name = use.user, variable.name
    if use.role == "called":
        return _confidence(sum(knowledge.project(CALLEES, name).values()))
    call = user.user if user and user.role == "called" else user
    known = uses(use.document).get(call) if isinstance(call, CallSite) else None
    if known and use.role == "argument":
        row = knowledge.project(ARGUMENTS, known.callee.loose)
        word = last_word(name)
        count = row.get(f"{use.position} {word}", 0) - (word == argument_word(use))
        reached = knowledge.reached(known).signatures
        named = [e.names[use.position] for e in reached if use.position < len(e.names)]
        return max(_confidence(count), *(shared_words(name, each) for each in named), 0)
    if user and use.role == "receiver":
        row = knowledge.project(OWNERS, folded(name))
        return _confidence(row.get(user.name, 0) - (name == use.name))
    return 0


def _confidence(count: float) -> float:
    return max(0, count) / (max(0, count) + 2)
