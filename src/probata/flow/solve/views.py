"""Renders the template that a handler names by its result, as Spring MVC does."""

from probata.catalog.models import Render
from probata.flow.domain import containers
from probata.flow.domain.taint import Key
from probata.flow.domain.values import Instance, Value, marked, with_fields
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.invocation import Invocation
from probata.flow.models import declared, sinks
from probata.flow.models.view_operations import NAME
from probata.program.entities import ClassInfo


def render_result(frame: Frame, handler: Invocation, model: Render) -> None:
    """Its variables are the handler's forms, and what that put in its result or in a parameter."""
    variables: dict[Key, Value] = {}
    for given in handler.inputs[frame.function.takes_receiver :]:
        for owner in _classes_of(given):
            simple = owner.code.name.rpartition(".")[2]
            variables[simple[:1].lower() + simple[1:]] = given
    for position, written in handler.summary.writes.items():
        if position >= frame.function.takes_receiver:
            variables |= {key: handler.value(value) for key, value in written.items()}
    # A result that is only a constant is not among the exits.
    results = [(one.line, one.value) for one in handler.summary.exits if one.value.fields]
    for line, summarised in results or [(frame.function.code.line, handler.summary.result)]:
        result = handler.value(summarised)
        own = variables | (result.fields or {})
        name = own.pop(NAME, result)
        contexts = [containers.mapping({key: _as_declared(frame, value)}) for key, value in own.items()]
        sinks.render(frame, model, Arguments(line, line), [name], contexts)


def _as_declared(frame: Frame, value: Value) -> Value:
    """A template reads a bean's fields without its getters, whose types would show which hold no text."""
    fields: dict[Key, Value] = {}
    for owner in _classes_of(value) if value.flows else ():
        for name, (module, expr) in owner.declared_fields.items():
            annotation = frame.lookup.outside_functions(module, expr)
            line = getattr(expr, "line", owner.body.code.line)
            if mark := declared.mark_of(frame.libraries, name, module.path, line, annotation):
                fields[name] = marked(frame.item(value, name), mark)
    return with_fields(value, (value.fields or {}) | fields) if fields else value


def _classes_of(value: Value) -> list[ClassInfo]:
    return [kind.of for kind in value.types if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo)]
