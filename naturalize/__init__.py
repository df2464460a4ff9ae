"""A statistical linter for names and API call sequences."""

__version__ = "0.2.0"
