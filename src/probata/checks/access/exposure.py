"""Notes who can reach each flow. That sets its severity, and tells when a change opens up an old flaw."""

from msgspec.structs import replace

from probata.checks.protection.routes import Route
from probata.core.claims import Audience, Claim, Trace


def with_audiences(claims: list[Claim], routes: list[Route]) -> list[Claim]:
    entries = {(route.function.label, route.function.code.line): route for route in routes}
    by_label = {route.function.label: route for route in routes}

    def noted(trace: Trace, claim: Claim) -> Trace:
        keeper = by_label.get(trace.kept_by)
        if keeper and keeper.is_for_administrators_by(_last_line(keeper, trace, claim)):
            return replace(
                trace, audience=Audience.ADMINISTRATOR
            )  # Whoever reads it, only they can write it.
        route = entries.get((trace.entry, trace.entry_line))
        return replace(trace, audience=_audience(route, trace, claim)) if route else trace

    return [replace(claim, traces=tuple(noted(one, claim) for one in claim.traces)) for claim in claims]


def _audience(route: Route, trace: Trace, claim: Claim) -> Audience:
    if route.is_for_administrators_by(_last_line(route, trace, claim)):
        return Audience.ADMINISTRATOR
    if route.guard:
        return Audience.SIGNED_IN
    # A layer of the project's own may be a guard that was not recognised.
    is_unsure = route.may_be_guarded or any(layer.own for layer in (*route.wrappers, *route.shared))
    return Audience.UNKNOWN if is_unsure else Audience.ANYONE


def _last_line(route: Route, trace: Trace, claim: Claim) -> int:
    """Where the flow leaves the handler."""
    code, path = route.function.code, route.function.module.path
    places = [*((one.path, one.line) for one in trace.steps), (claim.path, claim.line)]
    return max(
        (line for at, line in places if at == path and code.line <= line <= code.end_line), default=code.line
    )
