"""Follows a route out through routers that are values, each built by a chain of calls on the last.

In `Router::new().route("/a", get(view)).layer(guard)`, the call that is given a route adds to its address,
and a layer stands before all that the router holds by then.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.layers import Layer, Layers
from probata.checks.protection.routers import Routers, Way
from probata.checks.protection.syntax import bare, links_of, parents_in, statements
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.traversal import walk
from probata.flow.domain.values import Instance
from probata.program.entities import ClassInfo, FunctionInfo

_WAYS = 4
_STEPS = 300


class Mention(NamedTuple):
    function: FunctionInfo
    node: ir.Expr


class Builders:
    def __init__(self, layers: Layers, routers: Routers) -> None:
        self._layers, self._routers, self._reader = layers, routers, layers.reader
        self._words, self._identities = access_words().builders, layers.demands.identities
        self._parents, self._layers_of = cache(parents_in), cache(self._put_on_by)

    def registrations(self, handler: FunctionInfo) -> list[tuple[FunctionInfo, ir.Call]]:
        """The calls that are given it."""
        parents = (
            (by, self._parents(by).get(id(node)), node) for by, node in self._mentions.get(handler, ())
        )
        return [
            (by, call) for by, call, node in parents if isinstance(call, ir.Call) and call.callee is not node
        ]

    def ways_from(self, function: FunctionInfo, call: ir.Call, address: str) -> list[Way]:
        """`call` is given the handler."""
        return list(islice(self._given(function, call, Way(address)), _WAYS))

    @cached_property
    def _mentions(self) -> dict[FunctionInfo, list[Mention]]:
        """Where each function is named or written, in the code that builds routers."""
        found: dict[FunctionInfo, list[Mention]] = {}
        for function in self._setting_up:
            for node in walk(function.code.body):
                if isinstance(node, ir.Name | ir.Field | ir.Closure) and not self._is_local(function, node):
                    meaning = self._reader.meaning(function, node)
                    if isinstance(meaning, FunctionInfo):
                        found.setdefault(meaning, []).append(Mention(function, node))
        return found

    @cached_property
    def _setting_up(self) -> list[FunctionInfo]:
        found = dict.fromkeys(self._reader.texts.functions_with(*self._words.clues))
        return [one for one in found | dict.fromkeys(one.parent for one in found) if one and one.is_callable]

    def _is_local(self, function: FunctionInfo, node: ir.Expr) -> bool:
        code = function.code
        is_an_input = name_of(node) in (*code.captures, *(one.name for one in code.parameters))
        return isinstance(node, ir.Name) and (is_an_input or bool(self._reader.body(function).given(node)))

    def _outward(self, function: FunctionInfo, node: ir.Node, way: Way) -> Iterator[Way]:
        """The route is in this node's value."""
        parents = self._parents(function)
        # A chain may be long, so its links are not followed by recursion.
        while isinstance(member := parents.get(id(node)), ir.Field):
            link = parents.get(id(member))
            if not isinstance(link, ir.Call) or link.callee is not member:
                break
            node, way = link, way.under("", self._layers_of(function, link))
        if id(node) in way.passed or len(way.passed) > _STEPS:
            return
        parent, way = parents.get(id(node)), way._replace(passed=way.passed | {id(node)})
        if parent is None:
            yield from self._dropped(function, node, way)
        elif isinstance(parent, ir.Return):
            yield from self._from_callers(function, way)
        elif isinstance(parent, ir.Assign):
            yield from self._assigned(function, parent, way)
        elif isinstance(parent, ir.Call) and parent.callee is not node:
            yield from self._handed(function, parent, node, way)
        else:
            yield from self._outward(function, parent, way)

    def _handed(self, function: FunctionInfo, call: ir.Call, node: ir.Node, way: Way) -> Iterator[Way]:
        """A function of the project that is given a router goes on building it."""
        callee = self._reader.meaning(function, call)
        if not isinstance(callee, FunctionInfo):
            yield from self._given(function, call, way)
            return
        names = (one.name for one in callee.code.parameters[callee.takes_receiver :])
        given = [name for name, one in zip(names, call.arguments, strict=False) if one.value is node]
        yield from self._read(callee, given[0], None, way) if given else [way._replace(is_whole=False)]

    def _given(self, function: FunctionInfo, call: ir.Call, way: Way) -> Iterator[Way]:
        """A scope's own address and layers hold for what it is given later too."""
        links = list(links_of(call))
        if self._words.prefixing.are_all_of(name_of(call)) and call.arguments[1:]:
            way = way.under(self._routers.text_given(function, call) or "", [])
        start = self._start_of(function, links)
        if self._words.scopes.are_all_of(name_of(start[-1])):
            way = way.under(self._routers.text_given(function, start[-1]) or "", [])
        earlier = (link for link in start[1:] if self._words.enclosing.are_all_of(name_of(link)))
        way = way.under("", [layer for link in earlier for layer in self._layers_of(function, link)])
        yield from self._outward(function, call, way)

    def _start_of(self, function: FunctionInfo, links: list[ir.Call]) -> list[ir.Call]:
        """With the links that made the variable on which they start."""
        callee = links[-1].callee
        earlier = self._reader.body(function).given(callee.base) if isinstance(callee, ir.Field) else None
        if isinstance(made := earlier and bare(earlier), ir.Call) and len(links) < _STEPS:
            return self._start_of(function, [*links, *links_of(made)])
        return links

    def _dropped(self, function: FunctionInfo, statement: ir.Node, way: Way) -> Iterator[Way]:
        """The route is served, or else it is now in the variable on which the statement starts."""
        callee = [*links_of(statement)][-1].callee if isinstance(statement, ir.Call) else None
        holder = callee.base if isinstance(callee, ir.Field) else None
        if not (isinstance(holder, ir.Name) and self._is_local(function, holder)):
            yield way
        elif given := self._reader.body(function).given(holder):
            yield from self._read(function, holder.name, given, way, after=holder.line)
        else:
            yield from self._from_callers(function, way)

    def _assigned(self, function: FunctionInfo, assignment: ir.Assign, way: Way) -> Iterator[Way]:
        if not isinstance(target := assignment.targets[0], ir.Name):
            yield way._replace(is_whole=False)
            return
        yield from self._read(function, target.name, assignment.value, way, after=assignment.line)

    def _read(
        self, function: FunctionInfo, name: str, value: ir.Expr | None, way: Way, after: int = 0
    ) -> Iterator[Way]:
        """The route is in a variable, which was last given this value. Other branches may give it others."""
        body, ways = self._reader.body(function), list[Way]()
        conditional = {id(one.statement) for one in statements(function.code.body) if one.is_conditional}
        holding = {id(value)}
        for assignment in body.assignments:
            if name_of(assignment.targets[0]) == name and assignment.line > after:
                if id(assignment) not in conditional:
                    break
                holding.add(id(assignment.value))
        targets = {id(one.targets[0]) for one in body.assignments}
        for node in walk(function.code.body):
            is_a_read = isinstance(node, ir.Name) and node.name == name and id(node) not in targets
            if (
                is_a_read
                and isinstance(node, ir.Name)
                and node.line >= after
                and id(body.given(node)) in holding
            ):
                ways += islice(self._outward(function, node, way), _WAYS)
        yield from list({(one.address, one.layers): one for one in ways}.values()) or [
            way._replace(is_whole=False)
        ]

    def _from_callers(self, function: FunctionInfo, way: Way) -> Iterator[Way]:
        """It returns the route, or puts it on what it is given."""
        mentions = self._mentions.get(function, [])
        calls = (Mention(*one) for one in self._layers.holders.calls_of(function) if not mentions)
        ways = (one for by, node in (*mentions, *calls) for one in self._outward(by, node, way))
        is_the_root = bool(self._reader.decorators(function)) or function.code.name == "main"
        yield from list(islice(ways, _WAYS)) or [way._replace(is_whole=is_the_root)]

    def _put_on_by(self, function: FunctionInfo, link: ir.Call) -> list[Layer]:
        """The innermost first. One argument may be a stack of layers, which is built in the same way."""
        if not self._words.layering.are_all_of(name_of(link)) or not link.arguments:
            return []
        home, value = self._layers.holders.followed(function, link.arguments[-1].value)
        if isinstance(value, ir.Call) and self._words.layering.are_all_of(name_of(value)):
            stack = (one for one in links_of(value) if one is not link)
            return [layer for one in stack for layer in self._layers_of(home, one)]
        found = self._layers.of(home, value, getattr(value, "line", link.line))
        guards = filter(None, map(self._layers.demands.of_code, self._services_of(home, value)))
        if guard := next(guards, None):
            return [one._replace(guard=one.guard or guard) for one in found]
        return found

    def _services_of(self, function: FunctionInfo, layer: ir.Expr) -> Iterator[ClassInfo]:
        """A layer of the project's own makes an object that is called for each request."""
        kinds = self._identities.seen(function).value_of(layer).types
        for owner in (kind.of if isinstance(kind, Instance) else kind for kind in kinds):
            for ancestor in owner.lineage if isinstance(owner, ClassInfo) else ():
                for name in filter(self._words.making.are_all_of, ancestor.code.methods):
                    maker = ancestor.module.functions[ancestor.code.methods[name]]
                    made = (self._reader.meaning(maker, call) for call in self._reader.body(maker).calls)
                    yield from (one for one in made if isinstance(one, ClassInfo))
