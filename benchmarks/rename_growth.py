"""Time parsing and renaming every variable of programs that grow in one direction.

    python -m benchmarks.rename_growth

Each is run at a tenth of its size too. Linear work takes ten times as long at the full size.
"""

import gc
from time import process_time

from benchmarks.processes import header, row
from naturalize.fixes.rename import rename
from naturalize.languages import parse
from naturalize.syntax.filetypes import Dialect
from tests.fixes.adversary import variables
from tests.fixes.shapes import SHAPES

_SIZES = {"terms": 50_000, "bundle": 15_000}
_USUAL_SIZE = 8_000


def _seconds(source: bytes, dialect: Dialect) -> float:
    gc.collect()
    start = process_time()
    document = parse(source, dialect)
    rename(document, {binding: f"name{n}" for n, binding in enumerate(variables(document))})
    return process_time() - start


def main() -> None:
    gc.disable()
    header("shape", "size", "kB", "CPU s", "against a tenth")
    for dialect, shapes in SHAPES.items():
        for name, shape in shapes.items():
            size = _SIZES.get(name, _USUAL_SIZE)
            sources = [shape(count).encode() for count in (2, size // 10, size)]
            _, small, large = (_seconds(source, dialect) for source in sources)
            title, weight = f"{dialect} {name}", len(sources[-1]) // 1000
            row(title, f"{size:,}", f"{weight:,}", f"{large:.2f}", f"{large / small:.1f}")


if __name__ == "__main__":
    main()
