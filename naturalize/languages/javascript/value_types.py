"""The types that JavaScript's literals and operators give, whatever stands around them."""

from naturalize.languages.javascript.kinds import FUNCTION_VALUES
from naturalize.semantic.operators import COMPARISONS

LITERAL_TYPES = {
    **dict.fromkeys(("string", "template_string"), "string"),
    **dict.fromkeys(("true", "false"), "boolean"),
    "number": "number",
    "array": "Array",
    "object": "Object",
    "regex": "RegExp",
    **dict.fromkeys(FUNCTION_VALUES, "Function"),
}
TESTS = COMPARISONS | {"in", "instanceof", "!"}
"""The operators that ask a question, and so give a boolean."""
