"""Finds the handlers that are registered through a router of the project's own, by how it is called."""

from collections.abc import Iterator

from probata.catalog.access_words import access_words
from probata.catalog.models import EntryModel, RouteModel
from probata.checks.protection.identity import Identities
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.flow.domain.values import Registrar, typed
from probata.flow.solve.engine import Handler
from probata.program.entities import FunctionInfo

_ENTRY = EntryModel(id="own")


def own_handlers(identities: Identities) -> Iterator[Handler]:
    """As in `router.POST("/orders", create, signedIn)`, where `POST` is the project's own."""
    reader, methods = identities.reader, access_words().routers.methods
    for body in reader.bodies_with(*(f"{method}({quote}/" for method in methods for quote in "\"'")):
        function = body.function
        for call in (one for one in body.calls if name_of(one).lower() in methods and one.arguments[1:]):
            address = text_of(call.arguments[0].value) or ""
            if address.startswith("/") and identities.callees(function, call):
                given = [one for value in _named(call) for one in identities.meanings(function, value)]
                # Middleware makes the function that runs, or is handed the next.
                plain = [
                    one for one in given if isinstance(one, FunctionInfo) and not _wraps(identities, one)
                ]
                if plain and not any(one in reader.handlers for one in plain):
                    registrar = Registrar(
                        RouteModel(entry=_ENTRY.id), (address,), Step(function.module.path, call.line)
                    )
                    yield Handler(plain[-1], typed(plain[-1]), _ENTRY, registrar)


def _named(call: ir.Call) -> Iterator[ir.Expr]:
    return (one.value for one in call.arguments[1:] if isinstance(one.value, ir.Name | ir.Field))


def _wraps(identities: Identities, function: FunctionInfo) -> bool:
    body, given = identities.reader.body(function), {one.name for one in function.code.parameters}
    gives_a_function = any(isinstance(one, ir.Closure) for one in walk(tuple(body.returns)))
    return gives_a_function or any(
        isinstance(one.callee, ir.Name) and one.callee.name in given for one in body.calls
    )
