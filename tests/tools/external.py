"""Minifiers, tsc and a source map reader. The tests and the benchmarks share these."""

import json
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.judges import _node
from tests.oracles import node_modules, require

_MODULE = re.compile(rb"^(?:import|export)\b", re.MULTILINE)


def minify(sources, tool):
    """For each source: the ``code`` and the original ``names`` by offset; or an ``error``."""
    request = [
        {"source": s.decode(errors="replace"), "tool": tool, "module": bool(_MODULE.search(s))}
        for s in sources
    ]
    return _node("minify.js", request)


def mappings(source_map):
    return _node("mappings.js", json.loads(source_map))


def check_js(sources, strict=False):
    """For each source: tsc's ``errors`` by code, and the ``signatures`` that it gives functions."""
    texts = [source.decode(errors="replace") for source in sources]
    return _node("check-js.js", {"sources": texts, "strict": strict})


def documented(sources):
    """For each source, the types that the jsdoc tool finds on each documented function."""
    with TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"{number}.js").write_bytes(source)
        command = [require("node"), node_modules() / "jsdoc" / "jsdoc.js", "--explain", folder]
        doclets = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    found = [[] for _ in sources]
    for doclet in doclets:
        if tags := doclet.get("params", []) + doclet.get("returns", []):
            types = {tag.get("name", "returns"): tag["type"]["names"] for tag in tags}
            found[int(Path(doclet["meta"]["filename"]).stem)].append(types)
    return found
