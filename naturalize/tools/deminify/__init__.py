"""Readable names and layout for minified JavaScript."""
