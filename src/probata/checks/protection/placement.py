"""Where a handler is registered: by which decorators and calls, at which addresses, and for which methods."""

import re
from collections.abc import Iterator
from functools import cached_property

from probata.catalog.access_words import access_words
from probata.checks.protection.builders import Builders
from probata.checks.protection.registrations import Registration, Registrations
from probata.checks.protection.routers import Routers, Way, joined
from probata.checks.protection.syntax import constants_in, links_of
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, text_of, words
from probata.core import ir
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_METHODS = frozenset(("GET", "POST", "PUT", "PATCH", "DELETE"))


class Placement:
    def __init__(
        self, function: FunctionInfo, reader: Reader, registrations: Registrations, routers: Routers
    ) -> None:
        self._function, self._reader, self._registrations, self._routers = (
            function,
            reader,
            registrations,
            routers,
        )
        self._registrars = [one.registrar for one in reader.handlers.get(function, []) if one.registrar]
        self.places = [registrar.at for registrar in self._registrars]

    @cached_property
    def decorators(self) -> list[ir.Op]:
        """Those that register it."""
        path = self._function.module.path
        there = (
            one for one in self._reader.decorators(self._function) if Step(path, one.line) in self.places
        )
        return [one for one in there if not access_words().strength_of(name_of(one.operands[0]))]

    @cached_property
    def calls(self) -> list[Registration]:
        """Those that register it, if no decorator gives it an address."""
        if self._is_addressed_by_a_decorator:
            return []
        decorating = [Step(self._function.module.path, one.line) for one in self.decorators]
        return self._registrations.of(self._function, [one for one in self.places if one not in decorating])

    @cached_property
    def line(self) -> int:
        """Python's decorators run from the innermost out, so those above this line come too late. Else 0."""
        is_python = self._function.module.code.language == "python"
        return self.decorators[0].line if is_python and self._is_addressed_by_a_decorator else 0

    @property
    def written_paths(self) -> tuple[str, ...]:
        """Without its routers' prefixes."""
        written = (text_of(one.call.arguments[0].value) for one in self.calls)
        known = (path for registrar in self._registrars for path in registrar.paths)
        return tuple(dict.fromkeys((*known, *(path for path in written if path and path not in _METHODS))))

    @cached_property
    def ways(self) -> list[Way]:
        """One for each place where it is registered, and each router that leads there."""
        addresses = [_without_method(path) for one in self._registrars for path in one.paths]
        ways = [*self._ways_by_calls(), *self._ways_by_decorators(addresses)]
        if not ways and self._function.owner:
            ways = self._routers.ways_of(self._function.owner, next(iter(addresses), ""))
        ways = ways or [Way(address, is_whole=bool(self._registrars)) for address in addresses or [""]]
        return [one._replace(address=_rooted(one.address)) for one in ways]

    @cached_property
    def methods(self) -> frozenset[str]:
        """Empty if it takes any, or they are not known."""
        registering = [*(one.operands[0] for one in self.decorators), *(one.call for one in self.calls)]
        calls = [one for one in registering if isinstance(one, ir.Call)]
        calls += (link for one in self.calls for link in self._routers.links_after(one.caller, one.call))
        given = (
            one.value for call in calls for one in call.arguments if not (one.keyword or "")[:1].isupper()
        )
        nodes = (node for node in walk(tuple(given)) if isinstance(node, ir.Const | ir.Field))
        texts = ((text_of(node) or name_of(node)).partition(" ")[0] for node in nodes)
        said = [text.upper() if self.decorators else text for text in texts]
        said += (word.upper() for expr in registering for word in words(name_of(expr)).split())
        name = self._function.code.name
        is_by_its_name = self._function.owner and not self.decorators and _METHODS.isdisjoint(said)
        said.append(name.rpartition(".")[2].upper() if is_by_its_name else name)
        said += map(str.upper, re.findall(r"\.do([A-Z][a-z]+)$", name))
        tests = (
            call.arguments[0].value for call in calls if call.arguments
        )  # As in `route(GET("/a"), view)`.
        said += (name_of(link) for test in tests if isinstance(test, ir.Call) for link in links_of(test))
        said += ["GET"] * any(_takes_get_alone(one.operands[0]) for one in self.decorators)
        return _METHODS.intersection(said)

    @property
    def is_seen(self) -> bool:
        """One that is only taken for a handler by its signature may be any route's helper."""
        return bool(self._registrars or self.calls) or any(way.address for way in self.ways)

    @property
    def is_before_another(self) -> bool:
        """It is only ever given beside a route's own handler, which comes last."""
        takes_several = any(str(one.route.handler).endswith(("*", "..")) for one in self._registrars)
        is_used = any(access_words().routers.uses.are_all_of(name_of(one.call)) for one in self.calls)
        return takes_several and bool(self.calls) and (is_used or all(one.is_followed for one in self.calls))

    def _ways_by_calls(self) -> Iterator[Way]:
        for caller, call, _ in self.calls:
            written = [path for one in self._registrars if one.at.line == call.line for path in one.paths]
            given = self._routers.text_given(caller, call) or ""
            address = written[0] if written and given not in written else given
            yield from self._routers.ways_from(caller, call, _without_method(address))

    def _ways_by_decorators(self, addresses: list[str]) -> Iterator[Way]:
        """Its own, or its class's."""
        function, owner = self._function, self._function.owner
        found = [] if self.calls else [(function.parent, one.operands[0]) for one in self.decorators]
        if owner and not (found or self.calls):
            of_class = (one.operands[0] for one in self._reader.decorators(owner.body))
            found = [(owner.body.parent, one) for one in of_class if name_of(one) == "route"]
        for holder, decorator in found:
            is_on_a_router = isinstance(decorator, ir.Call) and isinstance(decorator.callee, ir.Field)
            if holder and (is_on_a_router or self._prefix_of_class or self._is_addressed_by_a_decorator):
                written = (
                    self._routers.text_given(holder, decorator) if isinstance(decorator, ir.Call) else ""
                )
                for address in addresses or [written or ""]:
                    yield from self._routers.ways_from(
                        holder, decorator, joined(self._prefix_of_class, address)
                    )

    @cached_property
    def _prefix_of_class(self) -> str:
        for owner in self._function.owner.lineage if self._function.owner else ():
            for call in (one for one in owner.body.code.body if isinstance(one, ir.Call)):
                if access_words().routers.controllers.are_all_of(name_of(call)):
                    return f"/{(self._routers.text_given(owner.body, call) or '').lstrip('/')}"
        return ""

    @property
    def _is_addressed_by_a_decorator(self) -> bool:
        lines = {one.line for one in self.decorators}
        return any(one.paths and one.at.line in lines for one in self._registrars)


class ChainedPlacement(Placement):
    """Where routers are values, a handler is given to one even if a decorator has its address."""

    def __init__(
        self,
        function: FunctionInfo,
        reader: Reader,
        registrations: Registrations,
        routers: Routers,
        builders: Builders,
    ) -> None:
        super().__init__(function, reader, registrations, routers)
        self._builders = builders

    @cached_property
    def calls(self) -> list[Registration]:
        """None is given a guard beside the handler."""
        return []

    @cached_property
    def _given_to(self) -> list[tuple[FunctionInfo, ir.Call]]:
        found = self._builders.registrations(self._function)
        return [
            (by, call)
            for by, call in found
            if self.decorators or Step(by.module.path, call.line) in self.places
        ]

    @cached_property
    def _descriptions(self) -> list[ir.Call]:
        """The decorators that give its address and its method, where a macro registers it by them."""
        if self.decorators or not any(name_of(call).endswith("!") for _, call in self._given_to):
            return []
        written = (one.operands[0] for one in self._reader.decorators(self._function))
        return [one for one in written if isinstance(one, ir.Call)]

    @cached_property
    def ways(self) -> list[Way]:
        addresses = [path.partition("?")[0] for one in self._registrars for path in one.paths]
        described = (
            text_of(one.value)
            for call in self._descriptions
            for one in call.arguments
            if one.keyword == "path"
        )
        addresses = addresses or list(filter(None, described)) or [""]
        ways = [
            way
            for one in addresses
            for by, call in self._given_to
            for way in self._builders.ways_from(by, call, one)
        ]
        ways = ways or [Way(address, is_whole=False) for address in addresses]
        return [one._replace(address=_rooted(one.address)) for one in ways]

    @cached_property
    def methods(self) -> frozenset[str]:
        attributes = [*(one.operands[0] for one in self.decorators), *self._descriptions]
        said = [name_of(one).rstrip("!") for one in attributes]
        said += constants_in(tuple(attributes))
        for _, call in () if attributes else self._given_to:
            # Its own call names the method, as in `get(view)`, or an earlier one, as in `get().to(view)`.
            named = (name_of(link) for link in links_of(call) if link is call or not link.arguments)
            said += [name for name in named if name.upper() in _METHODS][:1]
        return _METHODS.intersection(map(str.upper, said))


def _takes_get_alone(decorator: ir.Expr) -> bool:
    keywords = [one.keyword for one in decorator.arguments] if isinstance(decorator, ir.Call) else []
    return name_of(decorator) == "route" and "methods" not in keywords


def _without_method(address: str) -> str:
    method, _, rest = address.partition(" ")
    return rest if method in _METHODS else address


def _rooted(address: str) -> str:
    return address if not address or address.startswith(("/", "^", "*")) else f"/{address}"
