"""Lowers JavaScript's expressions."""

from collections.abc import Callable

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, Spread
from probata.languages.javascript import calls, exports, jsx, literals, operators
from probata.languages.javascript.functions import ANONYMOUS
from probata.languages.javascript.patterns import bind, key_of, property_of
from probata.languages.javascript.specifiers import WHOLE
from probata.languages.javascript.walk import FUNCTIONS, Walk, bare, child, in_turn
from probata.languages.numbers import ANY_NUMBER
from probata.languages.trees import NONE, children, text

_A_FUNCTION = lazy.pattern(r"(?:Object\.getPrototypeOf)?\(\s*(?:async\b|function\b)")


def lower_expression(walk: Walk, node: Node) -> ir.Expr:
    node = bare(node)
    return _EXPRESSIONS.get(node.type, _unknown)(walk, node)


def _unknown(walk: Walk, node: Node) -> ir.Expr:
    return ir.Unknown(tuple([walk.expr(part) for part in children(node)]))


def _sequence(walk: Walk, node: Node) -> ir.Expr:
    return in_turn([walk.expr(part) for part in children(node)] or [NONE], walk.line(node))


def _name(walk: Walk, node: Node) -> ir.Expr:
    name, line = text(node), walk.line(node)
    if name == "exports" and walk.blocks.find(name) is None:
        return exports.exports_object(walk, line)
    return walk.read(name, line)


def _this(walk: Walk, node: Node) -> ir.Expr:
    if isinstance(walk.this, ir.Name):
        walk.scope.used.add(walk.this.name)
    return walk.this or (walk.read("this", walk.line(node)) if walk.blocks.find("this") else ir.Unknown())


def _member(walk: Walk, node: Node) -> ir.Expr:
    member = node.child_by_field_name("property") or node
    base, name, line = node.child_by_field_name("object"), text(member), walk.line(member)
    if name == "exports" and walk.is_global(base, "module"):
        return exports.exports_object(walk, line)
    if name == "constructor" and _A_FUNCTION.match(text(base)):  # The only way to name `AsyncFunction`.
        return ir.Import("builtins.Function", line)
    return property_of(walk, walk.expr(base), ir.Const(name), line)


def _subscript(walk: Walk, node: Node) -> ir.Expr:
    return property_of(walk, walk.part(node, "object"), walk.part(node, "index"), walk.line(node))


def _template(walk: Walk, node: Node) -> ir.Expr:
    parts = calls.template_parts(walk, node) or [ir.Const("")]
    if len(parts) == 1 and isinstance(only := parts[0], ir.Const) and isinstance(only.value, str):
        return only
    return ir.Concat(tuple(parts), walk.line(node))


def _array(walk: Walk, node: Node) -> ir.Expr:
    items = [
        ir.Item(walk.expr(part), None, Spread.ELEMENTS if part.type == "spread_element" else Spread.NONE)
        for part in children(node)
    ]
    return ir.Container(Form.LIST, tuple(items), walk.line(node))


def object_(walk: Walk, node: Node, this: ir.Expr | None = None) -> ir.Expr:
    """`this` is where the object is kept, which is how its methods find it."""
    items, line = [], walk.line(node)
    for part in children(node):
        if part.type in ("pair", "method_definition"):
            key = key_of(walk, child(part, "key") or child(part, "name"))
            name = str(key.value) if isinstance(key, ir.Const) else ANONYMOUS
            value = child(part, "value") or part
            items.append(ir.Item(walk.named(value, name, this if value.type in FUNCTIONS else None), key))
        elif part.type == "shorthand_property_identifier":
            items.append(ir.Item(_name(walk, part), ir.Const(text(part))))
        else:
            items.append(ir.Item(walk.expr(part), None, Spread.ENTRIES))
    return ir.Op("object", (ir.Container(Form.MAP, tuple(items), line),), line)


def assignment(walk: Walk, node: Node) -> list[ir.Expr]:
    """Its steps. The last has its value."""
    targets, value, line = list[Node](), node, walk.line(node)
    while value.type == "assignment_expression":
        targets.append(child(value, "left") or value.children[0])
        value = child(value, "right") or value.children[-1]
    names = [exports.export_named_by(walk, target) for target in targets]
    lowered = walk.named(value, *_name_and_owner(walk, targets[0], names[0], value))
    steps: list[ir.Expr] = []
    if len(targets) > 1 and not isinstance(lowered, ir.Const | ir.Closure | ir.ClassValue | ir.Name):
        lowered, kept = walk.temporary(lowered, line)
        steps.append(walk.assigned(lowered, kept.value, line))
        walk.stands_for[lowered.name] = kept.value
    for target, name in reversed(list(zip(targets, names, strict=True))):
        if name is None:
            steps += bind(walk, target, lowered, line)
        elif name != WHOLE or target.type != "identifier":
            steps += exports.commonjs(walk, name, lowered, line)
    return steps if steps and names[0] is None else [*steps, _exported_value(lowered, names[0], steps, line)]


def _exported_value(value: ir.Expr, name: str | None, steps: list[ir.Expr], line: int) -> ir.Expr:
    if isinstance(value, ir.Const | ir.Closure | ir.ClassValue | ir.Name):
        return value
    last = steps[-1] if steps else None
    return last.targets[0] if isinstance(last, ir.Assign) and last.value is value else ir.Unknown()


def _name_and_owner(walk: Walk, target: Node, export: str | None, value: Node) -> tuple[str, ir.Expr | None]:
    """What a function that is assigned is called, and what `this` is in it."""
    line = walk.line(target)
    if export:
        return exports.default_name(walk) if export == WHOLE else export, exports.exports_object(walk, line)
    owner = target if value.type == "object" else child(target, "object") if value.type in FUNCTIONS else None
    this = walk.expr(owner) if owner and owner.type in ("identifier", "this") else None
    name = text(child(target, "property") or target)
    return name if name.isidentifier() else ANONYMOUS, this if isinstance(this, ir.Name) else None


def _augmented(walk: Walk, node: Node) -> ir.Expr:
    target, line = child(node, "left") or node.children[0], walk.line(node)
    sign = text(node.child_by_field_name("operator")).removesuffix("=")
    value = operators.combined(sign, walk.expr(target), walk.part(node, "right"), line)
    return in_turn(bind(walk, target, value, line), line)


def _update(walk: Walk, node: Node) -> ir.Expr:
    target, line = child(node, "argument") or node.children[0], walk.line(node)
    return in_turn(bind(walk, target, ANY_NUMBER, line), line)


def _choice(walk: Walk, node: Node) -> ir.Expr:
    test, then, otherwise = [walk.part(node, name) for name in ("condition", "consequence", "alternative")]
    return ir.Choice(test, then, otherwise, walk.line(node))


def _yield(walk: Walk, node: Node) -> ir.Expr:
    value, line = _sequence(walk, node), walk.line(node)
    is_each = any(part.type == "*" for part in node.children)
    return ir.Yield(ir.Op("element", (value,), line) if is_each else value, line)


_EXPRESSIONS: dict[str, Callable[[Walk, Node], ir.Expr]] = {
    **dict.fromkeys((*FUNCTIONS, "class"), lambda walk, node: walk.named(node, ANONYMOUS)),
    **dict.fromkeys(("sequence_expression", "spread_element", "jsx_expression"), _sequence),
    **dict.fromkeys(("call_expression", "new_expression"), calls.call_expression),
    **dict.fromkeys(("jsx_element", "jsx_self_closing_element"), jsx.element),
    **dict.fromkeys(("null", "undefined"), lambda _, __: NONE),
    "identifier": _name,
    "this": _this,
    "super": lambda walk, node: ir.Op("super", (_this(walk, node),), walk.line(node)),
    "member_expression": _member,
    "subscript_expression": _subscript,
    "template_string": _template,
    "array": _array,
    "object": object_,
    "assignment_expression": lambda walk, node: in_turn(assignment(walk, node), walk.line(node)),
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
