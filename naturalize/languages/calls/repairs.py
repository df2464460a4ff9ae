"""Write repairs of calls as edits. Each method gives none where it knows no plain, right one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from naturalize.languages import frontend
from naturalize.languages.calls import layout
from naturalize.languages.calls.statements import Statements, between, names_in, run_from
from naturalize.languages.calls.surroundings import Surroundings
from naturalize.semantic.document import Document
from naturalize.semantic.visibility import visible_at
from naturalize.syntax.tree import Node
from naturalize.text.edits import Edit

Repair = tuple[Edit, ...]


class NewCall(NamedTuple):
    """``variable.name()``, or with ``by_module`` the form ``fs.name(variable)``.

    ``since`` is the offset of the call that makes or acquires the object. The second of a pair has
    no ``variable``, and takes the receiver of the first. ``is_clause`` says that a resource clause
    would make this very call.
    """

    name: str
    variable: str
    since: int
    throws: Sequence[str] = ()
    by_module: bool = False
    awaited: bool = False
    may_be_null: bool = False
    is_clause: bool = False


class Repairer:
    """Places are byte offsets of the names of calls, or of jumps.

    ``unhandled`` gives those of a call's exceptions that the handled ones do not cover.
    """

    def __init__(
        self, document: Document, unhandled: Callable[[Sequence[str], Sequence[str]], list[str]]
    ) -> None:
        self._document = document
        self._unhandled = unhandled
        self._statements = Statements(document)
        self._words = document.traits.keywords
        self._frontend = frontend(document.language)

    def chain(self, call: NewCall, last: int) -> Repair:
        """Add the call to the statement that ends with the call at ``last``."""
        end = self._statements.call_at(last)
        if self._statements.kind(end.parent) != "expression" or not self._may_throw(call, last):
            return ()
        return (Edit(end.end, end.end, f".{call.name}()".encode()),)

    def append(self, call: NewCall, until: int | None) -> Repair:
        """Make the call after offset ``until``, or else at the end of the function or the round."""
        run, code = self._run(call, until), self._code(call)
        if (
            not (run and code)
            or self._statements.may_leave(run)
            or not self._may_throw(call, call.since)
        ):
            return ()
        return (self._after(run[-1], code),)

    def protect(self, call: NewCall, until: int | None, replaced: Sequence[int] = ()) -> Repair:
        """Like :meth:`append`, but in ``finally`` or a resource clause.

        It takes the place of the calls at ``replaced``.
        """
        document, code = self._document, self._code(call)
        needed = self._run(call, until)
        run = self._statements.as_a_block(needed) if needed else []
        dropped = [s for offset in set(replaced) if (s := self._lone_call(call, offset))]
        if len(run) < 2 or not code or len(dropped) < len(set(replaced)):
            return ()
        if replaced:
            is_right = all(self._statements.is_last_in(statement, run) for statement in dropped)
        else:
            # What comes after the last use may need the release to be done, such as a rename.
            is_prompt = len(run) == len(needed) or self._statements.is_last_in(needed[-1], run)
            is_right = self._may_throw(call, call.since) and (
                is_prompt or self._statements.may_leave(needed)
            )
        if not is_right or self._statements.assigns(run[1:], self._target(call)):
            return ()
        first, line = run[0], layout.newline(document, run[0])
        head, body = (
            document.source[first.start : first.end],
            layout.indented(document, run, dropped),
        )
        conventions = self._frontend.conventions
        if call.is_clause and (clause := conventions.as_clause(document, first, call.variable)):
            text = clause + b" {" + body + line + b"}"
        else:
            remark = document.source[first.end : layout.end_of(document, first)]
            release = line + layout.level(document, first) + code
            text = head + remark + line + b"try {" + body.removeprefix(remark)
            text += line + b"} finally {" + release + line + b"}"
        return (Edit(first.start, layout.end_of(document, run[-1]), text),)

    def before_jump(self, call: NewCall, offset: int) -> Repair:
        jump = self._statements.at(offset)
        if jump is None or not self._statements.is_inert_jump(jump):
            return ()
        around = between(jump, self._document.root)
        # A `finally` block that the jump passes through may still use the object.
        clauses = (part for node in around if node.start > call.since for part in node.children)
        if any(self._words.finally_ in clause.tokens for clause in clauses):
            return ()
        return () if call.variable in names_in([jump]) else self.before(call, offset)

    def before(self, call: NewCall, offset: int) -> Repair:
        """Make the call just before the statement that holds ``offset``."""
        document, code = self._document, self._code(call)
        statement, run = self._statements.at(offset), self._run(call, offset + 1)
        if statement is None or len(run) < 2 or not code or not self._may_throw(call, offset):
            return ()
        name = self._target(call).partition(".")[0]
        is_shadowed = visible_at(document, offset).get(name) is not visible_at(
            document, run[0].end
        ).get(name)
        around = [statement, *between(statement, run[0].parent)]
        is_repeated = any(self._statements.kind(node) == "loop" for node in around)
        if is_shadowed or (is_repeated and self._statements.kind(statement) != "return"):
            return ()
        if self._statements.is_in_a_block(statement):
            return (
                Edit(statement.start, statement.start, code + layout.newline(document, statement)),
            )
        text = document.source[statement.start : statement.end]
        return (Edit(statement.start, statement.end, b"{ " + code + b" " + text + b" }"),)

    def move_before(self, offset: int, target: int, variable: str) -> Repair:
        """Put the call at ``offset`` on ``variable`` before the sibling that holds ``target``."""
        document = self._document
        moved = self._call_statement(offset)
        if moved is None or target < moved.parent.start:
            return ()
        crossed = [s for s in moved.parent.children if target < s.end <= moved.start]
        shared = names_in(crossed) & names_in([moved])
        arguments = document.grammar.call(self._statements.call_at(offset)).arguments
        is_inert = all(map(self._statements.is_inert, arguments))
        if (
            not crossed
            or not shared <= set(variable.split("."))
            or self._statements.assigns(crossed, variable)
            or any(n.is_declared_here and n.text in shared for n in crossed[0].walk())
            or (len(crossed) > 1 and not is_inert)
            or self._statements.may_leave(crossed)
        ):
            return ()
        text = document.source[moved.start : moved.end] + layout.newline(document, crossed[0])
        return Edit(crossed[0].start, crossed[0].start, text), layout.removal(document, moved)

    def move_after(self, offset: int, until: int, variable: str) -> Repair:
        """Put the call at ``offset`` after the later uses of ``variable``, up to ``until``."""
        document = self._document
        moved = self._call_statement(offset)
        crossed = run_from(moved, until)[1:] if moved else []
        if (
            not (moved and crossed)
            # Any other statement may count on the call having been made.
            or not all(variable in names_in([statement]) for statement in crossed)
            or self._statements.assigns(crossed, variable)
            or self._statements.may_leave(crossed)
        ):
            return ()
        text = document.source[moved.start : moved.end]
        return layout.removal(document, moved), self._after(crossed[-1], text)

    def _after(self, statement: Node, code: bytes) -> Edit:
        end = layout.end_of(self._document, statement)
        return Edit(end, end, layout.newline(self._document, statement) + code)

    def _run(self, call: NewCall, until: int | None) -> list[Node]:
        """The statements from the acquisition on, if one name holds the object all through them."""
        first = self._statements.plain_at(call.since)
        if first is None or (until is None and not self._statements.is_body(first.parent)):
            return []
        run = run_from(first, first.parent.end if until is None else until)
        return [] if self._statements.assigns(run[1:], self._target(call)) else run

    def _call_statement(self, offset: int) -> Node | None:
        """The statement that is the call at ``offset`` on a variable, and nothing more."""
        statement = self._statements.plain_at(offset)
        if statement is None or self._statements.kind(statement) != "expression":
            return None
        made = self._statements.call_at(offset)
        is_whole = all(self._words.await_ in n.tokens for n in between(made, statement))
        return statement if is_whole else None

    def _lone_call(self, call: NewCall, offset: int) -> Node | None:
        """The statement at ``offset``, if it is just what would be written for ``call``."""
        statement = self._call_statement(offset)
        written = self._document.text(statement.start, statement.end) if statement else ""
        bare = written.removeprefix(f"{self._words.await_} ").rstrip(self._words.terminator)
        return statement if bare == self._expression(call) else None

    def _target(self, call: NewCall) -> str:
        return call.variable or self._receiver(call)

    def _receiver(self, call: NewCall) -> str:
        made = self._document.call_at(call.since)
        return made.receiver_text if made else ""

    def _expression(self, call: NewCall) -> str:
        """Empty when the function is not in scope."""
        if not call.by_module:
            target = self._target(call)
            return target and f"{target}.{call.name}()"
        if module := self._receiver(call):
            return f"{module}.{call.name}({call.variable})"
        binding = visible_at(self._document, call.since).get(call.name)
        return f"{call.name}({call.variable})" if binding and binding.module else ""

    def _code(self, call: NewCall) -> bytes:
        text, target = self._expression(call), self._target(call)
        if not text:
            return b""
        if call.awaited and self._around(call.since).can_await:
            text = f"{self._words.await_} {text}"
        if call.may_be_null or f"{target}?.".encode() in self._document.source:
            text = f"if ({target} != {self._words.null}) {text}"
        return (text + self._words.terminator).encode()

    def _may_throw(self, call: NewCall, offset: int) -> bool:
        return not self._unhandled(call.throws, self._around(offset).handled)

    def _around(self, offset: int) -> Surroundings:
        return self._frontend.surroundings(self._document, offset)
