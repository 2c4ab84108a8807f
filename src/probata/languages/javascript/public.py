"""Finds the functions that other code can reach through a module's exports."""

from collections.abc import Iterable, Iterator, Sequence

from probata.core import ir
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.nodes import root_name
from probata.languages.javascript.specifiers import WHOLE


def exported_functions(lowering: Lowering) -> set[int]:
    found: set[int] = set()
    seen: set[str] = set()
    pending = [
        value for name, values in lowering.exports.items() if not name.startswith("_") for value in values
    ]
    pending += [
        ir.Name(name, 0)
        for name, values in lowering.top_level_values.items()
        if any(map(_is_the_exports, values))
    ]
    for value in pending:
        if isinstance(value, ir.Closure):
            if value.function not in found and value.function not in lowering.private_methods:
                found.add(value.function)
                pending += _handed_out(lowering, lowering.scopes[value.function].body)
        elif isinstance(value, ir.ClassValue):
            declared = lowering.classes[value.index]
            pending += map(ir.Closure, declared.methods.values())
            pending += declared.bases
        elif isinstance(value, ir.Name) and value.name not in seen:
            seen.add(value.name)
            pending += lowering.top_level_values.get(value.name, ())
        else:
            pending += _parts(lowering, value)
    return found


def _is_the_exports(value: ir.Expr) -> bool:
    """As in `var api = module.exports = {}`."""
    last = value.operands[-1] if isinstance(value, ir.Op) and value.operator == "last" else value
    return isinstance(last, ir.Name) and last.name == WHOLE


def _handed_out(lowering: Lowering, body: Sequence[ir.Statement]) -> Iterator[ir.Expr]:
    """The functions and classes in what a factory returns, or a constructor gives its object."""
    held: dict[str, list[ir.Expr]] = {}
    pending: list[ir.Expr] = []
    for statement in body:
        match statement:
            case ir.Return(value=value):
                pending.append(value)
            case ir.Assign(targets=(ir.Field(name=name),)) if name.startswith("_"):
                pass
            case ir.Assign(targets=(target,), value=value):
                owner = root_name(target) or "this"
                (pending if owner.partition("'")[0] == "this" else held.setdefault(owner, [])).append(value)
    for value in pending:
        match value:
            case ir.Closure() | ir.ClassValue():
                yield value
            case ir.Op(operator="inner function", operands=(ir.Const(value=int(index)),)):
                yield ir.Closure(index)
            case ir.Name(name=name) if name in held:
                pending += held.pop(name)
            case ir.Name(name=name) if name in lowering.scope.definitions:
                yield value
            case ir.Call(callee=ir.Name(name=name)):
                if isinstance(made := lowering.scope.definitions.get(name), ir.ClassValue):
                    yield made
            case ir.Op(operator="object" | "or") | ir.Container() | ir.Choice():
                pending += _parts(lowering, value)


def _parts(lowering: Lowering, value: ir.Expr) -> Iterable[ir.Expr]:
    """What a value may be, or hold."""
    match value:
        case ir.Op(operator="object" | "or" | "last" | "calls back", operands=operands):
            return operands
        case ir.Container(items=items):
            return [item.value for item in items if not _is_private(item.key)]
        case ir.Assign(value=inner):
            return [inner]
        case ir.Choice(then=one, otherwise=other):
            return [one, other]
        case ir.Call(callee=callee, arguments=arguments):
            # An instance has its class's methods, and a wrapper such as `promisify` stands for its argument.
            made = lowering.scope.definitions.get(callee.name) if isinstance(callee, ir.Name) else None
            return [made] if isinstance(made, ir.ClassValue) else [one.value for one in arguments]
    return ()


def _is_private(key: ir.Expr | None) -> bool:
    return isinstance(key, ir.Const) and str(key.value).startswith("_")
