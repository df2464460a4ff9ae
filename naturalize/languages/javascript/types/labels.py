"""The types that the model tells apart. Their order is that of its weights."""

from naturalize.semantic.slots import TypeLabels

TYPES = (
    "string",
    "number",
    "boolean",
    "Array",
    "Function",
    "Object",
    "Promise",
    "Date",
    "RegExp",
    "Map",
    "Set",
)
TYPE_LABELS = TypeLabels(TYPES, of_instances="Object")
LABELS = TYPE_LABELS.all
