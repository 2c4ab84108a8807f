"""Runs the functions that a call was given and that nothing was seen to run, where the call stands."""

from probata.core import ir
from probata.flow.frame import Arguments, Frame
from probata.flow.values import UNKNOWN, Value

_ERRORS = ("e", "err", "error")


def closure_in(expr: ir.Expr) -> ir.Closure | None:
    """A `Closure` stands only where its function is written. Elsewhere the function is named by its index."""
    match expr:
        case ir.Op(operator="inner function", operands=(ir.Const(value=int(index)),)):
            return ir.Closure(index)
    return expr if isinstance(expr, ir.Closure) else None


def run_callbacks(frame: Frame, node: ir.Call, result: Value) -> None:
    """They see the checks that hold here. Each is given an error and the result, or the result alone."""
    for argument in node.arguments:
        if (closure := closure_in(argument.value)) is None or frame.state.ended:
            continue
        function = frame.module.functions[closure.function]
        registered = (kind for one in frame.summary.registrations for kind in one.handler.types)
        if frame.closures.get(function) or function is frame.function or function in registered:
            continue
        names = [parameter.name.partition("'")[0] for parameter in function.code.parameters]
        given = [UNKNOWN, result] if names[1:] or names[:1] in ([name] for name in _ERRORS) else [result]
        before = frame.state.fork()
        frame.call(frame.evaluate(closure), Arguments(node.line, node.line, given))
        frame.state = before.merge(frame.state)
