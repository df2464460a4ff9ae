"""An application's source in a repository of its own, which a benchmark may change."""

import subprocess
from pathlib import Path

from benchmarks.applications import Application
from naturalize.syntax.origin import machine_made

Sources = dict[str, bytes]


def sources_of(application: Application, every: int = 1) -> Sources:
    read = ((path, (application.root / path).read_bytes()) for path in application.paths()[::every])
    return {path: source for path, source in read if not machine_made(path, source)}


class Scratch:
    """The files lie under ``src``."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        self.git("init")

    def write(self, sources: Sources) -> None:
        for name, source in sources.items():
            path = self.folder / "src" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)

    def stage(self, sources: Sources) -> None:
        self.write(sources)
        self.git("add", "src")

    def commit(self, sources: Sources) -> None:
        self.stage(sources)
        self.git("commit", "--no-verify", "-m", "Before")

    def git(self, *arguments: str) -> None:
        identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
        command = ("git", *identity, *arguments)
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
