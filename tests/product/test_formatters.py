"""A team's formatter and naturalize must not take turns rewriting the baseline."""

import json

import pytest

from tests.oracles import node_modules
from tests.product.snippets import CRYPTIC, OTHER_CRYPTIC

BASELINE = ".naturalize/baseline.json"


def test_prettier_leaves_the_baseline_alone(folder):
    prettier = ("node", str(node_modules() / "prettier/bin/prettier.cjs"))
    folder.write({".prettierrc": "useTabs: true\n", "a.js": CRYPTIC})
    folder.run("baseline")
    folder.must(*prettier, "--check", ".naturalize", BASELINE)
    (folder.root / ".naturalize/.prettierrc").unlink()
    assert folder.spawn(*prettier, "--check", BASELINE).status == 1


@pytest.mark.parametrize(("indent", "newline"), [("  ", "\n"), ("\t", "\r\n")])
def test_a_formatted_baseline_opens_and_keeps_its_layout(folder, indent, newline):
    def formatted():
        text = json.dumps(json.loads(folder.read(BASELINE)), indent=indent, ensure_ascii=False)
        return f"{text}\n".replace("\n", newline)

    folder.write({"a.js": CRYPTIC})
    folder.run("baseline")
    folder.write({BASELINE: formatted()})
    assert folder.found("scan") == []
    assert folder.run("baseline").out.startswith("Kept")
    folder.write({"b.js": OTHER_CRYPTIC})
    assert "2 accepted findings" in folder.run("baseline").out
    assert folder.read(BASELINE) == formatted()
