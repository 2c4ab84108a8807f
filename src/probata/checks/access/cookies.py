"""Weighs each cookie that is set without its flags, by what it is called."""

from msgspec.structs import replace

from probata.checks.reading.reader import Reader, defence
from probata.checks.reading.texts import innermost
from probata.checks.reading.words import Vocabulary, name_of, wording
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.traversal import walk

_RULES = ("cookie-without-secure", "cookie-without-httponly")
_PREFERENCE = Vocabulary(
    r"theme|dark|colou?r|font|lang|language|locale|tz|time ?zone|currency|sort\w*|layout|sidebar|per page",
    r"page size|pref\w*|consent|banner|dismiss\w*|seen|visits?|visited|counter|tab|view mode",
)
_OF_THE_USER = Vocabulary(r"\w*session\w*|sid|\w*token|auth\w*|jwt|user ?(id|name)|uid|login|remember|secret")


def weighed(claims: list[Claim], reader: Reader) -> list[Claim]:
    return [_weighed(claim, reader) if claim.rule in _RULES else claim for claim in claims]


def _weighed(claim: Claim, reader: Reader) -> Claim:
    body = reader.body(innermost(reader.program.modules[claim.path], claim.line))
    calls = [call for call in body.calls if call.line == claim.line and "cookie" in name_of(call).lower()]
    said = wording(*(argument.value for call in calls for argument in call.arguments[:2]))
    is_turned_off = any(node == ir.Const(False) for call in calls for node in walk(call))
    if _PREFERENCE.occurs_in(said) and not (_OF_THE_USER.occurs_in(said) or is_turned_off):
        found = defence(
            body.function, claim.line, say("the cookie holds a preference, and no session or identity")
        )
        return replace(claim, defence=claim.defence or found)
    # A file's cookies are mended together, by one function that sets them all.
    return replace(claim, identity="cookies")
