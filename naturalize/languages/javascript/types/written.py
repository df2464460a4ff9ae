"""The types that a file's authors wrote, in JSDoc or in TypeScript, reduced to labels."""

import re
from collections.abc import Iterator, Mapping

from naturalize.languages.javascript.kinds import FIELD_DEFINITIONS, given_name, sets_a_member
from naturalize.languages.javascript.types import jsdoc
from naturalize.languages.javascript.types.functions import FunctionSlots, ParameterSlot
from naturalize.languages.javascript.types.graph import Slots
from naturalize.languages.javascript.types.labels import TYPES
from naturalize.semantic.comments import Comment, Tag, read_comment
from naturalize.semantic.document import Document
from naturalize.semantic.slots import MIXED, NAMED
from naturalize.syntax.tree import Node

_LABELS = {name.lower(): name for name in TYPES} | {
    **dict.fromkeys(("int", "integer", "float", "double"), "number"),
    **dict.fromkeys(("bool", "true", "false"), "boolean"),
    **dict.fromkeys(("any", "unknown", "mixed", "*", "?", "all"), MIXED),
    "readonlyarray": "Array",
    "readonlymap": "Map",
    "readonlyset": "Set",
    "record": "Object",
    "regex": "RegExp",
}
_NOTHING = frozenset({"null", "undefined", "void", "never", ""})
_TOKEN = re.compile(r"""=>|"[^"]*"|'[^']*'|`[^`]*`|[\w$.]+|\S""")
_PREDICATE = re.compile(r"[\w$]+ is ")
_LONGEST = 2000
_TYPED = FIELD_DEFINITIONS | {"variable_declarator", "property_signature"}


def reduce(written: str) -> str | None:
    """The label of a type, whether or not it may be absent. ``None`` when it holds no value."""
    written = written.strip().removesuffix("=")
    if written.startswith("..."):
        return "Array"
    if _PREDICATE.match(written):
        return "boolean"
    choices: list[list[str]] = [[]]
    depth = opened = 0
    for token in _TOKEN.finditer(written[:_LONGEST]):
        text = token[0]
        if text in "([{<":
            opened = opened if depth else token.start()
            depth += 1
        elif text in ")]}>":
            depth -= 1
            if not depth:
                choices[-1].append(written[opened : token.end()])
        elif not depth and text == "=>":
            return "Function"
        elif not depth and text == "|":
            choices.append([])
        elif not depth:
            choices[-1].append(text)
    labels = set(map(_choice, choices)) - {None}
    return MIXED if len(labels) > 1 else next(iter(labels), None)


def _choice(parts: list[str]) -> str | None:
    parts = [part for part in parts if part not in ("?", "!", "readonly")] or parts
    if not parts or parts[0] in _NOTHING or parts[0] == "asserts":
        return None
    first, last = parts[0], parts[-1]
    if first.lower() == "function" and ":" in parts:
        return "Function"
    if last == "[]" or first[0] == "[":
        return "Array"
    if first[0] == "(":
        return reduce(first[1:-1])
    if first[0] == "{":
        return "Object"
    if first[0] in "\"'`":
        return "string"
    if first[0].isdigit() or first == "-":
        return "number"
    if len(first) == 1 and first.isupper():
        return MIXED
    return _LABELS.get(first.lower().rstrip("."), NAMED)


def tags_of(function: FunctionSlots, comment: Comment | None) -> dict[ParameterSlot, Tag]:
    """A tag belongs to a parameter by its name, and to a pattern by its position."""
    tags = comment.parameters if comment else []
    by_name = {tag.name: tag for tag in tags}
    names = {parameter.name for parameter in function.parameters}
    found = {}
    for place, parameter in enumerate(function.parameters):
        if parameter.name and parameter.name in by_name:
            found[parameter] = by_name[parameter.name]
        elif not parameter.name and place < len(tags) and tags[place].name not in names:
            found[parameter] = tags[place]
    return found


def signature_types(document: Document, slots: Slots) -> dict[int, str]:
    """The types of parameters and results, as they are written."""
    found: dict[int, str] = {}
    for function in slots.functions.values():
        comment = jsdoc.documentation(document, function)
        tags = tags_of(function, comment)
        for parameter in function.parameters:
            written = _annotation(document, parameter.annotation) or _inline(document, parameter)
            if written := written or (tags[parameter].type if parameter in tags else ""):
                found[slots.parameters[parameter]] = written
        written = _annotation(document, function.node.child("return_type"))
        written = written or (comment.result.type if comment and comment.result else "")
        if written and function in slots.results:
            found[slots.results[function]] = written
    return found


def written_labels(
    document: Document, slots: Slots, signatures: Mapping[int, str]
) -> dict[int, str]:
    """Of all slots. ``signatures`` are the file's ``signature_types``, which overrule others."""
    written = (*_other_types(document, slots), *signatures.items())
    return {slot: label for slot, text in written if (label := reduce(text))}


def _other_types(document: Document, slots: Slots) -> Iterator[tuple[int, str]]:
    """Those of variables and properties. A property that the code never uses gains a slot."""
    for comment in document.comments:
        for tag in read_comment(document, *comment).tags:
            if tag.type and (tag.word == "property" or "." in tag.name):
                yield slots.property("property", tag.name.rpartition(".")[2]), tag.type
    for node in document.root.walk():
        name = given_name(node) if sets_a_member(node) or node.kind in _TYPED else None
        if not name or not name.text:
            continue
        start = node.parent.start if node.kind == "variable_declarator" else node.start
        if not (written := _annotation(document, node.child("type")) or _cast(document, start)):
            continue
        if node.kind != "variable_declarator":
            kind = "property" if node.kind == "property_signature" else "field"
            yield slots.property(kind, name.text), written
        elif name.binding and name.binding in slots.variables:
            yield slots.variables[name.binding], written


def _annotation(document: Document, node: Node | None) -> str:
    return document.text(node.start, node.end).lstrip(": ") if node else ""


def _inline(document: Document, parameter: ParameterSlot) -> str:
    target = parameter.target
    return _cast(document, target.parent.start if parameter.is_rest else target.start)


def _cast(document: Document, offset: int) -> str:
    comment = jsdoc.comment_before(document, offset)
    return next((tag.type for tag in comment.tags if tag.word == "type"), "") if comment else ""
