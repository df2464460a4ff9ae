"""What the docs show works, and what they point to exists."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest
from markdown_it import MarkdownIt

from naturalize import rules
from naturalize.engine import verdicts

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("models/**/*.md")]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    found = tokens(page)
    titles = (found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    links = {child.attrs.get("href") or child.attrs.get("src") for child in inline} - {None}
    for link in (link for link in links if "://" not in link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_rule():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [rule for rule in rules.RULE_IDS if f"(docs/rules/{rule}.md)" not in readme] == []


def test_the_example_of_a_new_rule_works(folder, monkeypatch):
    (example,) = (t.content for t in tokens(ROOT / "docs/architecture.md") if t.info == "python")
    module = ModuleType("naturalize.rules.long_name")
    exec(example, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr(verdicts, "RULE_IDS", ("long-name",))
    name = "totalOfAllTheRowsInTheTable"
    folder.write({"a.js": f"export const {name} = 1;\n", "A.java": f"class A {{ int {name}; }}\n"})
    assert folder.found("scan", "--select=all") == [f"A.java {name}", f"a.js {name}"]
