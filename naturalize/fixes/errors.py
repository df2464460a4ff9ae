"""The failure that every edit may end in."""

from naturalize.errors import NaturalizeError


class Refusal(NaturalizeError):
    """The edit is not provably safe, and nothing was changed. The message gives the reason."""
