"""Knows a route that lets a stranger in on a password or a one-time code."""

from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body, comparisons, entries
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import Vocabulary, constant_text, name_of, words
from probata.core import ir, lazy
from probata.program.entities import FunctionInfo

CLUES = ("passw", "pwd", "otp", "'pass'", '"pass"', "_pin", "'pin'", '"pin"', "reset_code")
_CREDENTIAL = Vocabulary(
    r"((user|hashed|plain) )?(pass ?word|passwd|pass|pwd|t?otp)( hash| code)?", r"(reset )?pin|reset code"
)
_VERIFIES = Vocabulary(
    r"(check|verify|compare|valid|validate) ?(password|pw|t?otp|credentials|login)( hash)?|password verify",
    r"authenticate( user)?|compare hash and password",
)
_VERIFIER = Vocabulary(
    r"(bcrypt|argon \d|pwd context|ph|hasher|crypt|pbkdf \d sha \d+|totp) (verify|compare( sync)?)$"
)
_CLIENT = Vocabulary(r"smtp\w*|ftp\w*|imap\w*|server|client|mail\w*")
_LOOKS_UP = Vocabulary(r"filter( by)?|get|find( one)?|where")
_BY_PASSWORD = lazy.pattern(r"(?is)\s*SELECT\b.*\bWHERE\b.*\b(pass\w*|pwd|otp|(reset_)?pin|reset_code)\s*=")
_NOT_A_LOGIN = Vocabulary(
    r"change|update|edit|delete|remove|close|enable|disable|regist\w+|sign ?up|settings|set"
)
_SIGNS_UP = Vocabulary(r"^(user )?(create|register)( user)?$")
_NAMES_AN_ACCOUNT = ("user", "email", "login", "name")
_HOPS = 2


def credential_check(reader: Reader, route: Route) -> int | None:
    """The line of the handler at which it is checked."""
    function = route.function
    if not reader.texts.says(function, *CLUES) or _NOT_A_LOGIN.occurs_in(route.name):
        return None
    line = _check_in(reader, route.body, _HOPS)
    makes = (call for call in route.body.calls if _SIGNS_UP.occurs_in(words(name_of(call))))
    if line and any(call.line < line for call in makes):
        return None
    if line is None or route.is_for_strangers or not route.guard:
        return line
    # A member who confirms their own password does not say who they are.
    places = (reader.in_request(route.body, part) for part in route.body.parts(function.code.body))
    keys = (place[-1].lower() for place in places if place)
    return line if any(word in key for key in keys for word in _NAMES_AN_ACCOUNT) else None


def _check_in(reader: Reader, body: Body, hops: int) -> int | None:
    lines = [call.line for call in body.calls if _checks(body, call)]
    for test in body.decisions:
        for sent, kept in comparisons(test.condition, "=="):
            is_repeated = reader.in_request(body, sent) and reader.in_request(body, kept)
            is_blank = isinstance(kept, ir.Const) and kept.value in (
                None,
                "",
                "undefined",
                "null",
                True,
                False,
            )
            if (
                words(name_of(sent) if not isinstance(sent, ir.Call) else "".join(body.chain(sent)[-1:]))
                in _CREDENTIAL
            ):
                lines += [] if is_repeated or is_blank or _is_a_confirmation(kept) else [test.line]
    for call in body.calls if hops and not lines else ():
        helper = reader.meaning(body.function, call)
        if isinstance(helper, FunctionInfo) and reader.texts.says(helper, *CLUES):
            lines += [call.line] if _check_in(reader, reader.body(helper), hops - 1) else []
    return min(lines, default=None)


def _is_a_confirmation(expr: ir.Expr) -> bool:
    return any(word in name_of(expr).lower() for word in ("confirm", "again", "repeat", "2"))


def _checks(body: Body, call: ir.Call) -> bool:
    name = words(name_of(call))
    if name in _VERIFIES or _VERIFIER.occurs_in(body.phrase(call.callee)):
        return bool(call.arguments)
    if name in ("verify", "login"):
        given = (part for part in body.parts(*(one.value for one in call.arguments)))
        is_a_client = isinstance(call.callee, ir.Field) and _CLIENT.occurs_in(body.phrase(call.callee.base))
        return not is_a_client and any(words(name_of(part)) in _CREDENTIAL for part in given)
    if name in _LOOKS_UP:
        return any(words(key) in _CREDENTIAL for key, _ in entries(body, call))
    runs = call.arguments and name.startswith(("exec", "query", "raw", "fetch", "run", "prepare"))
    return bool(runs and _BY_PASSWORD.match(constant_text(body.resolved(call.arguments[0].value))))
