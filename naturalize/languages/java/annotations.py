"""What an annotation is. A simple name says little: JUnit's `@Before` is not AspectJ's."""

import re

from naturalize.languages.java.header import read_header
from naturalize.languages.java.type_names import dotted
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node

# Markers that every library gives the same meaning, and those of `java.lang`.
_MARKERS = r"Deprecated|Suppress\w+|SafeVarargs|VisibleFor\w+|\w*Nullable|Non[nN]ull\w*"
_INERT_ANYWHERE = re.compile(rf"{_MARKERS}|Override|Suppress|FunctionalInterface|\w*Null")
_DESCRIPTIVE = re.compile(
    rf"{_MARKERS}|Not[nN]ull\w*|Check\w+|CanIgnore\w+|Requires\w+|TargetApi|\w+Res|\w+Thread"
    r"|ColorInt|GuardedBy|Contract|Pure"
)
_INERT = re.compile(
    r"""java\.io\.Serial
    | lombok\.(?:SneakyThrows|extern\.slf4j\.Slf4j)
    | (?:org\.junit|org\.junit\.jupiter\.api|org\.testng\.annotations)
        \.(?:Test|(?:Before|After)(?:Each|All|Class)?)
    | (?:org\.springframework|javax|jakarta)\.transaction(?:\.annotation)?\.Transactional
    | (?:com\.google|javax\.annotation|org\.jetbrains|net\.jcip|io\.reactivex|org\.gradle
        |edu\.umd|org\.checkerframework)\.[\w.]*
        (?:CanIgnoreReturnValue|Check(?:ReturnValue|Result)|Contract|GuardedBy|ThreadSafe
        |Immutable|Beta|Internal|Incubating|Gwt\w+)
    | (?:com\.google\.common|org\.greenrobot)\.eventbus\.Subscribe
    | (?:androidx|android|android\.support)\.annotation\.\w+
    | androidx\.media3\.common\.util\.UnstableApi
    | (?:jdk\.internal|sun\.reflect)\.[\w.]+""",
    re.VERBOSE,
)
_NAMING = re.compile(
    r"""(?:org\.springframework|javax|jakarta|com\.fasterxml|tools\.jackson|org\.apache\.ibatis
        |com\.google\.inject)\.(?:\w+\.)*
    (?:PathVariable|RequestParam|RequestHeader|RequestPart|CookieValue|MatrixVariable
        |ModelAttribute|RequestAttribute|SessionAttribute|Qualifier|Named|Param|JsonProperty
        |PathParam|QueryParam|FormParam|HeaderParam|CookieParam)""",
    re.VERBOSE,
)


def annotations(declaration: Node) -> list[Node]:
    modifiers = declaration.child_of_kind("modifiers")
    return [node for node in modifiers.children if node.children] if modifiers else []


def simple_name(annotation: Node) -> str:
    name = annotation.children[0]
    return name.text or name.child_text("name")


def only_describes(annotation: Node) -> bool:
    """On a method, any other marks an override or hands the method to a framework."""
    return _DESCRIPTIVE.fullmatch(simple_name(annotation)) is not None


def is_inert(document: Document, annotation: Node) -> bool:
    """Known not to read the names of parameters."""
    if _INERT_ANYWHERE.fullmatch(simple_name(annotation)):
        return True
    return any(map(_INERT.fullmatch, meanings(document, annotation)))


def gives_name(document: Document, annotation: Node) -> bool:
    """It states the outside name, and so does not fall back on the parameter's own."""
    if not any(map(_NAMING.fullmatch, meanings(document, annotation))):
        return False
    for argument in annotation.children_of("arguments"):
        value = argument.child("value") or argument
        is_empty = document.text(value.start, value.end) == '""'
        if argument.child_text("key") in ("", "value", "name") and not is_empty:
            return True
    return False


def meanings(document: Document, annotation: Node) -> list[str]:
    return read_header(document).meanings(dotted(annotation.children[0]))
