"""What a name, and each use of a value, says about its type."""

from collections.abc import Iterator
from functools import lru_cache

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import PARAMETERS
from naturalize.languages.javascript.types.functions import outermost
from naturalize.languages.javascript.types.proofs import Proofs, operator, unwrap
from naturalize.semantic.operators import CHOICES
from naturalize.syntax.tree import Node
from naturalize.text.words import alphabetic, is_plural, singular, split

_DEFAULTS = frozenset({*PARAMETERS, "assignment_pattern", "object_assignment_pattern"})
_SAME_AS = {"===": "==", "!==": "==", "!=": "==", "<=": "<", ">": "<", ">=": "<", "??": "||"}


@lru_cache(maxsize=1 << 15)
def spelling(role: str, name: str) -> tuple[str, ...]:
    """The name, its words by place, and the endings that unknown words share with known ones."""
    words = alphabetic(name)
    if not words:
        return ()
    last, is_many = words[-1], is_plural(name)
    found = [f"={' '.join(words)}", f"${last}", f"-{last[-2:]}", f"-{last[-3:]}", f"-{last[-4:]}"]
    found += [f"~{singular(word)}" for word in words]
    found += [f"^{words[0]}", f"plural {is_many}"]
    if len(words) > 1:
        found += [f"starts {words[0]}", f"starts {words[0]} {is_many}"]
        found.append(f"${' '.join(words[-2:])}")
    if name[0].isupper():
        found.append(f"capital {name.isupper()}")
    return tuple(f"{role} {feature}" for feature in found)


def head(node: Node) -> str:
    """The name that says most about an expression."""
    leaf = GRAMMAR.head(node)
    return leaf.text[:40] if leaf else ""


def callee(call: Node) -> tuple[str, str]:
    """The method or function, and the same with its receiver."""
    function = unwrap(call.children[0])
    name = head(function)
    owner = head(function.children[0]) if function.kind == "member_expression" else ""
    return name, f"{owner}.{name}"


def usage(occurrence: Node, proofs: Proofs) -> Iterator[str]:
    node = outermost(occurrence)
    parent = node.parent
    kind = parent.kind
    if kind == "member_expression":
        member = parent.children[-1].text
        is_called = outermost(parent).field == "function"
        yield f".{member} {is_called}"
        yield f"member {is_called} {parent.field == 'left'}"
        words = split(member)
        if len(words) > 1:
            yield f".{words[0]}… {is_called}"
    elif kind == "arguments":
        yield from _as_argument(node, parent.parent)
    elif kind in ("binary_expression", "augmented_assignment_expression"):
        yield from _as_operand(node, parent, proofs)
    elif kind == "subscript_expression":
        other = parent.children[-1 if node.field == "object" else 0]
        yield f"[{node.field}] {parent.field == 'left'}"
        yield f"[{node.field}] {proofs.type_of(other) or head(other)}"
    elif kind == "unary_expression" and operator(parent) == "typeof":
        test = outermost(parent).parent
        names = [head(side) for side in test.children if side.kind == "string"]
        yield f"typeof {names}"
        yield f"typeof {names} {operator(test)[:1]}"
    elif kind == "variable_declarator" and node.field == "value":
        yield f"declares {parent.children[0].kind}"
    elif kind in _DEFAULTS:
        yield "is a default"
    else:
        symbols = [token for token in parent.tokens if token not in ("const", "let", "var")]
        place = f"{kind.removeprefix('public_')} {symbols[:1]} {node.field}"
        yield place
        if kind in ("spread_element", "unary_expression"):
            yield f"{place} in {outermost(parent).parent.kind}"
        elif kind == "switch_statement":
            cases = parent.children[-1].children
            if cases and (value := cases[0].child("value")):
                yield f"== {proofs.type_of(value)}"


def _as_argument(node: Node, call: Node) -> Iterator[str]:
    name, qualified = callee(call)
    place = min(node.position, 5)
    # The parameter that receives it has these features too, so each teaches the other.
    yield from receiving(name, place)
    yield f"argument {name}#{place}"
    yield f"argument {qualified}#{place}"
    yield f"argument {qualified.partition('.')[0]}."
    if call.kind == "call_expression" and name in ("isArray", "call", "apply"):
        yield f"argument {name} in {outermost(call).parent.kind}"


@lru_cache(maxsize=1 << 14)
def receiving(function: str, place: int) -> tuple[str, ...]:
    words = split(function) or ("",)
    return f"into {function}#{place}", f"into ^{words[0]}#{place}", f"into ${words[-1]}#{place}"


def _as_operand(node: Node, parent: Node, proofs: Proofs) -> Iterator[str]:
    symbol = _SAME_AS.get(operator(parent), operator(parent))
    other = unwrap(parent.children[-1 if node is parent.children[0] else 0])
    yield f"{symbol} {node.field}"
    yield f"{symbol} {proofs.type_of(other) or other.kind}"
    if symbol == "instanceof" or other.kind in ("member_expression", "call_expression"):
        yield f"{symbol} {head(other)}"
    if symbol in CHOICES:
        yield f"{symbol} {node.field} in {outermost(parent).field == 'condition'}"
