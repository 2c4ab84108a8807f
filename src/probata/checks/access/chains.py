"""Overrules a missing CSRF check where Spring Security takes nothing that a browser sends unasked."""

from msgspec.structs import replace

from probata.checks.reading.reader import Reader, defence
from probata.checks.reading.texts import innermost
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.traversal import walk

_AMBIENT_LOGINS = frozenset(("httpBasic", "formLogin", "rememberMe", "oauth2Login", "saml2Login", "x509"))
_READS_A_COOKIE = ("getcookie", "@cookievalue", '"cookie"', "headers.cookie")
_STATELESS = say("the chain keeps no session, and the application reads no cookie")


def weighed(claims: list[Claim], reader: Reader) -> list[Claim]:
    return [_weighed(claim, reader) if claim.rule == "csrf-disabled" else claim for claim in claims]


def _weighed(claim: Claim, reader: Reader) -> Claim:
    method = innermost(reader.program.modules[claim.path], claim.line)
    while method.is_nested and method.parent:
        method = method.parent
    lines = range(method.code.line, method.code.end_line + 1)
    parts = [
        one for one in method.module.functions if one is method or (one.is_nested and one.code.line in lines)
    ]
    # A policy that is set in a branch does not hold on every path.
    steps = (
        step for part in parts for step in part.code.body if not isinstance(step, ir.If | ir.Loop | ir.Try)
    )
    calls = (node for step in steps for node in walk(step) if isinstance(node, ir.Call))
    policies = [call for call in calls if name_of(call) == "sessionCreationPolicy" and call.arguments]
    if (
        not policies
        or any(name_of(call.arguments[0].value) != "STATELESS" for call in policies)
        or any(not _AMBIENT_LOGINS.isdisjoint(part.code.methods) for part in parts)
        or any(map(reader.texts.has, _READS_A_COOKIE))
    ):
        return claim
    return replace(claim, defence=claim.defence or defence(method, policies[0].line, _STATELESS))
