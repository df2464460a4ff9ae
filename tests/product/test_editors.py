"""The recipes in examples/editors."""

import json
import shutil
from pathlib import Path

import pytest

from naturalize.syntax.filetypes import DIALECTS
from tests.product.project import ROOT

EDITORS = ROOT / "examples" / "editors"
_FUNCTION = """\
function show{1}(parcel) {{
  /* é😀 */ const {0} = parcel.get{1}();
  return {0}.trim();
}}
"""
_TYPOS = {"adress": "Address", "mesage": "Message", "lenght": "Length", "recieved": "Received"}


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or later")
def test_neovim_shows_fixes_silences_and_allows(repo, tmp_path):
    saved = "".join(_FUNCTION.format(*pair) for pair in _TYPOS.items()).replace("\n", "\r\n")
    repo.write({"a.js": "\ufeff" + saved})
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    recipe, script = EDITORS / "neovim.lua", Path(__file__).with_name("neovim.lua")
    seen = json.loads(repo.must("nvim", "--headless", "-n", "-u", recipe, "-l", script, **homes))
    assert seen["underlined"] == ["adress"]
    assert "misspelled-name" in seen["hover"]
    assert "/* é😀 */ const address = parcel.getAddress();\n  return address." in seen["text"]
    assert "disable-next-line misspelled-name\n  /* é😀 */ const mesage" in seen["text"]
    assert repo.read(".naturalize.yaml").split() == ["allow-names:", "-", "lenght", "-", "recieved"]
    assert repo.read("a.js") == "\ufeff" + saved


def test_the_vs_code_extension_sends_every_kind_of_file():
    assert f"*.{{{','.join(DIALECTS)}}}" in (EDITORS / "vscode" / "extension.js").read_text()
