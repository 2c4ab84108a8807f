"""What stands between a stranger and a handler, and whether it asks who the user is."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from probata.checks.access import signs
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, defence
from probata.checks.reading.words import name_of, text_of, wording, words
from probata.core import ir
from probata.core.marks import Mark
from probata.core.messages import Message
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_CLASS_HOOKS = ("dispatch", "dispatch_request", "prepare", "initial", "setup", "test_func", "get_queryset")
_CLASS_SETTINGS = ("permission_classes", "method_decorators", "decorators", "middleware")
_DEMANDS = ("check", "require", "ensure", "verify", "assert")


class Layer(NamedTuple):
    """A decorator, a dependency, a middleware, a base class, or a check in the handler itself."""

    place: FunctionInfo
    line: int
    wording: str
    authenticates: bool
    judged: FunctionInfo | None = None
    """The project's own function that it stands for."""
    is_own: bool = False
    """It names a function or a class of the project's."""

    @property
    def authorises(self) -> bool:
        return self.authenticates and signs.PRIVILEGE.occurs_in(self.wording)

    def cited(self, note: Message) -> Mark:
        return defence(self.place, self.line, note)


class Layers:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._own_checks = cache(_checks)
        self.of_class = cache(lambda owner: list(self._of_class(owner)))

    def of(self, place: FunctionInfo, expr: ir.Expr, line: int) -> Layer:
        """Judged by its names, and else by the code of those that are the project's own."""
        calls = [node for node in walk(expr) if isinstance(node, ir.Call)]
        # A route's path and its router's name are not guards: `@admin.get("/auth")`.
        routers = [
            call.callee.base for call in calls if isinstance(call.callee, ir.Field) and has_a_path(call)
        ]
        kinds = ir.Name | ir.Field | ir.Closure
        named = [node for node in walk(expr) if isinstance(node, kinds) and node not in routers]
        keywords = (argument.keyword or "" for call in calls for argument in call.arguments)
        said = ", ".join(map(words, (*map(name_of, named), *keywords)))
        meanings = list(filter(None, (self.reader.meaning(place, node) for node in named)))
        own = next((meaning for meaning in meanings if isinstance(meaning, FunctionInfo)), None)
        if signs.PUBLIC.occurs_in(said) or _names_a_guard(said):
            return Layer(place, line, said, not signs.PUBLIC.occurs_in(said), own, bool(meanings))
        for meaning in meanings:
            for function in [meaning] if isinstance(meaning, FunctionInfo) else _methods(meaning):
                if checks := self.in_body(function):
                    return Layer(
                        place, line, ", ".join(one.wording for one in checks), True, own, is_own=True
                    )
        return Layer(place, line, said, authenticates=False, is_own=bool(meanings))

    def of_decorators(self, function: FunctionInfo) -> list[Layer]:
        return [self.of(function, one.operands[0], one.line) for one in self.reader.decorators(function)]

    def in_body(self, function: FunctionInfo) -> list[Layer]:
        nearby = self.reader.near(self.reader.body(function))
        telling = (
            body for body in nearby if signs.MAY_KNOW_THE_USER.search(self.reader.texts.of(body.function))
        )
        return [layer for body in telling for layer in self._own_checks(body)]

    def of_callees(self, function: FunctionInfo) -> Iterator[Layer]:
        """A handler that only hands over to guarded ones is guarded."""
        for body in self.reader.near(self.reader.body(function))[1:]:
            yield from (layer for layer in self.of_decorators(body.function) if layer.authenticates)

    def of_parameters(self, function: FunctionInfo) -> Iterator[Layer]:
        for parameter in function.code.parameters[function.takes_receiver :]:
            if self.reader.is_supplied(function, parameter):
                for expr in self.reader.declaration(function, parameter):
                    yield self.of(function, expr, function.code.line)

    def _of_class(self, owner: ClassInfo) -> Iterator[Layer]:
        for ancestor in owner.lineage:
            place = ancestor.body
            for said in (words(name_of(base)) for base in ancestor.code.bases):
                yield Layer(place, place.code.line, said, _names_a_guard(said))
            yield from self.of_decorators(place)
            for assignment in self.reader.body(place).assignments:
                is_injected = isinstance(assignment.value, ir.Call) and name_of(assignment.value) == "Depends"
                if is_injected or name_of(assignment.targets[0]) in _CLASS_SETTINGS:
                    yield self.of(place, assignment.value, assignment.line)
            for hook in filter(None, map(ancestor.method, _CLASS_HOOKS)):
                yield from (*self.of_decorators(hook), *self.in_body(hook))


def has_a_path(call: ir.Call) -> bool:
    first = text_of(call.arguments[0].value) if call.arguments else None
    return first is not None and (not first or first.startswith("/"))


def _names_a_guard(said: str) -> bool:
    return signs.GUARD.occurs_in(said) or signs.PRIVILEGE.occurs_in(said)


def _methods(owner: ClassInfo) -> Iterator[FunctionInfo]:
    return (owner.module.functions[index] for index in owner.code.methods.values())


def _checks(body: Body) -> list[Layer]:
    """Each test of who the user is, and then any other use of that, since it fails for a stranger."""
    place = body.function
    found = [
        Layer(place, test.line, wording(test.condition), authenticates=True)
        for test in body.tests
        if signs.is_identity(body, test.condition) or signs.asks_the_session(test.condition)
    ]
    for call in body.calls:
        if (said := words(name_of(call))).startswith(_DEMANDS) and signs.PRIVILEGE.occurs_in(said):
            found.append(Layer(place, call.line, said, authenticates=True))
    uses = () if found else (part for part in body.parts(place.code.body) if not isinstance(part, ir.Call))
    use = next((part for part in uses if _is_the_user(body.phrase(part))), None)
    return [Layer(place, getattr(use, "line", place.code.line), "", authenticates=True)] if use else found


def _is_the_user(said: str) -> bool:
    """A key that is only read may be a record's field."""
    return signs.IDENTITY.occurs_in(said.replace("api key", ""))
