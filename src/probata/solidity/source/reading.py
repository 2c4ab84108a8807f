"""Reads an entry point through its modifiers and the functions that it calls, and lists what it does."""

from collections.abc import Callable, Sequence

from probata.solidity import limits
from probata.solidity.source.course import Frame, Point
from probata.solidity.source.evaluating import Evaluator
from probata.solidity.source.events import UNSEEN, Place, Run
from probata.solidity.source.lineage import Lineage
from probata.solidity.source.logic import is_impossible, joined
from probata.solidity.source.model import Function, Statement, Variable
from probata.solidity.source.terms import FALSE, NOTHING, ZERO, Term, mixed, term

_Inner = Callable[[], None] | None
"""What a modifier's `_` stands for."""


def run_of(entry: Function, lineage: Lineage) -> Run:
    reader = _Reader(entry, lineage)
    inputs = [term("input", one.name, (), entry.line) for one in entry.parameters]
    if (returned := reader.enter(entry, inputs)) is not NOTHING:
        reader.course.note("output", subject=returned)
    return Run(entry, tuple(reader.course.events), frozenset(reader.reached), reader.steps > limits.STEPS)


class _Reader(Evaluator):
    def __init__(self, entry: Function, lineage: Lineage) -> None:
        super().__init__(entry, lineage)
        self.reached: set[str] = set()
        self.steps = 0
        self._entry = entry
        self._open: list[Function] = []

    def enter(self, function: Function, arguments: Sequence[Term]) -> Term:
        is_recursive = any(function is one for one in self._open)
        if is_recursive or len(self._open) > limits.CALL_DEPTH or self.steps > limits.STEPS:
            return mixed(NOTHING, *arguments)
        frame, known = self._frame(function, arguments), len(self.course.facts)
        place, site = self.course.place, self.course.site
        self._open.append(function)
        self._wrapped(frame, function.modifiers)
        self._open.pop()
        self.course.place, self.course.site = place, site
        if not frame.exits or not function.returns:
            return NOTHING
        if [one.type for one in function.returns] != ["bool"] or len(frame.exits) == 1:
            return mixed(*(value for _, value in frame.exits))
        # Whoever learns that it returned true learns what held where it did.
        ways = (
            joined("&&", (*(fact.term for fact in point.facts[known:]), value))
            for point, value in frame.exits
            if value.key != FALSE.key and not value.is_zero
        )
        return joined("||", ways)

    def _frame(self, function: Function, arguments: Sequence[Term]) -> Frame:
        self.reached.add(function.title)
        values = {one.name: _unset(one) for one in function.returns}
        values |= {one.name: value for one, value in zip(function.parameters, arguments, strict=False)}
        return Frame(function, values, {one.name: one for one in (*function.returns, *function.parameters)})

    def _wrapped(self, frame: Frame, modifiers: Sequence[Term]) -> None:
        if not modifiers:
            self._body(frame, None)
            return
        first, *rest = modifiers
        self._stand(frame, first.line, first.line)
        arguments = [self.value(one, frame) for one in first.parts[1:]]
        if modifier := self.lineage.modifier(first.called):
            self._body(self._frame(modifier, arguments), lambda: self._wrapped(frame, rest))
            return
        if frame.function.name != "constructor":
            self.course.assume(term("call", "", (term("name", UNSEEN + first.called), *arguments)))
        self._wrapped(frame, rest)

    def _body(self, frame: Frame, inner: _Inner) -> None:
        if self._block(frame.function.body or (), frame, inner):
            self._leave(frame, NOTHING)
        if frame.exits:
            self.course.resume(frame, *(point for point, _ in frame.exits))

    def _leave(self, frame: Frame, value: Term) -> None:
        if value is NOTHING and (named := [frame.values[one.name] for one in frame.function.returns]):
            value = named[0] if len(named) == 1 else term("tuple", "", tuple(named))
        frame.exits.append((self.course.point(frame), value))

    def _stand(self, frame: Frame, line: int, end_line: int) -> None:
        self.course.place = Place(frame.function.path, line, end_line, frame.function.title)
        if frame.function is self._entry:
            self.course.site = self.course.place

    def _block(self, statements: Sequence[Statement], frame: Frame, inner: _Inner) -> bool:
        """Whether its end can be reached."""
        return all(self._statement(statement, frame, inner) for statement in statements)

    def _statement(self, statement: Statement, frame: Frame, inner: _Inner) -> bool:
        self.steps += 1
        is_compound = statement.kind in ("if", "loop", "try", "block", "unchecked")
        last = (
            max(statement.line, *(one.line for one in statement.value.walk()))
            if is_compound
            else statement.end_line
        )
        self._stand(frame, statement.line, last)
        if inner and statement.value.key == "na:_":
            inner()
            return True
        value = self.value(statement.value, frame, is_statement=statement.kind == "do")
        match statement.kind:
            case "do" if statement.value.kind == "tuple":
                self.course.note("output", subject=value)
            case "declare":
                self._declare(statement.declared, value, frame)
            case "if" | "try":
                return self._either(statement, value, frame, inner)
            case "loop":
                self._repeat(statement, value, frame, inner)
            case "block" | "unchecked":
                outer = frame.is_unchecked
                frame.is_unchecked |= statement.kind == "unchecked"
                goes_on = self._block(statement.body, frame, inner)
                frame.is_unchecked = outer
                return goes_on
            case "return":
                self._leave(frame, value)
        return statement.kind not in ("return", "revert", "leave")

    def _declare(self, declared: Sequence[Variable | None], value: Term, frame: Frame) -> None:
        for variable, part in zip(declared, self.spread(value, len(declared)), strict=True):
            if variable:
                frame.declared[variable.name] = variable
                frame.values[variable.name] = _unset(variable) if value is NOTHING else part

    def _either(self, statement: Statement, condition: Term, frame: Frame, inner: _Inner) -> bool:
        course, arms = self.course, (statement.body, statement.otherwise)
        refuses = statement.kind == "if" and any(arm and _reverts(arm[-1]) for arm in arms)
        course.note("require" if refuses else "branch", subject=condition)
        start, place, ends = course.point(frame), course.place, list[Point]()
        for truth, arm in zip((True, False), arms, strict=True):
            course.resume(frame, start)
            course.place = place
            if statement.kind == "if":
                if not course.loops and is_impossible(
                    condition, truth, {one.term.key for one in start.facts}
                ):
                    continue
                course.assume(condition, truth)
            if self._block(arm, frame, inner):
                ends.append(course.point(frame))
        course.resume(frame, *ends or [start])
        return bool(ends)

    def _repeat(self, statement: Statement, condition: Term, frame: Frame, inner: _Inner) -> None:
        course = self.course
        course.note("branch", subject=condition)
        start = course.point(frame)
        course.assume(condition)
        course.loops += 1
        self._block(statement.body, frame, inner)
        course.loops -= 1
        course.resume(frame, start, course.point(frame))


def _reverts(statement: Statement) -> bool:
    if statement.kind == "block":
        return bool(statement.body) and _reverts(statement.body[-1])
    return statement.kind == "revert"


def _unset(variable: Variable) -> Term:
    """A pointer into storage that assembly aims is known by its type."""
    return term("state", variable.type) if variable.location == "storage" else ZERO
