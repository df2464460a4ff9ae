"""Does a scan find the same beside other scans, after kills, and with a damaged cache?

    python -m benchmarks.stress CLONES [--rounds N] [--every N]

Each scan is compared with one that used no cache. A file changes before every round.
"""

import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from benchmarks.applications import applications
from benchmarks.processes import Cost, cache_folder, environment, header, install, measure, row
from benchmarks.scratch import Scratch, Sources, sources_of

APPLICATION = "iD"
_AT_ONCE, _KILLS = 4, 3
_PAGE = 4096


class Stress(Scratch):
    def __init__(self, folder: Path, program: str, sources: Sources) -> None:
        super().__init__(folder)
        self.sources, self.cache = sources, cache_folder(folder)
        self.command = program, "scan", "--format=json"
        self.chance = random.Random(0)
        self.commit(sources)

    def scan(self, *options: str) -> Cost:
        return measure((*self.command, *options), self.folder)

    def change(self) -> None:
        name = self.chance.choice(sorted(self.sources))
        self.sources[name] += b"\nfunction added%d(lenght) {}\n" % self.chance.randrange(1 << 30)
        self.stage({name: self.sources[name]})

    def at_once(self, _: float) -> list[Cost]:
        shutil.rmtree(self.cache, ignore_errors=True)
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return list(pool.map(lambda _: self.scan(), range(_AT_ONCE)))

    def after_kills(self, usual_time: float) -> list[Cost]:
        shutil.rmtree(self.cache, ignore_errors=True)
        for _ in range(_KILLS):
            with subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=environment(self.folder),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            ) as process:
                try:
                    process.wait(self.chance.uniform(0, usual_time / 2))
                except subprocess.TimeoutExpired:
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
        return [self.scan()]

    def after_damage(self, _: float) -> list[Cost]:
        for path in sorted(self.cache.glob("*.sqlite3")):
            content = bytearray(path.read_bytes())
            start = self.chance.randrange(len(content))
            end = self.chance.choice([start + 1, start + _PAGE, len(content)])
            content[start:end] = self.chance.randbytes(min(end - start, _PAGE))
            path.write_bytes(content)
        return [self.scan()]


TRIALS: dict[str, Callable[[Stress, float], list[Cost]]] = {
    f"{_AT_ONCE} first scans at once": Stress.at_once,
    f"after {_KILLS} first scans were killed at random times": Stress.after_kills,
    "after each cache file was overwritten or cut at a random place": Stress.after_damage,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clones", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--every", type=int, default=1, help="take every Nth file, for a trial")
    parser.add_argument("--program", help="measure this naturalize, and install none")
    args = parser.parse_args()
    [application] = (each for each in applications(args.clones) if each.name == APPLICATION)
    agreements: dict[str, list[bool]] = {label: [] for label in TRIALS}
    with tempfile.TemporaryDirectory() as folder:
        program = args.program or str(install(Path(folder, "environment")))
        stress = Stress(Path(folder, APPLICATION), program, sources_of(application, args.every))
        for _ in range(args.rounds):
            stress.change()
            plain = stress.scan("--no-cache")
            for label, trial in TRIALS.items():
                reports = (json.loads(cost.output) for cost in trial(stress, plain.wall))
                agreements[label] += [report == json.loads(plain.output) for report in reports]
    header(f"a scan of {APPLICATION}", "scans", "same report")
    for label, agreed in agreements.items():
        row(label, len(agreed), sum(agreed))


if __name__ == "__main__":
    main()
