"""Our bindings against those found on other parsers' trees.

esprima and javalang only parse, so each gets a resolver here: short, slow and written apart from
the product's. eslint-scope resolves names itself.
"""

import esprima
import javalang
from javalang import tree as java

from naturalize.languages import parse
from tests import judges
from tests.programs import Java, JavaScript
from tests.scopes import test_java, test_javascript
from tests.scopes.marks import unmarked

FUNCTIONS = ("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression")
BLOCKS = ("Program", "BlockStatement", "ForStatement", "ForInStatement", "ForOfStatement")


def parts(node):
    for key, value in node.items():
        keyed = key in ("key", "property") and not node.get("computed")
        if not keyed and key not in ("label", "imported", "exported"):
            yield from (v for v in (value if isinstance(value, list) else [value]) if is_node(v))


def is_node(value):
    return isinstance(value, dict) and "type" in value


def bound_by(pattern):
    if pattern["type"] == "Identifier":
        return [pattern]
    only = {"AssignmentPattern": "left", "Property": "value"}.get(pattern["type"])
    inner = [pattern[only]] if only else parts(pattern)
    return [name for part in inner for name in bound_by(part)]


def hoisted(node):
    if node["type"] == "VariableDeclaration" and node["kind"] == "var":
        return [name for declarator in node["declarations"] for name in bound_by(declarator["id"])]
    return [n for part in parts(node) if part["type"] not in FUNCTIONS for n in hoisted(part)]


def lexical(statements):
    for node in statements:
        if node["type"] == "VariableDeclaration" and node["kind"] != "var":
            yield from (name for d in node["declarations"] for name in bound_by(d["id"]))
        elif node["type"] in ("FunctionDeclaration", "ClassDeclaration"):
            yield node["id"]
        elif node["type"] == "ImportDeclaration":
            yield from (specifier["local"] for specifier in node["specifiers"])


def with_names(visible, names):
    first_last = sorted(names, key=lambda name: name["range"], reverse=True)
    return visible | {name["name"]: name["range"][0] for name in first_last}


def esprima_graph(node, visible):
    """Pairs of offsets: a name, and its declaration."""
    kind, below = node["type"], list(parts(node))
    if kind == "Identifier" and node["name"] in visible:
        yield node["range"][0], visible[node["name"]]
    if kind in ("FunctionExpression", "ClassExpression") and node.get("id"):
        visible = with_names(visible, [node["id"]])
    if kind in FUNCTIONS:
        if node.get("id"):
            yield from esprima_graph(node["id"], visible)
        parameters = [name for parameter in node["params"] for name in bound_by(parameter)]
        for parameter in node["params"]:
            yield from esprima_graph(parameter, with_names(visible, parameters))
        below = [node["body"]]
        variables = [] if node["body"]["type"] in FUNCTIONS else hoisted(node["body"])
        visible = with_names(visible, parameters + variables)
    elif kind == "CatchClause":
        visible = with_names(visible, bound_by(node["param"]))
    elif kind == "SwitchStatement":
        yield from esprima_graph(below.pop(0), visible)
        visible = with_names(visible, lexical(s for case in below for s in case["consequent"]))
    elif kind in BLOCKS:
        visible = with_names(visible, [*lexical(below), *hoisted(node) * (kind == "Program")])
    for part in () if kind == "ExportNamedDeclaration" and node.get("source") else below:
        yield from esprima_graph(part, visible)


def test_esprima_agrees():
    sources = [unmarked(case)[0] for case in test_javascript.CLASSIC.values()]
    sources += [JavaScript(seed, "classic").program() for seed in range(25)]
    for source in sources:
        tree = esprima.parseModule(source.decode(), range=True).toDict()
        bindings = parse(source, "javascript").bindings
        ours = {node.start: b.node.start for b in bindings for node in (b.node, *b.uses)}
        assert ours == dict(esprima_graph(tree, {})), source.decode()


SCOPES = (java.BlockStatement, java.ForStatement, java.CatchClause, java.SwitchStatement)
CALLABLES = (java.MethodDeclaration, java.ConstructorDeclaration, java.LambdaExpression)
DECLARATIONS = (java.VariableDeclarator, java.FormalParameter, java.InferredFormalParameter)


class JavalangUses:
    """For each name, the number of uses of each of its local declarations, in source order.

    javalang gives no positions for most names, so these counts stand in for the graph.
    """

    def __init__(self, source):
        self.counts = {}
        self.visit(javalang.parse.parse(source.decode()), {})

    def declare(self, name, visible):
        visible[name] = [0]
        self.counts.setdefault(name, []).append(visible[name])

    def visit(self, node, visible):
        if isinstance(node, list):
            for item in node:
                self.visit(item, visible)
        elif isinstance(node, javalang.ast.Node):
            self.enter(node, dict(visible) if isinstance(node, SCOPES + CALLABLES) else visible)

    def enter(self, node, visible):
        if isinstance(node, java.Primary) and not isinstance(node, java.This):
            name = (node.qualifier or getattr(node, "member", "") or "").partition(".")[0]
            is_value = node.qualifier or isinstance(node, java.MemberReference)
            if is_value and name in visible:
                visible[name][0] += 1
        if isinstance(node, (*DECLARATIONS, java.TryResource, java.CatchClauseParameter)):
            self.declare(node.name, visible)
        if isinstance(node, java.FieldDeclaration):
            self.visit([declarator.initializer for declarator in node.declarators], visible)
        elif isinstance(node, (java.ClassDeclaration, java.ClassCreator)):
            self.visit([getattr(node, part, None) for part in ("arguments", "selectors")], visible)
            fields = [m for m in node.body or [] if isinstance(m, java.FieldDeclaration)]
            hiding = {d.name: [0] for field in fields for d in field.declarators}
            for member in node.body or []:
                self.visit(member, visible | hiding)
        elif isinstance(node, java.LambdaExpression):
            for parameter in node.parameters:
                if isinstance(parameter, java.MemberReference):
                    self.declare(parameter.member, visible)
                else:
                    self.visit(parameter, visible)
            self.visit(node.body, visible)
        elif isinstance(node, java.EnhancedForControl):
            self.visit([node.iterable, node.var], visible)
        elif isinstance(node, java.TryStatement):
            self.visit([node.resources, node.block], dict(visible))
            self.visit([node.catches, node.finally_block], dict(visible))
        elif isinstance(node, java.CatchClause):
            self.visit([node.parameter, node.block], visible)
        elif isinstance(node, java.MethodReference):
            self.visit(node.expression, visible)
        elif not isinstance(node, java.This):
            self.visit(node.children, visible)


def test_javalang_agrees():
    # javalang has no node for an interface's constants, and takes `(a.b) - 1` for a cast too.
    cases = [c for name, c in test_java.CLASSIC.items() if name not in ("interface", "not a cast")]
    sources = [unmarked(f"class A {{ {case} }}")[0] for case in cases]
    for source in sources + [Java(seed, modern=False).program() for seed in range(15)]:
        ours = {}
        for binding in parse(source, "java").bindings:
            if binding.kind != "field":
                ours.setdefault(binding.name, []).append([len(binding.uses)])
        assert ours == JavalangUses(source).counts, source.decode()


def test_eslint_scope_agrees():
    sources = [JavaScript(seed, "modern").program() for seed in range(60)]
    for source, verdict in zip(sources, judges.eslint_scope(sources), strict=True):
        assert not judges.graph_differences(parse(source, "javascript"), verdict), source.decode()


def test_the_comparison_notices_a_wrong_binding():
    source = b"let a;\n{ let a;\na; }"
    document = parse(source, "javascript")
    outer, inner = document.bindings
    inner.uses[0].binding = outer
    assert judges.graph_differences(document, *judges.eslint_scope([source])) == [3]
