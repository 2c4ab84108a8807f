"""The variables with which database images let anyone in."""

from probata.checks.infrastructure.ledger import Part, Span, provided
from probata.core.messages import say
from probata.core.report import Severity

_ON = ("1", "yes", "true")
_NO_PASSWORD = {
    "POSTGRES_HOST_AUTH_METHOD": ("trust",),
    "MYSQL_ALLOW_EMPTY_PASSWORD": _ON,
    "MARIADB_ALLOW_EMPTY_ROOT_PASSWORD": _ON,
    "ALLOW_EMPTY_PASSWORD": _ON,
    "ALLOW_NONE_AUTHENTICATION": _ON,
    "NEO4J_AUTH": ("none",),
    "DISABLE_SECURITY_PLUGIN": _ON,
    "xpack.security.enabled": ("false",),
    "plugins.security.disabled": _ON,
}


def check_variable(scope: Part, at: Span, name: str, value: str, *, reachable: bool) -> None:
    if value.lower() in _NO_PASSWORD.get(name, ()):
        scope.claim(
            "container-no-database-password",
            at,
            name,
            caveat=provided(say("an attacker can reach the container's port")),
            severity=None if reachable else Severity.LOW,
        )
