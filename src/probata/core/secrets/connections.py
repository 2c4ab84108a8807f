"""Finds the password in a URL."""

import re
from collections.abc import Iterable, Iterator

from probata.core.secrets.names import Role
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.values import standing_of

ANCHOR = "://"

_AUTHORITY = re.compile(
    r"""(?x) :// (?P<user>[^\s:/"'`<>]{0,128}+) : (?![0-9]{1,5}[/?\#,])
        (?P<password>[^\s/"'`]{1,256}) @ (?P<host>[\w.${}\[\]%<>-]{1,255})"""
)
_THIS_MACHINE = re.compile(r"(?i)localhost|127\.[0-9.]+|0\.0\.0\.0|\[|host\.docker\.internal|.*\.localhost")
_ILLUSTRATION = re.compile(
    r"(?i)(?:.*\.)?(?:example(?:\.\w+)?|invalid|test)|(?:my|some|your)?(?:host(?:name)?|server)"
)
_WORD_FOR_IT = re.compile(
    r"(?i)(?:my|db|the|user|auth|api|access|app)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token|key)|x-oauth-basic"
)


def connection_secrets(text: str, anchors: Iterable[int]) -> Iterator[Secret]:
    for anchor in anchors:
        found = _AUTHORITY.match(text, anchor)
        if found and (standing := _standing(found["password"], found["host"])):
            start, end = found.span("password")
            yield Secret(start, end, "password", Form.CONNECTION_STRING, standing, found["user"])


def _standing(password: str, host: str) -> Standing | None:
    standing = standing_of(password, Role.PASSWORD, "PASSWORD", in_use=True)
    if standing is Standing.UNSURE:
        standing = Standing.REAL  # A server is sent the password, never its digest.
    if standing in (None, Standing.QUIET):
        return standing
    if _WORD_FOR_IT.fullmatch(password) or (standing is not Standing.REAL and _ILLUSTRATION.fullmatch(host)):
        return Standing.QUIET
    return Standing.LOCAL if _THIS_MACHINE.fullmatch(host) else standing
