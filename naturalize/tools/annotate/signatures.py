"""Predict the types of a file's parameters and results."""

from dataclasses import dataclass

from naturalize.languages.javascript.types.functions import FunctionSlots, ParameterSlot, outermost
from naturalize.languages.javascript.types.graph import Slots
from naturalize.languages.javascript.types.proofs import expects_absence
from naturalize.languages.javascript.types.written import signature_types, written_labels
from naturalize.scoring.types.model import TypeModel
from naturalize.semantic.document import Document


@dataclass(frozen=True)
class Answer:
    """``type`` is ``None`` where the model abstains, and as written where the file has one."""

    type: str | None = None
    is_written: bool = False

    @property
    def is_new(self) -> bool:
        return self.type is not None and not self.is_written


@dataclass(frozen=True)
class InferredSignature:
    function: FunctionSlots
    parameters: dict[ParameterSlot, Answer]
    result: Answer
    required: int
    """How many arguments every caller passes."""


def signatures(document: Document, model: TypeModel) -> list[InferredSignature]:
    """One for each function but callbacks, which take their types from what they are passed to."""
    slots = Slots(document)
    written = signature_types(document, slots)
    slots.graph.given.update(written_labels(document, slots, written))
    answers = [
        Answer(written[slot], True) if slot in written else Answer(predicted)
        for slot, predicted in enumerate(model.predict(slots.graph))
    ]
    return [
        InferredSignature(
            function,
            {parameter: answers[slots.parameters[parameter]] for parameter in function.parameters},
            answers[slots.results[function]] if function in slots.results else Answer(),
            _required(function, slots),
        )
        for function in slots.functions.values()
        if function.hosts
    ]


def _required(function: FunctionSlots, slots: Slots) -> int:
    """tsc lets a caller leave out any argument of a function, until it has a ``@param`` tag."""
    parameters = function.parameters[: slots.fewest_arguments.get(function)]
    while parameters and _may_be_absent(parameters[-1]):
        parameters.pop()
    return len(parameters)


def _may_be_absent(parameter: ParameterSlot) -> bool:
    binding = parameter.target.binding
    if parameter.default or parameter.is_rest:
        return True
    return bool(binding and any(expects_absence(outermost(use)) for use in binding.uses))
