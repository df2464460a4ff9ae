"""What a language promises about calls. What libraries promise is in their stated protocols."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from naturalize.semantic.comments import comments_on_lines
from naturalize.semantic.declarations import Form
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.flow import Op
from naturalize.semantic.functions import Function
from naturalize.semantic.type_names import is_array
from naturalize.syntax.tree import Node


class Conventions:
    """A language overrides what it has. Types are given by their full names."""

    lazy_types: frozenset[str] = frozenset()
    """They have no release of their own, and read from their maker as they are used."""

    any_exception: tuple[str, ...] = ()
    """What must be handled around a call whose declaration is unknown."""

    unchecked: frozenset[str] = frozenset()
    """The roots of the exceptions that need no handling."""

    anonymous_members: frozenset[str] = frozenset()
    """Members that only hold their owner's value, so that their name tells no two values apart."""

    global_objects: frozenset[str] = frozenset()
    """Their members are the global names."""

    root_components: frozenset[str] = frozenset()
    """The names of components that last as long as their page."""

    has_own_events = False
    """What a component registers on itself ends with it, and reaches nothing outside."""

    makers_end_what_they_made = False
    """Libraries release with an object all that it made, as a browser does its pages."""

    known_types_end_what_they_made = False
    """The same, but only for a resource of a type that the corpus knows, such as a connection."""

    work_is_awaited = False
    """A call that takes nothing, and whose result is used without a wait, only reads."""

    text_type = "string"
    flag_type = "boolean"
    count_type = "int"
    """Those of literals, as the weights name them."""
    entry_point = "main"
    """The function that is a whole program."""
    resource_form: Form | None = None
    """That of a variable which the language releases at the end of its scope."""
    clause_release = ""
    """The method that a resource clause calls, if code may call it too."""
    next_handler = ""
    """The parameter that a request handler calls to pass its request on."""

    root_type = ""
    """A parameter of this type takes any object."""
    placeholders: Mapping[str, str] = MappingProxyType({})
    """By type: an argument for a person to replace."""
    missing_value = "null"
    """The placeholder of any other type."""
    waiving_marks: tuple[str, ...] = ("NOSONAR",)
    """In a comment, each turns another linter off for the line."""

    def is_object(self, type_: str) -> bool:
        """Whether a value of this type can get calls."""
        return not is_array(type_)

    def constant_type(self, constant: str) -> str:
        """That of an argument as a flow keeps it, or ``""``."""
        if constant.startswith('"'):
            return self.text_type
        if constant in ("true", "false"):
            return self.flag_type
        return self.count_type if constant.isdigit() else ""

    def is_visible(self, constant: str, type_: str) -> bool:
        """Whether any client of a type can write a constant that the corpus's clients give it."""
        return True

    def cast(self, value: str, type_: str) -> str:
        """So that it selects the overload with a parameter of this type."""
        return value

    def rethrowing(self, code: str, exceptions: Sequence[str], error: str) -> str:
        """``code``, where nothing handles its checked ``exceptions``. ``error`` is a free name."""
        return code

    def may_run_again(self, effect: CallSite) -> bool:
        """Whether a framework may run the set-up function that this call is given many times."""
        return False

    def request_position(self, parameters: list[str], usual: list[str]) -> int:
        """Where a handler takes the ``usual`` two parameters: the request and the response."""
        return 0

    def receiver_of_result(self, call: CallSite) -> tuple[Function, int] | None:
        """The callback that is given what a call works out, and the position of that parameter."""
        return None

    def failure_callback(self, call: CallSite) -> Function | None:
        """The one that this call runs only if earlier work has failed."""
        return None

    def listener(self, call: CallSite) -> Expression | None:
        """The argument that a call adds for an event or removes, if the call names the event."""
        return None

    def is_new_function(self, value: Expression) -> bool:
        """Whether it equals no function that was made elsewhere."""
        return value.kind == "function"

    def cleanup(self, effect: Function) -> Expression | None:
        """What a framework runs to undo a set-up function that it was given."""
        return None

    def is_clause(self, method: str, types: Sequence[str]) -> bool:
        """Whether a resource clause calls ``method`` on an object of these types."""
        return False

    def as_clause(self, document: Document, declaration: Node, variable: str) -> bytes:
        """The head of a resource clause to take the place of a variable's declaration, if any."""
        return b""

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        """Whether a result is sure to stay whole once its maker is released."""
        return False

    def may_run_on(self, call: Op) -> bool:
        """Whether its work may go on after it has returned."""
        return False

    def lends(self, holder: str, is_parameter: bool) -> bool:
        """Whether the getters of an unknown type give what it holds, rather than something new."""
        return False

    def is_own_part(self, path: Sequence[str]) -> bool:
        """Whether these names lead to a part of a component, which goes when that does."""
        return False

    def is_descriptor(self, type_: str, spelling: str) -> bool:
        """Whether a stream on this value shares what someone else opened."""
        return False

    def flushes_itself(self, constructor: Op) -> bool:
        """Whether the wrapper that it makes is told to keep nothing in a buffer."""
        return False

    def expects_exceptions(self, document: Document, offset: int) -> bool:
        """Whether checked exceptions are caught or declared here, so that some call throws one."""
        return False

    def is_private_state(self, variable: Reference) -> bool:
        """Whether it is a field of each instance, which other files are not meant to touch."""
        return False

    def is_awaited_option(self, document: Document, offset: int) -> bool:
        """Whether the name there is in an object of options, as in ``await save({ session })``."""
        return False

    def is_released_by_annotation(self, document: Document, variable: int) -> bool:
        """``variable`` is the offset of a name that is being assigned."""
        return False

    def is_waived(self, document: Document, offset: int, call: str, releases: bool) -> bool:
        """Whether the author has told another linter that ``call`` is not needed here."""
        comments = comments_on_lines(document, offset)
        return any(mark in text for text in comments for mark in self.waiving_marks)

    def waivers(self, code: str) -> list[str]:
        """All that ``is_waived`` may heed, in code that need not parse."""
        return [mark for mark in self.waiving_marks for _ in range(code.count(mark))]
