"""The same thing stands twice where two were meant."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from naturalize.analysis.around import calls_in, tokens_in
from naturalize.analysis.methods.accessors import hidden_field
from naturalize.analysis.uses.proposals import quoted
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    after_verb,
    before_name,
    in_scope,
    is_setter,
    noun_of,
    shared_words,
    token_at,
)
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.semantic.tokens import within
from naturalize.text.casing import folded
from naturalize.text.words import split

_STORING = ("set", "put")


def suspicions(document: Document) -> Iterator[Suspicion]:
    yield from _self_assignments(document)
    yield from _equal_choices(document)
    yield from _overwrites(document)
    yield from _repeated_keys(document)
    yield from _endless_calls(document)


def _self_assignments(document: Document) -> Iterator[Suspicion]:
    """Only where a field of that name shows what was meant."""
    for target, value in document.entries:
        if not isinstance(target, Reference) or not isinstance(value, Reference):
            continue
        variable = target.declaration
        if not variable or variable is not value.declaration or not target.is_write:
            continue
        if value.is_wrapped or (target.kind == value.kind and target.text != value.text):
            continue
        siblings = [e for e in in_scope(document, variable.name, target.start) if e is not variable]
        features = {"is assigned to itself": 1}
        if variable.kind == "parameter" and any(each.kind == "field" for each in siblings):
            evidence = f"the parameter is assigned to itself, and hides the field `{variable.name}`"
            token = token_at(document, target.name_span)
            field = hidden_field(variable.name, target)
            yield Suspicion(token, field, features, evidence, is_certain=True)
        elif variable.kind == "field" and (function := target.enclosing_function):
            idle = [each for each in function.scope.parameters if not each.use_count]
            sibling = idle[0].name if len(idle) == 1 and value.kind == "name" else ""
            message = "" if sibling else f"`{variable.name}` is assigned to itself"
            evidence = "the assignment changes nothing"
            yield Suspicion(
                token_at(document, value.name_span),
                sibling,
                features,
                evidence,
                message,
                bool(sibling),
            )


def _equal_choices(document: Document) -> Iterator[Suspicion]:
    for choice in document.expressions("choice"):
        # A chain of choices may spell out its cases, and then give a default.
        # A test of a type may be there for the compiler, which then picks an overload.
        test = choice.parts[0]
        is_of_a_type = test.is_type_test or (isinstance(test, CallSite) and not test.receiver)
        if ((user := choice.user) and user.kind == "choice") or is_of_a_type:
            continue
        for one, other in pairwise(choice.parts[1:]):
            if (
                one.kind in ("name", "member", "call")
                and other.name
                and one.whole_text == other.whole_text
            ):
                message = f"both choices are `{other.name}`"
                features = {"both choices are the same": 1}
                token = token_at(document, other.name_span)
                yield Suspicion(token, "", features, "the test decides nothing", message)


def _overwrites(document: Document) -> Iterator[Suspicion]:
    """Two statements in a row set one member, so that the first is lost."""
    setters = (call for call in document.calls if is_setter(call) and call.receiver)
    stores: list[tuple[Expression, Expression]] = [(call, call.arguments[0]) for call in setters]
    members = [pair for pair in document.entries if pair[0].kind == "member"]
    for (first, old), (second, new) in (*pairwise(stores), *pairwise(members)):
        if first.name != second.name or before_name(first) != before_name(second):
            continue
        if first.statement.following != second.statement:
            continue
        made = within(document.calls, second.start, second.name_span[0])
        if any(call is not second for call in made):
            continue
        # A literal clears or seeds what is then set, and constants are flags that add up.
        if not old.references or old.kind in ("array", "object", "function") or old.name.isupper():
            continue
        is_same = old.text == new.text
        if not is_same and not isinstance(old, Reference | CallSite):
            continue
        is_named = shared_words(old.name, first.name) > shared_words(new.name, first.name)
        # Some setters add, or set something of what they are given.
        if second.kind == "call" and not is_same and (not is_named or old.kind == "new"):
            continue
        if not all(_is_a_statement(each) for each in (first, second)):
            continue
        if first.enclosing_function is not second.enclosing_function:
            continue
        if _reads(new, second):
            continue
        features = {
            "is set twice in a row": 1,
            "is set to the same value": is_same,
            "the first value is named for it": is_named,
            "is set by a call": second.kind == "call",
            "the values have one kind": old.kind == new.kind,
        }
        message = f"`{second.name}` is set twice in a row"
        if second.kind == "call":
            message = f"`{second.name}` is called twice in a row"
        token = token_at(document, second.name_span)
        yield Suspicion(token, "", features, _replaces(first), message)


def _replaces(first: Expression) -> str:
    return f"it replaces what line {first.document.line(first.start)} sets"


def _is_a_statement(store: Expression) -> bool:
    whole = store if store.kind == "call" else store.user
    return whole is not None and whole.role == "discarded"


def keyed_stores(document: Document) -> Iterator[tuple[CallSite, CallSite]]:
    """Two statements in a row that each give one object a literal key and a value."""
    stores = [
        call
        for call in document.calls
        if call.argument_count == 2
        and call.name.startswith(_STORING)
        and call.role == "discarded"
        and call.receiver_token
        and call.arguments[0].kind in ("string", "number")
        and split(call.name)[0] in _STORING
    ]
    for first, second in pairwise(stores):
        is_next = first.statement.following == second.statement
        if is_next and first.origin.text == second.origin.text:
            yield first, second


def _repeated_keys(document: Document) -> Iterator[Suspicion]:
    repeats = [
        (first, second)
        for first, second in keyed_stores(document)
        if first.name == second.name and first.arguments[0].text == second.arguments[0].text
    ]
    owners = Counter(second.origin.text for _, second in repeats)
    for first, second in repeats:
        (key, old), (again, new) = first.arguments, second.arguments
        tokens = tokens_in(again)
        # What is given several values for a key again and again keeps them all.
        if len(tokens) != 1 or (owners[second.origin.text] > 1 and old.text != new.text):
            continue
        # A switch may be pulsed, and a number may be a coordinate.
        if new.kind == "boolean" or (key.kind == "number" == new.kind):
            continue
        if not any(each.name == second.origin.name for each in new.references):
            features = {"a key is set twice": 1, "is set to the same value": old.text == new.text}
            message = f"{quoted(key.text)} is set twice in a row"
            yield Suspicion(tokens[0], "", features, _replaces(first), message)


def _reads(value: Expression, target: Expression) -> bool:
    """Whether the new value may be made from the old one."""
    noun = noun_of(target)
    tokens = tokens_in(value)
    owner = target.receiver if isinstance(target, Reference) else None
    is_given = any(
        e.role == "argument" and owner and e.text == owner.text for e in value.references
    )
    return is_given or any(noun in (folded(token.text), after_verb(token.text)) for token in tokens)


def _is_a_new_attempt(call: CallSite) -> bool:
    """It follows a failure, or its block has given a parameter another value."""
    holders = list(call.statement.holders)
    if any(inner in outer.handlers for inner, outer in pairwise(holders)):
        return True
    variables = filter(None, map(variable_of, call.arguments))
    writes = (use for variable in variables for use in variable.references if use.is_write)
    return any(use.statement.parent == call.statement.parent for use in writes)


def _endless_calls(document: Document) -> Iterator[Suspicion]:
    """An overriding method calls itself with its own parameters, and never ``super``."""
    if not document.traits.calls_without_this:
        return
    keywords = document.traits.keywords
    for function in document.functions:
        if not function.is_annotated or not function.is_imposed:
            continue
        calls = [call for call in calls_in(function) if call.name == function.name]
        names = [parameter.name for parameter in function.parameters]
        if len(calls) != 1 or calls[0].receiver or calls[0].enclosing_function is not function:
            continue
        if _is_a_new_attempt(calls[0]):
            continue
        if names and [each.whole_text for each in calls[0].arguments] == names:
            parameters = function.scope.parameters
            features = {
                "calls itself with its own parameters": 1,
                "a parameter is assigned first": any(each.is_reassigned for each in parameters),
                "calls before it": len(within(document.calls, function.start, calls[0].start)),
                "its class extends another": any(
                    each.supertype for each in function.scope.outward()
                ),
            }
            evidence = "the method calls itself with its own parameters"
            token = token_at(document, calls[0].name_span)
            yield Suspicion(
                token, keywords.member(keywords.super, function.name), features, evidence
            )
