"""Where a member's owner comes from. Data and libraries have members that nothing here declares."""

from naturalize.analysis.uses.callees import stated_owner
from naturalize.analysis.uses.targets import is_from_package
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Named, receivers


def source_of(use: Named) -> dict[str, float]:
    steps, root = list(receivers(use)), use.origin.declaration
    value = root.value if root and not root.module else None
    return {
        "comes from a package": is_from_package(use),
        "comes from the project": is_of_the_project(use),
        "comes from a global": use.origin.is_global,
        "comes from a parameter": root is not None and root.kind == "parameter",
        "comes from a call": any(isinstance(each, CallSite) for each in (value, *steps)),
        "comes from a wait": value is not None and value.is_awaited,
        "steps from its source": len(steps),
        "its owner may be missing": use.is_optional,
        "the file states types": _states_types(use.document),
    }


def is_checked(use: Named) -> bool:
    """Whether a compiler would refuse a member that its owner does not have."""
    if stated := stated_owner(use):
        variable = use.receiver_variable
        if variable and variable.stated_type:
            return stated not in use.document.traits.open_types
    receiver = use.receiver
    is_direct = receiver is None or use.is_on_this or receiver.kind == "name"
    is_cast = receiver is not None and receiver.is_parenthesized and receiver.is_converted
    return is_direct and not is_cast and is_of_the_project(use) and _states_types(use.document)


def is_of_the_project(use: Named) -> bool:
    """It starts from ``this``, from a module of the project or from an object written out."""
    origin = use.origin
    if origin.receiver:
        return origin.is_on_this
    root = origin.declaration
    value = root.value if root else None
    return bool(root and (root.is_from_project or (value and value.keys)))


@once_a_file
def _states_types(document: Document) -> bool:
    return any(each.stated_type for each in document.bindings)
