"""Write a call as a statement, with arguments from the variables in scope and learned constants."""

from collections.abc import Mapping, Sequence

from naturalize.analysis.calls.linking import TypeNames
from naturalize.languages import frontend
from naturalize.languages.calls.surroundings import Surroundings
from naturalize.semantic.declarations import LOCALS
from naturalize.semantic.document import Document
from naturalize.semantic.history import UNKNOWN, Signature
from naturalize.semantic.type_names import GENERIC, type_argument
from naturalize.semantic.visibility import visible_at

_UNKNOWN_TYPES = ("", UNKNOWN)
_CONSTANT, _PLACEHOLDER = 1, 2
"""How much of an argument is made up, where a variable of its type counts as nothing."""


class Writer:
    """``inferred`` holds the types of variables whose declarations spell none."""

    def __init__(
        self, document: Document, offset: int, names: TypeNames, inferred: Mapping[str, str]
    ) -> None:
        self._conventions = names.conventions
        self._words = document.traits.keywords
        self.root_type = names.conventions.root_type
        self._names = names
        self._around: Surroundings = frontend(document.language).surroundings(document, offset)
        variables = self._around.variables
        self._types = {
            v: names.resolve(written) or inferred.get(v, "") for v, written in variables.items()
        }
        self._unused = [
            name
            for name, variable in visible_at(document, offset).items()
            if name in variables and variable.kind in LOCALS and not variable.uses
        ]
        """Nothing reads these yet, so the missing call may."""

    @property
    def has_unused(self) -> bool:
        return bool(self._unused)

    def takes_unused(self, receiver: str, overloads: Sequence[Signature]) -> bool:
        parameters = {self.instantiated(receiver, p) for o in overloads for p in o.parameters}
        types = [self._types[name] for name in self._unused if name != receiver]
        telling = parameters - {*_UNKNOWN_TYPES, self.root_type}
        return any(t and self.fits(t, p) for p in telling for t in types)

    def instantiated(self, receiver: str, parameter: str) -> str:
        """``String`` for the parameter of ``add`` on a ``List<String>``."""
        if (place := type_argument(parameter)) is None:
            return parameter
        arguments = self._around.type_arguments.get(receiver, ())
        written = arguments[place] if place < len(arguments) else UNKNOWN
        return written if written == UNKNOWN else self._names.resolve(written)

    def fits(self, type_: str, parameter: str) -> bool:
        """Where either is unknown, anything may."""
        if parameter in _UNKNOWN_TYPES or not type_:
            return True
        return parameter.removesuffix(GENERIC) in (
            type_,
            self.root_type,
            *self._names.library.supertypes(type_),
        )

    def unhandled(self, signature: Signature) -> list[str]:
        """The checked exceptions that nothing around the hole catches or declares."""
        return self._names.unhandled(signature.throws, self._around.handled)

    def statement(
        self,
        receiver: str,
        type_: str,
        name: str,
        overloads: Sequence[Signature],
        given: Mapping[int, str],
    ) -> tuple[str, int]:
        """With the overload that needs the least making up, and how much that is.

        ``given`` arguments go by position.
        """
        signature = overloads[0]
        written = (self._arguments(receiver, type_, overload, given) for overload in overloads)
        arguments, invented = min(written, key=lambda pair: pair[1])
        awaited = f"{self._words.await_} " if signature.awaited and self._around.can_await else ""
        code = f"{awaited}{receiver}.{name}({', '.join(arguments)}){self._words.terminator}"
        if thrown := self.unhandled(signature):
            error = "e"
            while error in self._around.names:
                error += "x"
            code = self._conventions.rethrowing(code, list(map(self._spelled, thrown)), error)
        return code, invented

    def _arguments(
        self, receiver: str, type_: str, signature: Signature, given: Mapping[int, str]
    ) -> tuple[list[str], int]:
        taken, arguments, total = {receiver, *given.values()}, [], 0
        for role in range(1, len(signature.parameters) + 1):
            text, cost = (
                (given[role], 0)
                if role in given
                else self._argument(receiver, type_, signature, role, taken)
            )
            arguments.append(text)
            taken.add(text)
            total += cost
        return arguments, total

    def _argument(
        self, receiver: str, type_: str, signature: Signature, role: int, taken: set[str]
    ) -> tuple[str, int]:
        parameter = self.instantiated(receiver, signature.parameters[role - 1])
        constant = self._constant(
            type_, signature.constants[role - 1] if signature.constants else ""
        )
        variable = self._variable(parameter, taken)
        # Any number or text would fit, so the usual one says more than a variable does.
        if constant and (parameter in self._conventions.placeholders or not variable):
            return constant, _CONSTANT
        if variable:
            return variable, _PLACEHOLDER if parameter == self.root_type else 0
        null = self._conventions.missing_value
        if signature.overloads and parameter not in _UNKNOWN_TYPES:
            null = self._conventions.cast(null, self._spelled(parameter.removesuffix(GENERIC)))
        return self._conventions.placeholders.get(parameter, null), _PLACEHOLDER

    def _variable(self, parameter: str, taken: set[str]) -> str:
        """The latest of the very type, or else of one that fits. An unused one goes first."""
        if parameter in _UNKNOWN_TYPES or parameter.endswith(GENERIC):
            return ""
        free = [
            v
            for v, t in reversed(self._types.items())
            if v not in taken and t and self.fits(t, parameter)
        ]
        free.sort(key=lambda variable: variable not in self._unused)
        return next((v for v in free if self._types[v] == parameter), free[0] if free else "")

    def _constant(self, type_: str, constant: str) -> str:
        return self._spelled(constant) if self._conventions.is_visible(constant, type_) else ""

    def _spelled(self, name: str) -> str:
        """As short as the file's imports allow."""
        imports = self._names.unit.imports
        for simple, full in imports.names.items():
            if name == full or name.startswith((f"{full}.", f"{full}[")):
                return simple + name[len(full) :]
        for package in imports.packages[1:]:
            rest = name.removeprefix(f"{package}.")
            if rest != name and rest[:1].isupper() and rest.partition(".")[0] not in imports.names:
                return rest
        return name
