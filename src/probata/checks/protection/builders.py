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
_LOST = Way(is_whole=False)


class Mention(NamedTuple):
    function: FunctionInfo
    node: ir.Expr


class Builders:
    def __init__(self, layers: Layers, routers: Routers) -> None:
        self._layers, self._routers, self._reader = layers, routers, layers.reader
        self._words, self._identities = access_words().builders, layers.demands.identities
        self._parents, self._layers_of = cache(parents_in), cache(self._put_on_by)
        self._ways: dict[tuple[int, int], list[Way]] = {}
        self._handed_by: dict[FunctionInfo, Mention] = {}
        """While a router is followed through a helper, the call to which that gives it back."""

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
        return list(self._given(function, call, Way(address)))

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

    def _is_local(self, function: FunctionInfo, node: ir.Node) -> bool:
        code = function.code
        is_an_input = name_of(node) in (*code.captures, *(one.name for one in code.parameters))
        return isinstance(node, ir.Name) and (is_an_input or bool(self._reader.body(function).given(node)))

    def _outward(self, function: FunctionInfo, node: ir.Node) -> list[Way]:
        """From a value that holds routes to the root. All the routes in it share this."""
        caller = self._handed_by.get(function)
        if (key := (id(node), id(caller and caller.node))) not in self._ways:
            self._ways[key] = []  # Ends a cycle.
            self._ways[key] = list(islice(dict.fromkeys(self._onward(function, node)), _WAYS))
        return self._ways[key]

    def _onward(self, function: FunctionInfo, start: ir.Node) -> Iterator[Way]:
        parents, node, layers = self._parents(function), start, list[Layer]()
        while isinstance(member := parents.get(id(node)), ir.Field):
            link = parents.get(id(member))
            if not isinstance(link, ir.Call) or link.callee is not member:
                break
            node = link
            layers += self._layers_of(function, link)
        parent = parents.get(id(node))
        if parent is None and self._is_local(function, start):
            # To add more to a variable takes nothing anywhere.
            ways = [] if isinstance(node, ir.Call) and node.arguments and not layers else [Way()]
        elif parent is None:
            ways = self._dropped(function, node)
        elif isinstance(parent, ir.Return):
            ways = self._from_callers(function)
        elif isinstance(parent, ir.Assign):
            ways = self._read(function, name_of(parent.targets[0]), parent.value, parent.line)
        elif isinstance(parent, ir.Call) and parent.callee is not node:
            ways = self._handed(function, parent, node)
        else:
            ways = self._outward(function, parent)
        return _behind(Way("", tuple(layers)), ways)

    def _handed(self, function: FunctionInfo, call: ir.Call, node: ir.Node) -> list[Way]:
        """A function of the project that is given a router goes on building it."""
        callee = self._reader.meaning(function, call)
        if not isinstance(callee, FunctionInfo):
            return list(self._given(function, call, Way()))
        names = (one.name for one in callee.code.parameters[callee.takes_receiver :])
        given = [name for name, one in zip(names, call.arguments, strict=False) if one.value is node]
        self._handed_by[callee] = Mention(function, call)
        ways = self._read(callee, given[0], None, 0) if given else [_LOST]
        self._handed_by.pop(callee, None)
        return ways

    def _given(self, function: FunctionInfo, call: ir.Call, way: Way) -> Iterator[Way]:
        """A scope's own address and layers hold for what it is given later too."""
        if self._words.prefixing.are_all_of(name_of(call)) and call.arguments[1:]:
            way = way.under(self._routers.text_given(function, call) or "", [])
        links = self._links_to(function, call)
        if self._words.scopes.are_all_of(name_of(links[-1])):
            way = way.under(self._routers.text_given(function, links[-1]) or "", [])
        earlier = (link for link in links[1:] if self._words.enclosing.are_all_of(name_of(link)))
        way = way.under("", [layer for link in earlier for layer in self._layers_of(function, link)])
        return _behind(way, self._outward(function, call))

    def _links_to(self, function: FunctionInfo, call: ir.Call) -> list[ir.Call]:
        """From the last, and on through those that made the variable on which they start."""
        links: list[ir.Call] = []
        made: ir.Expr | None = call
        while isinstance(made, ir.Call):
            links += links_of(made)
            callee = links[-1].callee
            given = self._reader.body(function).given(callee.base) if isinstance(callee, ir.Field) else None
            made = given and bare(given)
        return links

    def _dropped(self, function: FunctionInfo, statement: ir.Node) -> list[Way]:
        """The routes are served, or else are now in the variable on which the statement starts."""
        callee = [*links_of(statement)][-1].callee if isinstance(statement, ir.Call) else None
        holder = callee.base if isinstance(callee, ir.Field) else None
        if not (isinstance(holder, ir.Name) and self._is_local(function, holder)):
            return [Way()]
        given = self._reader.body(function).given(holder)
        return (
            self._read(function, holder.name, given, holder.line + 1)
            if given
            else self._from_callers(function)
        )

    def _read(self, function: FunctionInfo, name: str, value: ir.Expr | None, line: int) -> list[Way]:
        """From this line on the routes are in a variable, which was last given this value.

        Where a branch gives it another, they may still be there as they were.
        """
        body, holding = self._reader.body(function), {id(value)}
        conditional = {id(one.statement) for one in statements(function.code.body) if one.is_conditional}
        for later in (one for one in body.assignments if name_of(one.targets[0]) == name and one.line > line):
            if id(later) not in conditional:
                break
            holding.add(id(later.value))
        targets = {id(one.targets[0]) for one in body.assignments}
        uses = (one for one in walk(function.code.body) if isinstance(one, ir.Name) and one.name == name)
        reads = (one for one in uses if one.line >= line and id(one) not in targets)
        ways = [
            way for one in reads if id(body.given(one)) in holding for way in self._outward(function, one)
        ]
        return ways or [_LOST]

    def _from_callers(self, function: FunctionInfo) -> list[Way]:
        """It returns the routes, or puts them on what it is given."""
        if caller := self._handed_by.get(function):
            return self._outward(*caller)
        mentions = self._mentions.get(function) or self._layers.holders.calls_of(function)
        ways = [way for by, node in mentions for way in self._outward(by, node)]
        is_the_root = self._reader.decorators(function) or function.code.name == "main"
        return ways or [Way() if is_the_root else _LOST]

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
            return [one._replace(guard=guard) for one in found]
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


def _behind(inner: Way, ways: list[Way]) -> Iterator[Way]:
    return (inner.under(one.address, list(one.layers))._replace(is_whole=one.is_whole) for one in ways)
