"""The application's route table. Each entry is worked out only as far as some check asks."""

import re
from collections.abc import Iterator
from functools import cached_property

from probata.catalog.access_words import access_words
from probata.checks.protection.ambient import Ambient
from probata.checks.protection.builders import Builders
from probata.checks.protection.calls import Change, change_in
from probata.checks.protection.conduct import Check, Conduct
from probata.checks.protection.demands import Demands
from probata.checks.protection.events import USER, Fields, Inputs
from probata.checks.protection.generic import GenericView, generic_views
from probata.checks.protection.holders import CallGraph, Holders
from probata.checks.protection.identity import Identities
from probata.checks.protection.layers import Layer, Layers
from probata.checks.protection.own_routers import own_handlers
from probata.checks.protection.placement import ChainedPlacement, Placement
from probata.checks.protection.records import Kinds, Records, singular
from probata.checks.protection.registrations import Registrations
from probata.checks.protection.routers import Routers
from probata.checks.protection.stories import Stories
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, words
from probata.core import ir, lazy
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.protection import Effect, Guard, Strength
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_VARIABLE = lazy.pattern(r"[<:{](\w+)(?=[>}/]|$)")


class RouteTable:
    def __init__(self, reader: Reader, graph: CallGraph) -> None:
        self.reader, identities = reader, Identities(reader)
        self.demands, self.kinds = Demands(identities), Kinds(identities)
        self.layers = Layers(self.demands, Holders(identities, graph))
        self.routers, self.ambient = Routers(self.layers), Ambient(self.layers)
        self.builders = Builders(self.layers, self.routers)
        self.registrations, self.stories = Registrations(self.layers), Stories(self.demands, self.kinds)
        for handler in list(own_handlers(identities)):
            reader.handlers.setdefault(handler.function, []).append(handler)
        routes = (Route(function, self) for function in reader.handlers)
        views = (Route(owner.body, self, view) for owner, view in generic_views(reader))
        self.routes = [*(route for route in routes if not route.is_middleware), *views]

    @cached_property
    def has_unplaced_guards(self) -> bool:
        """One is put on a router to which no route was followed, so it may stand before any."""
        layers = [one for route in self.routes for way in route.placement.ways for one in way.layers]
        layers += (one for route in self.routes for one in route.wrappers)
        placed = {(one.path, one.line) for one in layers}
        return any((one.path, one.line) not in placed for one in self.routers.guards)


class Route:
    def __init__(self, function: FunctionInfo, table: RouteTable, generic: GenericView | None = None) -> None:
        """For a generic view, `function` is the body of its class."""
        self.function, self.generic = function, generic
        self._table, self._reader, self._words = table, table.reader, access_words()
        self._handlers = self._reader.handlers.get(function, [])
        self.framework = self._handlers[0].entry.id if self._handlers else "django"
        self._is_chained = any(one.entry.chained for one in self._handlers)
        tools = table.reader, table.registrations, table.routers
        self.placement = (
            ChainedPlacement(function, *tools, table.builders)
            if self._is_chained
            else Placement(function, *tools)
        )

    @property
    def body(self) -> Body:
        return self._reader.body(self.function)

    @property
    def methods(self) -> frozenset[str]:
        return self.placement.methods

    @cached_property
    def paths(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(way.address for way in self.placement.ways if way.address))

    @property
    def title(self) -> str:
        return (
            " ".join((*sorted(self.methods), self.paths[0])) if self.paths else f"{self.function.code.name}()"
        )

    @cached_property
    def variables(self) -> list[str]:
        return self._reader.route_variables(self.function)

    @cached_property
    def fixed_parts(self) -> list[str]:
        """Of its addresses, but for those that only say which interface they are of."""
        parts = (part for path in self.paths for part in path.lstrip("^").split("/") if part[:1].isalpha())
        return [part for part in parts if not re.fullmatch(r"api|v\d+", part)]

    @cached_property
    def name(self) -> str:
        """The words of its function and of its paths."""
        return ", ".join(map(words, (self.function.code.name, *self.fixed_parts)))

    @property
    def is_for_strangers(self) -> bool:
        """By its names, which only the checks of logins and of forgery go by."""
        return self._words.routers.for_strangers.occur_in(self.name) or self.is_public

    @property
    def has_a_secret_address(self) -> bool:
        return any(map(self._words.proofs.occur_in, self.variables))

    @property
    def is_middleware(self) -> bool:
        """It only ever stands before another handler, or is the closure in which a guard wraps one."""
        outer = self.function.parent
        if outer and outer.is_callable and self._table.demands.of_code(outer):
            given, lines = (
                {one.name for one in outer.code.parameters},
                range(outer.code.line, outer.code.end_line),
            )
            is_registered_there = any(
                one.path == outer.module.path and one.line in lines for one in self.placement.places
            )
            if not is_registered_there and any(
                given.intersection(self.body.chain(one)[:1]) for one in self.body.calls
            ):
                return True
        return self.placement.is_before_another

    @property
    def shows_a_fixed_page(self) -> bool:
        """All that it calls is to answer or to redirect."""
        said, calls = self._words.records, map(name_of, self.body.calls)
        is_plain = all(said.responses.are_all_of(one) or said.withholding.start(one) for one in calls)
        return is_plain and not self.generic and not self.conduct.accesses

    def is_written_with(self, word: str) -> bool:
        """Whether it stands in any file that defines or registers the route. This is quick to tell."""
        lineage = self.function.owner.lineage if self.function.owner else []
        functions = (
            self.function,
            *(owner.body for owner in lineage),
            *(one.caller for one in self.placement.calls),
        )
        return any(self._reader.file_holds(function.module.path, word) for function in functions)

    @cached_property
    def idle(self) -> list[Layer]:
        """Guards that wrap it only after it has been registered, and so never run."""
        return [layer for layer in self._decorators if layer.guard and layer.line < self.placement.line]

    @cached_property
    def wrappers(self) -> list[Layer]:
        """Its own layers that run before it, and its class's."""
        layers, function, calls = self._table.layers, self.function, self.placement.calls
        given = [list(self._table.registrations.layers_of(one, function)) for one in calls]
        around = () if calls or self._is_chained else self._table.routers.wrappers_of(function)
        own = [
            *(layer for layer in self._decorators if layer.line >= self.placement.line),
            *(min(given, key=_rank) if calls else around),
            *(layer for one in function.code.parameters for layer in layers.of_parameter(function, one)),
            *layers.of_filters(function),
            *(_demanded_by_a_document(one.guard) for one in self._handlers[:1] if one.guard),
        ]
        name = function.code.name.rpartition(".")[2]
        replaced = {one.setting for one in own if self._words.routers.overriding.are_all_of(one.setting)}
        inherited = layers.of_class(function.owner) if function.owner else []
        found = own + [one for one in inherited if one.setting not in replaced and one.holds_for(name)]
        if any(one.is_public and self._words.waivers.are_all_of(one.wording) for one in found):
            return [one for one in found if not one.guard or _is_the_projects_own(one)]
        return found

    @cached_property
    def shared(self) -> list[Layer]:
        """Those of its group, its router or its application, on the way that demands the least."""
        ambient, is_exempt = self._table.ambient.before, any(one.is_public for one in self.wrappers)
        ways = (
            [*one.layers, *ambient(self.function, self.methods, one.address, self.wrappers)]
            for one in self.placement.ways
        )
        layers = (one for one in min(ways, key=_rank) if not (is_exempt and one.guard))
        return [one._replace(guard=None) if _only_screens(one) else one for one in layers]

    @cached_property
    def layers(self) -> list[Layer]:
        """Its wrappers, and the checks in its code that all of its work waits for."""
        work = [one for one in self.conduct.accesses if one.effect is not Effect.READS or one.is_shown]
        checks = (
            one
            for one in self.conduct.checks
            if (not one.branches or (work and all(map(one.precedes, work)))) and not self.is_a_filters(one)
        )
        inner = (
            Layer(one.at.path, one.at.line, words(one.guard.name), one.guard) for one in checks if one.guard
        )
        return [*self.wrappers, *dict.fromkeys(inner)]

    def is_a_filters(self, check: Check) -> bool:
        """It is in the code of one of the layers, which says as much."""
        guards = (one.guard for one in self.wrappers if one.own and one.is_sure)
        return check.line == self.function.code.line and any(
            one and check.guard and set(check.guard.terms) <= set(one.terms) for one in guards
        )

    @cached_property
    def mounted(self) -> list[Layer]:
        """The guards that stand before its handler, the outermost first."""
        found = {
            (one.path, one.line, one.wording): one
            for one in (*self.shared[::-1], *self.wrappers)
            if one.guard
        }
        lets_anyone_read = self._words.read_only.occur_in
        return [one.doubted() if lets_anyone_read(one.wording) else one for one in found.values()]

    @cached_property
    def guards(self) -> list[Layer]:
        """Those, and the ones in its code."""
        return [*self.mounted, *self.layers[len(self.wrappers) :]]

    @cached_property
    def guard(self) -> Layer | None:
        """The one that demands the most, of those that are sure if any is."""
        return max(self.guards, key=lambda one: (one.is_sure, _rank([one])), default=None)

    @property
    def demands(self) -> Strength | None:
        """Of every request."""
        return self.guard.strength if self.guard and self.guard.is_sure else None

    @cached_property
    def privilege(self) -> Mark | None:
        layer = next((one for one in self.guards if _rank([one]) > Strength.LOGIN.rank), None)
        return layer.cited(say("the route requires a role or a permission")) if layer else None

    def callees(self, call: ir.Call) -> list[FunctionInfo]:
        """Of one of its handler's calls."""
        return self._table.demands.identities.callees(self.function, call)

    def is_for_administrators_by(self, line: int) -> bool:
        """All others have been turned away before its handler reaches this line."""
        mounted = (one.guard for one in self.mounted)
        inner = (one.guard for one in self.conduct.checks if not one.branches and one.line <= line)
        return any(
            one and one.is_sure and one.strength is Strength.ADMINISTRATOR for one in (*mounted, *inner)
        )

    @property
    def is_public(self) -> bool:
        """It is marked so, in its framework's words."""
        return any(one.is_public for one in (*self.wrappers, *self.shared)) and not self.guard

    @property
    def may_be_guarded(self) -> bool:
        """By something out of sight: it is registered or mounted where that was not followed."""
        is_lost = not all(way.is_whole for way in self.placement.ways)
        return (
            is_lost and (not self.paths or self._is_chained or bool(self._table.routers.guards))
        ) or self._table.has_unplaced_guards

    @cached_property
    def change(self) -> Change | None:
        """The gravest that it or a near callee seems to make, even of what is not known for a record."""
        changes = filter(None, map(change_in, self._reader.near(self.body)))
        return max(changes, key=lambda change: change.destroys, default=None)

    @cached_property
    def conduct(self) -> Conduct:
        self._reader.mind_the_time()
        conduct = Conduct(
            self._table.stories, [name for path in self.paths for name in _VARIABLE.findall(path)]
        )
        if self.generic:
            conduct.follow_view(self.generic, Step(self.function.module.path, self.generic.line))
        else:
            conduct.follow(self.function, dict(self._given(conduct)))
        return conduct

    def _given(self, conduct: Conduct) -> Iterator[tuple[object, Inputs]]:
        """The parameters that are the user, or a record that the framework looks up by the address."""
        function = self.function
        if self._table.demands.identities.serves_one_request(function):
            yield 0, frozenset([Fields()])
        for position, parameter in enumerate(function.code.parameters):
            model = self._reader.meaning(function, parameter.declared) if parameter.declared else None
            if not any(re.search(rf"[<:{{]{re.escape(parameter.name)}\b", one) for one in self.paths):
                yield from [(position, frozenset([USER]))] * self._is_the_user(position, parameter)
            elif isinstance(model, ClassInfo) and model.library_lineage:
                at = Step(function.module.path, function.code.line)
                yield position, conduct.bound(Records(singular(model.code.name), model), parameter.name, at)

    def _is_the_user(self, position: int, parameter: ir.Parameter) -> bool:
        function, declared = self.function, tuple(filter(None, (parameter.declared, parameter.default)))
        if any(one.guard for one in self._table.layers.of_parameter(function, parameter)):
            return True
        if declared:
            is_named = any(self._words.users.occur_in(name_of(one)) for one in walk(declared))
            return is_named and self._reader.is_supplied(function, parameter)
        # A guard that wraps a handler may hand it the user before its own arguments.
        is_first = position == function.takes_receiver + len(self._handlers[0].entry.takes)
        is_wrapped = any(one.guard for one in self._decorators) and bool(self.paths)
        return is_wrapped and is_first and parameter.name not in self.variables

    @cached_property
    def _decorators(self) -> list[Layer]:
        return (
            [] if self.generic else self._table.layers.of_decorators(self.function, self.placement.decorators)
        )


def _rank(layers: list[Layer]) -> int:
    return max((one.guard.strength.rank for one in layers if one.guard), default=0)


def _is_the_projects_own(layer: Layer) -> bool:
    """Its guard is in its code. A subclass that only sets up a library's guard is that library's."""
    return bool(layer.own and layer.guard and layer.guard.terms != (layer.guard.name,))


def _only_screens(layer: Layer) -> bool:
    """It refuses some requests, and not for want of a login, as a check for forgery or for a ban does."""
    return bool(layer.own) and not layer.is_sure and layer.strength is not Strength.LOGIN


def _demanded_by_a_document(at: Step) -> Layer:
    return Layer(at.path, at.line, "", Guard(line=at.line, strength=Strength.LOGIN, terms=()))
