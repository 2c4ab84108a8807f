"""Follows the numbers that a client chose through a handler and its helpers, with the bounds put on them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from probata.core import ir
from probata.core.marks import Mark
from probata.core.traversal import walk
from probata.finders.reading.bodies import Body, Chain
from probata.finders.reading.reader import Reader, defence
from probata.finders.reading.words import Vocabulary, name_of, wording, words
from probata.flow.entities import FunctionInfo
from probata.flow.route_patterns import route_marks

_CONVERSIONS = frozenset(("int", "float", "Decimal", "Number", "parseInt", "parseFloat"))
_ARITHMETIC = ("+", "*", "**", "number")
_NUMERIC = Vocabulary(r"int|float|decimal")
_VALIDATES = Vocabulary(r"valid\w*|check\w*|ensure|assert\w*|verify|is \w+")
_DECLARES_A_FLOOR = Vocabulary(r"g[te]|positive|non negative|min( value)?|literal")
_DECLARES_A_CEILING = Vocabulary(r"l[te]|max( value)?|literal")
_NOTE = "the number is held to a bound"
_HOPS = 2


class Chosen(NamedTuple):
    is_numeric: bool = False
    floor: Mark | None = None
    ceiling: Mark | None = None


class Scope:
    """One function, as it is called on one way from a handler."""

    def __init__(self, reader: Reader, function: FunctionInfo, given: Mapping[str, Chosen]) -> None:
        self.reader, self.function, self.body, self._given = reader, function, reader.body(function), given

    def chosen(self, expr: ir.Expr) -> Chosen | None:
        """If the client sets how large this is. `min`, `max` and `abs` are not followed."""
        value = self.body.resolved(expr)
        if isinstance(value, ir.Op) and value.operator in _ARITHMETIC:
            return next(filter(None, map(self.chosen, value.operands)), None)
        origin = self._origin(value)
        return origin and self._bounded(value, origin)

    def _origin(self, value: ir.Expr) -> Chosen | None:
        chain = self.body.chain(value)
        is_converted = isinstance(value, ir.Call) and (
            name_of(value) in _CONVERSIONS or any(name_of(one.value) == "int" for one in value.arguments)
        )
        if len(chain) == 1 and chain[0] in self._given:
            found: Chosen | None = self._given[chain[0]]
        elif (place := self.reader.in_request(self.body, value)) and place[0] == "route":
            # A parameter with members that deep is an object that the routes supply.
            is_plain = len([name for name in place[1:] if name != "get"]) <= 2
            found = self._declared(place[1:]) if is_plain else None
        else:
            found = Chosen() if place else None
        return found._replace(is_numeric=True) if found and is_converted else found

    def _declared(self, place: Chain) -> Chosen:
        """By a parameter's type, by the field of its model, or by the route's pattern."""
        function, said = self.function, self.body.declared.get(place[0], "")
        parameter = next(one for one in function.code.parameters if one.name == place[0])
        declarer, line = function, _line_of(parameter.declared, parameter.default) or function.code.line
        if model := self.reader.declared_model(function, place[0]):
            defaults = self.reader.assigned(model.body, place[-1])
            said = wording(*filter(None, [model.code.declared.get(place[-1])]), *defaults)
            declarer = model.body
            line = _line_of(model.code.declared.get(place[-1]), *defaults) or declarer.code.line
            said += ", gt, lt" if model.code.methods else ""  # They may be its validators.
        unsigned, mark = self._unsigned(place[0]), defence(declarer, line, _NOTE)
        return Chosen(
            is_numeric=bool(unsigned) or _NUMERIC.occurs_in(said),
            floor=mark if _DECLARES_A_FLOOR.occurs_in(said) else unsigned,
            ceiling=mark if _DECLARES_A_CEILING.occurs_in(said) else None,
        )

    def _unsigned(self, name: str) -> Mark | None:
        """The route's pattern, if each route to the handler keeps a minus out of this variable."""
        position = self.reader.route_variables(self.function).index(name)
        found = []
        for handler in self.reader.handlers[self.function]:
            marks = route_marks(name, position, handler.entry, handler.registrar) if handler.registrar else ()
            found.append(next((mark for mark in marks if "-" in mark.absent), None))
        return found[0] if all(found) else None

    def _bounded(self, value: ir.Expr, found: Chosen) -> Chosen:
        body, chain = self.body, self.body.chain(value)
        for line, other in _limits(body, chain):
            mark = defence(self.function, line, _NOTE)
            is_small = isinstance(other, ir.Const) and other.value in (-1, 0, 0.01, 1)
            is_named_a_floor = other is not None and "min" in words(name_of(other)).split()
            if other is None or is_named_a_floor or isinstance(other, ir.Const):
                found = found._replace(floor=found.floor or mark)
            if not (is_small or is_named_a_floor):
                found = found._replace(ceiling=found.ceiling or mark)
        return found


def scopes_of(reader: Reader, handler: FunctionInfo) -> Iterator[Scope]:
    level = [Scope(reader, handler, {})]
    yield from level
    for _ in range(_HOPS):
        level = [called for scope in level for called in _called(scope)]
        yield from level


def _called(scope: Scope) -> Iterator[Scope]:
    for call in scope.body.calls:
        helper = scope.reader.meaning(scope.function, call)
        if isinstance(helper, FunctionInfo):
            names = (one.name for one in helper.code.parameters[helper.takes_receiver :])
            passed = ((one.keyword or next(names, ""), scope.chosen(one.value)) for one in call.arguments)
            if given := {name: chosen for name, chosen in passed if chosen}:
                yield Scope(scope.reader, helper, given)


def _line_of(*written: ir.Expr | None) -> int | None:
    return next(filter(None, (getattr(expr, "line", None) for expr in written)), None)


def _limits(body: Body, chain: Chain) -> Iterator[tuple[int, ir.Expr | None]]:
    """Each line that compares the number, and with what. None stands for a list, or for a validator."""
    for test in body.tests:
        for node in walk(test.condition):
            if isinstance(node, ir.Op) and node.operator in ("<", "<=", ">", ">=", "in"):
                left, right = node.operands[0], node.operands[-1]
                if chain in _terms(body, left):
                    yield test.line, None if node.operator == "in" else right
                elif chain in _terms(body, right):
                    yield test.line, left
    for call in (call for call in body.calls if _VALIDATES.starts(words(name_of(call)))):
        given = (body.chain(argument.value) for argument in call.arguments)
        if any(one and one == chain[: len(one)] for one in given):
            yield call.line, None


def _terms(body: Body, side: ir.Expr) -> list[Chain]:
    """A bound on a sum or a product is one on each of its terms."""
    side = body.resolved(side)
    if isinstance(side, ir.Op) and side.operator in _ARITHMETIC:
        return [term for operand in side.operands for term in _terms(body, operand)]
    return [body.chain(side)]
