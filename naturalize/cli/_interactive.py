"""Go through a file's renames with the user. Each choice is saved at once."""

import sys

from naturalize.edits.rename import Refusal
from naturalize.engine.fixing import Draft
from naturalize.engine.paths import shown
from naturalize.engine.results import Diagnostic, Reported
from naturalize.report import terminal
from naturalize.report.text import printable

_CANDIDATES = 5


class Quit(Exception):
    """The user has had enough; what they chose so far stays."""


def review(draft: Draft) -> None:
    # Renames never move a line, so a line and a name identify a variable throughout.
    decided: set[tuple[int, str]] = set()
    while True:
        findings = [each for each in draft.findings() if each.diagnostic.renames]
        waiting = [each for each in findings if _key(each.diagnostic) not in decided]
        if not waiting:
            return
        found = waiting[0].diagnostic
        terminal.draw(terminal.full(waiting[0]), sys.stderr)
        decided |= {_key(found), (found.line, _decide(draft, found, findings))}


def _key(found: Diagnostic) -> tuple[int, str]:
    return found.line, found.subject


def _decide(draft: Draft, found: Diagnostic, findings: list[Reported]) -> str:
    """The name that the variable ends up with."""
    candidates = {str(n): name for n, name in enumerate(found.suggestions[:_CANDIDATES], 1)}
    others = "".join(f"[{key}] {name}, " for key, name in candidates.items() if key != "1")
    menu = f"[y] {candidates['1']}, {others}[t]ype a name, [s]kip, [a]lways allow, [q]uit? "
    while True:
        answer = _ask(menu).lower()
        if answer == "q":
            raise Quit
        if answer == "a":
            _allow(draft, found.subject)
        if answer in ("a", "s", "n"):
            return found.subject
        name = _ask("New name: ") if answer == "t" else candidates.get(answer.replace("y", "1"))
        if not name or name == found.subject:
            continue
        try:
            draft.rename({found.start: name} | _other_half(found, name, findings))
        except Refusal as refusal:
            print(printable(f"Cannot rename it to `{name}`: {refusal}"), file=sys.stderr)
            continue
        draft.save()
        return name


def _other_half(found: Diagnostic, name: str, findings: list[Reported]) -> dict[int, str]:
    """Two variables that trade names can only be renamed together."""
    for _, other, _ in findings:
        if (other.function, other.subject, other.suggestions[0]) == (
            found.function,
            name,
            found.subject,
        ):
            return {other.start: found.subject}
    return {}


def _allow(draft: Draft, name: str) -> None:
    from naturalize.engine.yaml_edit import YamlFile

    workspace = draft.item.target.workspace
    YamlFile(workspace.config_path).append("allow-names", name)
    del workspace.config
    print(printable(f"Allowed `{name}` in {shown(workspace.config_path)}."), file=sys.stderr)


def _ask(prompt: str) -> str:
    print(printable(prompt), end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if not answer:
        print(file=sys.stderr)
        raise Quit
    return answer.strip()
