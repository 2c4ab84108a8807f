"""The application's route table. Each entry is worked out only as far as some check asks."""

import re
from collections.abc import Iterator
from functools import cached_property

from probata.catalog.access_words import access_words
from probata.checks.protection.ambient import Ambient
from probata.checks.protection.calls import Change, change_in
from probata.checks.protection.conduct import Access, Conduct
from probata.checks.protection.events import USER, Inputs, Sent, Stories
from probata.checks.protection.generic import GenericView, generic_views
from probata.checks.protection.holders import CallGraph, Holders
from probata.checks.protection.identity import Identities
from probata.checks.protection.layers import Layer, Layers
from probata.checks.protection.records import Kinds, Records, singular
from probata.checks.protection.refusals import Refusals
from probata.checks.protection.registrations import Registration, Registrations
from probata.checks.protection.routers import Routers, Way, joined
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, text_of, words
from probata.core import ir
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.protection import Effect, Guard, Strength
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_METHODS = frozenset(("GET", "POST", "PUT", "PATCH", "DELETE"))


class RouteTable:
    def __init__(self, reader: Reader, graph: CallGraph) -> None:
        self.reader, self.identities = reader, Identities(reader)
        self.refusals, self.kinds = Refusals(self.identities), Kinds(self.identities)
        self.layers = Layers(self.refusals, Holders(self.identities, graph))
        self.routers, self.ambient = Routers(self.layers), Ambient(self.layers)
        self.registrations, self.stories = Registrations(self.layers), Stories(self.refusals, self.kinds)
        routes = (Route(function, self) for function in reader.handlers)
        views = (Route(owner.body, self, view) for owner, view in generic_views(reader))
        self.routes = [*(route for route in routes if not route.is_middleware), *views]

    @cached_property
    def has_unplaced_guards(self) -> bool:
        """One is put on a router to which no route was followed, so it may stand before any."""
        placed = {(one.path, one.line) for route in self.routes for way in route.ways for one in way.layers}
        placed.update((one.path, one.line) for route in self.routes for one in route.wrappers)
        return any((one.path, one.line) not in placed for one in self.routers.guards)


class Route:
    def __init__(self, function: FunctionInfo, table: RouteTable, generic: GenericView | None = None) -> None:
        """For a generic view, `function` is the body of its class."""
        self.function, self.generic = function, generic
        self._table, self._reader, self._words = table, table.reader, access_words()
        self._handlers = self._reader.handlers.get(function, [])
        self.framework = self._handlers[0].entry.id if self._handlers else "django"
        self._registrars = [handler.registrar for handler in self._handlers if handler.registrar]
        self.places = [registrar.at for registrar in self._registrars]

    @property
    def body(self) -> Body:
        return self._reader.body(self.function)

    @cached_property
    def variables(self) -> list[str]:
        return self._reader.route_variables(self.function)

    @cached_property
    def paths(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(way.address for way in self.ways if way.address))

    @property
    def written_paths(self) -> tuple[str, ...]:
        """Where it is registered, without its routers' prefixes."""
        written = (text_of(one.call.arguments[0].value) for one in self._calls)
        known = (path for registrar in self._registrars for path in registrar.paths)
        return tuple(dict.fromkeys((*known, *(path for path in written if path and path not in _METHODS))))

    @property
    def title(self) -> str:
        return (
            " ".join((*sorted(self.methods), self.paths[0])) if self.paths else f"{self.function.code.name}()"
        )

    @cached_property
    def methods(self) -> frozenset[str]:
        """Empty if it takes any, or they are not known."""
        registering = [*(one.operands[0] for one in self._routing), *(one.call for one in self._calls)]
        calls = [one for one in registering if isinstance(one, ir.Call)]
        calls += (
            link for one in self._calls for link in self._table.routers.links_after(one.caller, one.call)
        )
        given = (one for call in calls for one in call.arguments if not (one.keyword or "")[:1].isupper())
        nodes = [node for one in given for node in walk(one.value) if isinstance(node, ir.Const | ir.Field)]
        said = [
            (text_of(node) or name_of(node)).partition(" ")[0]
            for node in nodes
            if not name_of(node).islower()
        ]
        said = [one for one in said if one.isupper() or not self._calls]
        said += (word for expr in registering for word in words(name_of(expr)).split())
        name = self.function.code.name
        said.append(
            name.rpartition(".")[2] if self.function.owner and not self._routing else name * name.isupper()
        )
        found = _METHODS.intersection(one.upper() for one in said)
        is_default = any(
            name_of(one.operands[0]) == "route" and "methods" not in _keywords(one) for one in self._routing
        )
        return found | {"GET"} if is_default else found

    @cached_property
    def name(self) -> str:
        """The words of its function and of its paths."""
        return ", ".join(map(words, (self.function.code.name, *self.fixed_parts)))

    @cached_property
    def fixed_parts(self) -> list[str]:
        """Of its addresses, but for those that only say which interface they are of."""
        parts = (part for path in self.paths for part in path.lstrip("^").split("/") if part[:1].isalpha())
        return [part for part in parts if not re.fullmatch(r"api|v\d+", part)]

    @cached_property
    def change(self) -> Change | None:
        """The gravest that it makes, or that what it calls does."""
        changes = filter(None, map(change_in, self._reader.near(self.body)))
        return max(changes, key=lambda change: change.destroys, default=None)

    @cached_property
    def idle(self) -> list[Layer]:
        """Guards that wrap it only after it has been registered, and so never run."""
        return [layer for layer in self._decorators if layer.guard and layer.line < self._registered_at]

    @cached_property
    def wrappers(self) -> list[Layer]:
        """Its own layers that run before it."""
        layers, function = self._table.layers, self.function
        name = function.code.name.rpartition(".")[2]
        given = [list(self._table.registrations.layers_of(one, function)) for one in self._calls]
        own = [
            *(layer for layer in self._decorators if layer.line >= self._registered_at),
            *min(given, key=_rank, default=[]),
            *(() if self._calls else self._table.routers.wrappers_of(function)),
            *(layer for one in function.code.parameters for layer in layers.of_parameter(function, one)),
            *(Layer(at.path, at.line, "", _login_at(at)) for one in self._handlers[:1] if (at := one.guard)),
        ]
        replaced = {one.setting for one in own if self._words.routers.overriding.are_all_of(one.setting)}
        inherited = layers.of_class(function.owner) if function.owner else []
        return own + [
            layer
            for layer in inherited
            if layer.setting not in replaced and name not in layer.but and name in (layer.only or [name])
        ]

    @cached_property
    def ways(self) -> list[Way]:
        """One for each place where it is registered, and each router that leads there."""
        routers, owner = self._table.routers, self.function.owner
        addresses = [_without_method(path) for one in self._registrars for path in one.paths]
        ways: list[Way] = []
        for caller, call, _ in self._calls:
            written = [path for one in self._registrars if one.at.line == call.line for path in one.paths]
            address = written[0] if written else routers.text_given(caller, call) or ""
            ways += routers.ways_from(caller, call, _without_method(address))
        for holder, decorator in self._registering_decorators():
            for address in addresses or [
                (isinstance(decorator, ir.Call) and routers.text_given(holder, decorator)) or ""
            ]:
                ways += routers.ways_from(holder, decorator, joined(self._prefix_of_class, address))
        if not ways and owner:
            ways = routers.ways_of(owner, next(iter(addresses), ""))
        ways = ways or [Way(address, is_whole=bool(self._registrars)) for address in addresses or [""]]
        return [one._replace(address=_rooted(one.address)) for one in ways]

    @cached_property
    def shared(self) -> list[Layer]:
        """Those of its group, its router or its application, on the way that demands the least."""
        ambient = self._table.ambient.before
        found = (
            [*one.layers, *ambient(self.function, self.methods, one.address, self.wrappers)]
            for one in self.ways
        )
        layers = min(found, key=_rank)
        is_exempt = any(one.is_public for one in self.wrappers)
        # What refuses only some requests, and not for want of a login, is as a check for forgery or a ban is.
        return [
            one._replace(guard=None)
            if one.own and not one.is_sure and one.strength is not Strength.LOGIN
            else one
            for one in layers
            if not (is_exempt and one.guard)
        ]

    @cached_property
    def conduct(self) -> Conduct:
        conduct, view = Conduct(self._table.stories), self.generic
        if view is None:
            conduct.follow(self.function, dict(self._given(conduct)))
            return conduct
        for chooser in view.choosers:
            conduct.follow(chooser, {})
        keys: set[object] = {Sent(("pk",))} if view.takes_a_key and not view.is_narrowed else set()
        at, found = Step(self.function.module.path, view.line), next(iter(conduct.accesses), None)
        conduct.accesses += (
            Access(
                effect=one,
                records=view.records,
                at=at,
                line=at.line,
                conditions=keys,
                keys=keys,
                of=found,
                is_shown=True,
                order=2**30,
            )
            for one in view.effects
        )
        return conduct

    def _given(self, conduct: Conduct) -> Iterator[tuple[object, Inputs]]:
        """The parameters that are the user, or a record that the framework looks up by the address."""
        function = self.function
        for position, parameter in enumerate(function.code.parameters):
            declared = [node for one in (parameter.declared, parameter.default) if one for node in walk(one)]
            model = self._reader.meaning(function, parameter.declared) if parameter.declared else None
            is_in_the_address = any(
                re.search(rf"[<:{{]{re.escape(parameter.name)}\b", one) for one in self.paths
            )
            if is_in_the_address and isinstance(model, ClassInfo) and model.library_lineage:
                at, keys = Step(function.module.path, function.code.line), {Sent((parameter.name,))}
                records = Records(singular(model.code.name), model)
                found = Access(
                    effect=Effect.READS,
                    records=records,
                    at=at,
                    line=at.line,
                    conditions={*keys},
                    keys={*keys},
                    is_fetched=True,
                )
                conduct.accesses.append(found)
                yield position, frozenset([found])
            elif not is_in_the_address and self._is_the_user(position, parameter, declared):
                yield position, frozenset([USER])

    def _is_the_user(self, position: int, parameter: ir.Parameter, declared: list[ir.Node]) -> bool:
        function = self.function
        if any(one.guard for one in self._table.layers.of_parameter(function, parameter)):
            return True
        if self._reader.is_supplied(function, parameter) and any(
            self._words.users.occur_in(name_of(one)) for one in declared
        ):
            return True
        # A guard that wraps a handler may hand it the user before its own arguments.
        is_wrapped = any(one.guard for one in self._decorators) and bool(self.paths) and not declared
        is_first = position == function.takes_receiver + len(self._handlers[0].entry.takes)
        return is_wrapped and is_first and parameter.name not in self.variables

    @cached_property
    def layers(self) -> list[Layer]:
        """Its wrappers, and the checks in its code that all of its work waits for."""
        conduct = self.conduct
        work = [one for one in conduct.accesses if one.effect is not Effect.READS or one.is_shown]
        checks = (
            check
            for check in conduct.checks
            if check.guard and (not check.branches or (work and all(map(check.precedes, work))))
        )
        inner = (
            Layer(one.at.path, one.at.line, words(one.guard.name), one.guard) for one in checks if one.guard
        )
        return [*self.wrappers, *dict.fromkeys(inner)]

    @cached_property
    def guards(self) -> list[Layer]:
        """All that may turn a request away, the outermost first."""
        found = {
            (one.path, one.line, one.wording): one for one in (*self.shared[::-1], *self.layers) if one.guard
        }
        is_for_changes = self._words.read_only.occur_in
        return [one.doubted() if is_for_changes(one.wording) else one for one in found.values()]

    @cached_property
    def guard(self) -> Layer | None:
        """The one that demands the most, of those that are sure if any is."""
        return max(self.guards, key=lambda one: (one.is_sure, _rank([one])), default=None)

    @property
    def demands(self) -> Strength | None:
        """Of every request."""
        return self.guard.strength if self.guard and self.guard.is_sure else None

    def turns_away_all_but(self, strength: Strength, before: int) -> bool:
        """By the time that its handler reaches this line."""
        mounted = (one.guard for one in (*self.wrappers, *self.shared))
        inner = (one.guard for one in self.conduct.checks if not one.branches and one.line <= before)
        return any(one and one.is_sure and one.strength is strength for one in (*mounted, *inner))

    @property
    def is_public(self) -> bool:
        """It is marked so, in its framework's words."""
        return any(one.is_public for one in (*self.wrappers, *self.shared)) and not self.guard

    def is_written_with(self, word: str) -> bool:
        """Whether it stands in any file that defines or registers the route. This is quick to tell."""
        lineage = self.function.owner.lineage if self.function.owner else []
        functions = (self.function, *(owner.body for owner in lineage), *(one.caller for one in self._calls))
        return any(word in self._reader.files[function.module.path] for function in functions)

    @property
    def is_seen_registered(self) -> bool:
        """One that is only taken for a handler by its signature may be any route's helper."""
        return bool(self._registrars or self._calls or self.paths or self.generic)

    @property
    def may_be_guarded(self) -> bool:
        """By something out of sight: it is registered or mounted where that was not followed."""
        is_lost = not all(way.is_whole for way in self.ways)
        return (
            is_lost and (not self.paths or bool(self._table.routers.guards))
        ) or self._table.has_unplaced_guards

    @cached_property
    def privilege(self) -> Mark | None:
        layer = next((one for one in self.guards if _rank([one]) > Strength.LOGIN.rank), None)
        return layer.cited(say("the route requires a role or a permission")) if layer else None

    @property
    def is_for_strangers(self) -> bool:
        """By its names, which only checks of logins and of forgery go by."""
        return self._words.routers.for_strangers.occur_in(self.name) or self.is_public

    @property
    def has_a_secret_address(self) -> bool:
        return any(self._words.proofs.occur_in(name) for name in self.variables)

    @property
    def is_middleware(self) -> bool:
        """It only ever stands before another handler."""
        outer = self.function.parent
        if outer and outer.is_callable and self._table.refusals.of_code(outer):
            given = {one.name for one in outer.code.parameters}
            if any(given.intersection(self.body.chain(call)[:1]) for call in self.body.calls) and not any(
                outer.code.line <= one.line <= outer.code.end_line
                for one in self.places
                if one.path == outer.module.path
            ):
                return True
        takes_several = any(str(one.route.handler).endswith(("*", "..")) for one in self._registrars)
        is_used = any(self._words.routers.uses.are_all_of(name_of(one.call)) for one in self._calls)
        return (
            takes_several and bool(self._calls) and (is_used or all(one.is_followed for one in self._calls))
        )

    @cached_property
    def _decorators(self) -> list[Layer]:
        return (
            self._table.layers.of_decorators(self.function, self._routing)
            if self.function.is_callable
            else []
        )

    @cached_property
    def _routing(self) -> list[ir.Op]:
        """The decorators that register it."""
        there = (
            one
            for one in self._reader.decorators(self.function)
            if Step(self.function.module.path, one.line) in self.places
        )
        return [one for one in there if not self._words.strength_of(name_of(one.operands[0]))]

    def _registering_decorators(self) -> Iterator[tuple[FunctionInfo, ir.Expr]]:
        """Its own, or its class's, with the function that they stand in."""
        function, owner = self.function, self.function.owner
        of_class = self._reader.decorators(owner.body) if owner and not self._calls else []
        routing = [(function, one) for one in self._routing if self._is_addressed or not self._calls]
        if owner and not routing:
            routing = [(owner.body, one) for one in of_class if name_of(one.operands[0]) == "route"]
        for decorated, one in routing:
            is_on_a_router = isinstance(one.operands[0], ir.Call) and isinstance(
                one.operands[0].callee, ir.Field
            )
            if decorated.parent and (is_on_a_router or self._prefix_of_class or self._is_addressed):
                yield decorated.parent, one.operands[0]

    @cached_property
    def _prefix_of_class(self) -> str:
        for owner in self.function.owner.lineage if self.function.owner else ():
            for call in (one for one in owner.body.code.body if isinstance(one, ir.Call)):
                if self._words.routers.controllers.are_all_of(name_of(call)):
                    return f"/{(self._table.routers.text_given(owner.body, call) or '').lstrip('/')}"
        return ""

    @property
    def _is_addressed(self) -> bool:
        return any(one.paths and one.at.line in (it.line for it in self._routing) for one in self._registrars)

    @cached_property
    def _registered_at(self) -> int:
        """Python's decorators run from the innermost out. An annotation is read wherever it stands."""
        is_python = self.function.module.code.language == "python"
        return self._routing[0].line if is_python and self._is_addressed else 0

    @cached_property
    def _calls(self) -> list[Registration]:
        if self._is_addressed:
            return []
        decorating = {one.line for one in self._routing}
        places = [
            one for one in self.places if one.path != self.function.module.path or one.line not in decorating
        ]
        return self._table.registrations.of(self.function, places)


def _rank(layers: list[Layer]) -> int:
    return max((one.guard.strength.rank for one in layers if one.guard), default=0)


def _login_at(place: Step) -> Guard:
    return Guard(line=place.line, strength=Strength.LOGIN, terms=())


def _without_method(address: str) -> str:
    method, _, rest = address.partition(" ")
    return rest if method in _METHODS else address


def _rooted(address: str) -> str:
    return address if not address or address.startswith(("/", "^", "*")) else f"/{address}"


def _keywords(decorator: ir.Op) -> list[str | None]:
    call = decorator.operands[0]
    return [argument.keyword for argument in call.arguments] if isinstance(call, ir.Call) else []
