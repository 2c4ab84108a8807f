"""Finds the password in a URL."""

from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from probata.core import lazy
from probata.core.secrets.names import Role
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.values import standing_of

ANCHOR = "://"

_USER = r"""://(?P<user>[^\s:/"'`<>]{0,128}+):(?![0-9]{1,5}[/?#,])"""
_HOST = r"@(?P<host>[\w.${}\[\]%<>-]{1,255})"
_AUTHORITY = lazy.pattern(rf"""{_USER}(?P<password>[^\s/"'`]{{1,256}}){_HOST}""")
_LENIENT_AUTHORITY = lazy.pattern(rf"""{_USER}(?P<password>(?:(?!://)[^\s"'`]){{1,128}}){_HOST}""")
_LENIENT_SCHEMES = ("sql", "postgres", "mongodb", "+srv", "redis", "rediss", "amqp", "amqps", "smtp", "smtps")
"""People leave a slash in these passwords unescaped."""
_THIS_MACHINE = lazy.pattern(r"(?i)localhost|127\.[0-9.]+|0\.0\.0\.0|\[|host\.docker\.internal|.*\.localhost")
_ILLUSTRATION = lazy.pattern(
    r"(?i)(?:.*\.)?(?:example(?:\.\w+)?|invalid|test)|(?:my|some|your)?(?:host(?:name)?|server)"
)
_WORD_FOR_IT = lazy.pattern(
    r"(?i)(?:my|db|the|user|auth|api|access|app)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token|key)|x-oauth-basic"
)


def connection_secrets(text: str, anchors: Iterable[int]) -> Iterator[Secret]:
    for anchor in anchors:
        pattern = _LENIENT_AUTHORITY if text.endswith(_LENIENT_SCHEMES, 0, anchor) else _AUTHORITY
        found = pattern.match(text, anchor)
        if found and (standing := _standing(found["password"], found["host"])):
            start, end = found.span("password")
            yield Secret(start, end, "password", Form.CONNECTION_STRING, standing, found["user"])


def _standing(password: str, host: str) -> Standing | None:
    standing = standing_of(password, Role.PASSWORD, "PASSWORD", in_use=True)
    if standing and (decoded := unquote(password)) != password:
        # The escapes alone would make a phrase look like a strong password.
        standing = (
            standing_of(decoded, Role.PASSWORD, "PASSWORD", in_use=" " not in decoded) or Standing.QUIET
        )
    if standing is Standing.UNSURE:
        standing = Standing.REAL  # A server is sent the password, never its digest.
    if standing in (None, Standing.QUIET):
        return standing
    if _WORD_FOR_IT.fullmatch(password) or (standing is not Standing.REAL and _ILLUSTRATION.fullmatch(host)):
        return Standing.QUIET
    return Standing.LOCAL if _THIS_MACHINE.fullmatch(host) else standing
