"""Draw the README's picture from a real scan: ``make docs``."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).parents[1]
ARGUMENTS = ("scan", "examples", "--select", "missing-call,wrong-reference")


def main() -> None:
    command = [sys.executable, "-m", "naturalize", *ARGUMENTS]
    colour = os.environ | {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"}
    done = subprocess.run(command, cwd=ROOT, env=colour, capture_output=True, text=True)
    console = Console(record=True, width=100, file=io.StringIO())
    console.print(
        Text(f"$ naturalize {' '.join(ARGUMENTS)}", "bold"), Text.from_ansi(done.stdout), sep="\n"
    )
    picture = console.export_svg(title="", theme=MONOKAI, unique_id="scan")
    # Web fonts do not load in an embedded image.
    picture = re.sub(r"@font-face \{.*?\}\s*|<!--.*?-->", "", picture, flags=re.DOTALL)
    (ROOT / "docs" / "img" / "scan.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
