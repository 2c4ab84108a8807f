"""Lowers functions and classes."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind, Spread
from probata.languages.python.expressions import annotation
from probata.languages.python.lowering import ExpressionTable, Lowering, StatementTable
from probata.languages.python.names import bind
from probata.languages.python.parsing import children
from probata.languages.trees import Opened, last_name

_PROTOCOL = {
    "__init__": ir.CONSTRUCTOR,
    "__call__": ir.CALL,
    "__getitem__": ir.GET_ITEM,
    "__setitem__": ir.SET_ITEM,
    "__enter__": ir.ENTER,
    "__aenter__": ir.ENTER,
    "__iter__": ir.ITERATE,
    "__aiter__": ir.ITERATE,
    "__str__": ir.TO_TEXT,
}
_METHOD_KINDS = {
    "staticmethod": FunctionKind.FUNCTION,
    "classmethod": FunctionKind.CLASS_METHOD,
    "setter": FunctionKind.METHOD,
    "deleter": FunctionKind.METHOD,
    **dict.fromkeys(("property", "cached_property", "reify", "hybrid_property"), FunctionKind.GETTER),
}
_DECLARATIONS_ONLY = frozenset(("abstractmethod", "overload"))
_MUTABLE = frozenset(("list", "dict", "set", "bytearray", "defaultdict", "OrderedDict", "Counter", "deque"))
_PRIVATE = lazy.pattern(r"(?:^|\.)_[^.]*+(?<!__)")
_GATHERS = {"list_splat_pattern": Spread.ELEMENTS, "dictionary_splat_pattern": Spread.ENTRIES}


def _lambda(lowering: Lowering, node: Node) -> ir.Expr:
    parameters = _parameters(lowering, node.child_by_field_name("parameters"))
    with _open_scope(lowering, "<lambda>", FunctionKind.FUNCTION, node, parameters) as scope:
        scope.body.append(ir.Return(lowering.part(node, "body"), scope.line, scope.end_line))
    return ir.Closure(scope.index)


def _definition(lowering: Lowering, node: Node) -> Iterator[ir.Statement]:
    decorators: list[tuple[ir.Expr, int]] = []
    if node.type == "decorated_definition":
        for child in children(node):
            if child.type == "decorator":
                decorators.append((lowering.expr(next(iter(children(child)), None)), lowering.line(child)))
        node = node.child_by_field_name("definition") or node
    name, line = lowering.text(node.child_by_field_name("name")), lowering.line(node)
    decorator_names = [last_name(decorator) for decorator, _ in decorators]
    if "overload" in decorator_names:
        return

    defined = (
        _class(lowering, node, name)
        if node.type == "class_definition"
        else _function(lowering, node, name, decorator_names)
    )
    if lowering.scope.kind is FunctionKind.CLASS:
        name = (
            f"{name}="
            if "setter" in decorator_names
            else f"del {name}"
            if "deleter" in decorator_names
            else name
        )
        name = _PROTOCOL.get(name, name)
    lowering.scope.definitions[name] = defined
    value: ir.Expr = defined
    for decorator, at in reversed(decorators):
        if last_name(decorator) not in _METHOD_KINDS and last_name(decorator) not in _DECLARATIONS_ONLY:
            value = ir.Op("decorate", (decorator, value), at)
            lowering.scope.decorated.add(name)
    yield ir.Assign((bind(lowering, ir.Name(name, line)),), value, line)


def _function(lowering: Lowering, node: Node, name: str, decorators: list[str]) -> ir.Closure:
    kind = FunctionKind.FUNCTION
    if lowering.scope.kind is FunctionKind.CLASS:
        plain = FunctionKind.CLASS_METHOD if name == "__new__" else FunctionKind.METHOD
        kind = next((_METHOD_KINDS[one] for one in decorators if one in _METHOD_KINDS), plain)
    parameters = _parameters(lowering, node.child_by_field_name("parameters"))
    returns = annotation(lowering, node.child_by_field_name("return_type"))
    with _open_scope(lowering, name, kind, node, parameters) as scope:
        scope.returns, scope.is_async = returns, node.children[0].type == "async"
        scope.body.extend(lowering.block(node.child_by_field_name("body")))
        scope.abstract = _is_placeholder(scope.body) and (bool(scope.body) or name != "__init__")
    return ir.Closure(scope.index)


def _class(lowering: Lowering, node: Node, name: str) -> ir.ClassValue:
    listed = node.child_by_field_name("superclasses")
    named = [base for base in children(listed) if base.type != "keyword_argument"] if listed else []
    bases = tuple(base.base if isinstance(base, ir.Index) else base for base in map(lowering.expr, named))
    with _open_scope(lowering, name, FunctionKind.CLASS, node, ()) as scope:
        scope.body.extend(lowering.block(node.child_by_field_name("body")))
    return lowering.add_class(scope, bases)


def _open_scope(
    lowering: Lowering, name: str, kind: FunctionKind, node: Node, parameters: tuple[ir.Parameter, ...]
) -> Opened:
    is_nested = lowering.scope.is_function
    opened = lowering.opened(name, kind, node, parameters)
    lowering.scope.public = not (is_nested or _PRIVATE.search(lowering.scope.name))
    return opened


def _parameters(lowering: Lowering, node: Node | None) -> tuple[ir.Parameter, ...]:
    parameters = []
    keyword_only = False
    for child in children(node) if node else ():
        if child.type == "identifier":
            parameters.append(ir.Parameter(lowering.text(child), keyword_only=keyword_only))
        elif child.type == "keyword_separator":
            keyword_only = True
        elif child.type != "positional_separator":
            wrapped = child.type.endswith("_parameter") and child.named_child_count
            name = child.named_children[0] if wrapped else child
            written = child.child_by_field_name("value")
            gathers = _GATHERS.get(name.type, Spread.NONE)
            declared = annotation(lowering, child.child_by_field_name("type"))
            default = lowering.expr(written) if written else None
            parameters.append(
                ir.Parameter(
                    lowering.text(name).lstrip("* "),
                    None if gathers else declared,
                    default,
                    gathers,
                    keyword_only,
                    _is_mutable(default),
                )
            )
            keyword_only |= gathers is Spread.ELEMENTS
    return tuple(parameters)


def _is_mutable(value: ir.Expr | None) -> bool:
    if isinstance(value, ir.Container | ir.Comprehension):
        return value.form is not ir.Form.TUPLE
    return isinstance(value, ir.Call) and last_name(value) in _MUTABLE


def _is_placeholder(body: list[ir.Statement]) -> bool:
    """Whether a body only stands in for one that is written elsewhere."""
    match body:
        case [] | [ir.Unknown(children=())]:
            return True
        case [ir.Throw(value=error)]:
            return last_name(error).startswith("NotImplemented")
    return False


EXPRESSIONS: ExpressionTable = {"lambda": _lambda}
STATEMENTS: StatementTable = dict.fromkeys(
    ("function_definition", "class_definition", "decorated_definition"), _definition
)
