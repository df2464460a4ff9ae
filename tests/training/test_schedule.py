import os
import time
from functools import partial
from multiprocessing import active_children

import pytest

from naturalize.errors import NaturalizeError
from naturalize.training.schedule import Step, run_all


def _write(path, after=None):
    """Waits for the file ``after``, and fails on one called "refuse"."""
    while after and not after.exists():
        time.sleep(0.01)
    if path.with_suffix(".refuse").exists():
        raise NaturalizeError(f"no {path.name}")
    path.write_text(str(os.getpid()))
    return [path]


def step(root, name, after=None):
    return Step(name, partial(_write, root / name, after and root / after), root / "unfinished")


def said(lines, root):
    return [line.replace(f"{root}{os.sep}", "") for line in lines]


def test_the_early_step_runs_beside_the_others(tmp_path):
    first, early = step(tmp_path, "first", after="early"), step(tmp_path, "early")
    assert said(run_all([first, early], early), tmp_path) == ["Wrote first.", "Wrote early."]
    assert (tmp_path / "early").read_text() != (tmp_path / "first").read_text()


def test_only_an_interrupted_run_keeps_what_it_wrote(tmp_path):
    steps = [step(tmp_path, name) for name in ("kept", "deleted", "last")]
    (tmp_path / "last.refuse").touch()
    with pytest.raises(NaturalizeError, match="no last"):
        list(run_all(steps, None))
    (tmp_path / "last.refuse").unlink()
    (tmp_path / "deleted").unlink()
    assert said(run_all(steps, None), tmp_path) == [
        "Kept kept from the interrupted run.",
        "Wrote deleted.",
        "Wrote last.",
    ]
    assert all(line.startswith("Wrote") for line in list(run_all(steps, None)))


def test_an_error_does_not_wait_for_the_early_step(tmp_path):
    others = set(active_children())
    (tmp_path / "first.refuse").touch()
    first, early = step(tmp_path, "first"), step(tmp_path, "early", after="never")
    with pytest.raises(NaturalizeError, match="no first"):
        list(run_all([first, early], early))
    assert set(active_children()) <= others


def test_an_error_of_the_early_step_keeps_its_message(tmp_path):
    (tmp_path / "early.refuse").touch()
    early = step(tmp_path, "early")
    with pytest.raises(NaturalizeError, match="no early"):
        list(run_all([early], early))
