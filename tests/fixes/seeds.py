"""The example cases as whole files, for the fuzzer to start from: they are short and dense."""

from tests.fixes import test_java as java_renames
from tests.fixes import test_javascript as javascript_renames
from tests.fixes.cases import sides
from tests.scopes import test_java as java_scopes
from tests.scopes import test_javascript as javascript_scopes
from tests.scopes.marks import unmarked


def _files(template, *tables):
    cases = [case for table in tables for case in table.values()]
    texts = [template % (case if isinstance(case, str) else case[0]) for case in cases]
    return [unmarked(sides(text)[0].decode())[0] for text in texts]


_JAVASCRIPT = _files("function main() { %s\n}", javascript_renames.SCRIPTS) + _files(
    "%s\nexport {};",
    javascript_scopes.CLASSIC,
    javascript_scopes.MODERN,
    javascript_renames.ACCEPTED,
    javascript_renames.REFUSED,
)
_TYPESCRIPT = _JAVASCRIPT[::3] + _files(
    "%s\nexport {};",
    javascript_scopes.TYPESCRIPT,
    javascript_renames.ACCEPTED_TYPESCRIPT,
    javascript_renames.REFUSED_TYPESCRIPT,
)
_JAVA = _files("class A { void f() { %s } }", java_scopes.PATTERNS) + _files(
    "class A { %s\n}",
    java_scopes.CLASSIC,
    java_scopes.FILE_WIDE,
    java_renames.COMPILING,
    java_renames.REFUSED,
)
SEEDS = {"java": _JAVA, "javascript": _JAVASCRIPT, "typescript": _TYPESCRIPT, "tsx": _TYPESCRIPT}
