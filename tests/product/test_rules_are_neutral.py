"""import-linter sees imports only. A rule could still reach the tree through an attribute."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import naturalize.rules
from naturalize.syntax.filetypes import Dialect, Language

RULES = Path(naturalize.rules.__file__).parent
TREE = {"node", "name_node", "owner_node", "value_node"}
TREE |= {"root", "nodes", "nodes_of", "uses", "grammar"}
NODE_KIND = re.compile(r"[a-z_]*_(expression|statement|declaration|identifier|fragment|block)\b")
SYNTAX = re.compile(
    r"!|&&|\|\||\?[?.]|[=!]==?|\[\]|\(?(await|throw|return) | return;|(this|super)\."
    r"|var|void|typeof|instanceof|\(\)| = "
)
LANGUAGE = {"language", "dialect", "file_dialect"}
KEY_MARKS = ("()", "[]", " = ", "!")
"""The models' keys are spelled with these, in any language."""
NAMED = {*get_args(Language), *get_args(Dialect)}


def complaints(code):
    nodes = list(ast.walk(ast.parse(code)))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    counted = {call.args[0] for call in calls if getattr(call.func, "id", "") == "len"}
    for node in nodes:
        deciding = set(map(_name, _deciding(node)))
        passed = {getattr(each, "attr", "") for each in _arguments(node)}
        if isinstance(node, ast.Attribute) and node.attr in TREE and node not in counted:
            yield f"line {node.lineno} reads the syntax tree (.{node.attr}): ask the semantic model"
        elif "source" in passed | deciding:
            yield f"line {node.lineno} searches the source: put that fact in analysis/"
        elif deciding & LANGUAGE:
            yield f"line {node.lineno} depends on the language: use one of document.traits"


def _name(node):
    if isinstance(node, ast.Name):
        return node.id if node.id in LANGUAGE else ""
    # A vocabulary's own language is a human one.
    is_human = isinstance(node, ast.Attribute) and ast.unparse(node) == "self.language"
    return "" if is_human else getattr(node, "attr", "")


def _arguments(node):
    return node.args if isinstance(node, ast.Call) else []


def _deciding(node):
    """Handing the language on, to load its model, decides nothing."""
    if isinstance(node, ast.Compare):
        return [node.left, *node.comparators]
    if isinstance(node, ast.Subscript):
        return [node.slice]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        # A lookup has the language as its key, and a loader takes it second.
        return [node.func.value, *(node.args[:1] if node.func.attr == "get" else ())]
    return [node.subject] if isinstance(node, ast.Match) else []


def test_rules_read_only_the_semantic_model():
    found = [
        f"rules/{path.relative_to(RULES)}: {complaint}"
        for path in sorted(RULES.rglob("*.py"))
        for complaint in complaints(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


def test_no_analysis_decides_by_the_language():
    found = [
        f"{path.relative_to(RULES.parent)}: {complaint}"
        for path in sorted((RULES.parent / "analysis").rglob("*.py"))
        for complaint in complaints(path.read_text(encoding="utf-8"))
        if "depends on the language" in complaint
    ]
    assert not found, "\n".join(found)


def strings(folder):
    for path in sorted(folder.rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(getattr(node, "value", None), str) and node not in docstrings:
                yield f"{path.relative_to(RULES.parent)}:{node.lineno}", node.value


@pytest.mark.parametrize(("package", "allowed"), [("rules", ()), ("analysis", KEY_MARKS)])
def test_only_front_ends_spell_an_operator_or_a_keyword(package, allowed):
    spelled = (found for found in strings(RULES.parent / package) if SYNTAX.fullmatch(found[1]))
    assert [found for found in spelled if found[1] not in allowed] == []


@pytest.mark.parametrize("package", ["rules", "analysis"])
def test_no_language_is_named(package):
    assert [found for found in strings(RULES.parent / package) if found[1] in NAMED] == []


@pytest.mark.parametrize("package", ["rules", "analysis"])
def test_only_front_ends_name_kinds_of_node(package):
    assert [found for found in strings(RULES.parent / package) if NODE_KIND.match(found[1])] == []


@pytest.mark.parametrize(
    "code",
    [
        "call.node.kind",
        "binding.uses[0]",
        "PATTERN.search(document.source)",
        "document.language == 'java'",
        "LIMITS[document.language]",
        "LIMITS.get(document.language)",
        "document.dialect.startswith('ts')",
        "LIMITS[language]",
    ],
)
def test_each_way_around_the_model_is_noticed(code):
    assert len(list(complaints(code))) == 1


def test_a_rule_may_load_its_model_and_count_uses():
    assert not list(complaints("models.get(Matcher.load, document.language), len(binding.uses)"))
