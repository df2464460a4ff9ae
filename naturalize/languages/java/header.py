"""A Java file's package and imports."""

from naturalize.languages.java.type_names import dotted
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.flow import Imports


@once_a_file
def read_header(document: Document) -> Imports:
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
    return Imports(imported, (package, *wildcards, "java.lang"), bool(wildcards))
