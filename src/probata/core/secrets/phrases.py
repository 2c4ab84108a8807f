"""Finds the secrets that headers, commands and SQL put at a fixed place after certain words."""

import base64
import re
from collections.abc import Iterable, Iterator

from probata.core.secrets.names import Role
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.values import standing_of

_VALUE = r"""\\?["']?([^\s"'`\\]{1,256}+)"""
_SCHEME = r"[A-Za-z]+ ([\w.~+/-]{8,4096}+=*)(?![$({])"

ANCHORS = {
    "bearer ": (Role.TOKEN, _SCHEME),
    '"token ': (Role.TOKEN, f".{_SCHEME}"),
    "'token ": (Role.TOKEN, f".{_SCHEME}"),
    ": token ": (Role.TOKEN, f"..{_SCHEME}"),
    "basic ": (Role.PASSWORD, _SCHEME),
    "identified by ": (Role.PASSWORD, r"""(?i:identified by )\\?["']([^\s"'\\]{1,256})\\?["']"""),
    "curl ": (
        Role.PASSWORD,
        rf"""curl(?: [^\n|;]{{0,160}}?)? (?:-u ?|--user )["']?[\w.@$-]{{1,80}}:{_VALUE}""",
    ),
    "mysql ": (Role.PASSWORD, rf"mysql(?: [^\n|;]{{0,160}}?)? -p{_VALUE}"),
    "mysqldump ": (Role.PASSWORD, rf"mysqldump(?: [^\n|;]{{0,160}}?)? -p{_VALUE}"),
    "sshpass ": (Role.PASSWORD, rf"sshpass -p ?{_VALUE}"),
    "docker login ": (Role.PASSWORD, rf"docker login(?: [^\n|;]{{0,160}}?)? -p {_VALUE}"),
    "redis-cli ": (Role.PASSWORD, rf"redis-cli(?: [^\n|;]{{0,160}}?)? -a {_VALUE}"),
}
"""By the words that start it, in lower case: the secret's role, and a pattern whose group is the secret."""


def phrased_secrets(text: str, anchors: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    for start, words in anchors:
        role, pattern = ANCHORS[words]
        if found := re.compile(pattern).match(text, start):
            name = words.strip("\"': ")
            standing = _of_basic(found[1]) if name == "basic" else standing_of(found[1], role, in_use=True)
            if standing:
                yield Secret(found.start(1), found.end(1), role.value, Form.LITERAL, standing, name)


def _of_basic(encoded: str) -> Standing | None:
    try:
        pair = base64.b64decode(encoded, validate=True).decode()
    except ValueError:
        return None
    if ":" not in pair or not pair.isprintable():
        return None
    user, _, password = pair.partition(":")
    return standing_of(password or user, Role.PASSWORD, "password") or Standing.QUIET
