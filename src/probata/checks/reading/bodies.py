"""One function, laid out for reading: its calls, its tests, and what each variable was last given."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from probata.checks.reading.words import name_of, text_of, wording, words
from probata.core import ir, lazy, limits
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

Chain = tuple[str, ...]
"""The names along `a.b["c"].get("d")`, constant keys included."""

_GETTER = lazy.pattern(r"(?i)get|pop$|.*(param|header|cookie|query|value|input|form)$")
_ADDS = ("append", "extend", "push", "add", "update", "put", "set", "insert", "write")
_CONVERSIONS = frozenset(
    (
        "int",
        "float",
        "Decimal",
        "parseFloat",
        "str",
        "bool",
        "dict",
        "loads",
        "parse",
        "Number",
        "String",
        "parseInt",
        "Atoi",
        "unquote",
        "UUID",
    )
)


class Test(NamedTuple):
    condition: ir.Expr
    line: int
    branches: ir.Block
    """Whatever it decides between."""
    taken: int = 1
    """How many of those run if it holds."""


class Body:
    def __init__(self, function: FunctionInfo) -> None:
        self.function = function
        self.calls: list[ir.Call] = []
        self.tests: list[Test] = []
        self.assignments: list[ir.Assign] = []
        self.closures: list[ir.Closure] = []
        self.decorations: list[ir.Op] = []
        self.loops: list[ir.Loop] = []
        self.returns: list[ir.Return] = []
        self.catches: list[ir.Handler] = []
        self.declared: dict[str, str] = {}
        """For a handler, the words of each parameter's type and default."""
        self._given: dict[int, ir.Expr] = {}
        self._chains: dict[int, tuple[ir.Expr, Chain]] = {}
        self._visit(function.code.body, {})

    @cached_property
    def wording(self) -> str:
        return wording(self.function.code.body)

    @cached_property
    def _put_into(self) -> dict[str, list[ir.Expr]]:
        """By variable, what it or a member of it is assigned, and what is added to it."""
        puts = [(target, one.value) for one in self.assignments for target in one.targets]
        puts += [(loop.target, loop.subject) for loop in self.loops if loop.target]
        puts += [
            (call.callee.base, argument.value)
            for call in self.calls
            if isinstance(call.callee, ir.Field) and call.callee.name.lower().startswith(_ADDS)
            for argument in call.arguments
        ]
        found: dict[str, list[ir.Expr]] = {}
        for target, value in puts:
            for name in (node.name for node in walk(target) if isinstance(node, ir.Name)):
                found.setdefault(name, []).append(value)
        return found

    @property
    def decisions(self) -> list[Test]:
        """Its tests, and the comparisons that it returns for a caller to test."""
        results = (one for one in self.returns if isinstance(one.value, ir.Op))
        return [*self.tests, *(Test(one.value, one.line, (one,)) for one in results)]

    def given(self, expr: ir.Expr) -> ir.Expr | None:
        """For a use of a variable, what was last assigned to it above. Branches are not told apart."""
        return self._given.get(id(expr))

    def resolved(self, expr: ir.Expr) -> ir.Expr:
        while earlier := self.given(expr):
            expr = earlier
        return expr.operands[0] if type(expr) is ir.Op and expr.operator == "object" else expr

    def chain(self, expr: ir.Expr) -> Chain:
        """With each variable replaced by what it was given, and conversions passed over."""
        # The expression is kept, so that no other comes to have its id.
        if (known := self._chains.get(id(expr))) is None:
            links, kept = self._chain(expr), limits.CHAIN_ENDS
            known = self._chains[id(expr)] = (expr, links[:kept] + links[kept:][-kept:])
        return known[1]

    def _chain(self, expr: ir.Expr) -> Chain:
        expr = self.resolved(expr)
        if isinstance(expr, ir.Name | ir.Global):
            return (expr.name,)
        if isinstance(expr, ir.Import):
            return tuple(expr.name.split("."))
        if isinstance(expr, ir.Field | ir.Index):
            return (*self.chain(expr.base), name_of(expr) or "[]")
        if isinstance(expr, ir.Call):
            first = expr.arguments[0].value if expr.arguments else None
            if first and name_of(expr) in _CONVERSIONS:
                return self.chain(first)
            key = text_of(first) if _GETTER.match(name_of(expr)) else None
            return (*self.chain(expr.callee), *filter(None, [key]))
        if (
            isinstance(expr, ir.Op)
            and expr.operator in ("or", "enter", "element", "payload", "entries", "loose")
            and expr.operands
        ):
            return self.chain(expr.operands[0])
        if isinstance(expr, ir.Choice):
            return self.chain(expr.then)
        return self.chain(expr.value) if isinstance(expr, ir.Assign) else ()

    def phrase(self, expr: ir.Expr) -> str:
        """The words of its chain."""
        return " ".join(map(words, self.chain(expr)))

    def settings(self) -> Iterator[tuple[str, ir.Expr, int]]:
        """Each name that an assignment, a keyword or a key gives a value, with that value and the line."""
        for one in self.assignments:
            yield name_of(one.targets[0]), one.value, one.line
        for call in self.calls:
            yield from ((key, value, call.line) for key, value in entries(self, call))

    def parts(self, *roots: ir.Node | ir.Block) -> Iterator[ir.Expr]:
        """Every value under these that has a chain, and the same for what their variables were given.

        The nearest assignments come first, and only so many of them.
        """
        pending, seen = list(roots), set()
        for root in islice(pending, len(roots) + limits.ASSIGNMENTS_READ_BACK):
            for node in walk(root):
                if isinstance(node, ir.Name | ir.Field | ir.Index | ir.Call):
                    yield node
                    if (earlier := self.given(node)) and id(earlier) not in seen:
                        seen.add(id(earlier))
                        pending.append(earlier)

    def sources(self, *values: ir.Expr) -> Iterator[ir.Expr]:
        """All that may go into these, by any assignment or addition to their variables."""
        pending, seen = list(values), set()
        for root in pending:
            for node in walk(root):
                if isinstance(node, ir.Name | ir.Field | ir.Index | ir.Call):
                    yield node
                if isinstance(node, ir.Name) and node.name not in seen:
                    seen.add(node.name)
                    pending += self._put_into.get(node.name, ())

    def _visit(self, item: Any, variables: dict[str, ir.Expr]) -> None:
        kind = type(item)
        if kind is ir.Name:
            if item.name in variables:
                self._given[id(item)] = variables[item.name]
        elif kind is ir.Field:
            self._visit(item.base, variables)
        elif kind is ir.Assign:
            self.assignments.append(item)
            self._visit(item.value, variables)
            for target in item.targets:
                self._bind(target, item.value, variables)
        elif kind is ir.Loop:
            self.loops.append(item)
            self._visit(item.subject, variables)
            if item.target:
                self._bind(item.target, ir.Index(item.subject, ir.Unknown(), item.line), variables)
            self._visit((item.body, item.otherwise), variables)
        elif kind is ir.Call:
            self.calls.append(item)
            self._visit(item.callee, variables)
            for argument in item.arguments:
                self._visit(argument.value, variables)
        elif kind is ir.Comprehension:
            own = dict(variables)
            for clause in item.clauses:
                self._visit(clause.value, own)
                if clause.target:
                    self._bind(clause.target, ir.Index(clause.value, ir.Unknown(), item.line), own)
            self._visit(item.item, own)
        elif kind is tuple:
            for inner in item:
                self._visit(inner, variables)
        elif kind is not ir.Const and isinstance(item, Struct):
            self._note(item, kind)
            for inner in astuple(item):
                if inner and type(inner) not in (int, str):
                    self._visit(inner, variables)

    def _note(self, item: Any, kind: type) -> None:
        if kind is ir.Return:
            self.returns.append(item)
        elif kind is ir.Handler:
            self.catches.append(item)
        elif kind is ir.Closure:
            self.closures.append(item)
        elif kind is ir.Op and item.operator == "decorate":
            self.decorations.append(item)
        elif kind is ir.If:
            self.tests += [
                Test(arm.test, arm.line, (*arm.body, *item.otherwise), len(arm.body)) for arm in item.arms
            ]
        elif kind is ir.Choice:
            self.tests.append(Test(item.test, item.line, (item.then, item.otherwise)))

    def _bind(self, target: ir.Expr, value: ir.Expr, variables: dict[str, ir.Expr]) -> None:
        if isinstance(value, ir.Field) and value.name in ir.RESULTS[1:]:
            value = value.base  # One of a call's several results is read as the call's.
        if isinstance(target, ir.Name):
            # A default on one branch says nothing of what the other branch gave it.
            if target.name not in variables or not (isinstance(value, ir.Const) and not value.value):
                variables[target.name] = value
        elif isinstance(target, ir.Container):
            listed = value.items if isinstance(value, ir.Container) and value.form is target.form else ()
            for position, item in enumerate(target.items):
                part = ir.Index(value, item.key or ir.Const(position), target.line)
                is_paired = len(listed) == len(target.items) and not item.key
                self._bind(item.value, listed[position].value if is_paired else part, variables)
        else:
            self._visit(target, variables)


def entries(body: Body, call: ir.Call) -> Iterator[tuple[str, ir.Expr]]:
    """What a call names: its keywords, and the keys of the mappings that it is given, at any depth."""
    pending = [(argument.keyword, argument.value) for argument in call.arguments]
    seen = set()
    for key, value in pending:
        if key:
            yield key, value
        if isinstance(inner := body.resolved(value), ir.Container) and id(inner) not in seen:
            seen.add(id(inner))
            pending += [(text_of(item.key), item.value) for item in inner.items]


def comparisons(root: ir.Node, *operators: str) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """The two sides of each comparison with one of these operators. An equality is given both ways round."""
    for node in walk(root):
        if isinstance(node, ir.Op) and node.operator in operators and len(node.operands) == 2:
            left, right = node.operands
            yield left, right
            if node.operator == "==":
                yield right, left
