"""The language server: the wait for diagnostics after an edit, and memory over many edits.

    python -m benchmarks.server CLONES

In each application, the file nearest to 500 lines is opened, and a function is typed into its end
key by key, again and again under new names. Each key waits for its diagnostics, so most checks
are of half-typed code. Use an idle machine, with Linux: CPU time and memory are read from /proc.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles

from benchmarks.applications import Application, applications
from benchmarks.processes import header, row
from benchmarks.speed import APPLICATIONS
from tests.product.editor import Editor

_LINES, _WARMING_EDITS = 500, 100
_SCRIPT = """
function send{0}(parcel) {{
  const adress{0} = parcel.getAddress();
  post(adress{0});
}}"""
_JAVA = """
class Post{0} {{
  void send(Parcel parcel) {{
    var adress{0} = parcel.getAddress();
    post(adress{0});
  }}
}}"""


def _keystrokes(text: str, template: str) -> Iterator[str]:
    for number in count():
        typed = template.format(number)
        yield from (text + typed[: size + 1] for size in range(len(typed)))


def _cpu_seconds(process: int) -> float:
    """With that of the git commands that it ran."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def _megabytes(process: int) -> int:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


def _measure(application: Application, edits: int) -> None:
    files = (application.root.resolve() / path for path in application.paths())
    path = min(files, key=lambda file: abs(file.read_bytes().count(b"\n") - _LINES))
    text = path.read_text("utf-8")
    template = _JAVA if application.group == "java" else _SCRIPT
    with Editor() as editor:
        process = editor.process.pid
        editor.type(path, text)
        opening = _cpu_seconds(process)
        waits, memory = [], []
        for typed in islice(_keystrokes(text, template), edits):
            start = time.perf_counter()
            editor.type(path, typed)
            waits.append(1000 * (time.perf_counter() - start))
            memory.append(_megabytes(process))
            if failures := editor.all_heard("window/showMessage"):
                raise SystemExit(failures[0]["message"])
            editor.heard.clear()
        cpu = 1000 * (_cpu_seconds(process) - opening) / edits
    marks = (min(_WARMING_EDITS, edits // 4), edits // 2, edits)
    row(
        f"{application.name}, {path.name}",
        text.count("\n"),
        f"{opening:.1f} s",
        *(f"{time:.0f} ms" for time in (median(waits), quantiles(waits, n=20)[-1], cpu)),
        ", ".join(f"{memory[mark - 1]} MB at {mark}" for mark in marks),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--applications", nargs="+", default=APPLICATIONS, metavar="NAME")
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--cache", help="keep the indexes here; by default they are built anew")
    args = parser.parse_args()
    header("File", "Lines", "CPU to open", "Median wait", "95th", "CPU an edit", "Memory by edit")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NATURALIZE_CACHE_DIR"] = args.cache or scratch
        for application in applications(args.clones):
            if application.name in args.applications:
                _measure(application, args.edits)


if __name__ == "__main__":
    main()
