"""The words of a language that a rule compares code with, or writes into a fix."""

from typing import NamedTuple

QUOTING = ('"', "'", "/")


class Keywords(NamedTuple):
    """As most languages have them. A language replaces those that it spells otherwise."""

    this: str = "this"
    super: str = "super"
    null: str = "null"
    false: str = "false"
    return_: str = "return"
    throw: str = "throw"
    try_: str = "try"
    catch: str = "catch"
    finally_: str = "finally"
    new: str = "new"
    async_: str = "async"
    await_: str = "await"
    quoting: tuple[str, ...] = QUOTING
    """A type with one of these spells out a string, a comment or a variable."""
    quotes: str = "\"'"
    """The marks that open and close a string."""
    after_key: str = ": "
    """What stands between a key and its value."""
    before_member: str = "."
    """What stands between an object and its member."""
    assignment: str = " = "
    no_arguments: str = "()"
    """What makes a call of a function's name."""
    terminator: str = ";"
    """What ends a statement."""
    unused_mark: str = "_"
    """As a name, or at either end of one, it says that a variable is not meant to be used."""
    runtime_marks: tuple[str, ...] = ("__",)
    """What the names start with that a tool or a runtime knows."""

    def member(self, owner: str, name: str) -> str:
        return owner + self.before_member + name

    def construction(self, type_name: str) -> str:
        """What calls a constructor, without the arguments."""
        return f"{self.new} {type_name}"

    def unquoted(self, code: str) -> str:
        return code.strip(self.quotes)

    def without_this(self, path: str) -> str:
        return path.removeprefix(self.member(self.this, ""))
