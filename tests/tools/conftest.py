import os

import pytest

from naturalize.cli.main import main
from tests.checking import MODELS


@pytest.fixture(scope="session")
def models():
    return MODELS


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Runs a command in an empty folder, and gives its status, output and messages."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(arguments)
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run
