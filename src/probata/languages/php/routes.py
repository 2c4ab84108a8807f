"""Writes out the routes that a router is given in short: a handler named by a text, and a whole resource."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.php.literals import text_of
from probata.languages.php.lowering import Lowering, RouteGroup
from probata.languages.php.names import CONTROLLER, any_method, bind_variable, class_named, field_of
from probata.languages.trees import children, text

_VERBS = frozenset(("get", "post", "put", "patch", "delete", "options", "any", "match", "map", "add", "rule"))
_FACADE = "Route"
_ROUTERS = (_FACADE, "routes", "router", "app", "group")
_ADDING = "addMiddleware"
_CLASS = r"(?P<owner>\\?[A-Z]\w*(?:\\\w+)*)"
_ACTION = lazy.pattern(rf"{_CLASS}(?:@|::|:)(?P<name>\w+)(?:/\S*)?")
_PATH_OF_AN_ACTION = lazy.pattern(r"(?P<owner>[\w.]+)/(?P<name>\w+)")
_UNTYPED_ROUTER = "CodeIgniter.Router.RouteCollection"
"""The one that writes `::`. Its file of routes is handed the variable."""

_RESOURCE = "<resource>"
_API_ACTIONS = {
    "index": ("get", ""), "store": ("post", ""),
    "show": ("get", "/{}"), "update": ("put", "/{}"), "destroy": ("delete", "/{}"),
}  # fmt: skip
_RESOURCES = {
    "apiResource": _API_ACTIONS,
    "resource": {**_API_ACTIONS, "create": ("get", "/create"), "edit": ("get", "/{}/edit")},
}
"""The method and the end of the address of each action."""


@contextmanager
def inside_group(lowering: Lowering, method: str, base: ir.Expr, listed: Node | None) -> Iterator[None]:
    """While a call's arguments are lowered. A group says where the handlers of its routes are."""
    outer = lowering.route_group
    if method == "group":
        settings = {_name_of(link): link.arguments[0].value for link in _links(base) if link.arguments}
        settings |= dict(_options(lowering, listed))
        inner = text_of(settings.get("namespace", ir.Unknown())) or ""
        namespace = inner if inner.startswith("\\") else f"{outer.namespace}\\{inner}"
        lowering.route_group = RouteGroup(namespace.strip("\\"), settings.get("controller", outer.controller))
    yield
    lowering.route_group = outer


def _options(lowering: Lowering, listed: Node | None) -> Iterator[tuple[str, ir.Expr]]:
    for array in (one for argument in children(listed) for one in children(argument)):
        for entry in children(array) if array.type == "array_creation_expression" else ():
            key, *rest = children(entry) or [entry]
            if rest and (name := text(key)[1:-1]) in RouteGroup._fields:
                yield name, class_named(lowering, rest[0])


def written_out(lowering: Lowering, method: str, base: ir.Expr, call: ir.Call) -> ir.Expr:
    """`call` is of this method of `base`. Most are no routes, and come back as they are."""
    if isinstance(base, ir.Op) and _is_a_resource(base):
        return _refined(lowering, base, method, [one.value for one in call.arguments])
    if method == "add" and len(call.arguments) == 1 and _root_of(base) in _ROUTERS:
        return _behind(lowering, base, call)
    if len(call.arguments) < 2:
        return call
    if method in _RESOURCES:
        return _resource(lowering, base, method, call)
    is_an_address = (text_of(call.arguments[0].value) or "").startswith("/")
    is_a_route = method in _VERBS and (is_an_address or _root_of(base) in _ROUTERS)
    return _with_handler(lowering, base, call) if is_a_route else call


def _behind(lowering: Lowering, base: ir.Expr, adding: ir.Call) -> ir.Expr:
    """`$app->get(…)->add($guard)` puts the guard before one route, and `$app->add($guard)` before all."""
    if (
        isinstance(base, ir.Call)
        and isinstance(base.callee, ir.Field)
        and base.callee.name in (*_VERBS, "group")
    ):
        return replace(base, callee=replace(base.callee, base=_behind(lowering, base.callee.base, adding)))
    is_a_router = isinstance(base, ir.Name) or any(_name_of(link) == _ADDING for link in _links(base))
    return replace(adding, callee=field_of(lowering, base, _ADDING, adding.line)) if is_a_router else adding


def _with_handler(lowering: Lowering, router: ir.Expr, call: ir.Call) -> ir.Expr:
    for position, argument in enumerate(call.arguments[1:], 1):
        options = _entries(argument.value)
        if handler := _handler(lowering, options.get("uses", argument.value), router, call.line):
            given = (*call.arguments[:position], ir.Argument(handler), *call.arguments[position + 1 :])
            route = replace(call, arguments=given)
            if "::" in (text_of(argument.value) or "") and not lowering.scope.is_function:
                held = bind_variable(lowering, "<router>", call.line)
                typed = ir.Assign((held,), router, call.line, ir.Import(_UNTYPED_ROUTER, call.line))
                route = replace(route, callee=ir.Field(typed, _name_of(call), call.line))
            return (
                _chained(lowering, route, "middleware", options["middleware"])
                if "middleware" in options
                else route
            )
    return call


def _handler(lowering: Lowering, given: ir.Expr, router: ir.Expr, line: int) -> ir.Expr | None:
    """`Shop@save`, `Shop::save/$1`, `Shop:save`, `Shop::class . ':save'`, `shop/save`, or just `save`."""
    if isinstance(given, ir.Concat) and len(given.parts) == 2 and isinstance(given.parts[0], ir.Name):
        name = text_of(given.parts[1]) or ""
        return (
            any_method(lowering, given.parts[0], name[1:], line)
            if name[:1] == ":" and name[1:].isidentifier()
            else None
        )
    written, is_a_facade = text_of(given) or "", _root_of(router) == _FACADE
    if is_a_facade and (controller := lowering.route_group.controller) and written.isidentifier():
        return any_method(lowering, _class(lowering, controller, line), written, line)
    if named := _ACTION.fullmatch(written) or (is_a_facade and _PATH_OF_AN_ACTION.fullmatch(written)):
        return any_method(lowering, _class(lowering, ir.Const(named["owner"]), line), named["name"], line)
    return None


def _class(lowering: Lowering, given: ir.Expr, line: int) -> ir.Expr:
    """A text leaves out the namespace of the controllers, which is set elsewhere."""
    if (written := text_of(given)) is None:
        return given
    whole = written if written.startswith("\\") else f"{lowering.route_group.namespace}\\{written}"
    name = CONTROLLER + whole.strip("\\").replace("\\", ".")
    lowering.imports[name] = None
    return ir.Import(name, line)


def _resource(lowering: Lowering, router: ir.Expr, method: str, call: ir.Call) -> ir.Expr:
    name, controller, *more = [one.value for one in call.arguments]
    if not (written := text_of(name)) or _root_of(router) != _FACADE:
        return call
    line, (*parents, own) = call.line, written.split(".")
    start = "/".join((*(f"{parent}/{_variable(parent)}" for parent in parents), own))
    instance = bind_variable(lowering, _RESOURCE, line)
    routes = (
        ir.Call(
            field_of(lowering, router, verb, line),
            (
                ir.Argument(ir.Const(start + end.format(_variable(own)))),
                ir.Argument(field_of(lowering, instance, action, line)),
            ),
            line,
            line,
        )
        for action, (verb, end) in _RESOURCES[method].items()
    )
    made = ir.Assign((instance,), ir.Unknown(), line, _class(lowering, controller, line))
    resource = ir.Op("last", (made, *routes), line)
    for option, value in _entries(more[0]).items() if more else ():
        resource = _refined(lowering, resource, option, [value])
    return resource


def _variable(name: str) -> str:
    last = name.rpartition("/")[2].replace("-", "_")
    return f"{{{last[:-3] + 'y' if last.endswith('ies') else last.removesuffix('s')}}}"


def _is_a_resource(expr: ir.Op) -> bool:
    first = expr.operands[0] if expr.operands else None
    return isinstance(first, ir.Assign) and first.targets == (ir.Name(_RESOURCE, expr.line),)


def _refined(lowering: Lowering, resource: ir.Op, option: str, given: list[ir.Expr]) -> ir.Op:
    made, *routes = resource.operands
    if option in ("only", "except"):
        named = {text_of(one) for value in given for one in _elements(value)}
        routes = [one for one in routes if (_action_of(one) in named) is (option == "only")]
    elif option == "middleware":
        routes = [_chained(lowering, one, option, *given) for one in routes]
    elif option == "middlewareFor" and given:
        named = set(map(text_of, _elements(given[0])))
        routes = [
            _chained(lowering, one, "middleware", *given[1:]) if _action_of(one) in named else one
            for one in routes
        ]
    return replace(resource, operands=(made, *routes))


def _action_of(route: ir.Expr) -> str:
    handlers = (one.value for link in _links(route) for one in link.arguments[1:2])
    return next((one.name for one in handlers if isinstance(one, ir.Field)), "")


def _chained(lowering: Lowering, route: ir.Expr, method: str, *given: ir.Expr) -> ir.Call:
    line = getattr(route, "line", 1)
    return ir.Call(field_of(lowering, route, method, line), tuple(map(ir.Argument, given)), line, line)


def _links(expr: ir.Expr) -> Iterator[ir.Call]:
    """The calls of a chain, the last first."""
    while isinstance(expr, ir.Call) and isinstance(expr.callee, ir.Field):
        yield expr
        expr = expr.callee.base


def _name_of(link: ir.Call) -> str:
    return link.callee.name if isinstance(link.callee, ir.Field) else ""


def _root_of(router: ir.Expr) -> str:
    while isinstance(router, ir.Call | ir.Field):
        router = router.callee if isinstance(router, ir.Call) else router.base
    return router.name.rpartition("\\")[2] if isinstance(router, ir.Name) else ""


def _entries(expr: ir.Expr) -> dict[str, ir.Expr]:
    items = expr.items if isinstance(expr, ir.Container) else ()
    return {key: item.value for item in items if item.key and (key := text_of(item.key))}


def _elements(expr: ir.Expr) -> list[ir.Expr]:
    return [item.value for item in expr.items] if isinstance(expr, ir.Container) else [expr]
