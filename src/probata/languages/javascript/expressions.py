"""Lowers JavaScript's expressions."""

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, Spread
from probata.languages.javascript import calls, exports, jsx, literals, operators
from probata.languages.javascript.functions import ANONYMOUS
from probata.languages.javascript.lowering import DefinitionTable, ExpressionTable, Lowering
from probata.languages.javascript.names import assign, is_global, read_name, temporary
from probata.languages.javascript.nodes import FUNCTIONS, child, sequenced
from probata.languages.javascript.patterns import bind, key_of, property_of
from probata.languages.javascript.specifiers import WHOLE
from probata.languages.numbers import ANY_NUMBER
from probata.languages.trees import NONE, children, text

_A_FUNCTION = lazy.pattern(r"(?:Object\.getPrototypeOf)?\(\s*(?:async\b|function\b)")


def _sequence(lowering: Lowering, node: Node) -> ir.Expr:
    return sequenced([lowering.expr(part) for part in children(node)] or [NONE], lowering.line(node))


def _name(lowering: Lowering, node: Node) -> ir.Expr:
    name, line = text(node), lowering.line(node)
    if name == "exports" and lowering.blocks.find(name) is None:
        return exports.exports_object(lowering, line)
    return read_name(lowering, name, line)


def _this(lowering: Lowering, node: Node) -> ir.Expr:
    if isinstance(lowering.this, ir.Name):
        lowering.scope.used.add(lowering.this.name)
    return lowering.this or (
        read_name(lowering, "this", lowering.line(node)) if lowering.blocks.find("this") else ir.Unknown()
    )


def _member(lowering: Lowering, node: Node) -> ir.Expr:
    member = node.child_by_field_name("property") or node
    base, name, line = node.child_by_field_name("object"), text(member), lowering.line(member)
    if name == "exports" and is_global(lowering, base, "module"):
        return exports.exports_object(lowering, line)
    if name == "constructor" and _A_FUNCTION.match(text(base)):  # The only way to name `AsyncFunction`.
        return ir.Import("builtins.Function", line)
    return property_of(lowering, lowering.expr(base), ir.Const(name), line)


def _subscript(lowering: Lowering, node: Node) -> ir.Expr:
    return property_of(
        lowering, lowering.part(node, "object"), lowering.part(node, "index"), lowering.line(node)
    )


def _template(lowering: Lowering, node: Node) -> ir.Expr:
    parts = calls.template_parts(lowering, node) or [ir.Const("")]
    if len(parts) == 1 and isinstance(only := parts[0], ir.Const) and isinstance(only.value, str):
        return only
    return ir.Concat(tuple(parts), lowering.line(node))


def _array(lowering: Lowering, node: Node) -> ir.Expr:
    items = [
        ir.Item(lowering.expr(part), None, Spread.ELEMENTS if part.type == "spread_element" else Spread.NONE)
        for part in children(node)
    ]
    return ir.Container(Form.LIST, tuple(items), lowering.line(node))


def _object(lowering: Lowering, node: Node, this: ir.Expr | None = None) -> ir.Expr:
    """`this` is where the object is kept, which is how its methods find it."""
    items, line = [], lowering.line(node)
    for part in children(node):
        if part.type in ("pair", "method_definition"):
            key = key_of(lowering, child(part, "key") or child(part, "name"))
            name = str(key.value) if isinstance(key, ir.Const) else ANONYMOUS
            value = child(part, "value") or part
            items.append(ir.Item(lowering.named(value, name, this if value.type in FUNCTIONS else None), key))
        elif part.type == "shorthand_property_identifier":
            items.append(ir.Item(_name(lowering, part), ir.Const(text(part))))
        else:
            items.append(ir.Item(lowering.expr(part), None, Spread.ENTRIES))
    return ir.Op("object", (ir.Container(Form.MAP, tuple(items), line),), line)


def assignment(lowering: Lowering, node: Node) -> list[ir.Expr]:
    """Its steps. The last has its value."""
    targets, value, line = list[Node](), node, lowering.line(node)
    while value.type == "assignment_expression":
        targets.append(child(value, "left") or value.children[0])
        value = child(value, "right") or value.children[-1]
    names = [exports.export_named_by(lowering, target) for target in targets]
    lowered = lowering.named(value, *_name_and_owner(lowering, targets[0], names[0], value))
    steps: list[ir.Expr] = []
    if len(targets) > 1 and not isinstance(lowered, ir.Const | ir.Closure | ir.ClassValue | ir.Name):
        lowered, kept = temporary(lowering, lowered, line)
        steps.append(assign(lowering, lowered, kept.value, line))
        lowering.temporary_values[lowered.name] = kept.value
    for target, name in reversed(list(zip(targets, names, strict=True))):
        if name is None:
            steps += bind(lowering, target, lowered, line)
        elif name != WHOLE or target.type != "identifier":
            steps += exports.commonjs(lowering, name, lowered, line)
    return steps if steps and names[0] is None else [*steps, _exported_value(lowered, names[0], steps, line)]


def _exported_value(value: ir.Expr, name: str | None, steps: list[ir.Expr], line: int) -> ir.Expr:
    if isinstance(value, ir.Const | ir.Closure | ir.ClassValue | ir.Name):
        return value
    last = steps[-1] if steps else None
    return last.targets[0] if isinstance(last, ir.Assign) and last.value is value else ir.Unknown()


def _name_and_owner(
    lowering: Lowering, target: Node, export: str | None, value: Node
) -> tuple[str, ir.Expr | None]:
    """What a function that is assigned is called, and what `this` is in it."""
    line = lowering.line(target)
    if export:
        return exports.default_name(lowering) if export == WHOLE else export, exports.exports_object(
            lowering, line
        )
    owner = target if value.type == "object" else child(target, "object") if value.type in FUNCTIONS else None
    this = lowering.expr(owner) if owner and owner.type in ("identifier", "this") else None
    name = text(child(target, "property") or target)
    return name if name.isidentifier() else ANONYMOUS, this if isinstance(this, ir.Name) else None


def _augmented(lowering: Lowering, node: Node) -> ir.Expr:
    target, line = child(node, "left") or node.children[0], lowering.line(node)
    sign = text(node.child_by_field_name("operator")).removesuffix("=")
    value = operators.combined(sign, lowering.expr(target), lowering.part(node, "right"), line)
    return sequenced(bind(lowering, target, value, line), line)


def _update(lowering: Lowering, node: Node) -> ir.Expr:
    target, line = child(node, "argument") or node.children[0], lowering.line(node)
    return sequenced(bind(lowering, target, ANY_NUMBER, line), line)


def _choice(lowering: Lowering, node: Node) -> ir.Expr:
    test, then, otherwise = [
        lowering.part(node, name) for name in ("condition", "consequence", "alternative")
    ]
    return ir.Choice(test, then, otherwise, lowering.line(node))


def _yield(lowering: Lowering, node: Node) -> ir.Expr:
    value, line = _sequence(lowering, node), lowering.line(node)
    is_each = any(part.type == "*" for part in node.children)
    return ir.Yield(ir.Op("element", (value,), line) if is_each else value, line)


EXPRESSIONS: ExpressionTable = {
    **dict.fromkeys((*FUNCTIONS, "class"), lambda lowering, node: lowering.named(node, ANONYMOUS)),
    **dict.fromkeys(("sequence_expression", "spread_element", "jsx_expression"), _sequence),
    **dict.fromkeys(("call_expression", "new_expression"), calls.call_expression),
    **dict.fromkeys(("jsx_element", "jsx_self_closing_element"), jsx.element),
    **dict.fromkeys(("null", "undefined"), lambda _, __: NONE),
    "identifier": _name,
    "this": _this,
    "super": lambda lowering, node: ir.Op("super", (_this(lowering, node),), lowering.line(node)),
    "member_expression": _member,
    "subscript_expression": _subscript,
    "template_string": _template,
    "array": _array,
    "object": _object,
    "assignment_expression": lambda lowering, node: sequenced(
        assignment(lowering, node), lowering.line(node)
    ),
    "augmented_assignment_expression": _augmented,
    "update_expression": _update,
    "binary_expression": operators.binary,
    "unary_expression": operators.unary,
    "ternary_expression": _choice,
    "yield_expression": _yield,
    "string": lambda _, node: ir.Const(literals.string(text(node)[1:-1])),
    "number": lambda _, node: literals.number(text(node)),
    "regex": lambda _, node: literals.regex(text(child(node, "pattern")), text(child(node, "flags"))),
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
}
DEFINITIONS: DefinitionTable = {"object": lambda lowering, node, _, this: _object(lowering, node, this)}
