"""Follows a route out through its routers and groups, which give it more address and more guards."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.holders import Holder
from probata.checks.protection.layers import Layer, Layers
from probata.checks.protection.syntax import bare, links_of, parents_in
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo, Namespace

_WAYS = 4
_STEPS = 24

Mounted = Holder | FunctionInfo | ClassInfo | ModuleInfo


class Way(NamedTuple):
    """From a route toward the application's root."""

    address: str = ""
    layers: tuple[Layer, ...] = ()
    """The innermost first."""
    is_whole: bool = True
    """It was followed to the root."""
    passed: frozenset[object] = frozenset()

    def under(self, prefix: str, layers: list[Layer]) -> "Way":
        return self._replace(address=joined(prefix, self.address), layers=(*self.layers, *layers))


class _Use(NamedTuple):
    """A guard that is put on a router."""

    function: FunctionInfo
    line: int
    name: str
    prefix: str
    layers: list[Layer]


def joined(prefix: str, rest: str) -> str:
    if not (prefix and rest):
        return prefix or rest
    return f"{prefix.rstrip('/$')}/{rest.lstrip('^/')}"


class Routers:
    def __init__(self, layers: Layers) -> None:
        self._layers, self._holders, self._reader = layers, layers.holders, layers.reader
        self._words, self._mounting = access_words().routers, access_words().mounting
        self._parents = cache(parents_in)
        self._handed_on = cache(self._handed_on_in)

    def ways_from(self, function: FunctionInfo, call: ir.Expr, address: str) -> list[Way]:
        """`call` registers the route."""
        return list(islice(self._registered(function, call, Way(address)), _WAYS))

    def ways_of(self, mounted: Mounted, address: str) -> list[Way]:
        """Of a class or a function that is handed to a router as it is."""
        return list(islice(self._mounted(mounted, Way(address), is_a_root=False), _WAYS))

    def wrappers_of(self, handler: FunctionInfo) -> Iterator[Layer]:
        """The calls around a handler where it is written, as in `GET = withLogin(function () {})`."""
        outer = handler.parent
        node: ir.Node | None = self._closure_of(handler)
        while outer and node and (node := self._parents(outer).get(id(node))):
            if isinstance(node, ir.Call):
                if isinstance(node.callee, ir.Field) and self.text_given(outer, node) is not None:
                    return
                yield from self._layers.of(outer, node, node.line)

    def links_after(self, function: FunctionInfo, call: ir.Call) -> Iterator[ir.Call]:
        """Those that say more of its route, as in `handle("/a", view).Methods("GET")`."""
        parents = self._parents(function)
        while isinstance(member := parents.get(id(call)), ir.Field):
            after = parents.get(id(member))
            if not isinstance(after, ir.Call) or name_of(after).lower() != "methods":
                return
            yield (call := after)

    @cached_property
    def guards(self) -> list[Layer]:
        """All that are put on any router."""
        uses = (use for uses in self._uses.values() for use in uses)
        return [layer for use in uses for layer in use.layers if layer.guard]

    def text_given(self, function: FunctionInfo, call: ir.Call) -> str | None:
        """The text that its first argument is, or ends in."""
        given = [one.value for one in call.arguments[:1] if one.keyword in (None, "value", "path")]
        return self._text(function, given[0]) if given else None

    def _text(self, function: FunctionInfo, expr: ir.Expr) -> str | None:
        _, expr = self._holders.followed(function, expr)
        if isinstance(expr, ir.Concat | ir.Op) and (
            parts := [one for one in walk(expr) if type(one) is ir.Const]
        ):
            return text_of(parts[-1])
        return text_of(expr.items[0].value if isinstance(expr, ir.Container) and _is_a_list(expr) else expr)

    def _registered(self, function: FunctionInfo, call: ir.Expr, way: Way) -> Iterator[Way]:
        """The route is put on the call's receiver. With none, it is in the call's result."""
        callee = call.callee if isinstance(call, ir.Call) else call
        router = callee.base if isinstance(callee, ir.Field) else None
        while isinstance(router := router and bare(router), ir.Call):
            way = self._through(function, router, way)
            router = router.callee.base if isinstance(router.callee, ir.Field) else None
        if router and (holder := self._holders.of(function, router)):
            yield from self._held(holder, way, (function, getattr(call, "line", 0)))
        else:
            yield from self._outward(function, call, way)

    def _through(self, function: FunctionInfo, call: ir.Call, way: Way, but: ir.Node | None = None) -> Way:
        """A call that makes a router, a group or a mount."""
        name, words = name_of(call), self._words
        keyed = [(one.keyword, one.value) for one in call.arguments]
        options = (one for _, value in keyed if isinstance(one := bare(value), ir.Container))
        keyed += [(text_of(item.key), item.value) for one in options for item in one.items]
        prefixes = (
            self._text(function, value) for key, value in keyed if words.prefixes.are_all_of(key or "")
        )
        prefix = next(prefixes, None) or (
            words.prefixing.are_all_of(name) and self.text_given(function, call)
        )
        if not prefix and words.prefixing.are_all_of(name):
            prefix = next((text for _, one in keyed[1:2] if (text := text_of(one)) and text[0] == "/"), None)
        takes_guards = words.mounts.are_all_of(name) or self._mounting.are_all_of(name)
        layers = [one for one in self._layers.given_to(function, call, but) if takes_guards or one.setting]
        if isinstance(own := self._reader.meaning(function, call), ClassInfo):
            layers += self._of_own_router(own)
        return way.under(prefix or "", layers)

    def _of_own_router(self, owner: ClassInfo) -> Iterator[Layer]:
        """A subclass of a library's router may give that its guards."""
        for method in filter(None, (one.method(ir.CONSTRUCTOR) for one in owner.lineage)):
            for call in self._reader.body(method).calls:
                yield from (one for one in self._layers.given_to(method, call) if one.guard and one.setting)

    def _held(self, holder: Holder, way: Way, at: tuple[FunctionInfo, int]) -> Iterator[Way]:
        """`at` is where the route is put on it."""
        if holder in way.passed or len(way.passed) > _STEPS:
            return
        used = [layer for use in self._uses.get(holder, ()) for layer in self._in_force(use, way, at)]
        way = way.under("", used)._replace(passed=way.passed | {holder})
        values = self._holders.values(holder)
        if holder.position is not None and not values:
            yield from self._statement_of(holder.scope, way)
            return
        if holder.position is None:
            values = [one for one in values if isinstance(bare(one[1]), ir.Call)][:1]
        for function, value in values:
            yield from self._made(function, bare(value), holder, way)
        if not values:
            yield from self._mounted(holder, way, is_a_root=False)

    def _made(self, function: FunctionInfo, value: ir.Expr, holder: Holder, way: Way) -> Iterator[Way]:
        """A group is made from its parent. Any other router is mounted, or is the root."""
        if not isinstance(value, ir.Call):
            other = self._holders.of(function, value)
            yield from self._held(other, way, (function, getattr(value, "line", 0))) if other else [way]
            return
        way, start = self._through(function, value, way), [*links_of(value)][-1].callee
        if isinstance(start, ir.Field) and self._holders.of(function, start.base):
            yield from self._registered(function, value, way)
        else:
            for link in [*links_of(value)][1:]:
                way = self._through(function, link, way)
            is_a_part = self._words.parts.are_all_of(name_of(start)) or self._reader.meaning(function, start)
            yield from self._mounted(holder, way, is_a_root=not is_a_part)

    def _in_force(self, use: _Use, way: Way, at: tuple[FunctionInfo, int]) -> list[Layer]:
        if not way.address.lstrip("^/").startswith(use.prefix.strip("/*")):
            return []
        if use.function is at[0] and use.line > at[1] and use.name.lower() in self._words.ordered:
            return [] if use.name in self._words.ordered else [one.doubted() for one in use.layers]
        return use.layers

    def _mounted(self, mounted: Mounted, way: Way, *, is_a_root: bool) -> Iterator[Way]:
        places = self._mounts.get(mounted, [])
        if isinstance(mounted, Holder):
            places = places or self._passed_on(mounted)
        ways = (one for function, node in places for one in self._outward(function, node, way))
        yield from list(islice(ways, _WAYS)) or [way._replace(is_whole=way.is_whole and is_a_root)]

    def _passed_on(self, holder: Holder) -> list[tuple[FunctionInfo, ir.Node]]:
        """Where its own function returns it, or hands it to what may be a wrapper."""
        return [(holder.scope, one) for one in self._handed_on(holder.scope).get(holder.name, ())]

    def _handed_on_in(self, function: FunctionInfo) -> dict[str, list[ir.Name]]:
        body, parents = self._reader.body(function), self._parents(function)
        given = [one.value for one in body.returns]
        given += [one.value for call in body.calls for one in call.arguments if id(call) in parents]
        found: dict[str, list[ir.Name]] = {}
        for one in (one for one in given if isinstance(one, ir.Name)):
            found.setdefault(one.name, []).append(one)
        return found

    def _outward(self, function: FunctionInfo, node: ir.Node, way: Way) -> Iterator[Way]:
        """The route is in this node's value."""
        if id(node) in way.passed:
            return
        parent, way = self._parents(function).get(id(node)), way._replace(passed=way.passed | {id(node)})
        if parent is None:
            yield from self._statement_of(function, way)
        elif isinstance(parent, ir.Return):
            calls = self._holders.calls_of(function)
            ways = [one for caller, call in calls[:_WAYS] for one in self._outward(caller, call, way)]
            yield from ways or [way]
        elif isinstance(parent, ir.Assign):
            yield from self._assigned(function, parent, way)
        elif isinstance(parent, ir.Call):
            yield from self._handed(function, parent, node, way)
        else:
            yield from self._outward(function, parent, way)

    def _assigned(self, function: FunctionInfo, assignment: ir.Assign, way: Way) -> Iterator[Way]:
        holder = self._holders.of(function, assignment.targets[0])
        if not function.parent and holder not in self._mounts:
            yield from self._mounted(function.module, way, is_a_root=True)
        else:
            yield from self._mounted(holder, way, is_a_root=True) if holder else [way]

    def _handed(self, function: FunctionInfo, call: ir.Call, node: ir.Node, way: Way) -> Iterator[Way]:
        name, words = name_of(call), self._words
        if node is call.callee:  # As in `get("/a", view).middleware("auth")`.
            is_for_it = self._mounting.are_all_of(name)
            yield from self._outward(function, call, self._through(function, call, way) if is_for_it else way)
        elif words.including.are_all_of(name):
            yield from self._outward(function, call, self._through(function, call, way, node))
        elif (
            not self._layers.demands.identities.meanings(function, call)
            and isinstance(call.callee, ir.Field)
            and (words.mounts.are_all_of(name) or words.prefixing.are_all_of(name))
        ):
            yield from self._registered(function, call, self._through(function, call, way, node))
        else:
            wrappers = [one for one in self._layers.of(function, call, call.line) if one.guard]
            yield from self._outward(function, call, way.under("", wrappers))

    def _statement_of(self, function: FunctionInfo, way: Way) -> Iterator[Way]:
        """The route is registered by running this function."""
        if function.parent is None:
            yield from self._mounted(function.module, way, is_a_root=True)
        elif function not in self._mounts and (closure := self._closure_of(function)):
            yield from self._outward(function.parent, closure, way)
        else:
            yield from self._mounted(
                function, way, is_a_root=not function.code.parameters[function.takes_receiver :]
            )

    def _closure_of(self, function: FunctionInfo) -> ir.Closure | None:
        closures = self._reader.body(function.parent).closures if function.parent else []
        return next((one for one in closures if function.module.functions[one.function] is function), None)

    @cached_property
    def _setting_up(self) -> list[FunctionInfo]:
        return list(self._reader.texts.functions_with(*self._words.clues))

    @cached_property
    def _uses(self) -> dict[Holder | None, list[_Use]]:
        found: dict[Holder | None, list[_Use]] = {}
        for function in self._setting_up:
            for callee, use in self._uses_in(function):
                found.setdefault(self._holders.of(function, callee.base), []).append(use)
        return found

    def _uses_in(self, function: FunctionInfo) -> Iterator[tuple[ir.Field, _Use]]:
        body, parents = self._reader.body(function), self._parents(function)
        for call in body.calls:
            if isinstance(call.callee, ir.Field) and self._words.uses.are_all_of(call.callee.name):
                callee, prefix = call.callee, self.text_given(function, call) or ""
                while isinstance(callee.base, ir.Call) and isinstance(callee.base.callee, ir.Field):
                    callee = callee.base.callee
                layers = self._layers.given_to(function, call)
                if not isinstance(parents.get(id(call)), ir.Field) or callee.name == "use":
                    prefix = prefix if prefix.startswith("/") else ""
                    yield callee, _Use(function, call.line, call.callee.name, prefix, layers)
        for decorated in body.decorations:
            hook, inner = decorated.operands
            hook = hook.callee if isinstance(hook, ir.Call) else hook
            if isinstance(hook, ir.Field) and self._words.uses.are_all_of(hook.name):
                layers = self._layers.of(function, inner, decorated.line)
                at_tests = [one._replace(line=one.guard.line) if one.guard else one for one in layers]
                yield hook, _Use(function, decorated.line, hook.name, "", at_tests)

    @cached_property
    def _mounts(self) -> dict[Mounted | None, list[tuple[FunctionInfo, ir.Node]]]:
        """The arguments that hand each thing to a router."""
        found: dict[Mounted | None, list[tuple[FunctionInfo, ir.Node]]] = {}
        words = self._words
        for function in self._setting_up:
            taken = set[int]()
            for call in self._reader.body(function).calls:
                if any(
                    one.are_all_of(name_of(call)) for one in (words.mounts, words.including, words.prefixing)
                ):
                    for node in (one for given in call.arguments for one in _held_in(given.value)):
                        if id(node) not in taken and (mounted := self._meant(function, node)):
                            taken.add(id(node))
                            found.setdefault(mounted, []).append((function, node))
        return found

    def _meant(self, function: FunctionInfo, node: ir.Expr) -> Mounted | None:
        if isinstance(node, ir.Const):
            return self._modules.get((text_of(node) or "").strip("/"))
        if own := self._reader.meaning(function, node):
            return own
        if holder := self._holders.of(function, node):
            return holder
        if isinstance(meaning := self._holders.meaning(function, node), Namespace):
            return self._reader.program.module_of(meaning)
        return self._holders.of(function, node.base) if isinstance(node, ir.Field) else None

    @cached_property
    def _modules(self) -> dict[str, ModuleInfo]:
        """By the texts that name one: the end of its path, with slashes or with dots."""
        found: dict[str, ModuleInfo] = {}
        for module in sorted(self._reader.modules, key=lambda one: (-len(one.path), one.path)):
            parts = module.path.split("/")
            for ending in ("/".join(parts[start:]) for start in range(len(parts) - 1)):
                found[ending] = found[ending.rpartition(".")[0].replace("/", ".")] = module
        return found


def _held_in(value: ir.Expr) -> Iterator[ir.Expr]:
    """What an argument may hand over: itself, or what it wraps."""
    value = bare(value)
    if isinstance(value, ir.Name | ir.Field | ir.Import | ir.Const):
        yield value
    elif isinstance(value, ir.Call):
        if isinstance(value.callee, ir.Field) and not value.arguments:
            yield value.callee.base
        yield from (inner for one in value.arguments for inner in _held_in(one.value))
    elif isinstance(value, ir.Container) and _is_a_list(value):
        yield from (inner for item in value.items for inner in _held_in(item.value))


def _is_a_list(container: ir.Container) -> bool:
    return bool(container.items) and container.items[0].key is None
