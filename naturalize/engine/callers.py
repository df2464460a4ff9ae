"""Widen a change to the callers that it may break, in files that it does not touch."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from naturalize.engine.index.indexes import Index, Indexes
from naturalize.engine.items import Item, Selection, Version
from naturalize.errors import NaturalizeError
from naturalize.paths import relative
from naturalize.syntax.filetypes import language_of


def with_callers(selection: Selection, indexes: Indexes) -> Selection:
    """Each is compared with itself, so only its findings about those functions are new."""
    # In a merge, a parent has declared the function so already.
    edited = [item for item in selection.items if len(item.bases) == 1 and item.bases[0]]
    if not edited:
        return selection
    if selection.version:
        indexes.use(*selection.version)
    indexes.prepare([item.target for item in selection.items])
    by_index: dict[Index, list[Item]] = {}
    for item in edited:
        language = language_of(item.target.name)
        if language and (index := indexes.of(item.target.project, language)):
            by_index.setdefault(index, []).append(item)
    items = {item.target.file: item for item in selection.items}
    for index, changed in by_index.items():
        for caller in _callers(index, changed):
            file = caller.target.file
            items[file] = items.get(file, caller)._replace(redeclared=caller.redeclared)
    return replace(selection, items=list(items.values()))


def _callers(index: Index, changed: Sequence[Item]) -> Iterator[Item]:
    from naturalize.analysis.uses.redeclared import calls_any, redeclared

    project = changed[0].target.project
    assert project.top
    sources = {}
    for item in changed:
        assert item.bases[0]
        with suppress(NaturalizeError):  # A partial clone may lack it.
            sources[relative(item.target.file, project.top)] = item.bases[0].read()
    names = frozenset(name for pair in index.revisions(sources) for name in redeclared(*pair))
    for path, tables in index.mentioning(names) if names else ():
        if calls_any(tables, names) and (caller := index.item(path)):
            yield caller._replace(bases=(Version(path, caller.read),), redeclared=names)
