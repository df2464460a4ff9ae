"""Check files and folders."""

import argparse

from naturalize.engine.inputs import Workspace
from naturalize.rules import Context, load_rule, rule_ids


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH")
    parser.add_argument("--select", type=lambda text: text.split(","), default=rule_ids())


def run(args: argparse.Namespace) -> int:
    workspace = Workspace.find()
    failed = False
    for path in workspace.files(args.paths):
        document = workspace.read(path)
        context = Context(document, workspace.models, workspace.habits(document.language))
        for rule in args.select:
            for finding in load_rule(rule).check(context):
                line, column = document.position(finding.start)
                print(f"{path}:{line}:{column}: {rule} {finding.confidence:.2f} {finding.message}")
                failed |= finding.confidence >= 0.9
    return int(failed)
