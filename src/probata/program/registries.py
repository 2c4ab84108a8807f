"""Finds the functions that a decorator has put in a module's table, for a dispatcher to call."""

from collections.abc import Callable, Iterable, Iterator

from probata.core import ir
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo, Meaning, ModuleInfo, Variable


def registered_in(
    table: Variable, users: Iterable[ModuleInfo], meaning: Callable[[ModuleInfo, str], Meaning]
) -> list[FunctionInfo]:
    keepers = {_outermost(one) for one in table.module.functions[1:] if _adds_to(one, table.name)}
    return [
        function
        for module in (users if keepers else ())
        for name, function in _decorated(module)
        if meaning(module, name) in keepers
    ]


def _adds_to(function: FunctionInfo, table: str) -> bool:
    """Whether it stores one of its own parameters there."""
    if table not in function.code.mentions:
        return False
    parameters = {parameter.name for parameter in function.code.parameters}
    for node in walk(function.code.body):
        match node:
            case (
                ir.Assign(targets=(ir.Index(base=ir.Name(name=name)),), value=ir.Name(name=kept))
                | ir.Call(
                    callee=ir.Field(base=ir.Name(name=name)), arguments=(*_, ir.Argument(ir.Name(kept)))
                )
            ) if name == table and kept in parameters:
                return True
    return False


def _outermost(function: FunctionInfo) -> FunctionInfo:
    return _outermost(function.parent) if function.is_nested and function.parent else function


def _decorated(module: ModuleInfo) -> Iterator[tuple[str, FunctionInfo]]:
    """Each function of the top level, once for the name of each of its decorators."""
    for statement in module.top_level.code.body:
        value, decorators = statement.value if isinstance(statement, ir.Assign) else None, []
        while isinstance(value, ir.Op) and value.operator == "decorate":
            decorator, value = value.operands
            decorators.append(decorator.callee if isinstance(decorator, ir.Call) else decorator)
        if isinstance(value, ir.Closure):
            function = module.functions[value.function]
            yield from ((one.name, function) for one in decorators if isinstance(one, ir.Name))
