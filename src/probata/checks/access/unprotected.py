"""Routes that a forged request can use, where nothing was ever set up against one."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.access.credentials import credential_check
from probata.checks.protection.calls import change_in
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import comparisons
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.texts import functions_at
from probata.checks.reading.words import Vocabulary, text_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.program.entities import FunctionInfo

_RULE = "missing-csrf-protection"
_CLUES = ("csrf", "xsrf", "csurf", "wtf", "samesite", "same_site", "seasurf", "lusca", "sec-fetch")
_PROTECTION = Vocabulary(r"\w*[cx]srf\w*|csurf|flask wtf|same ?site|sea ?surf|lusca|sec fetch site")
_BY_COOKIE = lazy.pattern(
    r"(?<![a-z_])(?<!db\.)session(\[|\.get\(['\"]|\.user|:\s)|\.cookies\b|get_(secure|signed)_cookie|request\.user\b"
)
_COOKIE_LIBRARIES = ("flask_login", "flask_security", "flask_user", "django.contrib.auth")
_READS_JSON = lazy.pattern(r"get_json\((?!force)|request\.json\b")
_ASKS_THE_METHOD = (".method", ".post", "form", "request.data", "request.body", "request.files")
_SAME_SITE = say("the browser must send the cookie with a request from another site")
_WITH_A_LAYER = ("python", "javascript")
"""The languages whose frameworks leave the protection to the application."""


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    if not routes or routes[0].function.module.code.language not in _WITH_A_LAYER:
        return
    is_protected = cache(lambda: reader.uses(_PROTECTION, *_CLUES))
    found = False
    for route in routes:
        if route.generic or route.is_for_strangers or route.has_a_secret_address:
            continue
        if _is_forged_by_a_link(reader, route) and _acts_by_cookie(reader, route):
            detail = say(
                "It changes data on a GET request, which no CSRF check covers, and which a link can cause."
            )
            yield replace(_claim(route), detail=detail)
        elif _takes_a_form(reader, route) and not is_protected() and _acts_by_cookie(reader, route):
            found = True
            yield _claim(route)
    if not found and any(route.framework == "tornado" and "POST" in route.methods for route in routes):
        yield from () if is_protected() else _tornado_applications(reader)


def _claim(route: Route) -> Claim:
    return replace(
        claim(_RULE, route.function, route.function.code.line), precondition=_SAME_SITE, identity="route"
    )


def _takes_a_form(reader: Reader, route: Route) -> bool:
    """Another site can send neither JSON nor any other method without asking first."""
    texts, function = reader.texts, route.function
    if route.framework.startswith("django") or "POST" not in route.methods:
        return False
    if function.module.code.language == "javascript":
        return texts.has("urlencoded") or not texts.says(function, ".body")
    if "fastapi" in function.module.libraries or route.framework == "fastapi":
        return texts.says(function, "form(") and not texts.has("bearer")
    is_typed = any(reader.declared_model(function, one.name) for one in function.code.parameters)
    return not is_typed and not _READS_JSON.search(texts.of(function))


def _is_forged_by_a_link(reader: Reader, route: Route) -> bool:
    texts, function = reader.texts, route.function
    if route.methods == {"GET"}:
        return signs.ACTION.occurs_in(route.name)
    if (
        route.methods
        or route.framework != "django"
        or function.owner
        or texts.says(function, ".post", "'post'", '"post"')
    ):
        return False
    if texts.says(function, ".method"):
        tests = (test for test in route.body.tests if _is_for_get(test.condition))
        return any(change_in(route.body, within=test.branches[: test.taken]) for test in tests)
    is_action = signs.ACTION.occurs_in(route.name) or _stores_the_query(reader, route)
    is_unasked = is_action and not texts.says(function, *_ASKS_THE_METHOD)
    return is_unasked and not any("require" in layer.wording.split() for layer in route.layers)


def _stores_the_query(reader: Reader, route: Route) -> bool:
    assignments = route.body.assignments if reader.texts.says(route.function, "request.get") else ()
    stored = (one.value for one in assignments if isinstance(one.targets[0], ir.Field))
    return any((reader.in_request(route.body, value) or ())[:1] == ("GET",) for value in stored)


def _is_for_get(condition: ir.Expr) -> bool:
    is_plain = isinstance(condition, ir.Op) and condition.operator == "=="
    return is_plain and any(text_of(right) == "GET" for _, right in comparisons(condition, "=="))


def _acts_by_cookie(reader: Reader, route: Route) -> bool:
    if not route.change or credential_check(reader, route):
        return False
    guards = [layer for layer in route.layers if layer.guard and layer.path in reader.program.modules]
    said = ", ".join(layer.wording for layer in guards)
    if signs.BY_TOKEN.occurs_in(said):
        return False
    if guards and any(name.startswith(_COOKIE_LIBRARIES) for name in route.function.module.code.imports):
        return True
    readers = (
        route.function,
        *(one for layer in guards if isinstance(one := layer.own, FunctionInfo)),
        *(one for layer in guards for one in functions_at(reader.program.modules[layer.path], layer.line)),
    )
    return any(_BY_COOKIE.search(reader.texts.of(function)) for function in readers if function.is_callable)


def _tornado_applications(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with("application(", "application.__init__("):
        for call in body.calls:
            if "tornado" in body.function.module.libraries and body.phrase(call).removesuffix(
                " new"
            ).endswith("web application"):
                yield replace(
                    claim(_RULE, body.function, call.line),
                    detail=say("Tornado checks for forgery only if `xsrf_cookies` is set."),
                    precondition=say(
                        "the view must act on the strength of a cookie or of the visitor's network"
                    ),
                )
