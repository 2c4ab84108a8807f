"""The application's route table: each handler, with its decorators, dependencies and middleware."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from probata.core import ir
from probata.core.claims import Mark
from probata.core.report import Step
from probata.core.traversal import walk
from probata.finders.access import signs
from probata.finders.access.layers import Layer, Layers
from probata.finders.access.middleware import covers
from probata.finders.reading.bodies import Body
from probata.finders.reading.reader import Reader
from probata.finders.reading.words import Vocabulary, name_of, text_of, words
from probata.flow.program import FunctionInfo

_FOR_STRANGERS = Vocabulary(
    r"log ?(in|out|on)|sign ?(in|up|out)|regist\w+|create (user|account)|o?auth\w*|sso|saml|token|refresh",
    r"(forgot|recover|reset) password|password (reset|recovery)|verif\w+|confirm\w*|activat\w+|invit\w+",
    r"callback|webhooks?|hooks?|health\w*|ping|setup|install",
    r"public|guest|anonymous|contact|feedback|newsletter|(un)?subscribe|cart",
)


@dataclass(eq=False)
class Route:
    body: Body
    paths: tuple[str, ...]
    variables: list[str]
    layers: list[Layer]
    """Its own."""
    shared: list[Layer]
    """Those of its router or application."""
    idle: list[Layer]
    """Guards that wrap it only after it has been registered, and so never run."""

    @property
    def function(self) -> FunctionInfo:
        return self.body.function

    @cached_property
    def name(self) -> str:
        """The words of its function and of its paths."""
        fixed = (part for path in self.paths for part in path.split("/") if part[:1].isalpha())
        return ", ".join(map(words, (self.function.code.name, *fixed)))

    @cached_property
    def guard(self) -> Layer | None:
        return next((layer for layer in (*self.layers, *self.shared) if layer.authenticates), None)

    @cached_property
    def privilege(self) -> Mark | None:
        layer = next((layer for layer in (*self.layers, *self.shared) if layer.authorises), None)
        return layer.cited("the route requires a role or a permission") if layer else None

    @property
    def is_for_strangers(self) -> bool:
        open_ones = (layer for layer in self.layers if not layer.authenticates)
        is_marked = any(signs.PUBLIC.occurs_in(layer.wording) for layer in open_ones)
        return is_marked or _FOR_STRANGERS.occurs_in(self.name)

    @property
    def has_a_secret_address(self) -> bool:
        return any(signs.CAPABILITY.occurs_in(words(name)) for name in self.variables)


_Registration = tuple[FunctionInfo, ir.Call]


def route_table(reader: Reader) -> list[Route]:
    if not reader.handlers:
        return []
    table = _Table(reader)
    return [route for function in reader.handlers if (route := table.route(function))]


class _Table:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._layers = reader, Layers(reader)
        self._covers = covers(self._layers)

    def route(self, function: FunctionInfo) -> Route | None:
        """None for a handler that is only ever middleware before another."""
        reader, layers = self._reader, self._layers
        registrars = [handler.registrar for handler in reader.handlers[function] if handler.registrar]
        paths = [path for registrar in registrars for path in registrar.paths]
        places = [registrar.at for registrar in registrars]
        decorators, own = reader.decorators(function), layers.of_decorators(function)
        routing = [one for one in decorators if paths and Step(function.module.path, one.line, "") in places]
        # Python's decorators run from the innermost out. An annotation is read wherever it stands.
        early = decorators.index(routing[0]) if routing and function.module.code.language == "python" else 0
        idle, own = [layer for layer in own[:early] if layer.authenticates], own[early:]

        calls = [] if routing else list(self._calls_at(places)) or self._wrappings(function)
        if calls and all(self._is_middleware(function, *registration) for registration in calls):
            return None
        routers = {name_of(node) for one in routing for node in walk(one.operands[0])}
        for caller, call in calls:
            routers.update(map(name_of, walk(call.callee)))
            paths += filter(None, [text_of(call.arguments[0].value)])
            own += _of_registration(layers, caller, call, function)
        own += layers.of_parameters(function)
        own += layers.of_class(function.owner) if function.owner else ()
        own += (*layers.in_body(function), *layers.of_callees(function))

        homes = {function.module, *(reader.program.modules[place.path] for place in places)}
        shared = [cover.layer for cover in self._covers if cover.covers(homes, routers)]
        variables = reader.route_variables(function)
        return Route(reader.body(function), tuple(dict.fromkeys(paths)), variables, own, shared, idle)

    def _calls_at(self, places: list[Step]) -> Iterator[_Registration]:
        for place in places:
            for function in self._reader.program.modules[place.path].functions:
                if function.code.line <= place.line <= function.code.end_line:
                    calls = (call for call in self._reader.body(function).calls if call.line == place.line)
                    yield from ((function, call) for call in calls if call.arguments[1:])

    def _wrappings(self, handler: FunctionInfo) -> list[_Registration]:
        """A handler that is registered through an unknown wrapper is known only by its signature or class."""
        return self._by_second_argument.get((handler.owner or handler).code.name, [])

    @cached_property
    def _by_second_argument(self) -> dict[str, list[_Registration]]:
        found: dict[str, list[_Registration]] = {}
        for body in self._reader.bodies_with("urlpatterns"):
            for call in (call for call in body.calls if call.arguments[1:]):
                for name in set(map(name_of, walk(call.arguments[1].value))):
                    found.setdefault(name, []).append((body.function, call))
        return found

    def _is_middleware(self, handler: FunctionInfo, caller: FunctionInfo, call: ir.Call) -> bool:
        """It is given beside the route's own handler, which comes last."""
        *before, last = [
            self._reader.meaning(caller, one.value) for one in call.arguments if not one.keyword
        ] or [None]
        return handler in before and handler is not last and isinstance(last, FunctionInfo)


def _of_registration(
    layers: Layers, caller: FunctionInfo, call: ir.Call, handler: FunctionInfo
) -> Iterator[Layer]:
    """`path("a", login_required(view))`, `get("/a", guard, view)`, and `dependencies=[guard]`."""
    for value in (argument.value for argument in call.arguments):
        nodes = list(walk(value))
        named = (node for node in nodes if isinstance(node, ir.Name | ir.Field | ir.Closure))
        meanings = set(filter(None, (layers.reader.meaning(caller, node) for node in named)))
        wrappers = [node.callee for node in nodes if isinstance(node, ir.Call) and name_of(node) != "as_view"]
        is_the_handler = name_of(value) == handler.code.name.rpartition(".")[2] or meanings & {
            handler,
            handler.owner,
        }
        for expr in wrappers if is_the_handler else [value]:
            yield layers.of(caller, expr, call.line)
