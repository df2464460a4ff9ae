"""A loop uses the counter of the loop around it, or the whole collection for one element."""

from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.around import (
    call_given,
    call_with_callback,
    indices,
    is_written_between,
    key_taken,
)
from naturalize.analysis.uses.habits import OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    shared_words,
    standing_for,
    token_at,
    variables_in,
)
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import Expression, Reference, variable_of
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import within
from naturalize.text.casing import folded
from naturalize.text.words import is_plural


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    for outer, inner in nested_loops(document):
        yield from _counters(outer, inner)
    if not document.traits.checks_members:
        for collection, element in iterations(document):
            yield from _elements(collection, element, knowledge)


class Counted(NamedTuple):
    """A loop that declares one variable in its head, and tests something each round."""

    statement: Statement
    counter: Declaration
    condition: Expression
    body: Statement


def nested_loops(document: Document) -> Iterator[tuple[Counted, Counted]]:
    around: list[Counted] = []
    for statement in document.statements("loop"):
        if not (condition := statement.condition) or not (parts := statement.parts):
            continue
        # The body may come before the test, and have a loop of its own.
        declared = within(document.bindings, statement.start, min(condition.start, parts[-1].start))
        if len(declared) == 1 and declared[0].is_in_loop_head:
            loop = Counted(statement, declared[0], condition, parts[-1])
            around = [each for each in around if each.statement.end > statement.start]
            yield from ((outer, loop) for outer in around[-1:])
            around.append(loop)


def _counters(outer: Counted, inner: Counted) -> Iterator[Suspicion]:
    document, own = inner.statement.document, inner.counter
    tested = variables_in(document, inner.condition.start, inner.condition.end)
    bounds = variables_in(document, outer.statement.start, outer.body.start)
    is_stepped = own.is_reassigned
    inside = outer.counter.references_between(inner.condition.start, inner.statement.end)
    for use in inside if outer.counter.name != own.name else ():
        features: dict[str, float]
        is_untested = own not in tested and outer.counter in tested
        if use.start < inner.condition.end and is_untested:
            if is_stepped and is_written_between(
                outer.counter, inner.condition.end, inner.body.start
            ):
                continue
            features, evidence = {"the loop never tests its counter": 1}, "never tests"
        elif use.start < inner.body.start and use.is_write and not (is_stepped or is_untested):
            features, evidence = {"the loop never steps its counter": 1}, "never steps"
        elif (
            use.role == "index"
            and (array := _indexed(use))
            and array in tested.keys() - bounds.keys()
        ):
            used = indices(array)
            # `rows[i].length` bounds a loop over one row.
            in_test = array.references_between(inner.condition.start, inner.condition.end)
            if any(each.role == "indexed" for each in in_test):
                continue
            features = {
                "the loop runs over what is indexed": 1,
                "times indexed by the sibling": used.count(own.name),
                "times indexed by it": used.count(use.name),
            }
            evidence = f"runs over `{array.name}` with"
        else:
            continue
        evidence = (
            f"the loop on line {document.line(inner.statement.start)} {evidence} `{own.name}`"
        )
        token = token_at(document, use.name_span)
        yield standing_for(token, own, features, evidence, is_certain=use.role != "index")


def _indexed(index: Reference) -> Declaration | None:
    """Not a table, as in ``cells[row][column]``, whose rows the outer loop may well choose."""
    array = index.user.parts[0] if index.user and index.user.role != "indexed" else None
    return variable_of(array)


def iterations(document: Document) -> Iterator[tuple[Declaration, Declaration]]:
    """A variable, and the parameter by which one of its methods gives a callback each element."""
    library = document.traits.library
    for function in document.functions:
        if function.name or not function.scope.bindings:
            continue
        call = call_given(function.expression)
        if not call or not (collection := call.receiver_variable):
            continue
        for element in function.bindings_from(library.element_position(call.name))[:1]:
            if not element.is_shorthand:
                yield collection, element


def _elements(
    collection: Declaration, element: Declaration, knowledge: Knowledge
) -> Iterator[Suspicion]:
    document, scope = element.scope.document, element.scope
    call = call_with_callback(scope)
    # A compiler checks what has a type, and a set or a map has members of its own.
    if not call or collection.type_name or call.name not in knowledge.sequence_members:
        return
    # A node, a model or a map has a `forEach` or a `find` too, and members of its own.
    if not is_plural(collection.name) and collection.name[0] != element.name[0]:
        return
    references = collection.references
    outside = {key_taken(each) for each in references if not scope.holds(each.start)}
    if not knowledge.are_of_sequences(outside):
        return
    for use in references:
        member = key_taken(use) if scope.holds(use.start) else ""
        if knowledge.are_of_sequences([member]) or (use.user and use.user.role == "called"):
            continue
        ours, theirs = (folded(each.name) for each in (collection, element))
        features = {
            "the collection stands for its element": 1,
            "the element is named after the collection": shared_words(
                collection.name, element.name
            ),
            "uses of the member on such an element": sum(
                table(OWNERS, theirs).get(member, 0)
                for table in (knowledge.roughly, knowledge.corpus)
            ),
            "uses of the member on such a collection": sum(
                table(OWNERS, ours).get(member, 0)
                for table in (knowledge.elsewhere, knowledge.corpus)
            ),
        }
        evidence = f"`{call.name}` gives each of `{collection.name}` as `{element.name}`"
        yield standing_for(token_at(document, use.name_span), element, features, evidence)
