"""What Java and its common libraries promise about who releases what."""

from collections.abc import Sequence

from naturalize.languages.calls.conventions import Conventions, has_line_comment
from naturalize.languages.java.annotations import annotations
from naturalize.languages.java.calls import imports
from naturalize.languages.java.type_names import dotted
from naturalize.languages.java.waivers import waives
from naturalize.semantic.document import Document
from naturalize.semantic.flow import Op
from naturalize.semantic.history import UNKNOWN

_EXITS = frozenset(
    {("java.lang.System", "exit"), ("java.lang.Runtime", "exit"), ("java.lang.Runtime", "halt")}
)
_JACKSON = ("com.fasterxml.jackson.", "tools.jackson.", "org.codehaus.jackson.")
# Its mappers are often inherited or chained, and then have no known type.
_CLOSING = {
    **dict.fromkeys(("readValue", "readTree", "writeValue"), (*_JACKSON, UNKNOWN)),
    **dict.fromkeys(
        ("copy", "copyToByteArray", "copyToString"), ("org.springframework.util.FileCopyUtils",)
    ),
    "loadFromXML": ("",),
}
_DATA = (
    *("java.lang.", "java.math.", "java.time.", "java.sql.Date", "java.sql.Time"),
    *(f"java.util.{name}" for name in ("List", "Set", "Map", "Optional", "Date", "Properties")),
)
_STANDARD_STREAMS = frozenset(
    f"{owner}.{name}" for owner in ("System", "FileDescriptor") for name in ("in", "out", "err")
)
_CONTAINED = (
    *("ServletRequest", "ServletResponse", "RequestWrapper", "ResponseWrapper"),
    *("ServerHttpRequest", "ServerHttpResponse", "HttpInputMessage", "HttpOutputMessage"),
    *("PageContext", "JspContext", "ExternalContext", "ContainerRequestContext"),
)


class JavaConventions(Conventions):
    is_compiled = True
    lazy_types = frozenset(
        {
            "java.lang.Iterable",
            "java.util.Iterator",
            "java.util.Enumeration",
            "java.util.Spliterator",
        }
    )

    any_exception = ("java.lang.Exception",)

    def is_clause(self, method: str, types: Sequence[str]) -> bool:
        return method == "close" and "java.lang.AutoCloseable" in types

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        """A known call without a known type gives a type argument, as ``collect`` does."""
        if not type_:
            return is_known_call
        is_primitive = "." not in type_ and type_.islower()
        is_value = type_.startswith(_DATA) and type_ not in self.lazy_types
        return is_primitive or is_value or type_.endswith("[]")

    def ends_process(self, call: Op, receiver: str) -> bool:
        return (receiver, call.name) in _EXITS

    def closes_argument(self, owner: str, method: str) -> bool:
        return owner.startswith(_CLOSING.get(method, ()))

    def is_descriptor(self, type_: str, spelling: str) -> bool:
        field = ".".join(spelling.split(".")[-2:])
        return type_ == "java.io.FileDescriptor" or field in _STANDARD_STREAMS

    def manages_results(self, owner: str) -> bool:
        return owner.endswith(_CONTAINED)

    def is_released_by_annotation(self, document: Document, variable: int) -> bool:
        if b"lombok" not in document.source:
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
