"""Prints the IR, for `probata debug ir` and for reading a failed test."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from probata.core import ir

_STARS = ("", "*", "**")


def listing(module: ir.Module) -> str:
    lines: list[str] = []
    for index, declared in enumerate(module.classes):
        lines.append(f"class#{index} {declared.name}({_each(declared.bases)}) body #{declared.body}")
    for index, function in enumerate(module.functions):
        parameters = ", ".join(
            _STARS[parameter.gathers] + parameter.name for parameter in function.parameters
        )
        captures = f" captures {', '.join(function.captures)}" if function.captures else ""
        lines.append(f"#{index} {function.kind} {function.name}({parameters}){captures}")
        lines.extend(_block(function.body))
    return "\n".join(lines)


def _block(block: ir.Block, heading: str | None = None) -> Iterator[str]:
    if heading:
        yield f"{heading}:"
    for statement in block:
        yield from (f"  {line}" for line in _statement(statement))


def _statement(node: ir.Statement) -> Iterator[str]:
    match node:
        case ir.If():
            for position, arm in enumerate(node.arms):
                yield from _block(arm.body, f"{'else if' if position else 'if'} {show(arm.test)}")
        case ir.Loop():
            yield from _block(node.body, _clause(ir.Clause(node.target, node.subject), "while"))
        case ir.Try():
            yield from _block(node.body, "try")
            for handler in node.handlers:
                yield from _block(
                    handler.body, f"catch {show(handler.target)}" if handler.target else "catch"
                )
        case ir.Return() | ir.Throw():
            yield f"{type(node).__name__.lower()} {show(node.value)}"
        case ir.Break() | ir.Continue():
            yield type(node).__name__.lower()
        case _:
            yield show(node)
    if isinstance(node, ir.If | ir.Loop | ir.Try) and node.otherwise:
        yield from _block(node.otherwise, "else")
    if isinstance(node, ir.Try) and node.final:
        yield from _block(node.final, "finally")


def show(node: ir.Expr) -> str:
    match node:
        case ir.Const():
            return repr(node.value)
        case ir.Name():
            return node.name
        case ir.Global() | ir.Import():
            return f"{type(node).__name__.lower()} {node.name}"
        case ir.Field():
            return f"{show(node.base)}.{node.name}"
        case ir.Index():
            return f"{show(node.base)}[{show(node.key)}]"
        case ir.Concat():
            return f"concat({_each(node.parts)})"
        case ir.Op():
            return f"({node.operator} {_each(node.operands)})"
        case ir.Choice():
            return f"({show(node.test)} ? {show(node.then)} : {show(node.otherwise)})"
        case ir.Container():
            return f"{node.form}[{', '.join(map(_item, node.items))}]"
        case ir.Comprehension():
            clauses = " ".join(_clause(clause, "if") for clause in node.clauses)
            return f"{node.form}[{_item(node.item)} {clauses}]"
        case ir.Call():
            return f"{show(node.callee)}({', '.join(map(_argument, node.arguments))})"
        case ir.Closure():
            return f"#{node.function}"
        case ir.ClassValue():
            return f"class#{node.index}"
        case ir.Assign():
            return f"{_each(node.targets)} = {show(node.value)}"
        case ir.Yield():
            return f"yield {show(node.value)}"
        case ir.Unknown():
            return f"unknown({_each(node.children)})"
    assert_never(node)


def _each(nodes: Iterable[ir.Expr]) -> str:
    return ", ".join(map(show, nodes))


def _item(item: ir.Item) -> str:
    return (f"{show(item.key)}: " if item.key else _STARS[item.spread]) + show(item.value)


def _argument(argument: ir.Argument) -> str:
    return (f"{argument.keyword}=" if argument.keyword else _STARS[argument.spread]) + show(argument.value)


def _clause(clause: ir.Clause, keyword: str) -> str:
    return (
        f"for {show(clause.target)} in {show(clause.value)}"
        if clause.target
        else f"{keyword} {show(clause.value)}"
    )
