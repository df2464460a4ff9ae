"""Parameters whose names are read at run time, as Spring, Jackson and MyBatis read them.

Any annotation may belong to such a framework, so only those known not to are passed over.
"""

import re
from functools import lru_cache

from naturalize.core.document import Binding, Document
from naturalize.core.tree import Node

_INERT = re.compile(
    r"Override|Deprecated|Suppress\w*|SafeVarargs|FunctionalInterface|Serial|SneakyThrows|Slf4j"
    r"|\w*Null(?:able)?|Non[nN]ull\w*|CanIgnoreReturnValue|Check(?:ReturnValue|Result)|Contract"
    r"|VisibleFor\w+|GuardedBy|(?:Not)?ThreadSafe|Immutable|Beta|Internal|Incubating|Gwt\w+"
    r"|Test|Before(?:Each|All|Class)?|After(?:Each|All|Class)?|Transactional"
    r"|TargetApi|Requires(?:Api|Permission)|(?:Main|Ui|Worker|Any)Thread|CallSuper|[A-Z][a-z]+Res"
    r"|ColorInt|(?:Int|Float)Range|CallerSensitive|(?:Force|Dont)Inline|IntrinsicCandidate"
    r"|UnstableApi|OptIn|Subscribe"
)
_NAMING = frozenset(
    """PathVariable RequestParam RequestHeader RequestPart CookieValue MatrixVariable ModelAttribute
    RequestAttribute SessionAttribute Qualifier Named Param JsonProperty PathParam QueryParam
    FormParam HeaderParam CookieParam""".split()  # noqa: SIM905
)
"""These take the outside name as an argument, and fall back on the parameter's own without one."""

_ROUTING = re.compile(r"\w*(?:Controller|Endpoint|Aspect)")
_DERIVED = re.compile(rb"extends\b[^{]*Repository\s*<")
_MYBATIS = b"org.apache.ibatis"
_MAPPERS = (b"com.fasterxml.jackson", b"tools.jackson", _MYBATIS)


def reader(document: Document, parameter: Binding) -> str | None:
    method = parameter.scope.node
    if method.kind == "lambda_expression":
        return None
    owner = parameter.scope.parent.node if parameter.scope.parent else method
    constructs = method.kind == "constructor_declaration"
    if constructs and owner.kind == "record_declaration" and _is_canonical(method, owner):
        return "a record's canonical constructor must repeat the names of the components"
    declaration = parameter.node.parent
    if declaration.kind == "variable_declarator":
        declaration = declaration.parent
    own, on_method = _annotations(declaration), _annotations(method)
    if any(_name(a) in _NAMING and _gives_name(a) for a in own):
        word = re.compile(rb"[#:{(,]\s*%s\b" % re.escape(parameter.name.encode()))
        suspects = [a for a in on_method if _quotes(document, a, word) and not _is_route(a)]
    else:
        suspects = own + on_method
        abstract = not method.child("body")
        suspects += [
            annotation
            for annotation in _annotations(owner)
            if constructs
            or abstract
            or (_ROUTING.fullmatch(_name(annotation)) and _overrides(method))
        ]
        if not suspects and (constructs or abstract) and _is_mapped(document, owner, constructs):
            return "a data mapper may bind it by name"
    return f"`@{_name(suspects[0])}` may bind it by name" if suspects else None


def _all_annotations(declaration: Node) -> list[Node]:
    modifiers = declaration.child_of_kind("modifiers")
    return modifiers.children if modifiers else []


def _annotations(declaration: Node) -> list[Node]:
    return [a for a in _all_annotations(declaration) if not _INERT.fullmatch(_name(a))]


def _name(annotation: Node) -> str:
    name = annotation.children[0]
    return name.text or name.child_text("name")


def _overrides(method: Node) -> bool:
    """A controller's method inherits its route from the interface."""
    return any(_name(annotation) == "Override" for annotation in _all_annotations(method))


def _is_route(annotation: Node) -> bool:
    return _name(annotation).endswith(("Mapping", "Path"))


def _gives_name(annotation: Node) -> bool:
    arguments = annotation.child("arguments")
    for argument in arguments.children if arguments else ():
        value = argument.child("value") or argument
        if argument.child_text("key") in ("", "value", "name") and value.text != '""':
            return True
    return False


def _quotes(document: Document, annotation: Node, word: re.Pattern[bytes]) -> bool:
    return bool(word.search(document.source, annotation.start, annotation.end))


def _is_canonical(constructor: Node, record: Node) -> bool:
    mine, components = constructor.child("parameters"), record.child("parameters")
    return bool(mine and components and len(mine.children) == len(components.children))


def _is_mapped(document: Document, owner: Node, constructs: bool) -> bool:
    """Jackson finds constructors, and MyBatis and Spring Data queries, without annotations."""
    if owner.kind == "interface_declaration":
        header = owner.start, owner.children[-1].start
        return _MYBATIS in _mappers(document) or bool(_DERIVED.search(document.source, *header))
    return constructs and bool(_mappers(document))


@lru_cache(maxsize=1)
def _mappers(document: Document) -> list[bytes]:
    return [package for package in _MAPPERS if package in document.source]
