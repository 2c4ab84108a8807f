"""Writes the calls that register handlers as other routers have them: `get(path, guard, handler)`."""

from msgspec.structs import replace

from probata.core import ir
from probata.languages.java.lowering import Lowering
from probata.languages.trees import last_name

_HANDLERS = ("handler", "blockingHandler", "respond")
REGISTERING = frozenset((*_HANDLERS, "route", "andRoute", "GET", "POST", "PUT", "PATCH", "DELETE"))
_OPTIONS = ("consumes", "produces", "order", "last", "setName", "failureHandler")
_VERBS = ("get", "post", "put", "patch", "delete")


def registration(lowering: Lowering, call: ir.Call) -> ir.Call:
    """`call` has one of the names in `REGISTERING`."""
    is_of_a_chain = last_name(call) in _HANDLERS
    if not _imports(lowering, "io.vertx." if is_of_a_chain else "org.springframework.web."):
        return call
    given = tuple([ir.Argument(_method(lowering, one.value)) for one in call.arguments])
    call = replace(call, arguments=given)
    return _gathered(lowering, call) if is_of_a_chain else call


def _method(lowering: Lowering, value: ir.Expr) -> ir.Expr:
    """For `pages::home` the handler is that method, and not the lambda that the reference stands for."""
    scope = lowering.scopes[value.function] if isinstance(value, ir.Closure) else None
    match scope.body if scope and scope.parameters == (ir.Parameter("<argument>"),) else None:
        case [ir.Return(value=ir.Call(callee=ir.Field() as method, arguments=(_,)))]:
            return method
    if isinstance(value, ir.Call) and isinstance(value.callee, ir.Assign):
        return replace(value, callee=value.callee.value)  # A guard's static maker goes by its name.
    return value


def _gathered(lowering: Lowering, call: ir.Call) -> ir.Call:
    """From Vert.x's `get(path).handler(guard).handler(handler)`. One for all under a path becomes `use`."""
    route = call.callee.base if isinstance(call.callee, ir.Field) else None
    while isinstance(route, ir.Call) and isinstance(route.callee, ir.Field) and route.callee.name in _OPTIONS:
        route = route.callee.base
    if not (isinstance(route, ir.Call) and isinstance(route.callee, ir.Field)):
        return call
    name, given = route.callee.name, route.arguments
    if name == "route" and given[1:] and last_name(given[0].value).lower() in _VERBS:
        name, given = last_name(given[0].value).lower(), given[1:]
    path = given[0].value if given else ir.Const("/*")
    if name == "route" and isinstance(path, ir.Const) and str(path.value).endswith("/*"):
        folder = str(path.value).removesuffix("/*")
        name, given = "use", (ir.Argument(ir.Const(folder)),) if folder else ()
    if name.removesuffix("WithRegex") not in (*_VERBS, "route", "use"):
        return call
    lowering.scope.methods.add(name)
    callee = replace(route.callee, name=name)
    return ir.Call(callee, (*given, *call.arguments[:1]), route.line, call.end_line)


def _imports(lowering: Lowering, start: str) -> bool:
    imports = (*lowering.wildcards, *lowering.definitions.values())
    return any(isinstance(one, ir.Import) and one.name.startswith(start) for one in imports)
