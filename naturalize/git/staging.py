"""Keep a rename from mixing with edits that were left out of the index on purpose."""

from functools import cache

from naturalize.fixes.errors import Refusal
from naturalize.git.repository import Git, is_checkout_of
from naturalize.paths import relative


class Staging:
    """Reads each repository's index once."""

    def __init__(self) -> None:
        self._staged = cache(_staged_blobs)

    def refuse_partly_staged(self, file: str, top: str | None, source: bytes) -> None:
        blob = self._staged(top).get(relative(file, top)) if top else None
        if blob and not is_checkout_of(source, blob):
            raise Refusal("it is partly staged; stage or stash the rest first")


def _staged_blobs(top: str) -> dict[str, str | None]:
    git = Git(top)
    return {entry.path: entry.blob for entry in git.diff(git.parents()[0])}
