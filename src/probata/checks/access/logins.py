"""What is amiss at a login: unlimited guesses, replies that tell accounts apart, a session that is kept."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.access.credentials import credential_check
from probata.checks.privacy.outlets import is_log
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.topics import RECOVERY
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir, lazy
from probata.core.claims import Claim, Trace
from probata.core.messages import say
from probata.core.traversal import walk

_LIMITER_CLUES = (
    "limit",
    "throttl",
    "lock",
    "attempt",
    "captcha",
    "axes",
    "defender",
    "brute",
    "failed",
    "slow",
)
_LIMITER = Vocabulary(
    r"(?<!no )(rate ?limit\w*|limiter|throttl\w+|lock ?out|\w*captcha)|axes|defender|slow ?(api|down)",
    r"locked (until|at|out)|(account|is) locked|(login|failed|max) (login )?att?empts?",
    r"failed (logins|login count)",
    r"express brute|too many (requests|attempts)",
)
_ACCOUNT = r"(user ?name|user|account|e-?mail( address)?|login)"
_NO_SUCH_ACCOUNT = lazy.pattern(
    rf"(?i)\b{_ACCOUNT}\b.{{0,40}}\b(not (be )?(found|exist|registered|recogni[sz]ed)|n't exist)"
    rf"|\b(no( such)?|unknown) {_ACCOUNT}\b|(invalid|incorrect|wrong) {_ACCOUNT}\W*$"
)
_WRONG_PASSWORD = lazy.pattern(
    r"(?i)(wrong|incorrect|invalid|bad) password|password (is |was )?(wrong|incorrect|invalid|not correct)"
)
_EITHER = lazy.pattern(r"(?i)\bor\b|/|\bif\b")
_SERVER_SESSIONS = ("aiohttp_session", "flask_session", "express-session", "django")
_RENEWS = ("regenerate", "new_session", "cycle_key", "flush(", "invalidate(", "login(request")
_CHECKED = say("the login checks the password of the account with this name")
_WHO = Vocabulary(r"user\w*( id| name)?|uid|account( id)?|(is )?logged ?in|email|authenticated|admin")


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    logins = [(route, check) for route in routes if (check := credential_check(reader, route))]
    if logins and not _has_a_limiter(reader):
        for route, line in logins:
            yield replace(
                claim("missing-rate-limit", route.function, line),
                precondition=say("nothing in front of the application must limit the attempts"),
                identity="route",
            )
    for route, _ in logins:
        yield from _enumeration(reader, route, is_login=True)
        yield from _fixation(reader, route)
    for route in routes:
        if RECOVERY.occurs_in(route.name) and not route.has_a_secret_address:
            yield from _enumeration(reader, route, is_login=False)


def vouched_for(found: list[Claim], reader: Reader, routes: list[Route]) -> list[Claim]:
    """The name that a login keeps in the session is one whose password it has checked."""
    by_label = {route.function.label: route for route in routes}

    def checked(kept: Claim, trace: Trace) -> Trace:
        route = by_label.get(trace.entry)
        is_a_name = words(trace.source.rpartition(".")[2]) in _WHO
        line = route and is_a_name and credential_check(reader, route)
        if not route or not line or route.function.code.name != kept.function or line > kept.line:
            return trace
        return replace(trace, marks=(*trace.marks, defence(route.function, line, _CHECKED)))

    return [
        replace(one, traces=tuple(checked(one, trace) for trace in one.traces))
        if one.rule == "trust-boundary"
        else one
        for one in found
    ]


def _has_a_limiter(reader: Reader) -> bool:
    is_in_a_proxy = any("limit_req " in text for text in reader.documents.values())
    return is_in_a_proxy or reader.uses(_LIMITER, *_LIMITER_CLUES)


def _enumeration(reader: Reader, route: Route, *, is_login: bool) -> Iterator[Claim]:
    messages = [(line, text) for line, text in _messages(reader, route.body) if not _EITHER.search(text)]
    unknown = next((line for line, text in messages if _NO_SUCH_ACCOUNT.search(text)), None)
    if is_login:
        differs = any(_WRONG_PASSWORD.search(text) for _, text in messages)
    else:
        # Whoever holds a valid token has already shown that the account is theirs.
        differs = not reader.texts.says(route.function, "new_password", "newpassword") and not route.guard
    if unknown and differs:
        yield replace(
            claim("user-enumeration", route.function, unknown),
            tried=say("The reply for an unknown account differs from that for a known one."),
            identity="route",
        )


def _messages(reader: Reader, body: Body) -> Iterator[tuple[int, str]]:
    logged = {id(node) for call in body.calls if is_log(reader, body, call) for node in walk(call)}
    line = body.function.code.line
    for node in walk(body.function.code.body):
        line = getattr(node, "line", line)
        if isinstance(node, ir.Const) and (text := text_of(node)) and " " in text and id(node) not in logged:
            yield line, text


def _fixation(reader: Reader, route: Route) -> Iterator[Claim]:
    """A session that lives in its cookie, as Flask's does, has no id that could be planted."""
    body = route.body
    for one in body.assignments:
        target = one.targets[0]
        if not isinstance(target, ir.Field | ir.Index) or words(name_of(target)) not in _WHO:
            continue
        is_renewed = any(
            reader.texts.says(near, *_RENEWS) for near in (body.function, *reader.callees(body.function))
        )
        if name_of(target.base) == "session" and not is_renewed and _keeps_sessions(reader):
            yield replace(
                claim("session-fixation", route.function, one.line),
                precondition=say(
                    "an attacker must be able to plant a session's cookie in the victim's browser"
                ),
                identity="route",
            )
            return


def _keeps_sessions(reader: Reader) -> bool:
    return any(name.startswith(_SERVER_SESSIONS) for module in reader.modules for name in module.code.imports)
