"""The files, other than sources, that a project's findings depend on."""

from collections.abc import Iterable
from pathlib import Path

from naturalize.engine.baseline import baseline_path
from naturalize.project.profile import profile_path
from naturalize.project.project import Project
from naturalize.syntax.filetypes import Language


def input_files(project: Project, languages: Iterable[Language]) -> list[Path]:
    """Whether or not they exist. An outer project's config counts, since it can exclude files."""
    configs = [each.config_path for each in project.with_outer]
    profiles = [profile_path(project.root, language) for language in languages]
    return [*configs, baseline_path(project.root), *profiles]
