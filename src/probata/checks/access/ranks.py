"""An administrator's route that any user who is logged in can call."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.access.routes import Route
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, constant_text, name_of, wording, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say

_FOR_ADMINISTRATORS = Vocabulary(r"admin|administrator")
_FLAG = Vocabulary(r"is (admin|staff|superuser)")
_RANK = Vocabulary(r"admin\w*|roles?|staff|superuser|perm\w*|groups?|level|rank|scopes?|privileg\w+")
_GRANTS = (("groups", "add"), ("groups", "set"), ("user_permissions", "add"), ("roles", "append"))
_NAMES_RANKS = Vocabulary(r"(manage|assign|grant|set|change) (groups?|roles?|permissions?)")
_HAS_RANKS = ("is_admin", "isadmin", "is_staff", "is_superuser", "role", "groups.add(")


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    # Where there are no ranks, whoever can log in is the administrator.
    if not any(map(reader.texts.has, _HAS_RANKS)):
        return
    for route in routes:
        if route.function.owner or route.function.module.code.language != "python":
            continue
        is_for_them = _FOR_ADMINISTRATORS.occurs_in(route.name) or _promotes(reader, route)
        if is_for_them and _takes_any_user(reader, route) and not route.is_for_strangers:
            yield replace(
                claim("missing-role-check", route.function, route.function.code.line),
                precondition=say("users who are not administrators must be able to log in"),
                identity="route",
            )


def _promotes(reader: Reader, route: Route) -> bool:
    assignments = route.body.assignments if reader.texts.says(route.function, *_HAS_RANKS) else []
    flags = (
        one for one in assignments if isinstance(one.targets[0], ir.Field) and one.value == ir.Const(True)
    )
    body = route.body
    granted = [one.value for call in body.calls if body.chain(call)[-2:] in _GRANTS for one in call.arguments]
    is_chosen = any(reader.in_request(body, part) for part in body.parts(*granted))
    return any(words(name_of(one.targets[0])) in _FLAG for one in flags) or (
        bool(granted) and (is_chosen or _NAMES_RANKS.occurs_in(route.name))
    )


def _takes_any_user(reader: Reader, route: Route) -> bool:
    """Its own guards are all in sight, and none of them, nor any of its tests, speaks of a rank."""
    guards = [] if route.may_be_guarded else [layer for layer in route.layers if layer.authenticates]
    if not guards or any(layer.authorises for layer in guards):
        return False
    if any(layer.authenticates for layer in route.shared):
        return False
    judged = [reader.body(layer.judged) for layer in route.wrappers if layer.judged]
    tests = [
        test.condition for body in (route.body, *judged) for near in reader.near(body) for test in near.tests
    ]
    # A guard's own arguments may name the rank, as in `auth("admin")`.
    decorators = (one.operands[0] for one in reader.decorators(route.function))
    arguments = [one for one in decorators if signs.GUARD.occurs_in(words(name_of(one)))]
    is_known = all(layer.judged or not layer.is_own for layer in guards)
    said = f"{wording(*tests, *arguments)}, {words(constant_text((*tests, *arguments)))}"
    return is_known and not _RANK.occurs_in(said)
