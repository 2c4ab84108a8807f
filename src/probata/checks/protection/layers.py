"""What stands between a request and its handler: decorators, dependencies, middleware and base classes."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.protection.demands import Demands
from probata.checks.protection.holders import Holders
from probata.checks.protection.syntax import bare, constants_in, links_of, statements
from probata.checks.reading.words import name_of, text_of, wording, words
from probata.core import ir
from probata.core.marks import Mark, MarkKind
from probata.core.messages import Message
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_DEPTH = 5


class Layer(NamedTuple):
    """One of those, or a check in the handler's own code."""

    path: str
    line: int
    wording: str
    guard: Guard | None = None
    own: FunctionInfo | ClassInfo | None = None
    """The project's code that it stands for."""
    setting: str = ""
    """The keyword, the variable or the call that lists it."""
    only: tuple[str, ...] = ()
    but: tuple[str, ...] = ()
    """The methods of a class that it holds for, or does not."""

    @property
    def is_public(self) -> bool:
        """It says that the route is open to all."""
        return not self.guard and not self.own and access_words().public.occur_in(self.wording)

    @property
    def strength(self) -> Strength | None:
        return self.guard.strength if self.guard else None

    @property
    def is_sure(self) -> bool:
        return bool(self.guard and self.guard.is_sure)

    def holds_for(self, method: str) -> bool:
        return method not in self.but and method in (self.only or [method])

    def doubted(self) -> "Layer":
        return self._replace(guard=self.guard and replace(self.guard, is_sure=False))

    def cited(self, note: Message) -> Mark:
        return Mark(MarkKind.SAFE, self.path, self.line, note)


class Layers:
    def __init__(self, demands: Demands, holders: Holders) -> None:
        self.demands, self.holders, self._words = demands, holders, access_words()
        self._identities, self.reader = demands.identities, demands.identities.reader
        self.of_class = cache(self._of_class)

    def of(self, place: FunctionInfo, expr: ir.Expr, line: int, setting: str = "") -> list[Layer]:
        """One for each thing that it lists. Under a `setting` that takes guards, a text names one."""
        found = self._listed(place, expr, setting, _DEPTH)
        return [one._replace(path=place.module.path, line=line) for one in found]

    def _listed(self, place: FunctionInfo, written: ir.Expr, setting: str, depth: int) -> Iterator[Layer]:
        name, (home, expr) = name_of(written), self.holders.followed(place, written)
        if not depth or (isinstance(expr, ir.Op) and expr.operator == "decorate"):
            home, expr = place, written
        mounting = self._words.mounting
        if isinstance(expr, ir.Op | ir.Concat) and depth:
            parts = expr.operands if isinstance(expr, ir.Op) else expr.parts
            found = [one for part in parts for one in self._listed(home, part, setting, depth - 1)]
            is_either = isinstance(expr, ir.Op) and expr.operator in ("|", "or")
            yield from (one.doubted() if is_either else one for one in found)
        elif isinstance(expr, ir.Container | ir.Index) and depth and not name_of(expr):
            for key, value in _entries(expr):
                if key is None or mounting.are_all_of(key):
                    yield from self._listed(home, value, key or setting, depth - 1)
        elif isinstance(expr, ir.Call) and mounting.are_all_of(name_of(expr)) and depth:
            for argument in (one for one in expr.arguments if not _is_metadata(expr, one)):
                yield from self._listed(home, argument.value, name_of(expr), depth - 1)
        elif setting and depth and (aliased := self._aliases.get(text_of(expr) or "")):
            found = [one for at, value in aliased for one in self._listed(at, value, setting, depth - 1)]
            by_name = self._judged(home, expr, name, setting)
            guard = by_name.guard or max(
                (one.guard for one in found if one.guard), key=_firmness, default=None
            )
            yield by_name._replace(guard=guard and replace(guard, name=text_of(expr) or ""))
        elif not isinstance(expr, ir.Const) or (setting and text_of(expr)):
            yield self._judged(home, expr, name, setting)

    @cached_property
    def _aliases(self) -> dict[str, list[tuple[FunctionInfo, ir.Expr]]]:
        """The middleware that each name in such a table stands for."""
        found: dict[str, list[tuple[FunctionInfo, ir.Expr]]] = {}
        said = self._words.routers
        for body in self.reader.bodies_with(*said.aliases_clues):
            tables = [
                one.value for one in body.assignments if said.aliases.are_all_of(name_of(one.targets[0]))
            ]
            tables += (
                one.arguments[0].value
                for one in body.calls
                if said.aliases.are_all_of(name_of(one)) and one.arguments
            )
            for table in (one for one in map(bare, tables) if isinstance(one, ir.Container)):
                for key, value in _entries(table):
                    found.setdefault(key or "", []).append((body.function, value))
        return {name: listed for name, listed in found.items() if name}

    def _judged(self, place: FunctionInfo, expr: ir.Expr, name: str, setting: str) -> Layer:
        meanings = self._identities.meanings(place, expr)
        guard = self.demands.of_mention(place, expr, meanings)
        if guard and name:
            guard = replace(guard, name=name)
        said = wording(expr.callee if isinstance(expr, ir.Call) else expr)
        return Layer(place.module.path, 0, said, guard, next(iter(meanings), None), setting)

    def given_to(self, place: FunctionInfo, call: ir.Call, but: ir.Node | None = None) -> list[Layer]:
        """The guards among a call's arguments. `but` is the one that holds the route."""
        name, found = name_of(call), []
        is_mounting = self._words.mounting.are_all_of(name) and not self._words.routers.prefixing.are_all_of(
            name
        )
        for argument in call.arguments:
            value, keyword = argument.value, argument.keyword
            if but is not None and any(node is but for node in walk(value)):
                continue
            if keyword is None or self._words.mounting.are_all_of(keyword):
                line = getattr(value, "line", call.line)
                found += self.of(place, value, line, keyword or (name if is_mounting else ""))
        return found

    def of_decorator(self, place: FunctionInfo, expr: ir.Expr, line: int) -> list[Layer]:
        """A decorator that registers a route may list guards too."""
        keywords = expr.arguments if isinstance(expr, ir.Call) else ()
        listing = [one for one in keywords if self._words.mounting.are_all_of(one.keyword or "")]
        found = [layer for one in listing for layer in self.of(place, one.value, line, one.keyword or "")]
        return found or self.of(place, expr, line)

    def of_decorators(self, function: FunctionInfo, routing: Sequence[ir.Op] = ()) -> list[Layer]:
        """`routing` has those that register it, whose names are a router's and no guard's."""
        return [
            layer
            for one in self.reader.decorators(function)
            for layer in self.of_decorator(function.parent or function, one.operands[0], one.line)
            if layer.setting or one not in routing
        ]

    def of_parameter(self, function: FunctionInfo, parameter: ir.Parameter) -> Iterator[Layer]:
        """What a framework runs to fill it."""
        if parameter.declared and (found := self.demands.of_extractor(function, parameter.declared)):
            own = self.reader.meaning(function, parameter.declared)
            layer = Layer(function.module.path, found.line, words(found.name), found, own)
            yield layer
            if isinstance(own, ClassInfo) and self._identities.reads_the_address(own):
                yield layer._replace(
                    line=own.body.code.line,
                    path=own.module.path,
                    guard=replace(found, strength=Strength.OWNER, is_sure=False),
                )
        for written in filter(None, (parameter.declared, parameter.default)):
            home, expr = self.holders.followed(function.parent or function, written)
            for call in (node for node in walk(expr) if isinstance(node, ir.Call)):
                if self._words.mounting.are_all_of(name_of(call)):
                    layers = self.of(home, call, function.code.line)
                    yield from (one._replace(path=function.module.path) for one in layers)

    def of_filters(self, handler: FunctionInfo) -> Iterator[Layer]:
        """Those that a front end has written out at its start. To skip a login marks it as public."""
        for statement, _, is_conditional in statements(handler.code.body):
            match statement:
                case ir.Op(
                    operator=ir.FILTER | ir.SKIPPED as kind,
                    operands=(ir.Const(value=str(path)), ir.Const(value=int(line)), expr),
                ):
                    meanings = self._identities.meanings(handler, expr)
                    guard = self.demands.of_mention(handler, expr, meanings, by_name=not meanings)
                    guard = guard or next(filter(None, map(self.demands.of_code, meanings)), None)
                    name = name_of(expr)
                    guard = guard and replace(guard, line=line, name=name)
                    said = "" if meanings and not guard and all(map(_only_loads, meanings)) else words(name)
                    layer = Layer(path, line, said, guard, next(iter(meanings), None))
                    if kind == ir.FILTER:
                        yield layer.doubted() if is_conditional else layer
                        yield from self._perhaps_more(layer, meanings)
                    elif layer.strength is Strength.LOGIN:
                        yield Layer(path, line, "public")

    def _perhaps_more(self, layer: Layer, meanings: list[FunctionInfo | ClassInfo]) -> Iterator[Layer]:
        """A filter that is sure to ask for a login may go on to ask for a right."""
        tests = (test for one in meanings for test in self.demands.tests_of(one) if not test.subject)
        more = max(tests, key=lambda test: test.strength.rank, default=None)
        if layer.guard and more and more.strength.rank > layer.guard.strength.rank:
            yield layer._replace(guard=replace(layer.guard, strength=more.strength, is_sure=False))

    def _of_class(self, owner: ClassInfo) -> list[Layer]:
        found: list[Layer] = []
        for ancestor in owner.lineage:
            # A class's setting takes the place of its bases'.
            settings = {
                one.setting for one in found if self._words.routers.overriding.are_all_of(one.setting)
            }
            found += (one for one in self._of_one_class(ancestor) if one.setting not in settings)
        return found

    def _of_one_class(self, owner: ClassInfo) -> Iterator[Layer]:
        place, path = owner.body, owner.module.path
        outside = place.parent or place
        for base in owner.code.bases:
            is_named = self._words.bases.occur_in(name_of(base))
            if self.demands.identities.declared_guard(outside, base) or (
                is_named and not self.reader.meaning(outside, base)
            ):
                yield from self.of(outside, base, place.code.line)
        registering = (one for one in self.reader.decorators(place) if _has_an_address(one.operands[0]))
        yield from self.of_decorators(place, list(registering))
        for statement in () if self.reader.program.language.runs_class_bodies else place.code.body:
            if isinstance(statement, ir.Call) and not _has_an_address(statement):
                yield from self.of_decorator(place, statement, statement.line)  # An annotation.
            elif isinstance(statement, ir.Assign):
                name, line = name_of(statement.targets[0]), statement.line
                if guard := self.demands.of_setting(statement):
                    yield Layer(path, line, words(name), guard)
                elif self._words.mounting.are_all_of(name):
                    listed = self.of(place, statement.value, line, name)
                    yield from listed or [Layer(path, line, "", setting=name)]
                elif self._words.mounting.are_all_of(name_of(statement.value)):
                    yield from self.of(place, statement.value, line)
        for name in owner.code.methods:
            if (method := owner.method(name)) and method.is_constructor:
                yield from self._of_constructor(method)
            elif method and self._words.hooks.are_all_of(name) and method not in self.reader.handlers:
                yield from self.of_decorators(method)
                if guard := self.demands.of_code(method):
                    yield Layer(path, guard.line, words(name), guard, method)

    def _of_constructor(self, method: FunctionInfo) -> Iterator[Layer]:
        """`$this->middleware("auth")->except("index")`."""
        for statement, _, is_conditional in statements(method.code.body):
            links = list(links_of(statement)) if isinstance(statement, ir.Call) else []
            if links and self._words.mounting.are_all_of(name_of(links[-1])):
                named = {
                    name_of(link): constants_in(link.arguments[0].value) for link in links if link.arguments
                }
                for layer in self.given_to(method, links[-1]):
                    layer = layer._replace(only=named.get("only", ()), but=named.get("except", ()))
                    yield layer.doubted() if is_conditional else layer


def _only_loads(code: FunctionInfo | ClassInfo) -> bool:
    """It sets fields for the handler, and calls nothing for its effect."""
    body = code.code.body if isinstance(code, FunctionInfo) else ()
    return bool(body) and all(
        isinstance(one, ir.Assign) or (isinstance(one, ir.Return) and isinstance(one.value, ir.Field))
        for one in body
    )


def _firmness(guard: Guard) -> tuple[bool, int]:
    return guard.is_sure, -guard.strength.rank


def _entries(expr: ir.Container | ir.Index) -> Iterator[tuple[str | None, ir.Expr]]:
    if isinstance(expr, ir.Index):
        yield None, expr.key
    else:
        yield from ((text_of(item.key), bare(item.value)) for item in expr.items)


def _is_metadata(call: ir.Call, argument: ir.Argument) -> bool:
    return bool(argument.keyword) and argument is not call.arguments[0]


def _has_an_address(expr: ir.Expr) -> bool:
    if not isinstance(expr, ir.Call):
        return False
    routers, name = access_words().routers, name_of(expr)
    return routers.controllers.are_all_of(name) or routers.prefixing.are_all_of(name)
