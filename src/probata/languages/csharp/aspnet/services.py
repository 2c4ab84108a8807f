"""Calls that a container or a mediator resolves by a type."""

from probata.core import ir
from probata.languages.csharp import calls, names
from probata.languages.csharp.lowering import CallTable, Lowering, Site, Typed
from probata.languages.csharp.names import converted
from probata.languages.csharp.parsing import value_of
from probata.languages.csharp.types import Type

_MEDIATORS = ("IMediator", "ISender", "IPublisher")
_HANDLE = "Handle"


def _send(lowering: Lowering, site: Site) -> Typed | None:
    """A mediator gives a message to each class that declares itself the handler of its type."""
    if not (site.receiver and site.receiver.type.known.simple in _MEDIATORS and site.arguments):
        return None
    message, line, bindings = lowering.typed(value_of(site.arguments[0])), site.line, list[ir.Expr]()
    handlers = lowering.application.handlers.get(message.type.known.own, [])
    if not handlers:
        callee = ir.Field(site.receiver.value, site.name, line)
        return Typed(calls.call_at(site, callee, [ir.Argument(converted(message, line))]))
    given = [ir.Argument(names.held(lowering, message.value, line, bindings)), ir.Argument(ir.Unknown())]
    lowering.scope.methods.add(_HANDLE)
    objects = (
        names.told(lowering, Typed(ir.Unknown(), whole.type, is_untold=True), line) for whole, _ in handlers
    )
    results = [calls.call_at(site, ir.Field(one, _HANDLE, line), given) for one in objects]
    value = ir.Op("either", tuple(results), line) if results[1:] else results[0]
    return Typed(names.after(bindings, value, line), handlers[0][1], is_untold=True)


def _set(lowering: Lowering, site: Site) -> Typed | None:
    """`Set<Order>()` is the context's property for the same records."""
    if len(site.types) != 1 or site.arguments:
        return None
    holder = site.receiver or names.this_object(lowering, site.line)
    records = ir.Field(holder.value, site.types[0].known.name.rpartition(".")[2] or "Set", site.line)
    typed = Typed(records, Type("Microsoft.EntityFrameworkCore.DbSet", site.types), is_untold=True)
    return typed._replace(value=names.told(lowering, typed, site.line), is_untold=False)


CALLS: CallTable = {"Send": _send, "Publish": _send, "Set": _set}
