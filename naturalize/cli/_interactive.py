"""Go through a file's fixes with the user. Each choice is saved at once."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from naturalize.engine.alternatives import new_names
from naturalize.engine.fixing import Draft
from naturalize.engine.results import Diagnostic
from naturalize.fixes.errors import Refusal
from naturalize.paths import shown
from naturalize.report import terminal
from naturalize.report.text import print_aside, printable
from naturalize.text.edits import Edit, mover


class Quit(Exception):
    """The user has had enough; what they chose so far stays."""


class Choice(NamedTuple):
    label: str
    make: Callable[[], list[Edit]]


def has_choices(found: Diagnostic) -> bool:
    return found.renames or bool(found.fixes)


def review(draft: Draft) -> None:
    decided: set[int] = set()
    while True:
        waiting = [
            each
            for each in draft.findings()
            if has_choices(each.diagnostic) and each.diagnostic.start not in decided
        ]
        if not waiting:
            return
        found = waiting[0].diagnostic
        terminal.draw(terminal.full(waiting[0]), sys.stderr)
        edits = _decide(draft, found)
        decided.add(found.start)
        decided = set(map(mover(edits), decided))


def _decide(draft: Draft, found: Diagnostic) -> list[Edit]:
    """The edits that the user had made, if any."""
    choices = _choices(draft, found)
    keys = [f"[{key}] {choice.label}" for key, choice in choices.items()]
    is_name = found.family == "names"
    if found.renames:
        keys.append("[t]ype a name")
    keys += ["[s]kip", "[a]lways allow"] if is_name else ["[s]kip"]
    while True:
        answer = _ask(", ".join(keys) + ", [q]uit? ").lower()
        if answer == "q":
            raise Quit
        if answer == "a" and is_name:
            _allow(draft, found.subject)
            return []
        if answer in ("s", "n"):
            return []
        choice = choices.get("y" if answer == "1" else answer)
        if answer == "t" and found.renames:
            name = _ask("New name: ")
            choice = _rename(draft, found, name) if name not in ("", found.subject) else None
        if choice is None:
            continue
        try:
            edits = choice.make()
        except Refusal as refusal:
            print_aside(f"Cannot {refusal}")
            continue
        draft.save()
        return edits


def _choices(draft: Draft, found: Diagnostic) -> dict[str, Choice]:
    choices, fixes = [], found.fixes
    if found.renames:
        choices = [_rename(draft, found, name) for name in found.suggestions]
        # A proven rename is also the first of the fixes.
        fixes = fixes if found.refusal else fixes[1:]
    choices += [Choice(fix.title, partial(draft.repair, fix)) for fix in fixes]
    return {"y" if number == 1 else str(number): each for number, each in enumerate(choices, 1)}


def _rename(draft: Draft, found: Diagnostic, name: str) -> Choice:
    names, label = {found.start: name}, name
    if found.partner is not None and name == found.suggestions[0]:
        names, label = new_names(found), f"swap names with {name}"
    return Choice(label, partial(draft.rename, names))


def _allow(draft: Draft, name: str) -> None:
    from naturalize.project.yaml_edit import YamlFile

    project = draft.item.target.project
    YamlFile(project.config_path).append("allow-names", name)
    del project.config
    print_aside(f"Allowed `{name}` in {shown(project.config_path)}.")


def _ask(prompt: str) -> str:
    print(printable(prompt), end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if not answer:
        print(file=sys.stderr)
        raise Quit
    return answer.strip()
