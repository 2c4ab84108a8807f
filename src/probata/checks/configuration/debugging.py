"""Debug mode, in each framework's spelling."""

from collections.abc import Sequence

from probata.checks.configuration.settings import Kind, Setting
from probata.checks.configuration.weighing import Fault, is_run_directly
from probata.checks.reading.words import name_of, text_of
from probata.core import ir, lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.core.traversal import walk

SIGNS = ("DEBUG", "debug", "evalex", "serve_traceback", "SHOW_TOOLBAR_CALLBACK")

_PAGES = "debug-pages"
_CONSOLE = "debug-console"
_APPLICATIONS = lazy.pattern(
    r"(fastapi\..*FastAPI|starlette\..*Starlette|(aiohttp|tornado)\.web\.Application(\..*)?|bottle\.run"
    r"|litestar\.Litestar)$"
)
_SERVER = lazy.pattern(r"(?i)(app|application|server|socketio|api)\w*\.run$")
_APPLICATION = lazy.pattern(r"(?i)(^|[._])(app|application)$")
_WITHOUT_A_CONSOLE = frozenset(("bottle", "sanic", "fastapi", "starlette", "aiohttp", "tornado"))
_SENT_BY_THE_CLIENT = frozenset(("request", "GET", "POST", "COOKIES", "get", "bool"))
_EVERYWHERE = ("0.0.0.0", "::")


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    name, libraries = setting.name, setting.file.libraries
    if name == "SHOW_TOOLBAR_CALLBACK":
        return Fault(_PAGES) if _always_holds(setting) else None
    if setting.kind is Kind.CALL:
        return Fault(_PAGES) if name == "bottle.debug" and _turns_on(setting) else None
    if not ((known := setting.known) and known.value):
        return None
    if name == "DEBUG":
        return Fault(_PAGES) if setting.is_for_the_framework else None
    if setting.kind is Kind.KEYWORD and setting.owner.startswith("werkzeug."):
        return _console(setting) if name in ("evalex", "use_debugger") else None
    if name not in ("debug", "serve_traceback"):
        return None
    if setting.kind is Kind.KEYWORD and _APPLICATIONS.match(setting.owner):
        return Fault(_PAGES)
    if setting.kind is Kind.KEYWORD and _SERVER.search(setting.owner) and _may_serve(setting):
        has_console = "flask" in libraries or libraries.isdisjoint(_WITHOUT_A_CONSOLE)
        return _console(setting) if has_console else Fault(_PAGES)
    if setting.kind is Kind.FIELD:
        return Fault(_PAGES) if setting.file.is_web and _APPLICATION.search(setting.owner) else None
    # Tornado's settings are mostly gathered in a mapping first.
    is_gathered = setting.owner in ("", "dict", "settings") or setting.owner.endswith(">")
    is_tornados = "tornado" in libraries and "Application" in setting.file.text
    return Fault(_PAGES) if is_tornados and is_gathered and setting.kind is not Kind.VARIABLE else None


def _always_holds(setting: Setting) -> bool:
    """The toolbar's test of who may see it is a function of this file that any client can satisfy."""
    value, functions = setting.value, setting.file.module.functions
    if isinstance(value, ir.Closure):
        named = [functions[value.function]]
    else:
        name = (text_of(value) or name_of(value)).rpartition(".")[2]
        named = [function for function in functions if function.name == name]
    results = [
        node.value for function in named for node in walk(function.body) if isinstance(node, ir.Return)
    ]
    return results == [ir.Const(True)] or any(map(_only_asks_the_client, named))


def _only_asks_the_client(function: ir.Function) -> bool:
    """For a parameter or a cookie of any value. One that is compared may be a secret."""
    nodes = list(walk(function.body))
    names = {node.name for node in nodes if isinstance(node, ir.Name | ir.Field)}
    compares = any(isinstance(node, ir.Op) and node.operator == "==" for node in nodes)
    return bool(names) and names <= _SENT_BY_THE_CLIENT and not compares


def _may_serve(setting: Setting) -> bool:
    return setting.file.is_web or "bottle" in setting.file.libraries


def _turns_on(setting: Setting) -> bool:
    if setting.call is None or not setting.call.arguments:
        return True
    known = setting.value_of(setting.call.arguments[0].value)
    return bool(known and known.value)


def _console(setting: Setting) -> Fault:
    hosts = [setting.value_of(one.value) for one in (setting.call.arguments if setting.call else ())]
    if (pin := setting.beside("pin_security")) and not pin.value:
        return Fault(_CONSOLE, Severity.HIGH, detail=say("The console asks for no PIN."))
    if any(host and host.lists(*_EVERYWHERE) for host in hosts):
        return Fault(_CONSOLE, detail=say("The server listens on every address."))
    return Fault(_CONSOLE, Severity.LOW if is_run_directly(setting) else None)
