"""Notes who can reach each flow, so that a change that takes the login off an old flaw is a worse one."""

from msgspec.structs import replace

from probata.checks.access.routes import Route
from probata.core.claims import Audience, Claim, Trace


def with_audiences(claims: list[Claim], routes: list[Route]) -> list[Claim]:
    entries = {(route.function.label, route.function.code.line): route for route in routes}

    def noted(trace: Trace) -> Trace:
        route = entries.get((trace.entry, trace.entry_line))
        return replace(trace, audience=_audience(route)) if route else trace

    return [replace(claim, traces=tuple(map(noted, claim.traces))) for claim in claims]


def _audience(route: Route) -> Audience:
    if route.guard:
        return Audience.SIGNED_IN
    # A layer of the project's own may be a guard that was not recognised.
    is_unsure = route.may_be_guarded or any(layer.is_own for layer in (*route.wrappers, *route.shared))
    return Audience.UNKNOWN if is_unsure else Audience.ANYONE
