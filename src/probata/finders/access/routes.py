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
from probata.finders.access.middleware import Cover, covers
from probata.finders.reading.bodies import Body
from probata.finders.reading.reader import Reader
from probata.finders.reading.words import Vocabulary, name_of, words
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


def route_table(reader: Reader) -> list[Route]:
    layers = Layers(reader)
    around = covers(layers) if reader.handlers else []
    return [_route(layers, function, around) for function in reader.handlers]


def _route(layers: Layers, function: FunctionInfo, around: list[Cover]) -> Route:
    reader = layers.reader
    registrars = [handler.registrar for handler in reader.handlers[function] if handler.registrar]
    places = [registrar.at for registrar in registrars if registrar.paths]
    decorators, own = reader.decorators(function), layers.of_decorators(function)
    routing = [one for one in decorators if Step(function.module.path, one.line, "") in places]
    # Python's decorators run from the innermost out. An annotation is read wherever it stands.
    early = decorators.index(routing[0]) if routing and function.module.code.language == "python" else 0
    idle, own = [layer for layer in own[:early] if layer.authenticates], own[early:]

    routers = {name_of(node) for one in routing for node in walk(one.operands[0])}
    for caller, call in (
        () if routing else _registrations(reader, places) if places else _wrappings(reader, function)
    ):
        routers.update(map(name_of, walk(call.callee)))
        own += _of_registration(layers, caller, call, function)
    own += layers.of_parameters(function)
    own += layers.of_class(function.owner) if function.owner else ()
    own += (*layers.in_body(function), *layers.of_callees(function))

    homes = {function.module, *(reader.program.modules[place.path] for place in places)}
    return Route(
        reader.body(function),
        paths=tuple(dict.fromkeys(path for registrar in registrars for path in registrar.paths)),
        variables=reader.route_variables(function),
        layers=own,
        shared=[cover.layer for cover in around if cover.covers(homes, routers)],
        idle=idle,
    )


def _registrations(reader: Reader, places: list[Step]) -> Iterator[tuple[FunctionInfo, ir.Call]]:
    for place in places:
        for function in reader.program.modules[place.path].functions:
            calls = (
                reader.body(function).calls
                if function.code.line <= place.line <= function.code.end_line
                else ()
            )
            yield from ((function, call) for call in calls if call.line == place.line and call.arguments[1:])


def _wrappings(reader: Reader, handler: FunctionInfo) -> Iterator[tuple[FunctionInfo, ir.Call]]:
    """A handler that is registered through an unknown wrapper is known only by its signature or its class."""
    name = (handler.owner or handler).code.name
    for module in reader.modules:
        caller = module.top_level
        for call in reader.body(caller).calls if name in caller.code.mentions else ():
            if call.arguments[1:] and any(name_of(node) == name for node in walk(call.arguments[1].value)):
                yield caller, call


def _of_registration(
    layers: Layers, caller: FunctionInfo, call: ir.Call, handler: FunctionInfo
) -> Iterator[Layer]:
    """`path("a", login_required(view))`, `get("/a", guard, view)`, and `dependencies=[guard]`."""
    for value in (argument.value for argument in call.arguments):
        nodes = list(walk(value))
        named = (node for node in nodes if isinstance(node, ir.Name | ir.Field | ir.Closure))
        meanings = set(filter(None, (layers.reader.meaning(caller, node) for node in named)))
        wrappers = [node.callee for node in nodes if isinstance(node, ir.Call) and name_of(node) != "as_view"]
        for expr in [value] if meanings.isdisjoint((handler, handler.owner)) else wrappers:
            yield layers.of(caller, expr, call.line)
