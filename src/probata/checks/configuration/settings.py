"""Lists the places in a file where a name is given a value: variables, items, keywords and headers."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple

from probata.checks.configuration.constants import Constants, Known
from probata.checks.configuration.files import File, dotted
from probata.core import ir, lazy
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_SETTERS = frozenset(("add", "set", "setdefault", "set_header", "add_header", "send_header", "append"))
_SETTINGS_CLASS = lazy.pattern(r"(?i)config|settings|production")
_CONFIG = lazy.pattern(r"(^|\.)(config|settings)(\.(update|from_mapping|configure|setdefault))?$")


class Kind(Enum):
    VARIABLE = auto()
    FIELD = auto()
    ITEM = auto()
    KEYWORD = auto()
    CALL = auto()
    """The call itself, named by what it calls, for what it does when it is told nothing."""


class Setting(NamedTuple):
    kind: Kind
    name: str
    value: ir.Expr
    line: int
    owner: str
    """The dotted name of the call or the object that it is given to."""
    file: File
    scope: FunctionInfo
    constants: Constants
    conditions: tuple[ir.Arm, ...]
    call: ir.Call | None = None

    @property
    def function(self) -> ir.Function:
        return self.scope.code

    @property
    def known(self) -> Known | None:
        """Of `HOSTS += [...]`, only what is added: the rest is judged where it is written."""
        match self.value:
            case ir.Op("+", (ir.Name(self.name), added)):
                return self.value_of(added)
        return self.value_of(self.value)

    def value_of(self, expr: ir.Expr | None) -> Known | None:
        """Of an expression in the same function."""
        return self.constants.of(self.scope, expr)

    @property
    def is_for_the_framework(self) -> bool:
        """It stands where Django or Flask look for their settings."""
        if self.kind is not Kind.VARIABLE:
            return self.name.isupper() and _CONFIG.search(self.owner) is not None
        if self.function.kind is ir.FunctionKind.CLASS:
            is_named_so = self.file.is_web and _SETTINGS_CLASS.search(self.function.name) is not None
            return is_named_so or self.file.holds_settings
        return self.function.kind is ir.FunctionKind.MODULE and self.file.holds_settings

    def beside(self, keyword: str) -> Known | None:
        """Another keyword of the same call."""
        given = (one.value for one in (self.call.arguments if self.call else ()) if one.keyword == keyword)
        return self.value_of(next(given, None))


def settings_in(file: File, signs: Sequence[str], constants: Constants) -> Iterator[Setting]:
    """Only those whose names hold one of the signs. No function without one is read."""
    text = file.text
    present = [sign for sign in signs if sign in text]
    if not present:
        return
    sign = re.compile("|".join(map(re.escape, present)))
    starts = [0, *(found.start() for found in sign.finditer(text))]
    lines = list(accumulate((text.count("\n", *between) for between in pairwise(starts)), initial=1))[1:]
    for function in file.reader.program.modules[file.path].functions:
        first = bisect_left(lines, function.code.line)
        if first < len(lines) and lines[first] <= function.code.end_line:
            yield from _Reader(file, function, constants, sign).block(function.code.body, ())


class _Reader(NamedTuple):
    file: File
    function: FunctionInfo
    constants: Constants
    sign: re.Pattern[str]

    def block(self, block: ir.Block, conditions: tuple[ir.Arm, ...]) -> Iterator[Setting]:
        for statement in block:
            if isinstance(statement, ir.If):
                for arm in statement.arms:
                    yield from self.block(arm.body, (*conditions, arm))
                yield from self.block(
                    statement.otherwise, (*conditions, statement.arms[-1]) if statement.arms else ()
                )
            else:
                for node in walk(statement):
                    yield from self._node(node, conditions)

    def _node(self, node: ir.Node, conditions: tuple[ir.Arm, ...]) -> Iterator[Setting]:
        call = node if isinstance(node, ir.Call) else None
        for kind, name, value, line, owner in _named_values(node):
            name = dotted(self.file.module, owner) if kind is Kind.CALL and owner else name
            if self.sign.search(name):
                is_listed = kind is Kind.KEYWORD or (kind is Kind.ITEM and not isinstance(node, ir.Assign))
                at = self.file.line_of(name, line) if is_listed else line
                holder = dotted(self.file.module, owner) if owner else ""
                yield Setting(
                    kind, name, value, at, holder, self.file, self.function, self.constants, conditions, call
                )


def _named_values(node: ir.Node) -> Iterator[tuple[Kind, str, ir.Expr, int, ir.Expr | None]]:
    if isinstance(node, ir.Assign):
        for target in node.targets:
            if isinstance(target, ir.Name):
                yield Kind.VARIABLE, target.name, node.value, node.line, None
            elif isinstance(target, ir.Field):
                yield Kind.FIELD, target.name, node.value, node.line, target.base
            elif isinstance(target, ir.Index):
                yield Kind.ITEM, _text(target.key), node.value, node.line, target.base
    elif isinstance(node, ir.Call):
        yield Kind.CALL, "", node, node.line, node.callee
        for argument in node.arguments:
            if argument.keyword:
                yield Kind.KEYWORD, argument.keyword, argument.value, node.line, node.callee
        if isinstance(node.callee, ir.Field) and node.callee.name in _SETTERS and len(node.arguments) == 2:
            yield Kind.ITEM, _text(node.arguments[0].value), node.arguments[1].value, node.line, node.callee
    elif (
        isinstance(node, ir.Op) and node.operator == "decorate" and not isinstance(node.operands[0], ir.Call)
    ):
        yield Kind.CALL, "", node, node.line, node.operands[0]
    elif isinstance(node, ir.Container):
        if node.form is ir.Form.TUPLE and len(node.items) == 2:
            yield Kind.ITEM, _text(node.items[0].value), node.items[1].value, node.line, None
        yield from (
            (Kind.ITEM, _text(item.key), item.value, node.line, None) for item in node.items if item.key
        )


def _text(expr: ir.Expr) -> str:
    return expr.value if isinstance(expr, ir.Const) and isinstance(expr.value, str) else ""
