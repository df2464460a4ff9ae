"""What Java promises about who releases what."""

from collections.abc import Sequence
from types import MappingProxyType

from naturalize.languages.calls.conventions import Conventions
from naturalize.languages.java.annotations import annotations, meanings
from naturalize.languages.java.calls import CLAUSE_RELEASE
from naturalize.languages.java.kinds import declarators
from naturalize.languages.java.library import PRIMITIVES
from naturalize.languages.java.modifiers import declaration_of
from naturalize.languages.java.surroundings import handled
from naturalize.languages.java.waivers import waived_checks, waives
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import Reference
from naturalize.semantic.flow import Op
from naturalize.syntax.tree import Node
from naturalize.text.words import last_word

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
    known_types_end_what_they_made = True
    text_type = "java.lang.String"
    resource_form = "resource"
    clause_release = CLAUSE_RELEASE
    root_type = "java.lang.Object"
    waiving_marks = (*Conventions.waiving_marks, "NOPMD")
    placeholders = MappingProxyType(
        {"boolean": "false", "char": "' '", "int": "0", "long": "0L", "float": "0f"}
        | {"double": "0.0", "byte": "(byte) 0", "short": "(short) 0"}
        | dict.fromkeys((text_type, "java.lang.CharSequence"), '""')
    )

    def is_object(self, type_: str) -> bool:
        return super().is_object(type_) and type_ not in PRIMITIVES and type_ != "void"

    def is_clause(self, method: str, types: Sequence[str]) -> bool:
        return method == self.clause_release and "java.lang.AutoCloseable" in types

    def as_clause(self, document: Document, declaration: Node, variable: str) -> bytes:
        if [each.child_text("name") for each in declarators(declaration)] != [variable]:
            return b""
        return b"try (%b)" % document.source[declaration.start : declaration.end].rstrip(b"; ")

    def is_visible(self, constant: str, type_: str) -> bool:
        """A corpus project's own constant does not exist here, and `null` selects no overload."""
        if not constant[:1].isalpha() or "." not in constant:
            return constant != "null"
        return constant.partition(".")[0] in ("java", type_.partition(".")[0])

    def cast(self, value: str, type_: str) -> str:
        return f"({type_}) {value}"

    def rethrowing(self, code: str, exceptions: Sequence[str], error: str) -> str:
        caught = exceptions[0] if len(exceptions) == 1 else "Exception"
        rethrow = f"throw new RuntimeException({error});"
        return f"try {{ {code} }} catch ({caught} {error}) {{ {rethrow} }}"

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        """A known call without a known type gives a type argument, as ``collect`` does."""
        if not type_:
            return is_known_call
        is_value = type_.startswith(_DATA) and type_ not in self.lazy_types
        return is_value or not self.is_object(type_)

    def lends(self, holder: str, is_parameter: bool) -> bool:
        """The last word of its name is all there is to go by."""
        noun = last_word(holder)
        return noun in _HOLDERS or (is_parameter and noun not in _SUPPLIERS)

    def is_descriptor(self, type_: str, spelling: str) -> bool:
        field = ".".join(spelling.split(".")[-2:])
        return type_ == "java.io.FileDescriptor" or field in _STANDARD_STREAMS

    def flushes_itself(self, constructor: Op) -> bool:
        """As ``new PrintWriter(stream, true)`` does."""
        return "true" in constructor.constants

    def expects_exceptions(self, document: Document, offset: int) -> bool:
        return any(handled(document.enclosing(offset)))

    def is_private_state(self, variable: Reference) -> bool:
        field = variable.declaration
        if field is None or field.form != "private":
            return False
        return not (field.is_static or field.is_annotated)

    def is_released_by_annotation(self, document: Document, variable: int) -> bool:
        if not _uses_lombok(document):
            return False
        declaration = declaration_of(document.enclosing(variable)[0])
        return any(
            "lombok.Cleanup" in meanings(document, each) for each in annotations(declaration)
        )

    def is_waived(self, document: Document, offset: int, call: str, releases: bool) -> bool:
        return super().is_waived(document, offset, call, releases) or waives(
            document, offset, call, releases
        )

    def waivers(self, code: str) -> list[str]:
        return super().waivers(code) + waived_checks(code)


CONVENTIONS = JavaConventions()
