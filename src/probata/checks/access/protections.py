"""Headers and middleware that protect a browser, and have been turned off or commented out."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.texts import innermost
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say

_RULE = "browser-protection-off"
_CLUES = ("x-frame-options", "x_frame_options", "x-xss-protection", "nosniff", "strict-transport", "helmet(")
_OFF = {
    "x frame options": lazy.pattern(r"(?i)allow-?all|allow$"),
    "x xss protection": lazy.pattern(r"0"),
    "strict transport security": lazy.pattern(r"(?i)max-age=0\b"),
}
_SWITCHES = ("secure content type nosniff", "frameguard", "x frame options", "no sniff")
_NOT_PRODUCTION = Vocabulary(r"test\w*|dev|development|local|debug|examples?|docs?")
_COMMENTED_OUT = lazy.pattern(
    r"""(?x) \s*(?:\#|//)\s*
    (?: ["']?[\w.]*(?P<listed>XFrameOptionsMiddleware|SecurityMiddleware|[cx]srf_middleware)["']?,
      | (?:\w+\ =\ )?(?P<called>CSRFProtect|CsrfProtect|Talisman|csrf\.init_app)\(\w*\)
      | \w+\.use\((?P<used>helmet|csrf|csurf)\b.*\);? ) \s*$"""
)
_UNLESS = say("nothing in front of the application must set the header")


def claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with(*_CLUES):
        for name, value, line in (
            () if _NOT_PRODUCTION.occurs_in(words(body.function.label)) else _given(body)
        ):
            if _is_off(reader, words(name), value):
                detail = say("`{name}` is turned off.", name=name)
                yield replace(claim(_RULE, body.function, line), detail=detail, precondition=_UNLESS)
    for module, line, written in reader.texts.mentions(
        "srf", "csurf", "middleware'", 'middleware"', "talisman", "helmet"
    ):
        found = _COMMENTED_OUT.match(written)
        name = found[found.lastgroup or 0] if found else ""
        if name and not _NOT_PRODUCTION.occurs_in(words(module.path)) and not _is_set_up(reader, name):
            is_forgery = "srf" in name.lower() or name == "csurf"
            yield replace(
                claim("csrf-disabled" if is_forgery else _RULE, innermost(module, line), line),
                detail=say("`{name}` is commented out, and is set up nowhere else.", name=name),
                precondition=None if is_forgery else _UNLESS,
                tried=say("The setting holds for the whole application."),
                identity=name,
            )


def _given(body: Body) -> Iterator[tuple[str, ir.Expr, int]]:
    pairs = (call for call in body.calls if len(call.arguments) == 2 and not name_of(call).startswith("get"))
    headers = ((text_of(call.arguments[0].value) or "", call.arguments[1].value, call.line) for call in pairs)
    yield from {
        (name, line): (name, value, line) for name, value, line in (*body.settings(), *headers)
    }.values()


def _is_off(reader: Reader, name: str, value: ir.Expr) -> bool:
    if not isinstance(value, ir.Const):
        return False
    # Turning the old filter off is the advice of today, but only beside a policy that takes its place.
    if name == "x xss protection" and reader.texts.has("content-security-policy"):
        return False
    return (name in _SWITCHES and value.value is False) or bool(
        name in _OFF and _OFF[name].match(str(value.value))
    )


def _is_set_up(reader: Reader, name: str) -> bool:
    """Its definition and its import are no use of it."""
    idle = re.compile(r"\s*(#|//|import |from |(async )?def |class )|.*require\(")
    use = re.compile(rf"\b{re.escape(name)}\b")
    return any(
        use.search(one.written) and not idle.match(one.written) for one in reader.texts.mentions(name.lower())
    )
