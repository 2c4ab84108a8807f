"""Follows the numbers that a client chose through a handler and its helpers, with the bounds put on them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from probata.checks.reading.bodies import Body, Chain
from probata.checks.reading.reader import Reader, defence
from probata.checks.reading.words import Vocabulary, name_of, wording
from probata.core import ir
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow.models.declared import route_marks
from probata.program.entities import FunctionInfo

_CONVERSIONS = frozenset(("int", "float", "Decimal", "Number", "parseInt", "parseFloat"))
_ARITHMETIC = ("+", "*", "**", "number")
_NUMERIC = Vocabulary(r"int|float|decimal")
_DECLARES_A_FLOOR = Vocabulary(r"g[te]|positive|non negative|min( value)?|literal")
_DECLARES_A_CEILING = Vocabulary(r"l[te]|max( value)?|literal")
_NOTE = say("the number is held to a bound")
_HOPS = 2


class Chosen(NamedTuple):
    is_numeric: bool = False
    floor: Mark | None = None
    ceiling: Mark | None = None


class Activation:
    """One function, as it is called on one way from a handler."""

    def __init__(self, reader: Reader, function: FunctionInfo, given: Mapping[str, Chosen]) -> None:
        self.reader, self.function, self.body, self._given = reader, function, reader.body(function), given

    def chosen(self, expr: ir.Expr, use: ir.Expr | None = None) -> Chosen | None:
        """If the client sets how large this is. `min`, `max` and `abs` are not followed."""
        value, use = self.body.resolved(expr), use or expr
        if isinstance(value, ir.Op) and value.operator in _ARITHMETIC:
            return next(filter(None, (self.chosen(operand, use) for operand in value.operands)), None)
        origin = self._origin(value)
        return origin and _bounded(self.reader, self.body, self.body.chain(value), use, origin)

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


def scopes_of(reader: Reader, handler: FunctionInfo) -> Iterator[Activation]:
    level = [Activation(reader, handler, {})]
    yield from level
    for _ in range(_HOPS):
        level = [called for scope in level for called in _called(scope)]
        yield from level


def _called(scope: Activation) -> Iterator[Activation]:
    for call in scope.body.calls:
        helper = scope.reader.meaning(scope.function, call)
        if isinstance(helper, FunctionInfo):
            names = (one.name for one in helper.code.parameters[helper.takes_receiver :])
            passed = ((one.keyword or next(names, ""), scope.chosen(one.value)) for one in call.arguments)
            if given := {name: chosen for name, chosen in passed if chosen}:
                yield Activation(scope.reader, helper, given)


def _line_of(*written: ir.Expr | None) -> int | None:
    return next(filter(None, (getattr(expr, "line", None) for expr in written)), None)


def _bounded(reader: Reader, body: Body, chain: Chain, use: ir.Expr | None, found: Chosen) -> Chosen:
    """With the bounds that hold at `use`. With none, those that hold when the function has accepted it."""
    for test in body.tests if use else body.decisions:
        holds = test not in body.tests or any(node is use for node in walk(test.branches[: test.taken]))
        for is_floor in _sides_bounded(body, chain, test.condition, holds=holds):
            found = _with_bound(found, defence(body.function, test.line, _NOTE), is_floor=is_floor)
    for call in body.calls if use else ():
        given = [body.chain(argument.value) for argument in call.arguments]
        position = next((at for at, one in enumerate(given) if one and one == chain[: len(one)]), None)
        if position is None or call.line > getattr(use, "line", call.line):
            continue
        helper = reader.meaning(body.function, call)
        if isinstance(helper, FunctionInfo):
            for parameter in helper.code.parameters[helper.takes_receiver + position :][:1]:
                inner = (parameter.name, *chain[len(given[position]) :])
                found = _bounded(reader, reader.body(helper), inner, None, found)
    return found


def _with_bound(found: Chosen, mark: Mark, *, is_floor: bool) -> Chosen:
    if is_floor:
        return found._replace(floor=found.floor or mark)
    return found._replace(ceiling=found.ceiling or mark)


def _sides_bounded(body: Body, chain: Chain, test: ir.Expr, *, holds: bool) -> Iterator[bool]:
    """True for each floor that the test's outcome puts under the number, and False for each ceiling."""
    if not isinstance(test, ir.Op):
        return
    if test.operator == "not" or test.operator == ("and" if holds else "or"):
        for operand in test.operands:
            yield from _sides_bounded(body, chain, operand, holds=holds != (test.operator == "not"))
    elif test.operator == "in" and holds and chain in _terms(body, test.operands[0]):
        yield from (True, False)
    elif test.operator in ("<", "<=", ">", ">="):
        is_left_larger = test.operator.startswith(">") == holds
        if chain in _terms(body, test.operands[0]):
            yield is_left_larger
        elif chain in _terms(body, test.operands[-1]):
            yield not is_left_larger


def _terms(body: Body, side: ir.Expr) -> list[Chain]:
    """A bound on a sum or a product is one on each of its terms."""
    side = body.resolved(side)
    if isinstance(side, ir.Op) and side.operator in _ARITHMETIC:
        return [term for operand in side.operands for term in _terms(body, operand)]
    return [body.chain(side)]
