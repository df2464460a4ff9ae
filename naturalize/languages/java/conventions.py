"""What Java promises about who releases what."""

from collections.abc import Sequence

from naturalize.languages.calls.conventions import Conventions, has_line_comment
from naturalize.languages.java.annotations import annotations
from naturalize.languages.java.calls import imports
from naturalize.languages.java.grammar import GRAMMAR
from naturalize.languages.java.library import PRIMITIVES
from naturalize.languages.java.surroundings import handled
from naturalize.languages.java.type_names import dotted
from naturalize.languages.java.waivers import waives
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import Reference
from naturalize.text.words import split

_DATA = (
    *("java.lang.", "java.math.", "java.time.", "java.sql.Date", "java.sql.Time"),
    *(f"java.util.{name}" for name in ("List", "Set", "Map", "Optional", "Date", "Properties")),
)
_SUPPLIERS = frozenset(
    {"source", "pool", "factory", "provider", "supplier", "manager", "connector", "driver"}
    | {"database", "db", "helper", "util", "utils", "config", "service", "client", "dao"}
)
_HOLDERS = frozenset({"work", "transaction", "tx", "session", "scope", "holder"})
_STANDARD_STREAMS = frozenset(
    f"{owner}.{name}" for owner in ("System", "FileDescriptor") for name in ("in", "out", "err")
)


@once_a_file
def _uses_lombok(document: Document) -> bool:
    return b"lombok" in document.source


class JavaConventions(Conventions):
    is_compiled = GRAMMAR.traits.checks_members
    lazy_types = frozenset(
        {
            "java.lang.Iterable",
            "java.util.Iterator",
            "java.util.Enumeration",
            "java.util.Spliterator",
        }
    )

    any_exception = ("java.lang.Exception",)
    unchecked = frozenset({"java.lang.RuntimeException", "java.lang.Error"})
    text_type = "java.lang.String"
    clause_release = "close"

    def is_object(self, type_: str) -> bool:
        return super().is_object(type_) and type_ not in PRIMITIVES and type_ != "void"

    def is_clause(self, method: str, types: Sequence[str]) -> bool:
        return method == self.clause_release and "java.lang.AutoCloseable" in types

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        """A known call without a known type gives a type argument, as ``collect`` does."""
        if not type_:
            return is_known_call
        is_primitive = "." not in type_ and type_.islower()
        is_value = type_.startswith(_DATA) and type_ not in self.lazy_types
        return is_primitive or is_value or type_.endswith("[]")

    def lends(self, holder: str, is_parameter: bool) -> bool:
        """The last word of its name is all there is to go by."""
        noun = "".join(split(holder)[-1:])
        return noun in _HOLDERS or (is_parameter and noun not in _SUPPLIERS)

    def is_descriptor(self, type_: str, spelling: str) -> bool:
        field = ".".join(spelling.split(".")[-2:])
        return type_ == "java.io.FileDescriptor" or field in _STANDARD_STREAMS

    def expects_exceptions(self, document: Document, offset: int) -> bool:
        return any(handled(document.enclosing(offset)))

    def is_private_state(self, variable: Reference) -> bool:
        field = variable.declaration
        modifiers = field.node.parent.parent.child_of_kind("modifiers") if field else None
        if modifiers is None or annotations(modifiers.parent):
            return False
        return "private" in modifiers.tokens and "static" not in modifiers.tokens

    def is_released_by_annotation(self, document: Document, variable: int) -> bool:
        if not _uses_lombok(document):
            return False
        declaration = document.enclosing(variable)[0].parent.parent
        return any(
            imports(document).resolve(dotted(annotation.children[0]), "lombok.Cleanup".__eq__)
            == "lombok.Cleanup"
            for annotation in annotations(declaration)
        )

    def is_waived(self, document: Document, offset: int, call: str, releases: bool) -> bool:
        return (
            super().is_waived(document, offset, call, releases)
            or has_line_comment(document, offset, "NOPMD")
            or waives(document, offset, call, releases)
        )


CONVENTIONS = JavaConventions()
