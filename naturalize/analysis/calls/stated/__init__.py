"""Protocols that someone states, rather than the corpus shows: a library's docs, or a config."""
