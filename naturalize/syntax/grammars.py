"""Each dialect's tree-sitter package, and the few kinds of node that parsing must know."""

from typing import NamedTuple

from naturalize.syntax.filetypes import Dialect


class GrammarSource(NamedTuple):
    """``loader`` is the function of ``module`` that gives the grammar.

    A syntax error spoils one of ``functions``. ``operation`` is the kind that forms long chains.
    """

    module: str
    loader: str
    comments: tuple[str, ...]
    functions: tuple[str, ...]
    operation: str


_JAVASCRIPT = GrammarSource(
    "tree_sitter_javascript",
    "language",
    comments=("comment", "html_comment"),
    functions=(
        "function_declaration",
        "function_expression",
        "generator_function",
        "generator_function_declaration",
        "arrow_function",
        "method_definition",
    ),
    operation="binary_expression",
)
GRAMMARS: dict[Dialect, GrammarSource] = {
    "java": GrammarSource(
        "tree_sitter_java",
        "language",
        comments=("line_comment", "block_comment"),
        functions=(
            "method_declaration",
            "constructor_declaration",
            "compact_constructor_declaration",
        ),
        operation="binary_expression",
    ),
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT._replace(
        module="tree_sitter_typescript", loader="language_typescript"
    ),
    "tsx": _JAVASCRIPT._replace(module="tree_sitter_typescript", loader="language_tsx"),
}
