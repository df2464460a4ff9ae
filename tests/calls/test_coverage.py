import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_list_of_covered_libraries_is_that_of_the_shipped_models():
    page = runpy.run_path(str(DOCS / "protocols.py"))["page"]()
    assert page == (DOCS / "protocols.md").read_text(), "run python docs/protocols.py"
