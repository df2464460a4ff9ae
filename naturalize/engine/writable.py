"""Keep a report from announcing fixes for files that ``--fix`` would leave alone."""

import os

from naturalize.core.errors import NaturalizeError
from naturalize.edits.errors import Refusal
from naturalize.engine.inputs import Target
from naturalize.engine.items import Selection
from naturalize.engine.results import Report
from naturalize.engine.sources import read_bytes
from naturalize.engine.staging import Staging


def withdraw_fixes(report: Report, selection: Selection) -> None:
    paths = {path for path, found, _ in report.findings if found.fixable}
    staging = Staging()
    reasons = {
        item.target.path: _obstacle(item.target, staging)
        for item in selection.items
        if item.target.path in paths
    }
    for index, reported in enumerate(report.findings):
        if reported.diagnostic.fixable and (reason := reasons[reported.path]):
            found = reported.diagnostic._replace(fixable=False, refusal=reason)
            report.findings[index] = reported._replace(diagnostic=found)


def _obstacle(target: Target, staging: Staging) -> str:
    try:
        staging.refuse_partly_staged(target.file, target.workspace.top, read_bytes(target.file))
        mode = os.stat(target.file).st_mode
    except (Refusal, NaturalizeError) as error:
        return str(error)
    except OSError as error:
        return str(error.strerror)
    return "" if mode & 0o222 and os.access(target.file, os.W_OK) else "the file is read-only"
