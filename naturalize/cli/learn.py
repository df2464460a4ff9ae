"""Write the project's profile: its words, and its naming and call habits."""

import argparse
from collections.abc import Iterator, Sequence

from naturalize.cli._arguments import add_config
from naturalize.cli._engine import when_slow
from naturalize.cli._output import show_problems
from naturalize.engine.results import Report
from naturalize.errors import NaturalizeError
from naturalize.paths import shown
from naturalize.project.profile import encode_profile, profile_path
from naturalize.project.project import NOT_OWN, Project, Target, marked, refuse
from naturalize.project.stored import store_as_it_is
from naturalize.report.text import printable
from naturalize.syntax.filetypes import Language, language_of
from naturalize.text.words import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH", help="default: `.`")
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    targets = Project.find(args.config).targets(args.paths, refuse)
    for line in write_profiles(targets):
        print(printable(line))
    return 0


def write_profiles(targets: Sequence[Target]) -> Iterator[str]:
    """One profile for each project and language among ``targets``."""
    from naturalize.engine.learning import learn

    groups: dict[tuple[Project, Language], list[Target]] = {}
    foreign = marked(targets, *NOT_OWN)
    for target in targets:
        language = language_of(target.name)
        if language and target.file not in foreign and target.shows_habits:
            groups.setdefault((target.project, language), []).append(target)
    if not groups:
        raise NaturalizeError(
            "found no Java, JavaScript or TypeScript files to learn from; "
            "vendored, generated and minified ones do not count"
        )
    for (project, language), members in groups.items():
        report, path = Report(), profile_path(project.root, language)
        habits = learn(when_slow(members, len(members), "Reading files"), report)
        show_problems(report)
        if report.failed:
            raise NaturalizeError(f"{shown(path)} is unchanged, since not every file could be read")
        verb = "Wrote" if store_as_it_is(path, encode_profile(habits)) else "Kept"
        count = sum(len(row) for table in habits.tables.values() for row in table.values())
        yield f"{verb} {shown(path)}: {counted(count, 'habit')} of {counted(report.files, 'file')}."
