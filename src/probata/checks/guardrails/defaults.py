"""Defaults that every call shares, and that some call changes."""

from collections.abc import Iterator

from probata.core import ir, lazy
from probata.core.messages import Message, say
from probata.core.traversal import walk

_CHANGES = lazy.pattern(
    r"(append|extend|pop)(left)?|insert|add|update|setdefault|popitem|remove|discard|clear|sort|reverse"
)
_ON_PURPOSE = lazy.pattern(r"(?i)^_|cache|memo")
_CHANGED = say("The default is changed in place, and is not copied first.")

_Place = tuple[str, ...]


def changed_defaults(function: ir.Function, module: ir.Module) -> Iterator[tuple[str, int, Message]]:
    for parameter in function.parameters:
        if not parameter.shares_default or _ON_PURPOSE.search(name := parameter.name):
            continue
        if _changes(function, (name,)) or _is_kept_and_changed(function, name, module):
            yield "mutable-default", getattr(parameter.default, "line", function.line), _CHANGED
            return


def _changes(function: ir.Function, place: _Place) -> bool:
    """Before the place is given another value."""
    for node in walk(function.body):
        if isinstance(node, ir.Assign):
            for target in node.targets:
                if isinstance(target, ir.Index) and _place(target.base) == place:
                    return True
                if _place(target) == place and not isinstance(node.value, ir.Name):
                    return False
        elif (
            isinstance(node, ir.Call)
            and isinstance(callee := node.callee, ir.Field)
            and _place(callee.base) == place
            and _CHANGES.fullmatch(callee.name)
        ):
            return True
    return False


def _is_kept_and_changed(function: ir.Function, name: str, module: ir.Module) -> bool:
    fields = [
        target.name
        for node in walk(function.body)
        if isinstance(node, ir.Assign) and _place(node.value) == (name,)
        for target in node.targets
        if isinstance(target, ir.Field)
    ]
    methods = (other for other in module.functions if other.parent == function.parent and other.parameters)
    return any(_changes(method, (method.parameters[0].name, field)) for method in methods for field in fields)


def _place(expr: ir.Expr) -> _Place:
    if isinstance(expr, ir.Field):
        return (*_place(expr.base), expr.name)
    return (expr.name,) if isinstance(expr, ir.Name) else ("",)
