"""Write signatures into a file as JSDoc. Every edit only inserts."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from naturalize.fixes.errors import Refusal
from naturalize.fixes.sameness import is_same_program
from naturalize.languages import parse
from naturalize.languages.javascript.types import jsdoc
from naturalize.languages.javascript.types.functions import ParameterSlot
from naturalize.languages.javascript.types.written import tags_of
from naturalize.semantic.comments import Comment, Tag, comments_before
from naturalize.semantic.document import Document
from naturalize.syntax.tree import START, Node
from naturalize.text.edits import Edit, apply
from naturalize.text.lines import line_end
from naturalize.tools.annotate.signatures import InferredSignature

# Under `--strict`, tsc wants type arguments, and finds no property on a bare `Object`.
_SPELLED = {
    "Array": "Array<*>",
    "Object": "Object<string, *>",
    "Promise": "Promise<*>",
    "Map": "Map<*, *>",
    "Set": "Set<*>",
}
_TYPED_ELSEWHERE = frozenset({"type", "satisfies", "overload", "inheritdoc", "override"})
_NOT_CALLED = frozenset({"constructor", "class"})
# These speak about the line or the node that follows them, and must stay next to it.
_DIRECTIVE = re.compile(
    rb"/[/*]+\s*(?:[\w-]+-(?:disable-next-line|ignore|expect-error)\b|@ts-(?:ignore|expect-error)"
    rb"|(?:istanbul|[cv]8) ignore|[#@]__[A-Z_]+__|@ngInject)"
)


def plan_comments(document: Document, signatures: Sequence[InferredSignature]) -> list[Edit]:
    """The edits, in source order, after showing that they change nothing but comments."""
    writer = _Writer(document)
    edits = sorted((e for s in signatures for e in writer.edits(s)), key=START)
    if edits and not is_same_program(document, parse(apply(document.source, edits), "javascript")):
        raise Refusal("the file would parse differently with the comments")
    return edits


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.newline = line_end(document.source).decode()

    def edits(self, signature: InferredSignature) -> Iterator[Edit]:
        comment = jsdoc.documentation(self.document, signature.function)
        words = {tag.word for tag in comment.tags} if comment else set()
        if words & _TYPED_ELSEWHERE:
            return
        tags = tags_of(signature.function, comment)
        for parameter, tag in tags.items():
            if signature.parameters[parameter].is_new:
                yield _insert(tag.end, f" {_parameter_type(signature, parameter)}")
        lines = _parameter_lines(signature, comment, tags)
        result = []
        if signature.result.is_new and not words & _NOT_CALLED:
            spelled = f"{{{_spell(signature.result.type)}}}"
            if not (comment and comment.result):
                result = [f"@returns {spelled}"]
            elif not comment.result.type:
                yield _insert(comment.result.end, f" {spelled}")
        if not comment:
            if lines or result:
                yield self.create(signature, lines + result)
        elif not _is_inside_return(comment, signature.function.hosts):
            yield from self.extend(comment, lines, result)

    def extend(self, comment: Comment, lines: list[str], result: list[str]) -> Iterator[Edit]:
        source, closing = self.document.source, comment.end - len("*/")
        indent = self.indent(comment.start)
        margin = f"{self.newline}{indent} * "
        if lines and comment.result:
            at = source.rindex(b"@", comment.start, comment.result.end)
            # The jsdoc tool sees a tag only at the start of a line.
            before = source[comment.start + len("/**") : at].rpartition(b"\n")[2]
            opening = margin if before.strip(b" \t*") else ""
            yield _insert(at, opening + "".join(line + margin for line in lines))
        elif lines or result:
            last = comment.start + len(source[comment.start : closing].rstrip())
            added = "".join(margin + line for line in lines + result)
            if b"\n" not in source[last:closing]:
                added += f"{self.newline}{indent}{'' if last < closing else ' '}"
            yield _insert(last, added)

    def create(self, signature: InferredSignature, lines: list[str]) -> Edit:
        """One tag a line: the jsdoc tool reads no more."""
        node, hosts = signature.function.node, signature.function.hosts
        block = ["/**", *(f" * {line}" for line in lines), " */"]
        if _shares_its_statement(hosts):
            return _insert(node.start, (self.newline + self.indent(node.start)).join(block) + " ")
        at = hosts[-1].start
        for start, _ in comments_before(self.document, at):
            if not _DIRECTIVE.match(self.document.source, start):
                break
            at = start
        # tsc takes a comment in the middle of a line to trail what is before it.
        opening = [] if self.document.starts_line(at) else [""]
        return _insert(at, (self.newline + self.indent(at)).join([*opening, *block, ""]))

    def indent(self, offset: int) -> str:
        return self.document.indentation(offset).decode()


def _is_inside_return(comment: Comment, hosts: list[Node]) -> bool:
    """Whether one more line in the comment would cut a ``return`` off from its value."""
    return (
        hosts[-1].kind == "return_statement" and hosts[-1].start < comment.start < hosts[-2].start
    )


def _shares_its_statement(hosts: list[Node]) -> bool:
    """Then tsc reads only a comment just before the function: a statement's it gives to all of
    its declarators, and one before a declarator or in the head of a `for` to none."""
    if hosts[-1].kind == "assignment_expression" or hosts[-1].field == "initializer":
        return True
    return any(
        host.kind == "variable_declarator" and len(host.parent.children) > 1 for host in hosts
    )


def _parameter_lines(
    signature: InferredSignature,
    comment: Comment | None,
    tags: dict[ParameterSlot, Tag],
) -> list[str]:
    """Once there is one tag, each parameter needs its own: tsc finds a pattern's by position,
    and takes a parameter without a tag to be required."""
    missing = [parameter for parameter in signature.parameters if parameter not in tags]
    if not any(signature.parameters[parameter].is_new for parameter in missing):
        return []
    # Tags that belong to no parameter, or new ones out of order, would shift those positions.
    is_in_order = missing == list(signature.parameters)[len(comment.parameters) if comment else 0 :]
    if not is_in_order and not all(parameter.name for parameter in signature.parameters):
        return []
    taken = {parameter.name for parameter in signature.parameters}
    taken |= {tag.name for tag in tags.values()}
    spare = (name for number in count() if (name := f"param{number}") not in taken)
    lines = []
    for parameter in missing:
        name = parameter.name or next(spare)
        if signature.function.parameters.index(parameter) >= signature.required:
            name = name if parameter.is_rest else f"[{name}]"
        is_new = signature.parameters[parameter].is_new
        lines.append(
            f"@param {_parameter_type(signature, parameter) + ' ' if is_new else ''}{name}"
        )
    return lines


def _parameter_type(signature: InferredSignature, parameter: ParameterSlot) -> str:
    return "{...*}" if parameter.is_rest else f"{{{_spell(signature.parameters[parameter].type)}}}"


def _spell(label: str | None) -> str:
    return _SPELLED.get(label or "", label or "")


def _insert(offset: int, text: str) -> Edit:
    return Edit(offset, offset, text.encode())
