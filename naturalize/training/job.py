"""One run of training or evaluation for one language, and its per-project shards."""

import hashlib
import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache, cached_property
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar, cast
from zlib import crc32

from naturalize.errors import NaturalizeError
from naturalize.files import replace_file, writing
from naturalize.report.progress import track
from naturalize.scoring.store import ModelStore
from naturalize.syntax.filetypes import Language
from naturalize.text.checksum import checksum
from naturalize.training.projects import CorpusProject, Split, readable_paths

T = TypeVar("T")

store_at = cache(ModelStore)
"""For ``extract``, which gets the models' folder: a worker loads each model once."""


@dataclass(frozen=True)
class Job:
    """``workspace`` keeps the shards; ``store`` is where weights are written and read."""

    language: Language
    projects: Sequence[CorpusProject]
    workspace: Path
    store: ModelStore
    seed: int = 0
    jobs: int = 1
    scheduler: str | None = None

    @cached_property
    def unfinished(self) -> Path:
        """The folder for the progress of a run with these projects, seed and output."""
        projects = [(p.name, p.split, _fingerprint(p)) for p in self.projects]
        stamp = stamp_of(projects, (self.seed, self.store.folder.absolute()), ())
        return self.workspace / self.language / f"unfinished-{stamp}"

    def projects_in(self, *splits: Split) -> list[CorpusProject]:
        return [project for project in self.projects if project.split in splits]

    def shards(
        self, label: str, extract: Callable[[CorpusProject], T], *splits: Split
    ) -> Iterator[tuple[CorpusProject, T]]:
        """``extract(project)`` for each project of ``splits``, in order and one at a time.

        Results wait on disk, which bounds memory and lets an interrupted run resume. They are
        reused under the same ``label``, so it must change whenever ``extract`` does.
        ``extract`` must be picklable.
        """
        folder = self.workspace / self.language / label
        folder.mkdir(parents=True, exist_ok=True)
        paths = {
            project: folder / f"{project.name}-{_fingerprint(project)}.shard"
            for project in self.projects_in(*splits)
        }
        # Large projects go first, so that no worker is left alone with one at the end.
        missing = sorted((p for p in paths if not paths[p].exists()), key=lambda p: -len(p.files))
        for project, shard in track(self._run(extract, missing), label, len(missing)):
            with writing(paths[project]):
                replace_file(paths[project], shard)
        for project, path in paths.items():
            yield project, cast(T, pickle.loads(path.read_bytes()))

    def _run(
        self, extract: Callable[[CorpusProject], object], projects: list[CorpusProject]
    ) -> Iterator[tuple[CorpusProject, bytes]]:
        if self.scheduler and projects:
            yield from _on_cluster(self.scheduler, extract, projects)
        elif self.jobs == 1 or len(projects) < 2:
            yield from ((project, _shard(extract, project)) for project in projects)
        else:
            pool = ProcessPoolExecutor(self.jobs, get_context("spawn"))
            try:
                pending = {pool.submit(_shard, extract, project): project for project in projects}
                for future in as_completed(pending):
                    yield pending.pop(future), future.result()
            finally:
                pool.shutdown(cancel_futures=True)


def _shard(extract: Callable[[CorpusProject], object], project: CorpusProject) -> bytes:
    return pickle.dumps(extract(project), pickle.HIGHEST_PROTOCOL)


def _on_cluster(
    address: str, extract: Callable[[CorpusProject], object], projects: list[CorpusProject]
) -> Iterator[tuple[CorpusProject, bytes]]:
    """Workers read the corpus at the same path as this machine, and send their shards back."""
    try:
        import distributed
    except ImportError as error:
        raise NaturalizeError('--scheduler needs Dask: pip install ".[cluster]"') from error
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NaturalizeError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        pending = {client.submit(_shard, extract, p, pure=False): p for p in projects}
        for future in distributed.as_completed(list(pending), loop=client.loop):
            yield pending.pop(future), future.result()
            future.release()


def _fingerprint(project: CorpusProject) -> str:
    digest = hashlib.sha1(f"{project.kind}\n".encode())
    for name in readable_paths(project):
        status = (project.root / name).stat()
        digest.update(os.fsencode(f"{name} {status.st_size} {status.st_mtime_ns}\n"))
    return digest.hexdigest()[:12]


def stamp_of(labels: object, settings: object, models: Iterable[Path]) -> str:
    """For the label of shards that depend on these."""
    inputs = repr((labels, settings, [crc32(path.read_bytes()) for path in models]))
    return f"{checksum(inputs):08x}"
