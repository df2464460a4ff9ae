"""A file's names: their graph, and what the name rules share."""
