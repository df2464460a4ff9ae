"""Record every finding on the tuning applications, to compare them before and after a change.

python -m benchmarks.findings CLONES > before.txt; then make the change, run it again, and diff.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.applications import applications

_FIELDS = ("line", "column", "rule", "confidence", "fixable", "message", "suggestions", "evidence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--min-confidence", default="0.6")
    args = parser.parse_args()
    scan = [sys.executable, "-m", "naturalize", "scan", "--format=json", "--select=all"]
    for application in applications(args.clones):
        command = [*scan, "--no-cache", "--min-confidence", args.min_confidence]
        done = subprocess.run(command, cwd=application.root, capture_output=True, check=False)
        report = json.loads(done.stdout)
        for found in report["findings"]:
            print(application.name, found["path"], *(found[field] for field in _FIELDS), sep="\t")
        for problem in report["problems"]:
            print(application.name, problem["path"], problem["reason"], sep="\t")


if __name__ == "__main__":
    main()
