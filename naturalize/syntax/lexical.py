"""Patterns for comments and strings, for text that may not parse."""

LINE_COMMENT = r"//[^\n]*"
BLOCK_COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)"
DOUBLE_QUOTED = r'"(?:[^"\\\n]|\\[\s\S])*+"'
SINGLE_QUOTED = r"'(?:[^'\\\n]|\\[\s\S])*+'"
TEMPLATE = r"`(?:[^`\\]|\\[\s\S])*+`"
