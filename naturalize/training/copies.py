"""Recognise copies of files. Those of held-out files would flatter every figure."""

import hashlib
import re

from naturalize.training.job import Job
from naturalize.training.projects import CorpusProject, Split, sources

TOKEN = re.compile(rb"[A-Za-z]{2,}")

# Unlike `BLOCK_COMMENT`, it must close: a string such as "src/*" would hide the rest of the file.
_COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*|^(?:import|package) [^\n]*", re.DOTALL | re.MULTILINE)
_MODULE_WORDS = set(b"use strict require module exports export default var let const".split())


def outlines(job: Job, *splits: Split) -> set[bytes]:
    return {digest for _, own in job.shards("outlines-3", _outlines, *splits) for digest in own}


def held_out_outlines(job: Job) -> set[bytes]:
    return outlines(job, "calibrate", "test")


def outline(source: bytes) -> bytes:
    """A digest of a file's vocabulary, which reformatting and small edits to literals keep."""
    tokens = set(TOKEN.findall(_COMMENT.sub(b"", source)))
    return hashlib.sha1(b" ".join(sorted(tokens - _MODULE_WORDS))).digest()


def is_original(digest: bytes, seen: set[bytes]) -> bool:
    """Whether a file is the first with its outline, which is then among those ``seen``."""
    is_new = digest not in seen
    seen.add(digest)
    return is_new


def _outlines(project: CorpusProject) -> set[bytes]:
    """Of all its files, since a figure that needs types or small files reads far into them."""
    return {outline(source) for _, source in sources(project)}
