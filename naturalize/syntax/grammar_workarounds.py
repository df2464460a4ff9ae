"""Valid syntax that the pinned grammars do not know, respelled so that no offset moves.

Patterns only guess where such syntax is. A guess stands if the parser then finds the expected
construct in that place. Leaves take their text from the real source, so a stand-in for a name
resolves as the name does.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from tree_sitter import Tree

from naturalize.syntax.filetypes import Dialect
from naturalize.syntax.lexical import (
    BLOCK_COMMENT,
    DOUBLE_QUOTED,
    LINE_COMMENT,
    SINGLE_QUOTED,
    TEMPLATE,
)
from naturalize.syntax.tree import Span

Parse = Callable[[bytes, Dialect], Tree]

_ROUNDS = 4
_LONGEST_TYPE_ARGUMENTS = 4000


class _Text(NamedTuple):
    """``code`` is ``source`` with its comments blanked, as far as a pattern can tell them."""

    source: bytes
    code: bytes
    parse: Parse


class _Workaround(NamedTuple):
    """``within`` lists the kinds of node that may hold the first token at or after the stand-in.

    ``drops_names`` is set where the replaced text could refer to a variable.
    """

    find: Callable[[_Text], Iterable[Span]]
    stand_in: Callable[[bytes], bytes]
    within: str
    drops_names: bool = False


def reparse(source: bytes, dialect: Dialect, parse: Parse) -> tuple[Tree, list[Span]] | None:
    """The tree after workarounds, and the spans left unread. ``None`` if none applies."""
    text = _Text(source, _STRING_OR_COMMENT.sub(_blank_comment, source), parse)
    guesses = [(each, span) for each in _WORKAROUNDS[dialect] for span in each.find(text)]
    for _ in range(_ROUNDS):
        if not guesses:
            break
        respelled = bytearray(source)
        for workaround, (start, end) in guesses:
            respelled[start:end] = workaround.stand_in(source[start:end]).ljust(end - start)
        known = bytes(respelled)
        tree = parse(known, dialect)
        right = [(each, span) for each, span in guesses if _is_within(tree, known, span[0], each)]
        if len(right) == len(guesses):
            return tree, sorted(span for workaround, span in right if workaround.drops_names)
        guesses = right
    return None


def _is_within(tree: Tree, source: bytes, offset: int, workaround: _Workaround) -> bool:
    while source[offset : offset + 1].isspace():
        offset += 1
    kinds = workaround.within.split()
    node = tree.root_node.descendant_for_byte_range(offset, offset + 1)
    while node and node.type not in kinds:
        node = node.parent if node.start_byte == offset else None
    return node is not None


_STRING = f"(?:{DOUBLE_QUOTED}|{SINGLE_QUOTED})".encode()
_STRING_OR_COMMENT = re.compile(_STRING + f"|{TEMPLATE}|({LINE_COMMENT}|{BLOCK_COMMENT})".encode())


def _blank_comment(match: re.Match[bytes]) -> bytes:
    return re.sub(rb"[^\n]", b" ", match[0]) if match[1] else match[0]


def _at(pattern: bytes) -> Callable[[_Text], Iterable[Span]]:
    """Finds the pattern's first group."""
    return lambda text: (match.span(1) for match in re.finditer(pattern, text.code) if match[1])


def _fixed(stand_in: bytes, original: bytes) -> bytes:
    return stand_in


def _plain_name(original: bytes) -> bytes:
    return b"_" * len(original)


_BLANK = partial(_fixed, b"")
_SEMICOLON = partial(_fixed, b";")


def _bare_ampersands(text: _Text) -> Iterator[Span]:
    if b"</" in text.source or b"/>" in text.source:
        for match in re.finditer(rb"&(?![a-zA-Z]{1,30};)", text.source):
            yield match.span()


# No mode of the language takes these as names. A rename avoids more, such as `let` and `await`.
_RESERVED = (
    rb"\b(?:break|case|catch|class|const|continue|debugger|default|delete|do|else|export|extends"
    rb"|false|finally|for|function|if|import|in|instanceof|new|null|return|super|switch|this"
    rb"|throw|true|try|typeof|var|void|while|with)\b"
)
_ANY_WORD_ALLOWED = frozenset(
    {
        "jsx_attribute",
        "jsx_namespace_name",
        "jsx_opening_element",
        "jsx_closing_element",
        "jsx_self_closing_element",
        "member_expression",
        "import_specifier",
        "export_specifier",
    }
)


def _reserved_words_as_names(text: _Text) -> Iterator[Span]:
    """As in ``<label for=…>`` and ``export { a as class }``, which the TSX grammar can tell."""
    root = text.parse(text.source.replace(b"&", b"|"), "tsx").root_node
    for match in re.finditer(_RESERVED, text.source):
        node = root.descendant_for_byte_range(*match.span())
        is_name = node and node.type.endswith("identifier") and node.byte_range == match.span()
        if is_name and node and node.parent and node.parent.type in _ANY_WORD_ALLOWED:
            yield match.span()


def _type_arguments_of_tags(text: _Text) -> Iterator[Span]:
    for closing in re.finditer(rb"(?<!=)>(?=\s*`)", text.code):
        end, depth = closing.end(), 0
        for start in range(end - 1, max(end - _LONGEST_TYPE_ARGUMENTS, 0), -1):
            before, here = text.code[start - 1 : start], text.code[start : start + 1]
            if here == b">" and before != b"=":
                depth += 1
            elif here == b"<":
                depth -= 1
            if depth == 0:
                is_closing_tag = text.code.startswith(b"</", start)
                if re.match(rb"[\w$)\]]", before) and not is_closing_tag:
                    yield start, end
                break


def _parenthesised(inside: bytes) -> bytes:
    """A pattern for balanced parentheses, up to four deep."""
    pattern = rb"\((?:%b)*+\)" % inside
    for _ in range(3):
        pattern = rb"\((?:%b|%b)*+\)" % (inside, pattern)
    return pattern


_ANNOTATION = rb"@\w++(?:\.\w++)*+(?:\s*%b)?+\s*+" % _parenthesised(_STRING + rb"|[^()]")
_TYPE = rb"[\w$.]++(?:<[\w$.,?<>\[\]\s]*>)?(?:\[\])*"
_UNNAMED_PATTERN = rb"%b(?:\s+_\b|\s*%b)" % (_TYPE, _parenthesised(rb"[^();]"))

_JAVA = (
    _Workaround(_at(rb"\bimport\s+(module)(?=\s+[\w$])"), _BLANK, "import_declaration"),
    # case final String text, Point(@Positive int x)
    _Workaround(
        _at(rb"(?:\bcase\s|[(,])\s*+((?:final\s+|%b)+)" % _ANNOTATION),
        _BLANK,
        "type_pattern record_pattern_component",
        drops_names=True,
    ),
    # String @NonNull ... labels. The second branch passes other annotations in one step.
    _Workaround(
        _at(rb"((?:%b)++)(?=\.\.\.)|(?:%b)++" % (_ANNOTATION, _ANNOTATION)),
        _BLANK,
        "spread_parameter",
        drops_names=True,
    ),
    # instanceof Event.Paid(long cents)
    _Workaround(
        _at(rb"(?:\bcase\s|\binstanceof\s|[(,])\s*+((?:[\w$]++\.)+[A-Z][\w$]*+)(?=\s*[(<])"),
        _plain_name,
        "record_pattern",
    ),
    # case Circle _, Square _
    _Workaround(
        _at(rb"\bcase\s+%b((?:\s*,\s*%b)+)" % (_UNNAMED_PATTERN, _UNNAMED_PATTERN)),
        _BLANK,
        "switch_rule switch_block_statement_group guard",
        drops_names=True,
    ),
    # After other statements, super(…) is read as a call to a method of that name.
    _Workaround(
        _at(rb"[;}]\s*+(?:[\w$]++\.)*(super|this)(?=\s*\()"), _plain_name, "method_invocation"
    ),
)

_NAMES = (
    "identifier property_identifier type_identifier shorthand_property_identifier"
    " shorthand_property_identifier_pattern"
)
_AS_A_NAME = rb"(?<![\w$.#])(%b)(?![\w$])(?![ \t]+(?!(?:in|of|as|instanceof)\b)[\w$#\['\"*])"
_FIELDS = "field_definition public_field_definition"
_MODULE = rb"import\(\s*%b\s*\)" % _STRING
_LINE_WITHOUT_SEMICOLON = rb"""[\w>\])}'"][ \t\r]*+\n\s*([ \t])"""

_SCRIPTS = (
    _Workaround(
        _at(rb"""["'][ \t]*(assert)(?=\s*\{\s*type\b)"""),
        partial(_fixed, b"with"),
        "import_attribute",
    ),
    # export { default } from "./rates.json" with { type: "json" }
    _Workaround(
        _at(
            rb"\bexport\s*(?:type\s*)?(?:\{[^{}]*\}|\*(?:\s*as\s+[\w$]+)?)\s*from\s*%b"
            rb"(\s*(?:with|assert)\s*\{[^{}]*\};?)" % _STRING
        ),
        _SEMICOLON,
        "export_statement",
    ),
    _Workaround(
        _at(rb"\bimport\s+(defer(?=\s*\*)|source(?=\s+[\w$]+\s+from\b))"), _BLANK, "import_clause"
    ),
    _Workaround(_at(_AS_A_NAME % b"using"), _plain_name, _NAMES),
    _Workaround(_at(rb"\b(accessor)[ \t]+(?=[\w$#]+\s*[=;:!?}\r\n])"), _BLANK, _FIELDS),
)
# `|` can stand wherever the operator `&` does, so a wrong guess does not upset the others.
_AMPERSAND = _Workaround(_bare_ampersands, partial(_fixed, b"|"), "jsx_text string_fragment")
_RESERVED_NAME = _Workaround(_reserved_words_as_names, _plain_name, _NAMES)

_TYPESCRIPT = (
    *_SCRIPTS,
    _Workaround(_at(rb"\bexport\s+(type)(?=\s*\*)"), _BLANK, "export_statement"),
    _Workaround(_at(rb"\b(export)\s+import\s[\w$\s]+=\s*require\b"), _BLANK, "import_statement"),
    _Workaround(_at(rb"\btypeof\s+(%b)" % _MODULE), _plain_name, "type_query"),
    _Workaround(_at(rb"\b(%b)(?=\.[\w$])" % _MODULE), _plain_name, "nested_type_identifier"),
    # sql<Row[]>`select …`
    _Workaround(_type_arguments_of_tags, _BLANK, "call_expression", drops_names=True),
    # interface Channel<in Input, out Output>
    _Workaround(
        _at(
            rb"(?:[<,]|\bconst\s)\s*+(in\s+out|in|out)\s+"
            rb"(?=(?:const\s+)?[\w$]+\s*(?:[,>=]|extends\b))"
        ),
        _BLANK,
        "type_parameter",
    ),
    # The grammar knows only some orders of a field's modifiers.
    _Workaround(_at(rb"\b(?:abstract|declare)\s+(override)\s+(?=[\w$#\[])"), _BLANK, _FIELDS),
    _Workaround(_at(rb"\b(?:static|readonly)\s+(declare)\s+(?=[\w$#\[])"), _BLANK, _FIELDS),
    _Workaround(_at(rb"\b(static)\s+(?=(?:readonly\s+)?\[[\w$]+\s*:)"), _BLANK, "index_signature"),
    # A member that starts with `<` or `in` is taken to go on with the line before it.
    _Workaround(
        _at(
            _LINE_WITHOUT_SEMICOLON
            + rb"(?=<\s*(?:const\s+)?[\w$]+\s*(?:extends\b|[,=]|>\s*\()|in(?:stanceof)?\??:)"
        ),
        _SEMICOLON,
        "object_type interface_body",
    ),
    _Workaround(_at(_AS_A_NAME % b"abstract"), _plain_name, _NAMES),
    # [symbol: string, number?: number]
    _Workaround(
        _at(rb"[\[,]\s*+(?:\.\.\.)?(any|boolean|function|number|object|string|symbol)(?=\??:)"),
        _plain_name,
        "required_parameter optional_parameter rest_pattern",
    ),
    _Workaround(
        _at(rb"\bfor\s*(?:await\s*)?\(\s*((?:await\s+)?using)\s+[\w$]+\s+of\b"),
        partial(_fixed, b"const"),
        "for_in_statement",
    ),
)

# Where two guesses overlap, the later one is written.
_WORKAROUNDS: dict[Dialect, tuple[_Workaround, ...]] = {
    "java": _JAVA,
    "javascript": (_AMPERSAND, _RESERVED_NAME, *_SCRIPTS),
    "typescript": _TYPESCRIPT,
    "tsx": (_AMPERSAND, *_TYPESCRIPT),
}
