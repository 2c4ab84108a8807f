"""Runs the methods by which a schema checks one of its own fields, to judge them by what they do."""

from collections.abc import Iterator

from probata.core import ir
from probata.flow.domain.values import UNKNOWN, Value, typed
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import ClassInfo, FunctionInfo, Symbol


def through_validators(frame: Frame, owner: ClassInfo, name: str, value: Value, line: int) -> Value:
    """The field as each leaves it. One that gives nothing back has only checked it."""
    for method in _validators(frame, owner, name) if value.flows else ():
        if method is not frame.function:
            state, frame.state = frame.state, frame.state.fork()
            given = [UNKNOWN] * (len(method.code.parameters) > 1) + [value]
            result, frame.state = frame.call(typed(method), Arguments(line, line, given)), state
            value = result if result.flows or result.consts not in ((), (None,)) else value
    return value


def _validators(frame: Frame, owner: ClassInfo, name: str) -> Iterator[FunctionInfo]:
    for ancestor in owner.lineage:
        for statement in ancestor.body.code.body:
            node = statement.value if isinstance(statement, ir.Assign) else statement
            decorators = []
            while isinstance(node, ir.Op) and node.operator == "decorate":
                decorator, node = node.operands
                decorators.append(decorator)
            if isinstance(node, ir.Closure) and any(
                _checks(frame, ancestor, one, name) for one in decorators
            ):
                yield ancestor.module.functions[node.function]


def _checks(frame: Frame, owner: ClassInfo, decorator: ir.Expr, name: str) -> bool:
    if not isinstance(decorator, ir.Call) or all(one.value != ir.Const(name) for one in decorator.arguments):
        return False
    kinds = frame.lookup.outside_functions(owner.module, decorator.callee).types
    traits = (
        trait for kind in kinds if isinstance(kind, Symbol) for trait in frame.libraries.traits(kind.name)
    )
    return any(trait.checks_fields for trait in traits)
