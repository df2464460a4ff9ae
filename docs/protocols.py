"""Print docs/protocols.md: what the shipped call models and the stated protocols cover."""

from collections import defaultdict
from collections.abc import Iterator

from naturalize.analysis.calls.stated.entries import Patterns, StatedProtocol
from naturalize.analysis.calls.stated.lookup import documented
from naturalize.resources import shipped
from naturalize.scoring.calls.keys import is_pooled, name_of, short_name
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.flow import NEW
from naturalize.syntax.filetypes import Language

TITLES: dict[Language, str] = {"java": "Java", "javascript": "JavaScript and TypeScript"}
RELIABLE = 0.8
HEAD = """\
# Covered libraries

`python docs/protocols.py > docs/protocols.md` writes this page from the shipped models.
[calls.md](calls.md) says how the protocols are used, and how to add your own. A `*` stands for any
text. A learned requirement is listed if its reliability is at least 0.8."""
DEMANDS = {
    "release": "is released by",
    "then": "is followed by",
    "undo": "is undone by",
    "never": "is not followed by",
    "needs": "needs first",
    "answer": "is answered by",
}


def page() -> str:
    parts = [HEAD]
    for language, title in TITLES.items():
        model = CallModel.load(ModelStore(shipped("models")), language)
        stated = (_stated(p) for p in documented(language) if p.kind in DEMANDS)
        parts += [f"## {title}: from documentation", _table("Library | Call | Demand", stated)]
        parts += [f"## {title}: from the corpus", _table("Call | Due on", _learned(model))]
    return "\n\n".join(parts) + "\n"


def _table(head: str, rows: Iterator[str]) -> str:
    rule = " | ".join("---" for _ in head.split("|"))
    return "\n".join(f"| {row} |" for row in (head, rule, *rows))


def _stated(protocol: StatedProtocol) -> str:
    calls = _listed(protocol.starts)
    if protocol.needing:
        calls = f"{_listed(protocol.needing)} on {calls}"
    return f"{protocol.library} | {calls} | {DEMANDS[protocol.kind]} {_listed(protocol.calls)}"


def _listed(patterns: Patterns) -> str:
    names = (
        f"new {p.owner}" if p.name == NEW else f"{p.owner}.{p.shown}".lstrip(".") for p in patterns
    )
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def _learned(model: CallModel) -> Iterator[str]:
    owing: defaultdict[str, set[str]] = defaultdict(set)
    for key, (requirement, *_) in model.protocols().items():
        if requirement and requirement.support.reliability >= RELIABLE and not is_pooled(key):
            owing[name_of(requirement.call)].add(short_name(key.partition(" ")[0]))
    for call, types in sorted(owing.items()):
        yield f"`{call}` | {', '.join(f'`{name}`' for name in sorted(types))}"


if __name__ == "__main__":
    print(page(), end="")
