"""The types that JavaScript's literals give, whatever stands around them."""

from naturalize.languages.javascript.kinds import FUNCTION_VALUES

LITERAL_TYPES = {
    **dict.fromkeys(("string", "template_string"), "string"),
    **dict.fromkeys(("true", "false"), "boolean"),
    "number": "number",
    "array": "Array",
    "object": "Object",
    "regex": "RegExp",
    **dict.fromkeys(FUNCTION_VALUES, "Function"),
}
