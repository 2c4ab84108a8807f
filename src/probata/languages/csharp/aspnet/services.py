"""Calls that a container or a mediator resolves by a type."""

from probata.core import ir, lazy
from probata.languages.csharp import calls, names
from probata.languages.csharp.aspnet.application import Handler
from probata.languages.csharp.lowering import CallTable, Lowering, Site, Typed
from probata.languages.csharp.names import converted
from probata.languages.csharp.parsing import value_of
from probata.languages.csharp.types import Type

_MEDIATOR = lazy.pattern(r"I\w*(Mediator|Sender|Publisher|Bus|Dispatcher)")


def _send(lowering: Lowering, site: Site) -> Typed | None:
    """A mediator gives a message to each class that declares itself the handler of its type."""
    if not (site.receiver and _MEDIATOR.fullmatch(site.receiver.type.known.simple) and site.arguments):
        return None
    message, line, bindings = lowering.typed(value_of(site.arguments[0])), site.line, list[ir.Expr]()
    handlers = lowering.application.handlers.get(message.type.known.own, [])
    if not handlers:
        given = [ir.Argument(converted(message, line)), *calls.arguments(lowering, site.arguments[1:])]
        return Typed(calls.call_at(site, ir.Field(site.receiver.value, site.name, line), given))
    sent = ir.Argument(names.held(lowering, message.value, line, bindings))
    results = tuple([_handled(lowering, site, one, sent) for one in handlers])
    value = ir.Op("either", results, line) if results[1:] else results[0]
    return Typed(names.after(bindings, value, line), handlers[0].answer, is_untold=True)


def _handled(lowering: Lowering, site: Site, handler: Handler, message: ir.Argument) -> ir.Call:
    holder = names.told(lowering, Typed(ir.Unknown(), handler.owner.type, is_untold=True), site.line)
    others = [ir.Argument(ir.Unknown())] * (len(handler.method.parameters or ()) - 1)
    lowering.scope.methods.add(handler.method.name)
    return calls.call_at(site, ir.Field(holder, handler.method.name, site.line), [message, *others])


def _set(lowering: Lowering, site: Site) -> Typed | None:
    """`Set<Order>()` is the context's property for the same records."""
    if len(site.types) != 1 or site.arguments:
        return None
    holder = site.receiver or names.this_object(lowering, site.line)
    records = ir.Field(holder.value, site.types[0].known.name.rpartition(".")[2] or "Set", site.line)
    typed = Typed(records, Type("Microsoft.EntityFrameworkCore.DbSet", site.types), is_untold=True)
    return typed._replace(value=names.told(lowering, typed, site.line), is_untold=False)


CALLS: CallTable = {
    **{verb + ending: _send for verb in ("Send", "Publish", "Query", "Dispatch") for ending in ("", "Async")},
    "Set": _set,
}
