"""Minifiers, tsc and a source map reader. The tests and the benchmarks share these."""

import json
import re

from tests.judges import _node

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
