"""How every format for people words a route and its guards."""

from collections.abc import Sequence

from probata.core.protection import Effect, ListedGuard, ListedRoute, Strength
from probata.core.report import RouteChange, RouteChangeKind
from probata.translation import Wording


def title(route: ListedRoute) -> str:
    """Audited text, which each format must make safe. Only the methods, if the address is not known."""
    return " ".join((",".join(route.methods) or "ANY", *route.addresses))


def kind(change: RouteChange, say: Wording) -> str:
    return say("added") if change.kind is RouteChangeKind.ADDED else say("changed")


def by_demand(guards: Sequence[ListedGuard], say: Wording) -> dict[str, list[ListedGuard]]:
    """A dozen queries may each confine one route to its user's records, and that is said once."""
    alike: dict[str, list[ListedGuard]] = {}
    for guard in guards:
        alike.setdefault(_demand(guard, say), []).append(guard)
    return alike


def _demand(guard: ListedGuard, say: Wording) -> str:
    word = {
        Strength.LOGIN: say("login"),
        Strength.ROLE: say("role"),
        Strength.ADMINISTRATOR: say("administrator"),
        Strength.OWNER: say("owner"),
    }[guard.strength]
    return say("{demand} (conditional)", demand=word) if guard.conditional else word


def effects(done: Sequence[Effect], say: Wording) -> str:
    words = {Effect.READS: say("reads"), Effect.WRITES: say("writes"), Effect.DELETES: say("deletes")}
    return ", ".join(words[effect] for effect in done)
