"""The guards that cover a whole router or application."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.checks.access.layers import Layer, Layers, has_a_path
from probata.checks.reading.bodies import Body
from probata.checks.reading.texts import functions_at
from probata.checks.reading.words import constant_text, name_of
from probata.core import ir, lazy
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo, ModuleInfo

_CLUES = (
    "middleware", "before_request", "before_app_request", "dependencies", "default_permission", ".use(",
    "authorizehttprequests", "authorizerequests", "useglobalguards",
)  # fmt: skip
_SETS_ONE_UP = lazy.pattern(
    r"(?i)before_(app_)?request|default_permission|\.use\(|authorize|useglobal|@.*middleware"
    r"|(?<!class )\b(add_)?middlewares?\w* ?[(=:+]|\w+middleware[\"']|dependencies ?= ?[\[\w]"
)
"""A line that only imports or describes one is not worth reading."""
_HOOKS = ("before_request", "before_app_request", "middleware")
_INSTALLERS = ("use", "add_middleware", "before_request", "useglobalguards", "middleware")
_KEYWORDS = ("dependencies", "middleware", "middlewares")
_RULES = ("authenticated", "hasRole", "hasAuthority")
_GUARDS_IN_SETTINGS = ("LoginRequiredMiddleware", "permissions.IsAuthenticated", "permissions.IsAdminUser")


class Cover(NamedTuple):
    layer: Layer
    module: ModuleInfo | None = None
    """Where it holds, if not for the whole application."""
    router: str | None = None

    def covers(self, homes: set[ModuleInfo], routers: set[str]) -> bool:
        is_on_it = not routers or self.router in (None, *routers)
        return self.module is None or (self.module in homes and is_on_it)


def covers(layers: Layers) -> list[Cover]:
    """Where it is not clear which routes one covers, it is taken to cover them all."""
    reader = layers.reader
    mentions = (one for one in reader.texts.mentions(*_CLUES) if _SETS_ONE_UP.search(one.written))
    functions = (function for one in mentions for function in functions_at(one.module, one.line))
    return [
        cover
        for body in map(reader.body, dict.fromkeys(functions))
        for cover in (*_hooks(layers, body), *_installed(layers, body), *_configured(body))
        if cover.layer.authenticates
    ]


def _hooks(layers: Layers, body: Body) -> Iterator[Cover]:
    module = body.function.module
    for function in (module.functions[closure.function] for closure in body.closures):
        for decorator in (one.operands[0] for one in layers.reader.decorators(function)):
            if name_of(decorator) in _HOOKS:
                is_local = body.chain(decorator)[-2:] == ("Blueprint", "before_request")
                yield from (
                    Cover(layer, module if is_local else None) for layer in _refusals(layers, function)
                )


def _refusals(layers: Layers, hook: FunctionInfo) -> list[Layer]:
    """A hook that only loads the user lets everyone in."""
    nodes = (node for test in layers.reader.body(hook).tests for node in walk(test.branches))
    return layers.of_decorators(hook) + (layers.in_body(hook) if any(map(_refuses, nodes)) else [])


def _refuses(node: ir.Node) -> bool:
    answers = isinstance(node, ir.Return) and node.value != ir.Const(None)
    return answers or isinstance(node, ir.Throw) or name_of(node) == "abort"


def _installed(layers: Layers, body: Body) -> Iterator[Cover]:
    place = body.function
    for call in body.calls:
        name = name_of(call)
        if name in _RULES:
            yield Cover(Layer(place, call.line, "", authenticates=True))
        if has_a_path(call) and name.lower() not in ("use", "include_router"):
            continue  # It is one route's.
        for argument in call.arguments:
            if name.lower() in _INSTALLERS or argument.keyword in _KEYWORDS:
                layer = layers.of(place, argument.value, call.line)
                router = next(
                    (name_of(one.targets[0]) for one in body.assignments if one.value is call), None
                )
                yield Cover(layer, place.module, router) if name.endswith("Router") else Cover(layer)


def _configured(body: Body) -> Iterator[Cover]:
    for assignment in body.assignments:
        if name_of(assignment.targets[0]).isupper():
            text = constant_text(assignment.value)
            is_guard = any(name in text for name in _GUARDS_IN_SETTINGS)
            yield Cover(Layer(body.function, assignment.line, "", is_guard))
