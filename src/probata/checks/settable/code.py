"""Reads what declarations are made of: constants, lists of names, and the functions that mention them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from probata.catalog.names import Words
from probata.catalog.settable_words import settable_words
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, text_of
from probata.core import ir, lazy, limits
from probata.core.protection import ListedRoute
from probata.core.settable import UNREAD, Listing, Place
from probata.core.traversal import walk
from probata.flow.solve.engine import Engine
from probata.program.entities import ClassInfo, FunctionInfo, Meaning, ModuleInfo, Namespace, Symbol, Variable

_COMMENT = lazy.pattern(r"(^|\s)(#|//|/\*|\*\s).*")


class Written(NamedTuple):
    """An expression, and the function in which its names have their meaning."""

    function: FunctionInfo
    expr: ir.Expr

    def part(self, expr: ir.Expr) -> "Written":
        return Written(self.function, expr)

    @property
    def place(self) -> Place:
        return Place(self.function.module.path, getattr(self.expr, "line", self.function.code.line))


class Code:
    def __init__(self, reader: Reader, engine: Engine, rows: Sequence[ListedRoute]) -> None:
        self.reader, self.program, self.words = reader, engine.program, settable_words()
        self._engine, self._rows = engine, rows

    def meaning(self, function: FunctionInfo, expr: ir.Expr) -> Meaning | None:
        if isinstance(expr, ir.ClassValue):
            return function.module.classes[expr.index]
        if isinstance(expr, ir.Import):
            return self.program.imported(function.module, expr.name)
        if not isinstance(expr, ir.Name | ir.Field | ir.Closure):
            return None
        if own := self.reader.meaning(function, expr):
            return own
        if isinstance(expr, ir.Name):
            return self.program.name(function.module, expr.name)
        if not isinstance(expr, ir.Field):
            return None
        base = self.meaning(function, expr.base)
        if isinstance(base, ClassInfo):
            return inner_class(base, expr.name)
        if isinstance(base, Symbol):
            return Symbol(f"{base.name}.{expr.name}")
        return self.program.member(base, expr.name) if isinstance(base, Namespace) else None

    def library_name(self, function: FunctionInfo, expr: ir.Expr) -> str:
        found = self.meaning(function, expr)
        return found.name if isinstance(found, Symbol) else ""

    def setting(self, owner: ClassInfo, name: str) -> Written | None:
        """The value that a class's body, or an ancestor's, gives a name."""
        definer = owner.definer(name)
        return self._assigned(definer.body, name) if definer else None

    def _assigned(self, function: FunctionInfo, name: str) -> Written | None:
        found = [one for one in self.reader.body(function).assignments if _assigns(one, name)]
        return Written(function, found[-1].value) if found else None

    def value(self, written: Written, depth: int = 0) -> Written:
        """What a variable, a constant, an entry of one, or a function with one result stands for."""
        found = self._behind(written, depth + 1) if depth < limits.SETTABLE_NESTING else None
        return self.value(found, depth + 1) if found else written

    def wrapped(self, written: Written) -> list[FunctionInfo]:
        """The functions that were given to a wrapper to make this value, as in `caught(handler)`."""
        for _ in range(limits.SETTABLE_NESTING):
            if isinstance(written.expr, ir.Call):
                given = (self.meaning(written.function, one.value) for one in written.expr.arguments)
                return [one for one in given if isinstance(one, FunctionInfo)]
            written = self._behind(written, 0) or written
        return []

    def _behind(self, written: Written, depth: int) -> Written | None:
        function, expr = written
        if isinstance(expr, ir.Op) and expr.operator in ("object", "calls back"):
            return written.part(expr.operands[0])
        if isinstance(expr, ir.Assign):
            return written.part(expr.value)
        if earlier := self.reader.body(function).given(expr):
            return written.part(earlier)
        if isinstance(expr, ir.Name):
            if any(one.name == expr.name for one in function.code.parameters):
                return None
            if maker := function.makers.get(expr.name):
                return self._assigned(maker, expr.name)
        if isinstance(expr, ir.Call):
            callee = self.meaning(function, expr.callee)
            returns = self.reader.body(callee).returns if isinstance(callee, FunctionInfo) else []
            is_plain = isinstance(callee, FunctionInfo) and len(returns) == 1
            return (
                Written(callee, returns[0].value) if is_plain and isinstance(callee, FunctionInfo) else None
            )
        meaning = self.meaning(function, expr)
        if isinstance(meaning, Namespace):
            meaning = self.program.member(meaning, "default")
        if isinstance(meaning, Variable):
            return self._assigned(meaning.module.top_level, meaning.name)
        if not isinstance(expr, ir.Field | ir.Index):
            return None
        if isinstance(owner := self.meaning(function, expr.base), ClassInfo):
            return self.setting(owner, name_of(expr))
        table = self.value(written.part(expr.base), depth)
        items = table.expr.items if isinstance(table.expr, ir.Container) else ()
        return next((table.part(one.value) for one in items if text_of(one.key) == name_of(expr)), None)

    def entries(self, written: Written, depth: int = 0) -> Iterator[tuple[str, Place, Written]]:
        """The names in a list, or the keys of a mapping with their values, however it is put together."""
        found = self.value(written)
        expr, parts = found.expr, list[ir.Expr]()
        if isinstance(expr, ir.Container):
            line = expr.line
            for item in expr.items:
                name = text_of(item.key or item.value)
                if name and not item.spread:
                    line = self.line_of(found.function.module, name, line)
                    yield name, Place(found.function.module.path, line), found.part(item.value)
                else:
                    parts.append(item.key or item.value)
        elif name := text_of(expr):
            yield name, found.place, found
        elif isinstance(expr, ir.Op) and expr.operator in ("+", "|"):
            parts += expr.operands
        elif isinstance(expr, ir.Call) and name_of(expr) in self.words.joins:
            parts += (one.value for one in expr.arguments)
        elif not isinstance(expr, ir.Const):
            yield UNREAD, found.place, found
        for part in parts if depth < limits.SETTABLE_HOPS else ():
            yield from self.entries(found.part(part), depth + 1)

    def names(self, written: Written) -> Listing:
        return {name: (place,) for name, place, _ in self.entries(written)}

    def arguments(self, function: FunctionInfo, call: ir.Call, start: int = 0) -> Listing:
        """The names that a call is given, one by one or in lists."""
        items = tuple(ir.Item(one.value) for one in call.arguments[start:])
        return self.names(Written(function, ir.Container(ir.Form.LIST, items, call.line)))

    def line_of(self, module: ModuleInfo, name: str, start: int) -> int:
        """The IR keeps no line for a constant."""
        pattern = re.compile(rf"""(["'`]){re.escape(name)}\1|(?<![\w.$]){re.escape(name)}\s*([:,}}]|$)""")
        lines = self.reader.texts.lines(module)
        found = (n for n in range(start, len(lines) + 1) if pattern.search(_COMMENT.sub("", lines[n - 1])))
        return next(found, start)

    def mentioning(self, name: str) -> list[FunctionInfo]:
        """The functions in whose own lines this very name stands."""
        texts = self.reader.texts
        return list(texts.functions_with(name.lower(), accept=lambda it: it.strip(".-") == name))

    def is_request(self, written: Written) -> bool:
        """It is made of a request's body. Another server's reply has a body too, and may be made of that."""
        function, pending, seen = written.function, [written.expr], set[int]()
        for each in pending:
            expr = self.reader.body(function).resolved(each)
            if id(expr) in seen:
                continue
            seen.add(id(expr))
            parts = list(_parts(expr))
            if isinstance(expr, ir.Name) or name_of(expr) not in self.words.bodies:
                pending += parts
            elif isinstance(expr, ir.Call) and isinstance(expr.callee, ir.Field):
                pending.append(expr.callee)
            elif any(self._is_the_request(written.part(one)) for one in parts):
                return True
        return False

    def _is_the_request(self, written: Written) -> bool:
        function, words = written.function, Words(self.words.requests)
        expr = self.reader.body(function).resolved(written.expr)
        if isinstance(expr, ir.Field) and words.end(expr.name):
            return True
        parameters = function.code.parameters[function.takes_receiver :] if isinstance(expr, ir.Name) else ()
        for position, parameter in enumerate(parameters):
            if parameter.name == name_of(expr):
                types = [name_of(one) for one in walk(parameter.declared or ())] or [parameter.name]
                return any(map(words.end, types)) or (not position and function in self.reader.handlers)
        return re.fullmatch(self.words.global_requests, self.library_name(function, expr)) is not None

    def callees(self, function: FunctionInfo, call: ir.Call) -> list[FunctionInfo]:
        """The project's functions that a call may run."""
        known, name = self.meaning(function, call.callee), name_of(call)
        if isinstance(known, FunctionInfo) and not known.code.abstract:
            return [known]
        named = (one for one in self._graph.get(function, ()) if last_name(one.code.name) == name)
        return sorted((one for one in named if not one.code.abstract), key=lambda one: one.label)

    def routes(self, function: FunctionInfo) -> tuple[ListedRoute, ...]:
        """Those that it answers, or whose handlers call it."""
        found, seen = [function], {function}
        for known in found:
            if known not in self.reader.handlers:
                around = [known.parent] if known.is_nested and known.parent else []
                fresh = [one for one in (*self.callers.get(known, ()), *around) if one not in seen]
                seen.update(fresh)
                found += fresh
        keys = {(one.module.path, one.code.line, one.code.name) for one in found}
        return tuple(row for row in self._rows if (row.path, row.line, row.handler) in keys)

    def routes_in(self, view: ClassInfo) -> tuple[ListedRoute, ...]:
        lines = range(view.body.code.line, view.body.code.end_line + 1)
        return tuple(row for row in self._rows if row.path == view.module.path and row.line in lines)

    @cached_property
    def _graph(self) -> Mapping[FunctionInfo, Mapping[FunctionInfo, None]]:
        return self._engine.call_graph()

    @cached_property
    def callers(self) -> dict[FunctionInfo, list[FunctionInfo]]:
        found: dict[FunctionInfo, list[FunctionInfo]] = {}
        for caller, callees in self._graph.items():
            for callee in callees if not caller.module.is_test else ():
                found.setdefault(callee, []).append(caller)
        return found

    def refers(self, function: FunctionInfo, root: ir.Expr | None, owner: ClassInfo) -> bool:
        """Whether the class is named anywhere in an expression."""
        names = (
            one for one in walk(root or ()) if isinstance(one, ir.Name | ir.Field | ir.Import | ir.ClassValue)
        )
        return any(self.meaning(function, one) is owner for one in names)


def _parts(expr: ir.Expr) -> Iterator[ir.Expr]:
    if isinstance(expr, ir.Field | ir.Index):
        yield expr.base
    elif isinstance(expr, ir.Call):
        yield from (expr.callee, *(one.value for one in expr.arguments))
    elif isinstance(expr, ir.Container):
        yield from (one.value for one in expr.items)
    elif isinstance(expr, ir.Op):
        yield from expr.operands
    elif isinstance(expr, ir.Choice):
        yield from (expr.then, expr.otherwise)
    elif isinstance(expr, ir.Assign):
        yield expr.value


def _assigns(assignment: ir.Assign, name: str) -> bool:
    return any(isinstance(one, ir.Name | ir.Global) and one.name == name for one in assignment.targets)


def last_name(qualified: str) -> str:
    return qualified.rpartition(".")[2].partition("'")[0]


def inner_class(owner: ClassInfo, name: str) -> ClassInfo | None:
    inner = (
        one for outer in owner.lineage for one in outer.module.classes
        if one.code.name == f"{outer.code.name}.{name}"
    )  # fmt: skip
    return next(inner, None)


def methods_of(owner: ClassInfo) -> list[FunctionInfo]:
    return [method for one in owner.lineage for name in one.code.methods if (method := one.method(name))]


def place_of(function: FunctionInfo) -> Place:
    return Place(function.module.path, function.code.line)
