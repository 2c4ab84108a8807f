"""Follows, along each way through a controller's method, whether it has answered the request.

Rails renders an action's template only if it has not, and stops at a filter that has.
"""

from collections.abc import Callable

from msgspec.structs import replace

from probata.core import ir
from probata.core.traversal import walk
from probata.languages.ruby.frameworks.drafts import called_on_self
from probata.languages.ruby.frameworks.project import Owner, Project
from probata.languages.ruby.operators import ANSWERS
from probata.languages.trees import NONE

Ending = Callable[[bool, ir.Return], ir.Block]
"""From whether the request has been answered, what takes the place of a `return`."""


class Answers:
    """Of one controller, whose own methods may answer for it."""

    def __init__(self, project: Project, controller: Owner) -> None:
        self._project, self._controller = project, controller
        self._always: dict[str, bool] = {}

    def always(self, name: str) -> bool:
        if name not in self._always:
            self._always[name] = name in ANSWERS  # Also ends a recursion.
            if name not in ANSWERS and (method := self._project.method(self._controller, name)):
                ways = set[bool]()

                def note(is_answered: bool, leaving: ir.Return) -> ir.Block:
                    ways.add(is_answered)
                    return (leaving,)

                self.ended(method.code, note)
                self._always[name] = ways == {True}
        return self._always[name]

    def ended(self, method: ir.Function, ending: Ending) -> ir.Block:
        """Its body, with every way out of it replaced."""
        last = ir.Return(NONE, method.end_line, method.end_line)
        return self._block((*method.body, last), ending, is_answered=False)[0]

    def _answers(self, statement: ir.Statement) -> bool:
        value = statement.value if isinstance(statement, ir.Return | ir.Assign) else statement
        if isinstance(value, ir.Op) and value.operator in ("and", "or"):
            value = value.operands[0]
        if isinstance(value, ir.Choice):
            return self._answers(value.then) and self._answers(value.otherwise)
        return (name := called_on_self(value)) is not None and self.always(name)

    def _block(self, block: ir.Block, ending: Ending, *, is_answered: bool) -> tuple[ir.Block, bool | None]:
        """With whether it has answered when it goes on. None if it never does go on."""
        done: list[ir.Statement] = []
        for position, statement in enumerate(map(self._as_a_branch, block)):
            is_answered |= self._answers(statement)
            if isinstance(statement, ir.Return | ir.Throw):
                last = ending(is_answered, statement) if isinstance(statement, ir.Return) else (statement,)
                return (*done, *last), None
            ways: list[bool | None] = []

            def inner(part: ir.Block, ways: list[bool | None] = ways, before: bool = is_answered) -> ir.Block:
                lowered, after = self._block(part, ending, is_answered=before)
                ways.append(after)
                return lowered

            if isinstance(statement, ir.If):
                rest = () if is_answered else block[position + 1 :]
                arms = tuple(
                    [replace(one, body=inner(self._finished(one.body, rest))) for one in statement.arms]
                )
                statement = ir.If(arms, inner(self._finished(statement.otherwise, rest)))
            elif isinstance(statement, ir.Try):
                body = inner(statement.body)
                handlers = tuple([replace(one, body=inner(one.body)) for one in statement.handlers])
                otherwise = inner(statement.otherwise) if statement.otherwise else ()
                statement = ir.Try(body, handlers, otherwise, statement.final)
            elif isinstance(statement, ir.Loop):
                statement = replace(statement, body=inner(statement.body))
                ways.append(is_answered)
            done.append(statement)
            if ways and set(ways) == {None}:
                return tuple(done), None
            is_answered |= bool(ways) and False not in ways
        return tuple(done), is_answered

    def _as_a_branch(self, statement: ir.Statement) -> ir.Statement:
        """A result such as `allowed? || refuse`, which answers on one way only."""
        if not isinstance(statement, ir.Return) or self._answers(statement):
            return statement
        match statement.value:
            case ir.Op(operator="and" | "or" as sign, operands=(*tests, last), line=line) if self._answers(
                last
            ):
                test = ir.Op(sign, tuple(tests), line) if tests[1:] else tests[0]
                ways: tuple[ir.Expr, ir.Expr] = (last, NONE) if sign == "and" else (ir.Const(True), last)
            case ir.Choice(test=test, then=then, otherwise=other, line=line) if any(
                map(self._answers, (then, other))
            ):
                ways = then, other
            case _:
                return statement
        then_, otherwise = ((replace(statement, value=one),) for one in ways)
        return ir.If((ir.Arm(test, then_, line),), otherwise)

    def _finished(self, branch: ir.Block, rest: ir.Block) -> ir.Block:
        """To answer is not to return. A branch that only answers goes on, apart, with what follows it."""
        goes_on = any(map(self._answers, branch)) and not isinstance(branch[-1], ir.Return | ir.Throw)
        if not (goes_on and rest and isinstance(rest[-1], ir.Return)):
            return branch
        # A closure stands in one place only.
        return branch if any(isinstance(one, ir.Closure) for one in walk(rest)) else (*branch, *rest)


def evaluated(leaving: ir.Return) -> ir.Block:
    """What a `return` works out, where nothing takes its value."""
    return () if isinstance(leaving.value, ir.Const | ir.Name | ir.Field) else (leaving.value,)


def halting(is_answered: bool, leaving: ir.Return) -> ir.Block:
    """The ending of a filter."""
    return (*evaluated(leaving), ir.Throw(ir.Op(ir.HALT, (), leaving.line))) if is_answered else (leaving,)
