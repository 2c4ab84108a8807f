"""Which hosts an application answers for, and which other sites may read its answers."""

import re
from collections.abc import Sequence

from probata.checks.configuration.files import words_of
from probata.checks.configuration.settings import Kind, Setting
from probata.checks.configuration.weighing import Fault
from probata.core import ir, lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.core.traversal import walk

SIGNS = (
    "_HOSTS",
    "allowed_hosts",
    "CORS",
    "cors",
    "allow_origin",
    "Access-Control-Allow-",
    "access-control-allow-",
)

ANY = ("*", ".*", ".+", "^.*$", "https?://.*", "^https?://.*$", "https://.*")
_HEADER = "access-control-allow-origin"
_CREDENTIALS = ("CORS_ALLOW_CREDENTIALS", "CORS_SUPPORTS_CREDENTIALS", "access-control-allow-credentials")
_WRAPPERS = lazy.pattern(r"(flask_cors|sanic_cors)\.(\w+\.)?(CORS|cross_origin)$")
_ORIGIN = lazy.pattern(r"(?i)(\b|_)origin\b")

_PUBLIC = Fault("permissive-cors", Severity.LOW)
WITH_CREDENTIALS = Fault("permissive-cors", detail=say("Any site may also send its visitors' cookies along."))
_HOSTS = Fault("wildcard-hosts", precondition=say("no proxy in front of the application may check the host"))


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    name, known = setting.name, setting.known
    is_wildcard = known is not None and known.lists(*ANY)
    if name.lower() == _HEADER:
        # A browser refuses `*` with credentials, but not its own origin sent back.
        if _reflects(setting):
            return _cors(credentials=_is_on(setting, settings))
        return _PUBLIC if is_wildcard else None
    if setting.kind is Kind.CALL:
        return _of_call(setting, settings)
    if setting.kind is Kind.KEYWORD and is_wildcard and not setting.is_for_the_framework:
        return _of_keyword(setting)
    if not (setting.is_for_the_framework and known):
        return None
    if name in ("ALLOWED_HOSTS", "TRUSTED_HOSTS"):
        return _HOSTS if is_wildcard else None
    allows_all = name in ("CORS_ALLOW_ALL_ORIGINS", "CORS_ORIGIN_ALLOW_ALL") and known.value is True
    lists_all = name in ("CORS_ORIGINS", "CORS_ALLOWED_ORIGIN_REGEXES") and is_wildcard
    return _cors(credentials=_is_on(setting, settings)) if allows_all or lists_all else None


def _cors(*, credentials: object) -> Fault:
    return WITH_CREDENTIALS if credentials else _PUBLIC


def _of_keyword(setting: Setting) -> Fault | None:
    if setting.name == "allowed_hosts":
        return _HOSTS if setting.call and "TrustedHost" in words_of(setting.call) else None
    if setting.name in ("allow_origins", "allow_origin", "allow_origin_regex"):
        credentials = setting.beside("allow_credentials")
        return _cors(credentials=credentials and credentials.value)
    if setting.name == "cors_allowed_origins":
        credentials = setting.beside("cors_credentials")
        return _cors(credentials=credentials is None or credentials.value)
    return None


def _of_call(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    nodes = list(walk(setting.call)) if setting.call else []
    entries = [item for node in nodes if isinstance(node, ir.Container) for item in node.items]
    if setting.name == "aiohttp_cors.setup":
        for item in entries:
            if item.key == ir.Const("*") and isinstance(item.value, ir.Call):
                return _cors(
                    credentials=ir.Argument(ir.Const(True), "allow_credentials") in item.value.arguments
                )
    if not _WRAPPERS.match(setting.name):
        return None
    credentials = setting.beside("supports_credentials")
    fault = _cors(credentials=credentials.value if credentials else _is_on(setting, settings))
    listed = [
        one.value for one in (setting.call.arguments if setting.call else ()) if one.keyword == "origins"
    ]
    listed += [item.value for item in entries if item.key == ir.Const("origins")]
    if listed:
        values = (setting.value_of(value) for value in listed)
        return fault if any(known and known.lists(*ANY) for known in values) else None
    # Told of no origins, it allows all.
    return None if _may_be_told(setting, settings) else fault


def _may_be_told(setting: Setting, settings: Sequence[Setting]) -> bool:
    arguments = setting.call.arguments if setting.call else ()
    is_decorator = setting.name.endswith("cross_origin")
    return any(other.name in ("CORS_ORIGINS", "CORS_RESOURCES") for other in settings) or any(
        one.spread
        or (one.keyword is None and is_decorator)
        or (one.keyword == "resources" and not isinstance(one.value, ir.Const | ir.Container))
        for one in arguments
    )


def _is_on(setting: Setting, settings: Sequence[Setting]) -> bool:
    """Whether the same file allows credentials."""
    near = (other for other in settings if other.file is setting.file)
    values = (
        other.known for other in near if other.name in _CREDENTIALS or other.name.lower() in _CREDENTIALS
    )
    return any(known and known.value in (True, "true") for known in values)


def _reflects(setting: Setting) -> bool:
    value: ir.Expr | None = setting.value
    if isinstance(value, ir.Name):
        assigned = setting.file.reader.assigned(setting.scope, value.name)
        value = assigned[0] if len(assigned) == 1 else None
    if value is None or not (
        _ORIGIN.search(words := words_of(value)) and re.search("request|headers|environ", words)
    ):
        return False
    variable = setting.value.name if isinstance(setting.value, ir.Name) else None
    tests = (arm.test for node in walk(setting.function.body) if isinstance(node, ir.If) for arm in node.arms)
    return not any(_checks_it(node, variable) for test in (*tests, value) for node in walk(test))


def _checks_it(node: ir.Node, variable: str | None) -> bool:
    """More than a test of whether there is an origin at all."""
    if isinstance(node, ir.Op) and node.operator in ("in", "=="):
        is_check = not isinstance(node.operands[0], ir.Const) and node.operands[1] != ir.Const(None)
    else:
        is_check = isinstance(node, ir.Call) and not (
            isinstance(node.callee, ir.Field) and node.callee.name.startswith("get")
        )
    return is_check and (_ORIGIN.search(words := words_of(node)) is not None or variable in words.split())
