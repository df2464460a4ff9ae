"""Named methods and functions: their heads, their texts, and plain facts about their bodies."""

from functools import cache

from naturalize.analysis.methods.comments import summary
from naturalize.languages import frontend
from naturalize.languages.frontend import Bodies
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodHead, MethodText, Role
from naturalize.syntax.filetypes import Language
from naturalize.syntax.tree import Node

# A longer function inside a method is a text of its own, and would drown the method's.
_LONGEST_NESTED = 1200
_LONGEST_STRING = 80
_CARRIED: tuple[Role, ...] = ("returned", "tested")


@cache
def bodies(language: Language) -> Bodies:
    return frontend(language).bodies


def method_heads(document: Document) -> list[MethodHead]:
    """In source order. Only scopes are read, so this is cheap enough for every file."""
    heads = frontend(document.language).method_heads(document)
    return sorted((head for head in heads if head.name), key=lambda head: head.node.start)


def method_text(document: Document, head: MethodHead, hidden: str = "") -> MethodText:
    """``hidden`` is a second name to remove, so that two names meet the body on equal terms."""
    syntax = bodies(document.language)
    statements = head.statements
    traits = {
        f"result {syntax.result(head)}",
        f"parameters {min(head.parameter_count, 4)}",
        f"statements {len(statements).bit_length()}",
        *syntax.keywords(head),
    }
    if statements:
        last = statements[-1]
        traits.add(" ".join(["ends", last.kind, *(child.kind for child in last.children[:1])]))
    removed = {head.name, hidden or head.name}
    mentions: list[tuple[Role, str]] = []
    namesakes: list[tuple[Role, str]] = []
    for leaf, roles in _leaves(head, syntax, traits):
        text = leaf.text
        if leaf.kind == "string_fragment":
            # Log lines and error messages often quote the method's name.
            if not any(name in text for name in removed):
                mentions.append(("string", text[:_LONGEST_STRING]))
        elif text not in removed:
            if roles[0] == "called" and syntax.is_own_member(leaf, head):
                roles = ("own call", *roles[1:])
            mentions += [(role, text) for role in roles]
        elif not syntax.is_own_member(leaf, head):
            namesakes += [(role, text) for role in roles]
    return MethodText(
        head.name,
        summary(document, syntax.start(head)),
        tuple(dict.fromkeys(mentions)),
        tuple(dict.fromkeys(namesakes)),
        tuple(sorted(traits)),
    )


def _leaves(
    head: MethodHead, syntax: Bodies, traits: set[str]
) -> list[tuple[Node, tuple[Role, ...]]]:
    """Names and strings in source order, with their roles. Adds what it passes to ``traits``."""
    leaves = []
    stack: list[tuple[Node, tuple[Role, ...], bool]] = [(head.function, ("used",), False)]
    while stack:
        node, roles, nested = stack.pop()
        kind = node.kind
        if kind in syntax.TRAITS:
            traits.add(syntax.TRAITS[kind])
        elif kind.endswith("_expression"):
            traits.update(f"operator {token}" for token in node.tokens)
        if not node.children:
            if kind in syntax.NAMES and node.text and not _names_function(node, head):
                leaves.append((node, roles))
            continue
        if kind in syntax.NESTED and node is not head.function:
            if node.end - node.start > _LONGEST_NESTED:
                continue
            nested = True
        passed: tuple[Role, ...] = roles if kind in syntax.TRANSPARENT else ("used",)
        for child in reversed(node.children):
            if child.kind in syntax.SKIPPED:
                continue
            role = syntax.ROLES.get((kind, child.field))
            if role is None or (role == "returned" and child.kind == "statement_block"):
                stack.append((child, passed, nested))
            elif nested and role in ("returned", "result type", "parameter", "parameter type"):
                stack.append((child, ("used",), nested))
            elif role in ("called", "created"):
                stack.append((child, (role, *(r for r in roles if r in _CARRIED)), nested))
            else:
                stack.append((child, (role,), nested))
    return leaves


def _names_function(leaf: Node, head: MethodHead) -> bool:
    return leaf.field == "name" and leaf.parent is head.function
