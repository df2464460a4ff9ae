"""A Java file's package and imports."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from naturalize.languages.java.type_names import dotted
from naturalize.semantic.document import Document, once_a_file


class Header(NamedTuple):
    """``imported`` maps simple names to full ones. ``wildcards`` are imported with ``.*``."""

    package: str
    imported: Mapping[str, str]
    wildcards: Sequence[str]

    def full_name(self, written: str) -> str | None:
        """If an import spells it out."""
        first, dot, rest = written.partition(".")
        return self.imported[first] + dot + rest if first in self.imported else None


@once_a_file
def read_header(document: Document) -> Header:
    package, imported, wildcards = "", {}, []
    for node in document.root.children:
        if node.kind == "package_declaration" and node.children:
            package = dotted(node.children[-1])
        elif node.kind == "import_declaration" and node.children:
            path = dotted(node.children[0])
            if node.child_of_kind("asterisk"):
                wildcards.append(path)
            else:
                imported[path.rpartition(".")[2]] = path
    return Header(package, imported, wildcards)
