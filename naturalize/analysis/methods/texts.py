"""A method's text: the names and strings that it mentions, and marks of its structure."""

from functools import cache

from naturalize.languages import frontend
from naturalize.languages.frontend import MethodBodies
from naturalize.semantic.doc_summaries import summary
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import MentionRole, MethodText
from naturalize.syntax.filetypes import Language
from naturalize.syntax.tree import Node

# A longer function inside a method is a text of its own, and would drown the method's.
_LONGEST_NESTED = 1200
_LONGEST_STRING = 80
_CARRIED: tuple[MentionRole, ...] = ("returned", "tested")


@cache
def bodies(language: Language) -> MethodBodies:
    return frontend(language).bodies


def is_worth_reading(method: Function) -> bool:
    """It has a body, and a name that is no minifier's."""
    return len(method.name) > 1 and bool(method.statements)


def method_text(
    document: Document, method: Function, hidden: str = "", name: str = ""
) -> MethodText:
    """``hidden`` is a second name to remove, so that two names meet the body on equal terms.

    ``name`` stands in for the method's own.
    """
    name = name or method.name
    # The models were trained with a receiver (`this`) counted among the parameters.
    arity = len(method.node.children_of("parameters")) or len(method.parameters)
    syntax = bodies(document.language)
    statements = method.statements
    traits = {
        f"result {syntax.result(method)}",
        f"parameters {min(arity, 4)}",
        f"statements {len(statements).bit_length()}",
        *syntax.keywords(method),
    }
    if statements:
        last = statements[-1].node
        traits.add(" ".join(["ends", last.kind, *(child.kind for child in last.children[:1])]))
    removed = {name, hidden or name}
    mentions: list[tuple[MentionRole, str]] = []
    namesakes: list[tuple[MentionRole, str]] = []
    for leaf, roles in _leaves(method, syntax, traits):
        text = leaf.text
        if leaf.kind == syntax.STRING:
            # Log lines and error messages often quote the method's name.
            if not any(each in text for each in removed):
                mentions.append(("string", text[:_LONGEST_STRING]))
        elif text not in removed:
            if roles[0] == "called" and syntax.is_own_member(leaf, method):
                roles = ("own call", *roles[1:])
            mentions += [(role, text) for role in roles]
        elif not syntax.is_own_member(leaf, method):
            namesakes += [(role, text) for role in roles]
    return MethodText(
        name,
        summary(document, method.doc_start),
        tuple(dict.fromkeys(mentions)),
        tuple(dict.fromkeys(namesakes)),
        tuple(sorted(traits)),
    )


def _leaves(
    method: Function, syntax: MethodBodies, traits: set[str]
) -> list[tuple[Node, tuple[MentionRole, ...]]]:
    """Names and strings in source order, with their roles. Adds what it passes to ``traits``."""
    leaves, blocks = [], method.document.grammar.bodies
    stack: list[tuple[Node, tuple[MentionRole, ...], bool]] = [(method.node, ("used",), False)]
    while stack:
        node, roles, nested = stack.pop()
        kind = node.kind
        traits.update(syntax.marks(node))
        if not node.children:
            if kind in syntax.NAMES and node.text and not _names_function(node, method):
                leaves.append((node, roles))
            continue
        if kind in syntax.NESTED and node is not method.node:
            if node.end - node.start > _LONGEST_NESTED:
                continue
            nested = True
        passed: tuple[MentionRole, ...] = roles if kind in syntax.TRANSPARENT else ("used",)
        for child in reversed(node.children):
            if child.kind in syntax.SKIPPED:
                continue
            role = syntax.ROLES.get((kind, child.field))
            if role is None or (role == "returned" and child.kind in blocks):
                stack.append((child, passed, nested))
            elif nested and role in ("returned", "result type", "parameter", "parameter type"):
                stack.append((child, ("used",), nested))
            elif role in ("called", "created"):
                stack.append((child, (role, *(r for r in roles if r in _CARRIED)), nested))
            else:
                stack.append((child, (role,), nested))
    return leaves


def _names_function(leaf: Node, method: Function) -> bool:
    return leaf.field == "name" and leaf.parent is method.node
