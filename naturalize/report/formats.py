"""The formats for programs. Each is a module of this package with ``render(report) -> str``."""

from importlib import import_module

from naturalize.engine.results import Report

FOR_PEOPLE = ("full", "concise")
FOR_PROGRAMS = ("json", "sarif", "github", "gitlab", "markdown")


def render(report: Report, name: str) -> str:
    return str(import_module(f"naturalize.report.{name}").render(report))
