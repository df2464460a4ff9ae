"""What a file declares, refers to and calls, in terms that hold for every language.

These types keep the syntax nodes that they stand for, and read them on demand through the
language's :class:`~naturalize.semantic.grammar.Grammar`. Rules use only their other attributes.
"""
