"""An array or a string that is compared with a number."""

from collections.abc import Iterator

from naturalize.analysis.around import repeats_in, same_members
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import outcome_of, uses
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import propose, quoted, replacing
from naturalize.rules.unusual_use.functions import ID
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.text.edits import Fix

_MEASURED = 0.4


def unmeasured(document: Document, knowledge: Knowledge) -> Iterator[Candidate]:
    length = document.traits.length_member
    seen: dict[object, tuple[dict[str, float], str]] = {}
    for comparison in document.comparisons:
        if document.traits.misparses.has_wrong_operands(comparison):
            continue
        is_ordering, parts = comparison.is_ordering, comparison.parts
        for value, other in zip(parts, parts[::-1], strict=True):
            is_suspect = isinstance(value, Reference | CallSite) and value.name not in ("", length)
            if not is_suspect or not (other.kind == "number" or (is_ordering and _counts(other))):
                continue
            # What equals another number is a number at times, as a scale or a count may be.
            if not is_ordering and (other.text != "0" or _is_among_empty_values(comparison, value)):
                continue
            # One variable may be compared thousands of times.
            if (subject := variable_of(value) or value) not in seen:
                seen[subject] = _as_sequence(value, knowledge)
            shared, evidence = seen[subject]
            if evidence and not _has_type_test(value):
                features = shared | {
                    "a sequence is compared with a number": 1,
                    "is ordered": is_ordering,
                }
                fixes = _measuring(value)
                message = f"{quoted(value.text)} is compared with a number, and not its `{length}`"
                # A text may hold a number.
                may_block = bool(features["is declared as an array"]) or _counts(other)
                span, name = value.name_span, value.name
                yield propose(
                    ID, span, name, features, message, [evidence], fixes, may_block=may_block
                )


def _measuring(value: Expression) -> tuple[Fix, ...]:
    """What is awaited has its length only after the wait."""
    traits, (start, end) = value.document.traits, value.whole_span
    title = f"compare its `{traits.length_member}`"
    member = traits.keywords.member("", traits.length_member)
    if not value.is_awaited:
        return replacing(title, (value.end, value.end, member))
    if value.is_parenthesized:
        return replacing(title, (end, end, member))
    return replacing(title, (start, start, "("), (end, end, ")" + member))


def _is_among_empty_values(comparison: Expression, value: Expression) -> bool:
    """As in ``text !== null && text !== 0``, which expects values of several types."""
    others = repeats_in(comparison.user, value)
    return any(
        outcome_of(each) == "measured" or (each.user and each.user.compared_with_null)
        for each in others
    )


def _has_type_test(value: Expression) -> bool:
    """A variable that is assigned again, or whose type is asked, may be a number by then."""
    variable = variable_of(value)
    for use in variable.references if variable else ():
        # It may also be declared a second time.
        if any(t.start == use.start and v.is_arithmetic for t, v in value.document.entries):
            return True
        user = use.user
        is_asked = use.role == "argument" and user is not None and user.role == "tested"
        if user and user.is_equality and user.parts[-1].kind == "boolean":
            return True
        if use.is_write or is_asked or (user and user.is_type_test):
            return True
    return False


def _is_sequence_use(value: Reference, knowledge: Knowledge) -> bool:
    if member := value.member:
        return member.name in knowledge.sequence_members
    return value.role in ("indexed", "iterated")


def _counts(value: Expression) -> bool:
    variable = variable_of(value)
    return variable is not None and any(use.role == "stepped" for use in variable.references)


def _as_sequence(value: Expression, knowledge: Knowledge) -> tuple[dict[str, float], str]:
    """Features, and the evidence that it is an array or a string, if there is any."""
    document = value.document
    variable = variable_of(value)
    others: list[Reference] = []
    if variable:
        others = variable.references
    elif value.kind == "member" and (function := value.enclosing_function):
        others = same_members(value, function.start, function.end)
    source = variable.value if variable else value
    use = uses(document).get(source) if isinstance(source, CallSite) else None
    share = 0.0
    if use and knowledge.has_outcome(use, "measured"):
        share = knowledge.tallies(use, ["measured"], ["examined"], use.outcome).corpus_by_name.share
    signs = [each for each in others if _is_sequence_use(each, knowledge)]
    is_literal = source is not None and source.kind == "array"
    methods = [each for each in others if each.role == "receiver"]
    features = {
        "times used as a sequence": len(signs),
        "times used as an object": len(methods),
        "times used as a number": sum(each.role in ("operand", "stepped") for each in others),
        "is declared as an array": is_literal,
        "share of such results that are measured": share,
        "is a parameter": variable is not None and variable.kind == "parameter",
    }
    if any(each.is_write for each in others) and not variable:
        return features, ""
    if signs:
        sign = signs[0]
        return features, f"line {document.line(sign.start)} has {quoted((sign.user or sign).text)}"
    if use and share > _MEASURED and use.callee.name in knowledge.sequence_members:
        return features, f"what `{use.callee.name}` gives is usually measured"
    return features, "it is declared as an array" if is_literal else ""
