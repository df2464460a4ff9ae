"""Parse the edited source afresh, and show that it is the same program under other names."""

from collections.abc import Iterator, Mapping, Sequence

from naturalize.fixes.sameness import has_same_shape
from naturalize.languages import frontend, parse
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node
from naturalize.text.edits import Edit, apply, mover


def disprove(
    before: Document, names: Mapping[Declaration, str], edits: Sequence[Edit], minified: bool
) -> dict[Declaration, str]:
    """The renamed bindings that spoil the proof, with reasons. ``edits`` are in source order."""
    after = parse(apply(before.source, edits), before.file_dialect)
    doubts = _compare(before, after, names, edits, minified)
    after.release()
    return doubts


def _compare(
    before: Document,
    after: Document,
    names: Mapping[Declaration, str],
    edits: Sequence[Edit],
    minified: bool,
) -> dict[Declaration, str]:
    language = frontend(before.language).renaming
    old, new = _occurrences(before), _occurrences(after)
    if not has_same_shape(before, after, language.RESPELLED):
        return dict.fromkeys(names, "the file would parse differently")
    doubts = _also_types(before, names)

    # An edit may put a key before a name but never text after it, so ends identify occurrences.
    move = mover(edits)
    origin = {move(end): end for end in old}
    twins = {origin[end]: node for end, node in new.items() if end in origin}

    def earlier(binding: Declaration | None) -> Declaration | None:
        end = origin.get(binding.node.end) if binding else None
        return old[end].binding if end is not None else None

    def blame(reason: str, *suspects: Declaration | None) -> None:
        renamed = [suspect for suspect in suspects if suspect and suspect in names]
        # When none of the suspects is being renamed, the batch as a whole is at fault.
        if len(doubts) < len(names):
            for binding in renamed or names:
                doubts.setdefault(binding, reason)

    for end, node in old.items():
        twin = twins.get(end)
        if twin is None:
            blame(f"on line {before.line(end)} it would no longer name a variable", node.binding)
        elif (target := earlier(twin.binding)) is not node.binding:
            blame(_capture(before, node, twin, target), node.binding, target)
    for end, node in new.items():
        if end not in origin:
            reason = f"`{node.text}` on line {after.line(end)} would come to mean a variable"
            blame(reason, earlier(node.binding))
    for first, second in (*_declared_twice(after), *language.clashes(after)):
        pair = earlier(first.binding), earlier(second.binding)
        if pair[0] in names or pair[1] in names:
            other = second if pair[0] in names else first
            blame(f"it would clash with `{other.text}` on line {after.line(other.end)}", *pair)
    for binding in names:
        twin = twins.get(binding.node.end)
        if twin and twin.binding and (cause := language.obstacle(after, twin.binding, minified)):
            blame(f"under that name, {cause}", binding)
    return doubts


def _occurrences(document: Document) -> dict[int, Node]:
    named = [node for binding in document.bindings for node in binding.occurrences]
    return {node.end: node for node in named + document.unresolved}


def _declared_twice(document: Document) -> Iterator[tuple[Node, Node]]:
    """Each variable that takes the name of an earlier one which it may not hide.

    It checks the name graph's constraints, and so does not build on them.
    """
    for binding in document.bindings:
        if binding.kind == "field":
            continue
        for scope in (binding.scope, *document.grammar.unshadowable(binding.scope)):
            other = scope.by_name.get(binding.name, binding)
            if other.start < binding.start and (other.kind != "field" or other.form == "component"):
                yield binding.node, other.node


def _also_types(document: Document, names: Mapping[Declaration, str]) -> dict[Declaration, str]:
    """The bindings that a type's name may stand for.

    A grammar without a symbol table can take a variable for a type, and the resolver would then
    miss that use both before and after. TypeScript also exports a variable and a type as one.
    """
    types: dict[str, list[int]] = {}
    for node in document.nodes_of([document.grammar.type_name]):
        if document.source[node.start - 1] != ord("."):
            types.setdefault(node.text, []).append(node.start)
    doubts: dict[Declaration, str] = {}
    for binding, new in names.items():
        for name in (new, binding.name):
            if (start := binding.scope.first_held(types.get(name, ()))) is not None:
                line = document.line(start)
                doubts[binding] = f"`{name}` also stands for a type on line {line}"
    return doubts


def _capture(before: Document, node: Node, twin: Node, target: Declaration | None) -> str:
    line = before.line(node.start)
    if target is None:
        return f"`{twin.text}` on line {line} would no longer reach its declaration"
    declared = before.line(target.node.start)
    if node.is_declared_here:
        return f"`{twin.text}` would be declared twice, on lines {declared} and {line}"
    return f"`{twin.text}` on line {line} would mean the {target.kind} declared on line {declared}"
