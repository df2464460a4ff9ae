"""How time and memory grow: on extreme files, and on a very large tree.

    python -m benchmarks.limits
    python -m benchmarks.limits --tree JDK_SOURCES

Each input is scanned at a tenth of its size and whole. Linear growth is a factor of ten.
"""

import argparse
import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.processes import Cost, header, install, measure, row
from naturalize.syntax.filetypes import dialect_of

_FRAMES = {
    "Large.java": "import java.io.*;\nimport java.util.*;\nclass Large {{\n"
    "void fill(File file, List<Topic> topics, int limit) throws IOException {{\n"
    "FileOutputStream out = new FileOutputStream(file);\n{}\nout.close();\n}}\n}}\n",
    "large.js": 'const fs = require("fs");\nfunction fill(file, topics, limit) {{\n'
    "const out = fs.createWriteStream(file);\n{}\nout.end();\n}}\n",
}


def _lines(line: str) -> Callable[[int], str]:
    return lambda size: "\n".join(line.format(n=n, next=n + 1) for n in range(size))


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "terms in one expression": (50_000, lambda n: "var sum = " + " +\n".join(["limit"] * n) + ";"),
    "locals in one function": (8_000, _lines("var v{next} = topics.get({n}); out.write(v{next});")),
    "branches in one method": (400, _lines("if (limit > {n}) out.write({n}); else out.flush();")),
    "else-if branches": (400, lambda n: _lines("if (limit == {n}) out.write({n}); else")(n) + ";"),
    "calls in one chain": (2_000, lambda n: "topics" + _lines(".with({n})")(n) + ";"),
    "levels of nested blocks": (2_000, lambda n: _lines("if (limit > {n}) {{")(n) + "}\n" * n),
    "variables of one name": (
        4_000,
        _lines("{{ var t2 = topics.get({n});\nt2.open();\nt2.publish();\nout.write(t2.id);\n}}"),
    ),
    "streams left open": (3_000, _lines("var in{n} = new FileInputStream(file); in{n}.read();")),
    "lines of syntax errors": (8_000, _lines("var = ( {n} ] topics {{ . ;")),
}
"""Bodies that are both Java and JavaScript, each with its full size."""


def shapes(program: Path, folder: Path, wanted: str) -> None:
    def cost(name: str, body: str) -> Cost:
        (folder / name).write_text(_FRAMES[name].format(body))
        result = measure((program, "scan", "--no-cache", "--format=json", name), folder)
        assert json.loads(result.output)["files"] == 1, result.output
        return result

    header("input", "file", "CPU, a tenth", "CPU, whole", "memory, a tenth", "memory, whole")
    for name in _FRAMES:
        cost(name, "")  # Fills the operating system's file cache.
        start = cost(name, "")
        row("next to nothing", name, "", f"{start.cpu:.2f} s", "", f"{start.megabytes:.0f} MB")
        for shape, (size, body) in SHAPES.items():
            if wanted in shape:
                costs = cost(name, body(size // 10)), cost(name, body(size))
                times = (f"{each.cpu:.2f} s" for each in costs)
                row(f"{size:,} {shape}", name, *times, *(f"{c.megabytes:.0f} MB" for c in costs))


def tree(program: Path, folder: Path, root: Path) -> None:
    files = sorted(path for path in root.rglob("*") if dialect_of(path.name) and path.is_file())
    for path in files[::10]:
        copy = folder / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    del files
    header("tree", "files", "lines", "time", "CPU for 100,000 lines", "memory of a process")
    for label, place in (("every tenth file", folder), ("whole", root)):
        cost = measure((program, "scan", "--no-cache", "--format=json"), place)
        report = json.loads(cost.output)
        sizes = f"{report['files']:,}", f"{report['lines']:,}"
        rate = f"{cost.cpu / report['lines'] * 100_000:.1f} s"
        row(label, *sizes, f"{cost.wall:.0f} s", rate, f"{cost.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tree", type=Path, help="scan this folder, not the extreme files")
    parser.add_argument("--only", default="", metavar="WORDS", help="the inputs named so")
    parser.add_argument("--program", help="measure this naturalize, and install none")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        program = args.program or install(Path(scratch, "environment"))
        folder = Path(scratch, "input")
        folder.mkdir()
        if args.tree:
            tree(program, folder, args.tree.resolve())
        else:
            shapes(program, folder, args.only)


if __name__ == "__main__":
    main()
