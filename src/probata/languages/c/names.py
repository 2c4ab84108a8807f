"""What the names in a C file stand for: its variables, its macros, and what other files define."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.c.declarators import Declared, Shape
from probata.languages.c.lowering import Lowering
from probata.languages.trees import children, text

PROGRAM = "."
"""The import by which a file sees the rest of its program."""
LIBRARY = "libc"
"""Where every name belongs that the program does not define."""
EXTRA_ARGUMENTS = "__VA_ARGS__"

_EXPANSIONS = 50
_WRAPPERS = ("parenthesized_expression", "cast_expression", "update_expression")


def declare(lowering: Lowering, declared: Declared, *, keeps_name: bool = False) -> str:
    name = lowering.blocks.declare(declared.name, lowering.scope, keeps_name=keeps_name)
    lowering.shapes[lowering.scope.index, name] = declared.shape
    return name


def read_name(lowering: Lowering, name: str, line: int) -> ir.Expr:
    variable = lowering.blocks.find(name)
    if variable is None and name in lowering.macros:
        return _expanded(lowering, name, line)
    if variable is None:
        lowering.imports[f"{PROGRAM}{name}"] = None
    read = lowering.blocks.read(name, line, lowering.scope)
    return ir.Name(lowering.pointers.variable_at(read.name) or read.name, line)


def as_written(lowering: Lowering, value: ir.Expr) -> ir.Expr:
    """What stands for the same place as the target of a write."""
    match value:
        case ir.Name(name, line) if name in lowering.scope.bound:
            lowering.scope.bound[name] += 1
        case ir.Name(name, line) if lowering.blocks.declared_at(0, name):
            return lowering.blocks.written(name, line, lowering.scope)
        case ir.Name(name, line):
            lowering.scope.note_change(value)
            return ir.Field(ir.Import(PROGRAM, line), name, line)
        case ir.Field() | ir.Index():
            lowering.scope.note_change(value)
        case ir.Op("offset" | "pointer" | "perhaps", operands, line):
            return ir.Op(value.operator, tuple([as_written(lowering, one) for one in operands]), line)
    return value


def intrinsic(name: str, arguments: tuple[ir.Expr, ...], line: int) -> ir.Call:
    """A call of what the catalog describes as `libc.<name>`."""
    return ir.Call(ir.Import(f"{LIBRARY}.<{name}>", line), tuple(map(ir.Argument, arguments)), line, line)


def bare(node: Node | None) -> Node | None:
    """Without its brackets, its casts, and a `++` or `--`."""
    while node and node.type in _WRAPPERS and children(node):
        node = children(node)[-1]
    return node


def shape_of(lowering: Lowering, node: Node | None) -> Shape:
    """As far as this file's declarations tell."""
    steps = 0
    while (node := bare(node)) and node.type in (
        "pointer_expression",
        "subscript_expression",
        "binary_expression",
    ):
        steps += 0 if node.type == "binary_expression" else -1 if text(node.children[0]) == "&" else 1
        node = node.child_by_field_name("argument") or node.child_by_field_name("left")
    variable = lowering.blocks.find(text(node)) if node and node.type == "identifier" else None
    shape = lowering.shapes.get((variable.owner.index, variable.name), Shape()) if variable else Shape()
    return Shape(shape.kind, shape.depth - steps) if steps and shape.kind else shape


def _expanded(lowering: Lowering, name: str, line: int) -> ir.Expr:
    """In place, since it may name the variables there."""
    is_outermost = lowering.expansions == 0
    lowering.expansions += 1
    bodies = lowering.macros.pop(name)  # A macro is not expanded within itself.
    values = []
    for body in bodies if lowering.expansions <= _EXPANSIONS else ():
        with lowering.on_lines([line] * (body.end_point[0] + 1)):
            values.append(lowering.expr(body))
    lowering.macros[name] = bodies
    lowering.expansions = 0 if is_outermost else lowering.expansions
    return any_of(values, line)


def any_of(values: list[ir.Expr], line: int) -> ir.Expr:
    distinct = tuple(dict.fromkeys(values))
    return ir.Op("either", distinct, line) if distinct[1:] else distinct[0] if distinct else ir.Unknown()
