"""Lower JavaScript and TypeScript functions, and a module's own statements, to flows.

There are no declared types to rely on, so a type is the name of what made the value:
``pg.Pool`` for a constructor, ``fs.createWriteStream()`` for a function of a module or a global,
and ``.getContext()`` for a method of anything else.
"""

from collections.abc import Sequence
from functools import partial, reduce
from typing import ClassVar

from naturalize.languages.calls.kinds import FlowKinds
from naturalize.languages.calls.lowering import Handler, Lowering, shared_handlers
from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import (
    CLASS_DECLARATIONS,
    CLASSES,
    DECLARING_STATEMENTS,
    FIELD_DEFINITIONS,
    FUNCTION_DECLARATIONS,
    FUNCTIONS,
    PARAMETERS,
    TRANSPARENT,
    UNCONDITIONAL,
    VARIABLE_STATEMENTS,
    field_name,
    type_in,
)
from naturalize.languages.javascript.modules import imported, is_marked_exported
from naturalize.semantic import flow as f
from naturalize.semantic.declarations import Declaration, module_stem
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.flow import Imports, Op
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import kinds_of
from naturalize.semantic.scopes import Scope
from naturalize.semantic.type_names import OF_THE_PROJECT, named_by_maker
from naturalize.syntax.tree import Node

KINDS = FlowKinds(
    transparent=TRANSPARENT,
    always_true=frozenset({"true", "empty_statement"}),
    literals=frozenset({"number", "string", "true", "false", "null"}),
    method="method_definition",
    loop_step="increment",
    blocks=kinds_of(GRAMMAR.statements, "block", "case"),
    deferred=FUNCTIONS | {"class_body"},
    variables=VARIABLE_STATEMENTS,
    unmovable=FUNCTION_DECLARATIONS
    | CLASS_DECLARATIONS
    | {"export_statement", "import_statement"}
    | {f"{kind}_declaration" for kind in ("enum", "interface", "type_alias", "using")},
    unconditional=UNCONDITIONAL,
    effects=frozenset(
        {"member_expression", "subscript_expression", "this"}
        | {"update_expression", "await_expression", "yield_expression"}
        | kinds_of(GRAMMAR.expressions, "assignment")
    ),
)
_LONGEST_PATH = 6
GLOBAL_OBJECTS = ("window", "globalThis", "global", "self")
_TYPES = ("type_annotation", "type_arguments", "type_alias_declaration", "interface_declaration")
_PROPERTY_SOURCES = FIELD_DEFINITIONS | {"assignment_expression", *PARAMETERS}


def is_function(scope: Scope) -> bool:
    return scope.kind in ("function", "module")


def describe(function: Function) -> tuple[str, int, str]:
    """A function's name. Any number of arguments fits it, and its result has no known type."""
    return function.name, -1, ""


def imports(document: Document) -> Imports:
    """Empty, since lowering already spells names in full."""
    return Imports({})


def static_path(node: Node | None, depth: int = 0) -> str:
    """``fs.promises.open`` for a name that leads back to a module or a global, else ``""``."""
    if node is None or depth > _LONGEST_PATH:
        return ""
    if node.kind in ("identifier", "type_identifier") and not node.binding:
        return node.text
    if node.kind in ("member_expression", "nested_type_identifier") and node.children:
        head = static_path(node.children[0], depth + 1)
        return head and _member_path(head, node.children[-1].text)
    if not (found := imported(node, _is_destructured)):
        return ""
    module = found.module
    # One file is reached by different relative paths from different folders.
    module = OF_THE_PROJECT + module_stem(module) if module.startswith(".") else module
    return reduce(_member_path, found.members, module)


def _member_path(owner: str, name: str) -> str:
    path = name if owner in GLOBAL_OBJECTS else f"{owner}.{name}"
    return "fs/promises" if path == "fs.promises" else path


def _is_destructured(binding: Declaration, keys: tuple[str, ...]) -> bool:
    """Any other variable holds an object that is worth following."""
    return bool(keys)


def _callee(function: Node) -> tuple[str, str]:
    """The owner and name of a function of a module or a global; the name is empty otherwise."""
    path = static_path(function)
    owner, _, name = path.rpartition(".")
    return (owner, name) if owner and name[:1] != "/" else (f.GLOBAL, path)


def _made_type(node: Node) -> str:
    maker = node.children[0]
    if node.kind == "new_expression":
        return static_path(maker) or OF_THE_PROJECT + maker.text
    owner, name = _callee(maker)
    if name:
        return named_by_maker(owner, name)
    return named_by_maker("", method) if (method := maker.child_text("property")) else ""


def _without_literals(type_: Node) -> list[Node]:
    """``Db`` of ``null | Db | undefined``."""
    # A union nests once for each choice, and may have more than recursion allows.
    choices, pending = [], [type_]
    while pending:
        if (each := pending.pop()).kind == "union_type":
            pending += each.children
        elif each.kind != "literal_type":
            choices.append(each)
    return choices


def _annotated_type(document: Document, holder: Node) -> str:
    if not (type_ := type_in(holder.child("type"))):
        return ""
    if len(choices := _without_literals(type_)) == 1:
        type_ = choices[0]
    type_ = type_.child("name") or type_ if type_.kind == "generic_type" else type_
    found = document.scopes[0].by_name.get(type_.text)
    return static_path(found.node if found else type_)


@once_a_file
def _disposed(document: Document) -> dict[Node, list[Declaration]]:
    """The variables of each ``using`` declaration that is a statement of its own."""
    found: dict[Node, list[Declaration]] = {}
    for binding in document.bindings:
        if binding.form == "using" and (own := document.statement(binding.node)).kind != "loop":
            found.setdefault(own.node, []).append(binding)
    return found


@once_a_file
def _property_types(document: Document) -> dict[str, str]:
    """The type of ``this.name``, where all that the file declares or makes for it agree."""
    found: dict[str, str] = {}
    for node in document.nodes_of(_PROPERTY_SOURCES):
        if not (field := field_name(node)) or not (name := field.text):
            continue
        given = GRAMMAR.stored_value(GRAMMAR.whole_reference(field))
        # A parameter's default says nothing of what is passed.
        value = GRAMMAR.unwrap(given if given and node.kind not in PARAMETERS else node)
        is_made = value.kind in GRAMMAR.calls
        type_ = _annotated_type(document, node) or (_made_type(value) if is_made else "")
        if type_:
            found[name] = type_ if found.get(name, type_) == type_ else ""
    return found


class JavaScriptLowering(Lowering):
    kinds = KINDS

    def function(self, node: Node) -> None:
        if node.kind == "program":
            self.block(node)
            return
        for name, is_rest in self.document.grammar.parameters(node):
            is_followed = name.binding is not None and not is_rest
            self.graph.flow.parameters.append(self.name(name) if is_followed else 0)
        self.escape(self.value(node.child("body")), "returned", node)

    def written_type(self, binding: Declaration, is_outer: bool) -> str:
        holder = binding.node.parent
        value = holder.child("value") if binding.node.field != "value" else None
        if value and (value := KINDS.unwrap(value)).kind in GRAMMAR.calls:
            return _made_type(value) if is_outer else ""
        return _annotated_type(self.document, holder)

    def invocation(self, node: Node) -> int:
        target, function, arguments = GRAMMAR.call(node)
        listed = node.child("arguments")
        if function is None or listed is None:
            return 0
        if listed.kind != "arguments":  # A tag is given its template.
            arguments = [listed]
        method = function.child("property")
        owner, name = _callee(function)
        if name:
            return self.call(node, method or function, name, 0, arguments, owner)
        if target is None or method is None:
            binding = function.binding
            if binding is None:
                self.escape(self.value(function), "called", function)
            else:
                self.escape(self.variable(binding), "called", function)
            own = f.OWN if binding and binding.kind != "parameter" else 0
            return self.call(node, function, function.text, 0, arguments, "", own)
        if target.kind == "this":
            return self.call(node, method, method.text, 0, arguments, "", f.OWN)
        return self.call(node, method, method.text, self.value(target), arguments)

    def creation(self, node: Node) -> int:
        maker, arguments = node.child("constructor"), node.child("arguments")
        if maker is None:
            return 0
        if maker.children and not static_path(maker):
            self.value(maker)
        listed = arguments.children if arguments else []
        return self.call(node, maker, f.NEW, 0, listed, _made_type(node))

    def member(self, node: Node) -> int:
        owner, name = node.children[0], node.children[-1]
        if name.binding:
            return self.variable(name.binding)
        if owner.kind == "this":
            path = f"this.{name.text}"
            type_ = _property_types(self.document).get(name.text, "")
            return self.graph.slot(path, partial(f.Slot, "outer", path, type_))
        holder = self.value(owner)
        # Whoever gets a part of an object, or a method of it, may finish it through that.
        if node.field in ("object", "value", "right") or node.parent.kind in (
            "arguments",
            "return_statement",
        ):
            self.escape(holder, "taken apart", node)
        return self.part_of(holder, name.text)

    def subscript(self, node: Node) -> None:
        for child in node.children:
            self.escape(self.value(child), "taken apart", child)

    def declaration(self, node: Node) -> None:
        for declarator in node.children:
            self.bind(declarator.child("name"), declarator.child("value"))

    def bind(self, target: Node | None, source: Node | None) -> int:
        if target is None:
            return 0
        if target.kind in ("identifier", "member_expression") and (slot := self.value(target)):
            self.assign(slot, source, target)
            if target.field == "name" and is_marked_exported(target):
                self.escape(slot, "exported", target)
            return slot
        self.escape(self.value(source), "stored", target)
        if target.kind != "member_expression":
            self.pattern(target)
        return 0

    def pattern(self, node: Node) -> None:
        if node.field in ("right", "key") or node.kind.endswith("_expression"):
            self.escape(self.value(node), "stored", node)
        elif node.binding:
            self.receive(node)
        else:
            for child in node.children:
                self.pattern(child)

    def assignment(self, node: Node) -> int:
        return self.bind(node.child("left"), node.child("right"))

    def statements(self, nodes: Sequence[Node], start: int, end: int) -> None:
        """The statements after a ``using`` declaration are its scope."""
        disposed = _disposed(self.document)
        for position, node in enumerate(nodes):
            if resources := disposed.get(node):
                super().statements(nodes[: position + 1], start, node.end)
                rest = partial(self.statements, nodes[position + 1 :], node.end, end)
                for slot in map(self.variable, resources):
                    rest = partial(self.guarded, slot, "[dispose]", resources[0].node, rest)
                rest()
                return
        super().statements(nodes, start, end)

    def for_in(self, node: Node) -> None:
        self.for_each(node, node.child("left"), node.child("right"))

    def switch_(self, node: Node) -> None:
        self.switch(node.child("value"), node.child("body"), self.case)

    def case(self, node: Node, limit: int) -> bool:
        self.value(node.child("value"))
        self.statements([c for c in node.children if c.field == "body"], node.start, limit)
        return node.kind == "switch_default"

    def class_(self, node: Node) -> None:
        self.capture(node.children_of("body"), node.start)

    def template(self, node: Node) -> None:
        for part in node.children:
            self.escape(self.each(part), "concatenated", part)

    def optional(self, node: Node) -> None:
        """``a ||= b`` and the like: the left side may or may not take the value."""
        slot = self.value(node.child("left"))
        self.escape(self.value(node.child("right")), "stored", node)
        if slot and node.tokens != ("+=",):
            self.graph.emit(Op(f.ESCAPE, node.start, node.end, "stored", 0, (slot,)))

    handlers: ClassVar[dict[str, Handler]] = {
        **shared_handlers(GRAMMAR),
        **dict.fromkeys((*FUNCTIONS, *_TYPES, "string", "import_statement"), Lowering.nothing),
        **dict.fromkeys(DECLARING_STATEMENTS, declaration),
        **dict.fromkeys(CLASSES, class_),
        **dict.fromkeys(("sequence_expression", "else_clause"), Lowering.each),
        "call_expression": invocation,
        "new_expression": creation,
        "member_expression": member,
        "subscript_expression": subscript,
        "assignment_expression": assignment,
        "augmented_assignment_expression": optional,
        "template_string": template,
        "for_in_statement": for_in,
        "switch_statement": switch_,
    }


LOWERING = JavaScriptLowering
