"""Whole processes, measured as users meet them: installed from a wheel, with bytecode compiled."""

import os
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).parents[1]

Command = Sequence[str | Path]


class Cost(NamedTuple):
    """``cpu`` includes workers; ``megabytes`` is the peak of the largest single process."""

    wall: float
    cpu: float
    megabytes: float
    output: bytes


def install(folder: Path) -> Path:
    """The ``naturalize`` program of a new environment in ``folder``."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", str(folder / "bin" / "python")]
    subprocess.run([*pip, "install", "--quiet", "--compile", str(CHECKOUT)], check=True)
    return folder / "bin" / "naturalize"


def cache_folder(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.cache")


def environment(folder: Path) -> dict[str, str]:
    """For a run in ``folder``, which has a cache of its own."""
    kept = {key: value for key, value in os.environ.items() if key[:6] != "PYTHON"}
    return kept | {"NATURALIZE_CACHE_DIR": str(cache_folder(folder))}


def measure(command: Command, folder: Path, statuses: Collection[int] = (0, 1)) -> Cost:
    """Any other exit status ends the benchmark, since a run that failed early would look fast."""
    variables = environment(folder)
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=variables, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode not in statuses:
            errors = [line for line in err.read().splitlines() if not line.startswith(b"note:")]
            told = b"\n".join(errors[:20]).decode(errors="replace")
            raise SystemExit(f"{command[0]} ended with status {process.returncode}:\n{told}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(wall, usage.ru_utime + usage.ru_stime, peak / 1e6, out.read())


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
