"""The application's route table. Each entry is worked out only as far as some check asks."""

from functools import cached_property

from probata.checks.access import signs
from probata.checks.access.generic import GenericView, generic_views
from probata.checks.access.layers import Layer, Layers
from probata.checks.access.registrations import Registration, Registrations
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_FOR_STRANGERS = Vocabulary(
    r"log ?(in|out|on)|sign ?(in|up|out)|regist\w+|create (user|account)|o?auth\w*|sso|saml|token|refresh",
    r"forgot\w*|(recover|reset) password|password (reset|recovery)|verif\w+|confirm\w*|activat\w+|invit\w+",
    r"callback|webhooks?|hooks?|health\w*|ping|setup|install",
    r"public|guest|anonymous|contact|feedback|newsletter|(un)?subscribe|cart",
)
_METHODS = frozenset(("GET", "POST", "PUT", "PATCH", "DELETE"))


class Route:
    def __init__(
        self, function: FunctionInfo, table: Registrations, generic: GenericView | None = None
    ) -> None:
        """For a generic view, `function` is the body of its class."""
        self.function, self.generic = function, generic
        self._table, self._reader = table, table.layers.reader
        handlers = self._reader.handlers.get(function, [])
        self.framework = handlers[0].entry.id if handlers else "django"
        self._registrars = [handler.registrar for handler in handlers if handler.registrar]
        self.places = [registrar.at for registrar in self._registrars]

    @property
    def body(self) -> Body:
        return self._reader.body(self.function)

    @cached_property
    def variables(self) -> list[str]:
        return self._reader.route_variables(self.function)

    @cached_property
    def paths(self) -> tuple[str, ...]:
        written = (text_of(call.arguments[0].value) for _, call in self._calls)
        known = (path for registrar in self._registrars for path in registrar.paths)
        return tuple(dict.fromkeys((*known, *(path for path in written if path and path not in _METHODS))))

    @cached_property
    def methods(self) -> frozenset[str]:
        """Empty if it takes any, or they are not known."""
        registering = [*(one.operands[0] for one in self._routing), *(call for _, call in self._calls)]
        nodes = (node for expr in registering for node in walk(expr) if isinstance(node, ir.Const))
        said = [
            *(name_of(expr).removeprefix("add_") for expr in registering),
            *(text_of(node) for node in nodes),
        ]
        said.append(self.function.code.name.rpartition(".")[2] if self.function.owner else "")
        found = _METHODS.intersection(name.upper() for name in said if name)
        is_default = any(
            name_of(one.operands[0]) == "route" and "methods" not in _keywords(one) for one in self._routing
        )
        return found | {"GET"} if is_default else found

    @cached_property
    def name(self) -> str:
        """The words of its function and of its paths."""
        fixed = (part for path in self.paths for part in path.lstrip("^").split("/") if part[:1].isalpha())
        return ", ".join(map(words, (self.function.code.name, *fixed)))

    @cached_property
    def change(self) -> signs.Change | None:
        """The gravest that it makes, or that what it calls does."""
        changes = filter(None, map(signs.change_in, self._reader.near(self.body)))
        return max(changes, key=lambda change: change.destroys, default=None)

    @cached_property
    def idle(self) -> list[Layer]:
        """Guards that wrap it only after it has been registered, and so never run."""
        early = self._table.layers.of_decorators(self.function)[: self._early] if self._early else []
        return [layer for layer in early if layer.authenticates]

    @cached_property
    def wrappers(self) -> list[Layer]:
        """Its own layers that run before it."""
        layers, function = self._table.layers, self.function
        return [
            *layers.of_decorators(function)[self._early :],
            *(layer for one in self._calls for layer in self._table.layers_of(one, function)),
            *layers.of_parameters(function),
            *(layers.of_class(function.owner) if function.owner else ()),
        ]

    @cached_property
    def layers(self) -> list[Layer]:
        """Those, and the checks in its code."""
        layers = self._table.layers
        return [*self.wrappers, *layers.in_body(self.function), *layers.of_callees(self.function)]

    @cached_property
    def shared(self) -> list[Layer]:
        """Those of its group, its router or its application."""
        routers = {name_of(node) for one in self._routing for node in walk(one.operands[0])}
        routers.update(name_of(node) for _, call in self._calls for node in walk(call.callee))
        homes = {self.function.module, *(self._reader.program.modules[place.path] for place in self.places)}
        return [
            *(layer for one in self._calls for layer in self._table.groups_of(one)),
            *(cover.layer for cover in self._table.covers if cover.covers(homes, routers)),
        ]

    @cached_property
    def guard(self) -> Layer | None:
        return next((layer for layer in (*self.layers, *self.shared) if layer.authenticates), None)

    def is_written_with(self, word: str) -> bool:
        """Whether it stands in any file that defines or registers the route. This is quick to tell."""
        lineage = self.function.owner.lineage if self.function.owner else []
        functions = (self.function, *(owner.body for owner in lineage), *(one.caller for one in self._calls))
        return any(word in self._reader.files[function.module.path] for function in functions)

    @property
    def is_seen_registered(self) -> bool:
        return bool(self._registrars or self._calls)

    @property
    def may_be_guarded(self) -> bool:
        """It is registered out of sight, or on a router that was made elsewhere."""
        if self.generic:
            return not self._calls
        is_handed_a_router = any(map(self._table.is_on_a_given_router, self._calls))
        owner = self.function.owner
        is_unseen = not self.is_seen_registered and not (owner and len(owner.lineage) == 1)
        return is_handed_a_router or is_unseen

    @cached_property
    def privilege(self) -> Mark | None:
        layer = next((layer for layer in (*self.layers, *self.shared) if layer.authorises), None)
        return layer.cited(say("the route requires a role or a permission")) if layer else None

    @cached_property
    def is_named_for_strangers(self) -> bool:
        return _FOR_STRANGERS.occurs_in(self.name)

    @property
    def is_for_strangers(self) -> bool:
        return self.is_named_for_strangers or any(
            signs.PUBLIC.occurs_in(layer.wording) for layer in self.wrappers if not layer.authenticates
        )

    @property
    def has_a_secret_address(self) -> bool:
        return any(signs.CAPABILITY.occurs_in(words(name)) for name in self.variables)

    @property
    def is_middleware(self) -> bool:
        """It only ever stands before another handler."""
        return bool(self._calls) and all(self._table.is_middleware(self.function, one) for one in self._calls)

    @cached_property
    def _routing(self) -> list[ir.Op]:
        """The decorators that register it."""
        has_paths = any(registrar.paths for registrar in self._registrars)
        decorators = self._reader.decorators(self.function) if has_paths else []
        return [one for one in decorators if Step(self.function.module.path, one.line) in self.places]

    @cached_property
    def _early(self) -> int:
        """Python's decorators run from the innermost out. An annotation is read wherever it stands."""
        is_python = self.function.module.code.language == "python"
        return (
            self._reader.decorators(self.function).index(self._routing[0])
            if self._routing and is_python
            else 0
        )

    @cached_property
    def _calls(self) -> list[Registration]:
        return [] if self._routing else self._table.of(self.function, self.places)


def route_table(reader: Reader) -> list[Route]:
    table = Registrations(Layers(reader))
    routes = (Route(function, table) for function in reader.handlers)
    views = (Route(owner.body, table, view) for owner, view in generic_views(reader))
    return [*(route for route in routes if not route.is_middleware), *views]


def _keywords(decorator: ir.Op) -> list[str | None]:
    call = decorator.operands[0]
    return [argument.keyword for argument in call.arguments] if isinstance(call, ir.Call) else []
