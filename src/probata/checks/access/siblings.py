"""What a program's other routes demand before the same effect on the same kind of record."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.protection.conduct import Access
from probata.checks.protection.layers import Layer
from probata.checks.protection.routes import Route
from probata.checks.reading.reader import claim
from probata.core.claims import Breach, Claim
from probata.core.messages import Message, say
from probata.core.protection import Effect, Strength
from probata.core.report import Severity
from probata.core.steps import Step

_GRAVITY = list(Effect)


def lacking(demand: Strength, rule: str, route: Route, line: int, end_line: int | None = None) -> Claim:
    handler = Step(route.function.module.path, route.function.code.line)
    return replace(claim(rule, route.function, line, end_line), breach=Breach(demand, (handler,)))


class Work(NamedTuple):
    """One access of one route."""

    route: Route
    access: Access

    @property
    def gravity(self) -> int:
        return _GRAVITY.index(self.access.effect)

    @property
    def guards(self) -> list[Layer]:
        """The route's, and those in its code on the way here. One that may be passed by is not sure."""
        checks = (one for one in self.route.conduct.checks if one.may_refuse(self.access))
        inner = (
            (Layer(one.at.path, one.at.line, "", one.guard), one.precedes(self.access)) for one in checks
        )
        return [*self.route.mounted, *(layer if is_sure else layer.doubted() for layer, is_sure in inner)]

    @property
    def is_confined(self) -> bool:
        """Something may tie its records to the user."""
        return bool(self.route.conduct.checks_of(self.access))

    @property
    def has_an_unread_owner_check(self) -> bool:
        """It is of some record, which may be this one."""
        checks = (
            one.guard
            for one in self.route.conduct.checks
            if one.may_refuse(self.access) and not one.vouches_for
        )
        return any(
            one and one.strength is Strength.OWNER
            for one in (*checks, *(it.guard for it in self.route.mounted))
        )

    def demanding(self, *strengths: Strength) -> Layer | None:
        """A guard of one of these that is sure."""
        return next((one for one in self.guards if one.is_sure and one.strength in strengths), None)

    def may_demand(self, *strengths: Strength) -> bool:
        return any(one.strength in strengths for one in self.guards)


class Witness(NamedTuple):
    """A route that has the check which another lacks."""

    route: Route
    path: str
    line: int

    @property
    def cited(self) -> Message:
        return say(
            "`{route}` has such a check, at {path}:{line}.",
            route=self.route.title,
            path=self.path,
            line=self.line,
        )

    def lacks_a_layer_of(self, route: Route) -> bool:
        """One that does more than was read in it, for all that is known."""
        theirs = {one.wording for one in (*self.route.wrappers, *self.route.shared)}
        layers = (one for one in (*route.wrappers, *route.shared) if one.wording not in ("", *theirs))
        return any(not (one.guard or access_words().harmless.occur_in(one.wording)) for one in layers)

    def against(self, route: Route, found: Claim) -> Claim:
        """A layer that was not read may be the check, so the finding is then only a lead."""
        return replace(
            found, detail=self.cited, severity=Severity.LOW if self.lacks_a_layer_of(route) else None
        )

    def explains(self, route: Route) -> bool:
        """All that stands before that route is in sight, and was read."""
        return not (self.lacks_a_layer_of(route) or route.may_be_guarded) and route.conduct.is_whole


class Siblings:
    def __init__(self, routes: list[Route]) -> None:
        self.routes = sorted(routes, key=lambda one: (one.function.module.path, one.function.code.line))
        self.work = {route: list(_work_of(route)) for route in self.routes}
        self._by_kind: dict[str, list[Work]] = {}
        for work in (Work(route, one) for route in self.routes for one in route.conduct.accesses):
            self._by_kind.setdefault(work.access.records.name, []).append(work)

    def of(self, work: Work) -> list[Work]:
        """Other routes' work on the same kind of record, the most alike first."""

        def distance(other: Work) -> tuple[int, bool]:
            return abs(
                other.gravity - work.gravity
            ), other.route.function.module is not work.route.function.module

        others = (
            one
            for one in self._by_kind[work.access.records.name]
            if one.route is not work.route and one.access.at != work.access.at
        )
        return sorted(others, key=distance)


def _work_of(route: Route) -> Iterator[Work]:
    """What has a result, since it changes records or shows them. The gravest comes first."""
    every = (
        Work(route, one) for one in route.conduct.accesses if one.effect is not Effect.READS or one.is_shown
    )
    yield from sorted(every, key=lambda work: -work.gravity)
