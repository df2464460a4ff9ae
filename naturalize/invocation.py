"""How the user can run this very naturalize, for the commands that it advises."""

import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path


def program() -> str:
    scripts = sysconfig.get_path("scripts")
    folders = os.environ.get("PATH", "").split(os.pathsep)
    # pre-commit, prek and uvx put their own environment first on the PATH, for this run only.
    launched = "PRE_COMMIT" in os.environ or "UV" in os.environ
    if launched and os.path.realpath(folders[0]) == os.path.realpath(scripts):
        del folders[0]
    if shutil.which("naturalize", path=os.pathsep.join(folders)):
        return "naturalize"
    if script := shutil.which("naturalize", path=scripts):
        return _quoted(script)
    return f"{_quoted(sys.executable)} -P -m naturalize"


def _quoted(path: str) -> str:
    """With ``/``, a Windows path needs no quotes, and every shell there takes it."""
    return shlex.quote(Path(path).as_posix())
