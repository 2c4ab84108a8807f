"""Writes minimal APIs as other routers have them: `MapGet(path, guard, handler)`."""

from collections.abc import Sequence

from msgspec.structs import replace

from probata.core import ir
from probata.languages.csharp import calls, names
from probata.languages.csharp.aspnet import authorization
from probata.languages.csharp.lowering import CallTable, Lowering, Site, Typed
from probata.languages.csharp.parsing import LAMBDAS, value_of
from probata.languages.csharp.startup import calls_in, setting_at
from probata.languages.csharp.types import UNTYPED, Type
from probata.languages.trees import last_name

_ROUTES = ("MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete", "MapMethods")
_GROUP = "MapGroup"
_USE = "middleware"
_OF_A_REQUEST = Type("Func", (Type("Microsoft.AspNetCore.Http.HttpContext"), UNTYPED))
"""That of a handler whose parameter has no type written."""


def _route(lowering: Lowering, site: Site) -> Typed | None:
    handler = value_of(site.arguments[-1]) if site.arguments[1:] else None
    if site.receiver is None or handler is None:
        return None
    lowering.expected[handler.id] = _OF_A_REQUEST
    given = calls.arguments(lowering, site.arguments)
    guards = list(authorization.of_attributes(lowering, handler)) if handler.type in LAMBDAS else []
    guards = guards or [
        one.at(site.line) for one in authorization.fallback(lowering.application, lowering.place.unit.path)
    ]
    return Typed(
        _guarded(calls.call_at(site, ir.Field(site.receiver.value, site.name, site.line), given), guards)
    )


def _middleware(lowering: Lowering, site: Site) -> Typed | None:
    function = value_of(site.arguments[0]) if len(site.arguments) == 1 else None
    if site.receiver is None or site.receiver.path or function is None or function.type not in LAMBDAS:
        return None
    given = ir.Argument(lowering.typed(function, _OF_A_REQUEST).value)
    return Typed(calls.call_at(site, ir.Field(site.receiver.value, site.name, site.line), [given]))


def _guarded(call: ir.Call, guards: Sequence[ir.Expr]) -> ir.Call:
    at = len(call.arguments) - (last_name(call) != _GROUP)
    given = (*call.arguments[:at], *map(ir.Argument, guards), *call.arguments[at:])
    return replace(call, arguments=given)


def _convention(lowering: Lowering, site: Site) -> Typed | None:
    """A guard goes into the call that made its route or its group, or else onto the group in a variable."""
    if site.receiver is None:
        return None
    guards, receiver = _guards_of(lowering, site), site.receiver.value
    start = receiver
    while isinstance(start, ir.Call) and isinstance(start.callee, ir.Field):
        if start.callee.name in (*_ROUTES, _GROUP):
            return Typed(_guarded(start, guards))
        if start.callee.name.startswith("Map"):  # Controllers and pages inherit theirs.
            return site.receiver
        start = start.callee.base
    lowering.scope.methods.add(_USE)
    return Typed(calls.call_at(site, ir.Field(receiver, _USE, site.line), list(map(ir.Argument, guards))))


def _guards_of(lowering: Lowering, site: Site) -> list[ir.Expr]:
    if site.name == "AllowAnonymous":
        return [authorization.Demand(authorization.ANYONE).at(site.line)]
    if site.name == "AddEndpointFilter":
        classes = (names.type_named(lowering, one, site.line) for one in site.types)
        return [*classes, *(one.value for one in calls.arguments(lowering, site.arguments))]
    inner = calls_in(site.node.child_by_field_name("arguments"))
    setting = setting_at(site.node)._replace(inner=tuple(inner))
    return [
        one.at(site.line) for one in authorization.of_setting(lowering.application, setting, lowering.place)
    ]


def _description(lowering: Lowering, site: Site) -> Typed | None:
    """It only describes a route, and gives it back."""
    return site.receiver


CALLS: CallTable = {
    **dict.fromkeys(_ROUTES, _route),
    **dict.fromkeys(("Use", "Run"), _middleware),
    **dict.fromkeys(("RequireAuthorization", "AllowAnonymous", "AddEndpointFilter"), _convention),
    **dict.fromkeys(("WithTags", "WithOpenApi", "WithSummary", "ProducesProblem"), _description),
}
