"""Follows what a declaration gave: whether all of it is stored, and which fields are read or checked."""

import re
from collections.abc import Callable, Iterable, Iterator

from probata.catalog.settable_words import key_of, sense_of
from probata.checks.reading.words import name_of, text_of
from probata.checks.settable.code import Code, Written
from probata.core import ir, limits
from probata.core.messages import say
from probata.core.settable import Fate, Shape
from probata.core.traversal import walk
from probata.core.words import spoken
from probata.program.entities import FunctionInfo

_SUPPLIED = "<supplied>"
"""The call that a front end puts around what a framework passes for a parameter."""
_PASSING = ("object", "calls back", "or", "|", "+", "await", "enter", "element", "??")
NESTED = say("the object that holds it must be stored with its parts")
IsInput = Callable[[ir.Expr], bool]


class Following:
    """Within a function, a variable that ever holds the input is taken to hold it throughout."""

    def __init__(self, code: Code, origin: ir.Call | None = None) -> None:
        """`origin` is the call that fills a variable with the input, and so is no use of it."""
        self.code, self.origin = code, origin
        self.stores: list[Written] = []
        """The libraries' calls that were given all of it."""
        self._seen: set[tuple[FunctionInfo, str]] = set()

    def of_value(self, function: FunctionInfo, is_input: IsInput) -> Fate:
        return _Function(self, function, is_input, 0).fate()

    def of_variable(self, function: FunctionInfo, name: str, depth: int = 0) -> Fate:
        if (function, name) in self._seen:
            return Fate()
        self._seen.add((function, name))
        return _Function(self, function, lambda it: isinstance(it, ir.Name) and it.name == name, depth).fate()


class _Function:
    def __init__(self, following: Following, function: FunctionInfo, is_input: IsInput, depth: int) -> None:
        self._following, self._function, self._is_input, self._depth = following, function, is_input, depth
        self._words, self._body = following.code.words, following.code.reader.body(function)
        self._held: set[str] = set()
        given = [(one.line, target, one.value) for one in self._body.assignments for target in one.targets]
        given += [(one.line, one.target, one.subject) for one in self._body.loops if one.target]
        self._escapes = False
        for _, target, value in sorted(given, key=lambda one: one[0]):
            if self._is_whole(value):
                self._hold(target)

    def _hold(self, target: ir.Expr) -> None:
        if isinstance(target, ir.Name):
            self._held.add(target.name)
        else:
            self._escapes = True

    def fate(self) -> Fate:
        nodes = list(walk(self._function.code.body))
        glances: list[ir.Expr] = [*filter(self._keeps_nothing, self._body.calls)]
        glances += [one.value for one in self._body.assignments if self._only_names_a_field(one)]
        idle = {id(node) for node in walk(tuple(glances))}
        idle.update(id(node) for one in self._body.assignments for node in walk(one.targets))
        is_returned = self._function not in self._following.code.reader.handlers and self._depth == 0
        is_returned = is_returned and any(self._is_whole(one.value) for one in self._body.returns)
        found = Fate(
            self._escapes or is_returned,
            _keys(self._read(node) for node in nodes if id(node) not in idle),
            _keys(
                (
                    *self._tested(),
                    *self._deleted(),
                    *(name for node in nodes for name in self._overruled(node)),
                )
            ),
        )
        for call in self._body.calls:
            is_its_making = call is self._following.origin or name_of(call) == _SUPPLIED
            found |= Fate() if is_its_making else self._given_to(call)
        for closure in self._body.closures:
            inner = self._function.module.functions[closure.function]
            for name in inner.code.captures:
                if self._is_whole(ir.Name(name, inner.code.line)):
                    found |= self._following.of_variable(inner, name, self._depth)
        return found

    def _only_names_a_field(self, assignment: ir.Assign) -> bool:
        """What counts is then where the variable goes."""
        is_local = isinstance(assignment.targets[0], ir.Name)
        return is_local and not self._body.closures and bool(self._read(assignment.value))

    def _keeps_nothing(self, call: ir.Call) -> bool:
        """It is a library's, and logs, validates or searches by what it is given."""
        said = spoken(" ".join(self._body.chain(call.callee)[-2:]))
        is_idle = re.fullmatch(self._words.inspects, said)
        is_idle = is_idle or re.fullmatch(self._words.looks_up, spoken(name_of(call)))
        return bool(is_idle) and not self._following.code.callees(self._function, call)

    def _is_whole(self, expr: ir.Node) -> bool:
        if isinstance(expr, ir.Name | ir.Field | ir.Call) and self._is_input(expr):
            return True
        if isinstance(expr, ir.Name):
            return expr.name in self._held
        if isinstance(expr, ir.Field):
            return (expr.name in self._words.wholes or expr.name in ir.RESULTS) and self._is_whole(expr.base)
        if isinstance(expr, ir.Call):
            parts = (expr.callee, *(one.value for one in expr.arguments))
            return name_of(expr) in (*self._words.wholes, _SUPPLIED) and any(map(self._is_whole, parts))
        if isinstance(expr, ir.Container):
            return any(self._is_whole(one.value) for one in expr.items)
        if isinstance(expr, ir.Op):
            return expr.operator in _PASSING and any(map(self._is_whole, expr.operands))
        if isinstance(expr, ir.Choice):
            return self._is_whole(expr.then) or self._is_whole(expr.otherwise)
        return isinstance(expr, ir.Assign) and self._is_whole(expr.value)

    def _read(self, node: ir.Node) -> str:
        """The field of the input that this is, if it is one."""
        if isinstance(node, ir.Name):
            earlier = self._body.given(node)
            return self._read(earlier) if earlier else ""
        if isinstance(node, ir.Field | ir.Index) and self._is_whole(node.base) and not self._is_whole(node):
            return name_of(node)
        if isinstance(node, ir.Call) and (name := self._read(node.callee)):
            return (text_of(node.arguments[0].value) if node.arguments else None) or name
        return ""

    def _has_input(self, expr: ir.Expr) -> bool:
        return any(self._is_whole(node) or self._read(node) for node in walk(expr))

    def _tested(self) -> Iterator[str]:
        for test in self._body.tests:
            refuses = any(isinstance(one, ir.Throw | ir.Return) for one in test.branches[: test.taken])
            others = list(self._beside_the_input(test.condition))
            if refuses or others:
                yield from map(self._read, walk(test.condition))
            if any(map(sense_of, others)):  # As in `if user.is_admin: record.role = data.role`.
                yield from map(self._read, walk(test.branches))

    def _beside_the_input(self, expr: ir.Expr) -> Iterator[str]:
        """What a condition asks, other than whether a field was sent."""
        if isinstance(expr, ir.Op):
            yield from (name for one in expr.operands for name in self._beside_the_input(one))
        elif isinstance(expr, ir.Call) and name_of(expr) in self._words.presence:
            return
        elif not (self._read(expr) or name_of(expr) in self._words.presence or expr == ir.Const(None)):
            yield from map(name_of, walk(expr))

    def _deleted(self) -> Iterator[str]:
        """From the text, since the IR drops the statements that delete a member."""
        code, texts = self._function.code, self._following.code.reader.texts
        written = "\n".join(texts.lines(self._function.module)[code.line - 1 : code.end_line])
        for statement in re.finditer(self._words.deletions, written):
            yield from re.findall(r"\w+", statement[0])

    def _overruled(self, node: ir.Node) -> Iterator[str]:
        """The fields that this drops, or gives a value of the program's own."""
        if isinstance(node, ir.Assign) and not self._has_input(node.value):
            yield from (name_of(one) for one in node.targets if isinstance(one, ir.Field | ir.Index))
        elif isinstance(node, ir.Assign) and self._is_whole(node.value) and self._is_taken_apart(node):
            yield from self._left_behind(node)
        elif isinstance(node, ir.Container):
            first = next(
                (n for n, one in enumerate(node.items) if self._is_whole(one.value)), len(node.items)
            )
            later = (one for one in node.items[first:] if not self._has_input(one.value))
            yield from (text_of(one.key) or "" for one in later)
        elif isinstance(node, ir.Call):
            own = [one for one in node.arguments if not self._has_input(one.value)]
            if name_of(node) in self._words.removes:
                yield from map(self._read, walk(node))
            elif spoken(name_of(node)).startswith("set ") and len(own) == len(node.arguments):
                yield name_of(node)
            elif self._is_given(node) and not self._is_input(node):
                yield from (one.keyword or "" for one in own)
                constants = walk(tuple(one.value for one in own))
                yield from (text_of(one) or "" for one in constants if isinstance(one, ir.Const))

    def _is_taken_apart(self, node: ir.Assign) -> bool:
        """It is the `rest` of `const {role, ...rest} = body`, which the IR writes as the whole."""
        return isinstance(node.value, ir.Name) and node.value.name.startswith("<")

    def _left_behind(self, rest: ir.Assign) -> Iterator[str]:
        for one in self._body.assignments:
            if isinstance(one.value, ir.Field) and name_of(one.value.base) == name_of(rest.value):
                variable = name_of(one.targets[0])
                uses = (it for it in walk(self._function.code.body) if isinstance(it, ir.Name))
                if sum(it.name == variable for it in uses) == 1:
                    yield one.value.name

    def _is_given(self, call: ir.Call) -> bool:
        return self._is_its_method(call) or any(self._is_whole(one.value) for one in call.arguments)

    def _is_its_method(self, call: ir.Call) -> bool:
        return isinstance(call.callee, ir.Field) and self._is_whole(call.callee.base)

    def _given_to(self, call: ir.Call) -> Fate:
        if not self._is_given(call) or self._is_whole(call) or name_of(call) in self._words.presence:
            return Fate()
        callees = self._following.code.callees(self._function, call)
        given = [(n, one) for n, one in enumerate(call.arguments) if self._is_whole(one.value)]
        if name_of(call) in self._words.saves and self._is_its_method(call):
            return Fate(True)
        if not callees or self._depth >= limits.SETTABLE_HOPS or any(one.spread for _, one in given):
            is_a_reply = (
                any(one.value is call for one in self._body.returns) and name_of(call) in self._words.replies
            )
            if not given or is_a_reply or self._keeps_nothing(call):
                return Fate()
            self._following.stores.append(Written(self._function, call))
            return Fate(True)
        found = Fate()
        for callee in callees:
            names = [one.name for one in callee.code.parameters]
            own = names[:1] if callee.takes_receiver and self._is_its_method(call) else []
            rest = names[callee.takes_receiver :]
            taken = [one.keyword or (rest[n] if n < len(rest) else "") for n, one in given]
            for name in (*own, *taken):
                is_known = name in names
                found |= (
                    self._following.of_variable(callee, name, self._depth + 1) if is_known else Fate(True)
                )
        return found


def _keys(names: Iterable[str]) -> frozenset[str]:
    return frozenset(key_of(name) for name in names if name)


def may_confer(shape: Shape) -> bool:
    """Only then is it worth following."""
    return shape.is_open or any(map(sense_of, shape.fields))
