"""What a class inherits. An inherited field hides a variable from outside the class."""

from collections.abc import Iterator

from naturalize.languages.java.header import read_header
from naturalize.languages.java.kinds import BLOCKS
from naturalize.languages.java.modifiers import declaration_of
from naturalize.languages.java.type_names import supertypes, type_name
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import START, Node

_DECLARATIONS = ("class_declaration", "interface_declaration")

_FIELDLESS = {
    "java.lang": """AutoCloseable CharSequence Cloneable Comparable Exception InheritableThreadLocal
        Iterable Object Runnable RuntimeException ThreadLocal Thread.UncaughtExceptionHandler""",
    "java.lang.reflect": "InvocationHandler",
    "java.io": "Closeable FileFilter FilenameFilter InputStream OutputStream Serializable",
    "java.nio.file": "FileVisitor PathMatcher SimpleFileVisitor",
    "java.security": "PrivilegedAction PrivilegedExceptionAction",
    "java.util": """AbstractCollection AbstractMap AbstractSet Comparator Enumeration HashMap
        HashSet Iterator LinkedHashMap ListIterator Map.Entry TimerTask""",
    "java.util.concurrent": "Callable Executor Future ThreadFactory",
    "java.util.function": """BiConsumer BiFunction BinaryOperator BiPredicate BooleanSupplier
        Consumer Function Predicate Supplier UnaryOperator""",
    "java.awt.event": """ActionListener FocusAdapter FocusListener ItemListener KeyAdapter
        KeyListener MouseAdapter MouseListener WindowAdapter""",
    "java.beans": "PropertyChangeListener",
    "javax.swing.event": "ChangeListener DocumentListener ListSelectionListener",
}
PLATFORM: dict[str, tuple[str, ...]] = {
    **{f"{package}.{name}": () for package, names in _FIELDLESS.items() for name in names.split()},
    "java.lang.Thread": ("MAX_PRIORITY", "MIN_PRIORITY", "NORM_PRIORITY"),
    "java.util.AbstractList": ("modCount",),
    "java.util.ArrayList": ("modCount",),
}
"""The public and protected fields of JDK types that are often extended in place."""


class _Types:
    """The classes and interfaces that one file declares."""

    def __init__(self) -> None:
        self.members: dict[Node, dict[str, Node]] = {}

    def member(self, holder: Node, name: str, before: int) -> Node | None:
        if holder not in self.members:
            declared = (child for child in holder.children if child.kind in _DECLARATIONS)
            self.members[holder] = {child.child_text("name"): child for child in declared}
        found = self.members[holder].get(name)
        # A local class is visible only from its declaration on.
        return None if found and holder.kind in BLOCKS and found.start > before else found

    def declaration(self, type_: Node) -> Node | None:
        # In `outer.new Inner() {}` the name is looked up in the type of `outer`.
        if type_.field == "type" and not type_.parent.children[0].field:
            return None
        first, *rest = type_name(type_).split(".")
        visible = (self.member(holder, first, type_.start) for holder in type_.ancestors())
        found = next(filter(None, visible), None)
        for name in rest:
            found = found and self.member(found.children[-1], name, 0)
        return found

    def lineage(self, class_: Node) -> Iterator[tuple[Node, Node | None]]:
        """Every supertype that the file shows, nearest first, with its declaration if here."""
        queue, seen = [class_], {class_}
        for current in queue:
            for type_ in supertypes(current):
                declaration = self.declaration(type_)
                if declaration not in seen:
                    yield type_, declaration
                    if declaration:
                        seen.add(declaration)
                        queue.append(declaration)


def bind_inherited(document: Document) -> None:
    """Point names at the fields that their class inherits from another class of this file."""
    classes = {scope.node: scope for scope in document.scopes if scope.kind == "class"}
    if len(classes) < 2:
        return
    types = _Types()
    moved: dict[Node, tuple[Declaration | None, Declaration]] = {}
    fields = {
        class_: {binding.name: binding for binding in scope.bindings if binding.kind == "field"}
        for class_, scope in classes.items()
    }
    # Outer classes come first, so that what an inner class inherits has the last word.
    for class_, scope in classes.items():
        bases = [fields[base] for _, base in types.lineage(class_) if base and fields.get(base)]
        if not bases:
            continue
        body = class_.children[-1]
        for node in body.walk():
            field = _inherited(bases, node.text) if node.kind == "identifier" else None
            if field and _reaches(node, scope, body):
                moved[node] = (node.binding, field)
    if not moved:
        return
    for loser in {earlier for earlier, _ in moved.values() if earlier}:
        loser.uses = [use for use in loser.uses if use not in moved]
    document.unresolved = [node for node in document.unresolved if node not in moved]
    for node, (_, field) in moved.items():
        node.binding = field
        field.uses.append(node)
    for winner in {field for _, field in moved.values()}:
        winner.uses.sort(key=START)


def _inherited(bases: list[dict[str, Declaration]], name: str) -> Declaration | None:
    """A private field is not inherited. It hides those of superclasses, but not of interfaces."""
    hidden = False
    for base in bases:
        if field := base.get(name):
            if field.form == "private":
                hidden = True
            elif not hidden or declaration_of(field.node).kind == "constant_declaration":
                return field
    return None


def _reaches(node: Node, class_: Scope, body: Node) -> bool:
    """Whether ``node`` is a simple name that nothing inside the class declares."""
    if node.scope is None or node.field == "field":
        return False
    declared = node.binding.start if node.binding else -1
    return not body.start < declared < body.end and not (
        node.binding and node.binding.scope is class_
    )


class Supertypes:
    """The supertypes from other files. The resolver has dealt with those of this one."""

    def __init__(self, document: Document) -> None:
        self.types = _Types()
        self.header = read_header(document)
        self.outside: dict[Node, list[str]] = {}

    def with_field(self, class_: Node, field: str) -> str | None:
        """A supertype that has, or for all that is known may have, a field of this name."""
        if class_ not in self.outside:
            lineage = self.types.lineage(class_)
            self.outside[class_] = [type_name(type_) for type_, here in lineage if not here]
        for name in self.outside[class_]:
            fields = self.fields(name)
            if fields is None or field in fields:
                return name
        return None

    def fields(self, name: str) -> tuple[str, ...] | None:
        known = next(filter(PLATFORM.__contains__, self.header.meanings(name)), None)
        # Within the JDK's own package, there are more fields to inherit.
        if known is None or known.rpartition(".")[0] == self.header.packages[0]:
            return None
        return PLATFORM[known]
