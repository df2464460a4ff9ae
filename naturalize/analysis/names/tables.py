"""The tables of naming habits, beside the name model's own. Each counts files."""

WORDS = "words"
"""By ``ANY``: the words of declared names."""
SHORTEST_WORD = 3
"""That table has none with fewer letters."""
LANGUAGE, OF_NAMES = "language", "names"
"""By its one key: whether the names are English."""
CASING, USUAL_STYLE, SOME_STYLE = "casing", "variables", "some variables"
"""By its two keys: the style of most variables, and a style that at least one has."""
