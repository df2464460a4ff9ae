"""Long work says so on a terminal, and leaves the results as they are."""

import io
import re
import threading
from contextlib import chdir, redirect_stderr, redirect_stdout

import pytest

from naturalize.cli.main import main
from naturalize.report import progress
from tests.product.snippets import CRYPTIC

ERASE = "\x1b[2K"


class Screen(io.StringIO):
    def __init__(self):
        super().__init__()
        self.drawn = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        length = super().write(text)
        if "0:00" in text:
            self.drawn.set()
        return length


@pytest.fixture
def watch(folder, monkeypatch):
    """Runs a command in which every step lasts until the meter has been drawn."""
    show = progress._TerminalMeter.show

    def slow(meter, *step):
        show(meter, *step)
        meter._timer.join()
        meter._bar.refresh()

    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress._TerminalMeter, "show", slow)

    def watch(*arguments):
        out, screen = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), Screen()
        with chdir(folder.root), redirect_stdout(out), redirect_stderr(screen):
            main(arguments)
        return out.detach().getvalue().decode(), screen.getvalue()

    return watch


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("suggest .", ["Reading .", "50%"]),
        ("suggest --methods a.js", ["Reading a.js"]),
        ("suggest --docs .", ["Reading .", "50%"]),
        ("annotate .", ["Predicting types", "50%"]),
        ("deminify --types a.js", ["a.js: laying out", "naming variables", "predicting types"]),
    ],
)
def test_a_terminal_sees_progress_and_the_results_are_the_same(folder, watch, command, shown):
    folder.write({"a.js": CRYPTIC, "b.js": CRYPTIC})
    out, screen = watch(*command.split())
    assert [text for text in shown if text not in screen] == []
    assert screen.endswith(ERASE)
    assert folder.run(*command.split()) == (0, out, "")


def test_a_message_gets_a_line_of_its_own(folder, watch):
    folder.write({"a.js": "function f( {", "b.js": CRYPTIC})
    _, screen = watch("annotate", "--write", "a.js", "b.js")
    assert re.findall(f"{re.escape(ERASE)}(naturalize: a.js|Added types)", screen) == [
        "naturalize: a.js",
        "Added types",
    ]


def test_one_long_step_brings_up_the_meter_and_a_name_stays_text(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0.01)
    with redirect_stderr(Screen()) as screen, progress.open_meter() as meter:
        meter.show("Reading [red]{a}\x1b[2J.js")
        assert screen.drawn.wait(60)
    assert r"[red]{a}\x1b[2J.js" in screen.getvalue()


def test_quick_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 600)
    with redirect_stderr(Screen()) as screen, progress.open_meter() as meter:
        meter.show("Reading a.js")
    assert screen.getvalue() == ""
