"""Keep a report from announcing fixes for files that ``--fix`` would leave alone."""

from naturalize.engine.items import Selection
from naturalize.engine.results import Report
from naturalize.errors import NaturalizeError, cause_of
from naturalize.fixes.files import is_read_only
from naturalize.git.staging import Staging
from naturalize.languages.sources import read_bytes
from naturalize.project.project import Target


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
        staging.refuse_partly_staged(target.file, target.project.top, read_bytes(target.file))
        is_locked = is_read_only(target.file)
    except (NaturalizeError, OSError) as error:
        return cause_of(error)
    return "the file is read-only" if is_locked else ""
