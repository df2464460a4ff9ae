"""Published minified libraries: do they behave the same after deminify, and how long does it take?

    python -m benchmarks.deminify_bundles CORPUS [--runs N] [--skip behaviour|speed]

For speed, each run is followed by terser's on the same file, and the figure is the median of
those ratios. Use an idle machine.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import CHECKOUT, header, install, measure, row
from naturalize.languages import parse
from tests.oracles import node_modules

SMALL = "protobufjs/dist/protobuf.min.js"
LARGE = "@node-red+editor-client/public/red/red.min.js"

# Each script gets the library as `lib`, and passes what it computes to `log`.
EXERCISES = {
    "lodash/lodash.min.js": """
        const samples = [[3, 1, 2, [4, [5]], 1], "Foo bar-baz", { a: { b: 2 }, c: [1] }, 7.5, null];
        const unsteady = /^(now|random|sample|shuffle|defer|delay|mixin|noConflict|runInContext)/;
        for (const name of Object.keys(lib).filter((name) => !unsteady.test(name)))
          for (const first of samples)
            for (const second of [undefined, 2, "a.b", (x) => x > 1])
              log(() => lib[name](structuredClone(first), second));
        log(() => lib.template("<%= a %> <%- b %>")({ a: 1, b: "<" }));""",
    "moment/min/moment.min.js": """
        for (const text of ["2020-02-29T13:05:09Z", "1999-W52-7", "20130208T0809", "nonsense"])
          for (const unit of ["year", "quarter", "month", "week", "day", "hour", "second"]) {
            const time = () => lib.utc(text, lib.ISO_8601);
            log(() => time().add(13, unit).format("dddd, MMMM Do YYYY, h:mm:ss a [Q]Q gggg-ww"));
            log(() => [time().startOf(unit), time().endOf(unit), time().diff(0, unit, true)]);
            log(() => [time().subtract(3, unit).from(time()), lib.duration(40, unit)]);
          }""",
    "markdown-it/dist/markdown-it.min.js": """
        for (const preset of ["default", "commonmark", "zero"])
          for (const text of markdown.split("\\n\\n"))
            log(() => lib(preset, { linkify: true, typographer: true }).render(text));""",
    "fast-xml-parser/lib/fxp.min.js": """
        const texts = ['<a x="1"><b>2</b><b>0x1f</b><![CDATA[<]]><!-- c --></a>', "<a><b></a>",
          '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "f">]><n:a>&e;&amp; 1e3<c/></n:a>'];
        for (const text of texts)
          for (const preserveOrder of [false, true])
            for (const ignoreAttributes of [false, true]) {
              const options = { preserveOrder, ignoreAttributes, format: true };
              const parsed = () => new lib.XMLParser(options).parse(text);
              log(parsed);
              log(() => new lib.XMLBuilder(options).build(parsed()));
              log(() => lib.XMLValidator.validate(text));
            }""",
    "glob/dist/commonjs/index.min.js": """
        for (const pattern of ["**/*.js", "dist/{esm,commonjs}/*.d.ts", "**/!(index).*", "[A-Z]*"])
          for (const options of [{}, { nocase: true, mark: true }, { ignore: "**/esm/**" }])
            log(() => lib.globSync(pattern, { ...options, cwd: folder }).sort());""",
}
_HARNESS = """
const [, file, folder, manual] = process.argv, lib = require(file);
const markdown = require("fs").readFileSync(manual, "utf8");
const log = (run) => {
  try { console.log(JSON.stringify(run())); } catch (error) { console.log("throws", error.name); }
};
"""


def behaviour(program: Path, packages: Path, folder: Path) -> None:
    header("Library", "Results compared", "Of which throw", "Same", "Locals", "Over two characters")
    for path, script in EXERCISES.items():
        before, after = folder / "before.cjs", folder / "after.cjs"
        before.write_bytes((packages / path).read_bytes())
        measure([program, "deminify", before, "--types", "-o", after], folder, (0,))
        inputs = packages / path.partition("/")[0], CHECKOUT / "docs" / "recovering.md"
        old, new = (
            subprocess.check_output(["node", "-e", _HARNESS + script, file, *inputs]).splitlines()
            for file in (before, after)
        )
        names = [b.name for b in parse(after.read_bytes(), "javascript").bindings if b.is_local]
        long = sum(len(name) > 2 for name in names) / len(names)
        throws = sum(line.startswith(b"throws") for line in old)
        same = "yes" if old == new else "NO"
        row(path, f"{len(old):,}", throws, same, f"{len(names):,}", f"{long:.0%}")


def speed(program: Path, packages: Path, folder: Path, runs: int) -> None:
    terser = node_modules() / ".bin" / "terser"
    header("Bundle", "KB", "Wall s", "CPU s", "MB", "terser wall s", "Wall ratio", "CPU ratio")
    times = []
    for path in (SMALL, LARGE):
        file = packages / path
        ours, theirs = [], []
        for _ in range(runs):
            ours.append(measure([program, "deminify", file], folder, (0,)))
            theirs.append(measure([terser, file, "--compress", "--mangle"], folder, (0,)))
        pairs = list(zip(ours, theirs, strict=True))
        times.append((median(cost.wall for cost in ours), median(cost.cpu for cost in ours)))
        row(
            path,
            f"{file.stat().st_size / 1000:,.0f}",
            *(f"{seconds:.2f}" for seconds in times[-1]),
            f"{max(cost.megabytes for cost in ours):.0f}",
            f"{median(cost.wall for cost in theirs):.2f}",
            f"{median(a.wall / b.wall for a, b in pairs):.2f}",
            f"{median(a.cpu / b.cpu for a, b in pairs):.2f}",
        )
    wall, cpu = (large / small for small, large in zip(*times, strict=True))
    print(
        f"\nThe large bundle takes {wall:.1f} times as long as the small ({cpu:.1f} in CPU time)."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--skip", choices=("behaviour", "speed"))
    parser.add_argument("--program", type=Path, help="default: install this checkout afresh")
    args = parser.parse_args()
    packages = args.corpus.resolve() / "javascript"
    with tempfile.TemporaryDirectory() as scratch:
        program = args.program or install(Path(scratch, "venv"))
        folder = Path(scratch, "work")
        folder.mkdir()
        if args.skip != "behaviour":
            behaviour(program, packages, folder)
        if args.skip != "speed":
            speed(program, packages, folder, args.runs)


if __name__ == "__main__":
    main()
