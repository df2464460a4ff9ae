"""A variable is never read, and a sibling stands where it could."""

from collections.abc import Iterator

from naturalize.analysis.around import call_given, is_an_owner
from naturalize.analysis.uses.callees import argument_word, calls_and_endings, placed, uses
from naturalize.analysis.uses.habits import ARGUMENTS, CALLEES, OWNERS
from naturalize.analysis.uses.intent import differ_only_in_numbers, is_in_comment
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    are_parameters_together,
    compare_types,
    have_one_source,
    shared_words,
    standing_for,
    variables_in,
)
from naturalize.semantic.declarations import LOCALS, VARIABLES, Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.tokens import Token, within
from naturalize.text.casing import folded
from naturalize.text.spelling import is_shortened, is_within
from naturalize.text.words import last_word, split, stems

_MOST_USES = 3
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
    if variable.kind not in LOCALS or variable.scope.kind == "module":
        return False
    mark = variable.scope.document.traits.keywords.unused_mark
    is_marked = variable.name != variable.name.strip(mark)
    return not (is_marked or variable.may_go_unused or variable.is_also_a_field)


def _stand_ins(variable: Declaration, knowledge: Knowledge) -> Iterator[tuple[float, Suspicion]]:
    """Each with a rough merit, by which the likeliest is chosen."""
    document, value = variable.scope.document, variable.value
    start = value.end if value else variable.end
    stop = min(variable.scope.end, start + _LONGEST_REACH)
    occurrences: dict[Declaration, list[Token]] = {}
    for token in within(document.tokens, start, stop):
        other = token.binding
        if not other or other.kind not in VARIABLES or token.is_declared_here:
            continue
        if (other.start < start or other.kind == "field") and not are_parameters_together(
            variable, other
        ):
            occurrences.setdefault(other, []).append(token)
    if not occurrences or is_in_comment(document, variable.name, start, stop):
        return
    function = document.function_of(variable.scope) if variable.kind == "parameter" else None
    # Not only a callback's: a function that is called where it stands is given values anew too.
    giver = function.expression.user if function else None
    giver = giver if isinstance(giver, CallSite) else None
    # A promise's makers are no callbacks of the code around them.
    if giver and giver.kind == "new":
        return
    given = _given(giver) if giver else set()
    sources = variables_in(document, value.start, value.end) if value else {}
    is_last = _is_last(variable)
    for other, tokens in occurrences.items():
        # A capital marks a constant, a class or a module. One letter is like any other.
        if other.name == variable.name or other.name[0].isupper() or len(other.name) == 1:
            continue
        shared, is_spelled_alike = (
            shared_words(variable.name, other.name),
            _is_respelled(variable, other),
        )
        words = max(shared, is_spelled_alike)
        is_derived = other in given or other in sources
        are_last = is_last and _is_last(other)
        is_callback = are_last and all(map(knowledge.is_callback, (variable.name, other.name)))
        # Many variables go unused, so a reader must see that the two are for one thing.
        # A number or a plural makes another name on purpose.
        is_respelled = is_spelled_alike and shared < 1
        is_near = is_callback or (is_respelled and other.scope.kind != "module" and bool(giver))
        if not is_near and (
            not words or other.function or (len(tokens) > _MOST_USES and not giver)
        ):
            continue
        types = compare_types(variable, other)
        # As `trimmedName` is beside `name`.
        is_refined = is_derived and stems(other.name) < stems(variable.name)
        if giver:
            is_alike = is_refined and other in given and other.scope.kind != "module"
            # Where names cannot be shadowed, a callback is often given the same value anew.
            is_alike = is_alike and document.traits.allows_shadowing
        elif function:
            # A function takes what its callers give, and may answer from elsewhere.
            is_alike = False
        else:
            is_copied = differ_only_in_numbers(variable.name, other.name)
            is_copied = is_copied and have_one_source(variable, other)
            # The older one has had its turn.
            is_copied = is_copied and other.is_only_a_receiver
            is_copied = is_copied and any(use.start < start for use in other.references)
            # A plain copy may only keep a value.
            is_alike = is_copied or (is_refined and not isinstance(value, Reference))
        if types < 0 or not (is_near or is_alike):
            continue
        found = [(document.expression_at(token.start), token) for token in tokens[:4]]
        if variable.is_final or variable.kind == "parameter":
            found = [each for each in found if not each[0].is_write]
        if not is_near:
            found = [each for each in found if each[0].role != "called"]
        if not found:
            continue
        fits = [(_fit(use, variable, knowledge), use, token) for use, token in found]
        fit, use, token = max(fits, key=lambda each: each[0])
        merit = (
            types + 2 * (words + fit + is_callback) + is_derived + have_one_source(variable, other)
        )
        # What is taken from an object does not have that object's members.
        if is_an_owner(use) and types <= 0 and not fit:
            continue
        parameters = [each.name for each in function.parameters] if function else []
        features = {
            "the sibling is never used": 1,
            "the sibling's name is usual in that place": fit,
            "its own name is usual in that place": _fit(use, other, knowledge),
            "it is given to the call that the sibling comes from": other in given,
            "uses of it within the sibling's reach": len(tokens),
            "it belongs to an outer function": other.scope.function is not variable.scope.function,
            "both are last parameters": are_last,
            "both are named as callbacks": is_callback,
            "the two are spelled alike": is_spelled_alike,
            "the name is an argument": use.role == "argument",
            "the sibling is made by a call": value is not None and value.kind in ("call", "new"),
            "the sibling is a callback's parameter": giver is not None,
            "the sibling is the first parameter": parameters[:1] == [variable.name],
            "letters in the sibling": len(variable.name),
            "the sibling is the last parameter": is_last,
            "parameters beside the sibling": len(parameters),
            "other unused variables beside it": sum(
                not b.use_count for b in variable.scope.bindings
            )
            - 1,
            "the sibling's function is annotated": function is not None and function.is_annotated,
            "the sibling is annotated": variable.is_annotated,
            "the sibling is a loop's variable": variable.is_iterating,
            "the sibling is taken from an object": variable.is_shorthand,
            "lines after the sibling": document.line(token.start) - document.line(start),
            "the name is written": use.is_write,
            "the name is an owner": is_an_owner(use),
        }
        evidence = (
            f"`{variable.name}`, declared on line {document.line(variable.start)}, is never used"
        )
        yield merit, standing_for(token, variable, features, evidence)


def _given(call: CallSite) -> set[Declaration]:
    """The variables in its receiver and arguments, outside the functions among them."""
    function = call.enclosing_function
    return {
        each.declaration
        for each in call.references
        if each.declaration and each.enclosing_function is function
    }


def _is_respelled(one: Declaration, other: Declaration) -> bool:
    if one.name[0] != other.name[0]:
        return False
    short, long = sorted((folded(one.name), folded(other.name)), key=len)
    if len(short) > 3 and is_within(1, short, long):
        return True
    return (
        len(short) > 2
        and short not in long
        and len(split(one.name)) == len(split(other.name)) == 1
        and is_shortened(short, long)
    )


def _is_last(variable: Declaration) -> bool:
    function = variable.scope.document.function_of(variable.scope)
    parameters = function.parameters if function else []
    return bool(parameters) and parameters[-1].name == variable.name


def _fit(use: Expression, variable: Declaration, knowledge: Knowledge) -> float:
    """From 0 to 1, how usual a variable of that name is in the place of ``use``."""
    user, name = use.user, variable.name
    if use.role == "called":
        return _confidence(calls_and_endings(knowledge.roughly(CALLEES, name)))
    if (call := call_given(use)) and (known := uses(use.document).get(call)):
        row = knowledge.roughly(ARGUMENTS, known.arguments_key)
        word = last_word(name)
        count = row.get(placed(use.position, word), 0) - (word == argument_word(use))
        reached = knowledge.reached(known).signatures
        named = [e.names[use.position] for e in reached if use.position < len(e.names)]
        return max(_confidence(count), *(shared_words(name, each) for each in named), 0)
    if user and use.role == "receiver":
        row = knowledge.roughly(OWNERS, folded(name))
        return _confidence(row.get(user.name, 0) - (name == use.name))
    return 0


def _confidence(count: float) -> float:
    return max(0, count) / (max(0, count) + 2)
