import runpy
from pathlib import Path

import pytest

from naturalize.analysis.calls.stated.lookup import compiled_path
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.training.calls.stated import compiled

DOCS = Path(__file__).parents[2] / "docs"


def test_the_list_of_covered_libraries_is_that_of_the_shipped_models():
    page = runpy.run_path(str(DOCS / "protocols.py"))["page"]()
    assert page == (DOCS / "protocols.md").read_text(), "run python docs/protocols.py"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compiled_protocols_are_those_of_their_source(language):
    advice = "run python -m naturalize.training.calls.stated"
    assert compiled_path(language).read_text() == compiled(language), advice
