"""Fit models in order, with the longest fit on a core of its own, and resume after a break."""

import io
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from multiprocessing import active_children, get_context
from pathlib import Path
from typing import NamedTuple

from naturalize.files import replace_file
from naturalize.report.progress import open_meter

_KEEP_FREED_MEMORY = {
    "MALLOC_TRIM_THRESHOLD_": str(1 << 31),
    "MALLOC_MMAP_THRESHOLD_": str(1 << 30),
}
"""Else glibc gives each large tensor back to the system, and has its pages cleared again."""


class Step(NamedTuple):
    """``fit`` writes weights and returns their paths. It may keep its own progress in ``folder``,
    which lasts until the whole run has ended well."""

    name: str
    fit: Callable[[], list[Path]]
    folder: Path

    @property
    def receipt(self) -> Path:
        return self.folder / f"{self.name}.done"

    def finished(self) -> list[Path]:
        """What an interrupted run wrote, if all of it is still there."""
        listed = self.receipt.read_bytes().split(b"\0") if self.receipt.exists() else []
        paths = [Path(os.fsdecode(name)) for name in listed]
        return paths if all(path.exists() for path in paths) else []

    def run(self) -> list[Path]:
        paths = self.fit()
        replace_file(self.receipt, b"\0".join(os.fsencode(path.absolute()) for path in paths))
        return paths


def run_all(steps: Sequence[Step], early: Step | None) -> Iterator[str]:
    """Says what became of each step. ``early`` is one that needs no other, and starts at once."""
    with _started(early) as pending:
        for step in steps:
            if pending and step is early:
                with open_meter() as meter:
                    meter.show(f"Fitting the {step.name}")
                    written = pending.result()
            elif kept := step.finished():
                yield from (f"Kept {path} from the interrupted run." for path in kept)
                continue
            else:
                written = step.run()
            yield from (f"Wrote {path}." for path in written)
    for step in steps:
        shutil.rmtree(step.folder, ignore_errors=True)


@contextmanager
def _started(step: Step | None) -> Iterator[Future[list[Path]] | None]:
    if step is None or step.finished():
        yield None
        return
    os.environ.update(_KEEP_FREED_MEMORY)
    others = set(active_children())
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pending = pool.submit(_run_unseen, step)
        [process] = set(active_children()) - others
        try:
            yield pending
        finally:
            # Else an error in another step would not be shown until this one had ended.
            process.terminate()


def _run_unseen(step: Step) -> list[Path]:
    """Two progress bars would draw over each other."""
    with redirect_stderr(io.StringIO()):
        return step.run()
