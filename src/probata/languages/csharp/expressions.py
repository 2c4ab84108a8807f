"""Lowers C#'s names, literals and operators."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.control import CONNECTIVES, chain_of, operation
from probata.languages.csharp import literals, names
from probata.languages.csharp.constants import interpolated
from probata.languages.csharp.declarations import INDEXER
from probata.languages.csharp.lowering import ExpressionTable, Lowering, Typed
from probata.languages.csharp.names import assignment, converted, declare, note_change
from probata.languages.csharp.parsing import first_of_type, identifier, name_of, parts, value_of
from probata.languages.csharp.types import CHARACTER, KEYWORDS, NUMBER, TEXT, TRUTH, UNTYPED, Type
from probata.languages.numbers import arithmetic
from probata.languages.trees import NONE, text

VIEW_DATA = "ViewData"
"""What a handler leaves for its view. `ViewBag` has the same entries."""
_MARKUP = "MarkupString"


def type_arguments(lowering: Lowering, name: Node | None) -> tuple[Type, ...]:
    if name is None or name.type != "generic_name":
        return ()
    return tuple(map(lowering.type_at, parts(first_of_type(name, "type_argument_list"))))


def _name(lowering: Lowering, node: Node) -> Typed:
    return names.read_name(lowering, identifier(node), lowering.line(node), type_arguments(lowering, node))


def _keyword(lowering: Lowering, node: Node) -> Typed:
    return names.outside(lowering, KEYWORDS.get(text(node), text(node)), lowering.line(node))


def _global(lowering: Lowering, node: Node) -> Typed:
    return names.outside(lowering, name_of(node), lowering.line(node))


def _base(lowering: Lowering, node: Node) -> Typed:
    line, bases = lowering.line(node), lowering.project.bases(lowering.whole)
    return Typed(
        ir.Op("super", (names.this_object(lowering, line).value,), line), bases[0][0] if bases else UNTYPED
    )


def holder_at(lowering: Lowering, node: Node) -> Typed:
    """What stands before the dot or the bracket of this node."""
    if node.type.endswith("binding_expression"):
        return lowering.tested[-1] if lowering.tested else Typed(ir.Unknown())
    return lowering.typed(node.child_by_field_name("expression") or node.child_by_field_name("qualifier"))


def _member(lowering: Lowering, node: Node) -> Typed:
    named, holder = node.child_by_field_name("name"), holder_at(lowering, node)
    line = lowering.line(named or node)
    if holder.path == "ViewBag" and lowering.scope.variable(VIEW_DATA) is not None:
        return Typed(ir.Index(ir.Name(VIEW_DATA, line), ir.Const(identifier(named)), line))
    if holder.path == "ModelState" and identifier(named) == "IsValid" and lowering.scope.validity:
        return Typed(ir.Op("and", (ir.Unknown(), *lowering.scope.validity), line), TRUTH)
    if isinstance(holder.value, ir.Op) and holder.value.operator == "super":
        holder = names.this_object(lowering, line)
    return names.read_member(lowering, holder, identifier(named), line, len(type_arguments(lowering, named)))


def _conditional_access(lowering: Lowering, node: Node) -> Typed:
    lowering.tested.append(lowering.typed(node.child_by_field_name("condition")))
    rest = lowering.typed(value_of(node))
    lowering.tested.pop()
    return rest


def _element(lowering: Lowering, node: Node) -> Typed:
    holder, line = holder_at(lowering, node), lowering.line(node)
    keys = [value_of(one) for one in parts(node.child_by_field_name("subscript") or node)]
    kind = holder.type.known
    if keys and keys[0] and keys[0].type == "range_expression":
        return Typed(ir.Op("slice", (holder.value, *_bounds(lowering, keys[0]), NONE), line), kind)
    lowered = [converted(lowering.typed(one), line) for one in keys]
    key = lowered[0] if len(lowered) == 1 else ir.Unknown(tuple(lowered))
    if found := lowering.project.members(kind, INDEXER):
        element = lowering.project.type_in(found[0], found[0].member.type)
    else:
        element = kind.argument(1) if kind.is_mapping else kind.element
    return Typed(ir.Index(names.told(lowering, holder, line), key, line), element, is_untold=True)


def _bounds(lowering: Lowering, node: Node) -> list[ir.Expr]:
    dots = next(child.start_byte for child in node.children if child.type == "..")
    ends = {one.start_byte > dots: lowering.expr(one) for one in parts(node)}
    return [ends.get(False, NONE), ends.get(True, NONE)]


def _interpolated(lowering: Lowering, node: Node) -> Typed:
    line = lowering.line(node)
    pieces = [
        ir.Const(one) if isinstance(one, str) else converted(lowering.typed(one), line)
        for one in interpolated(node)
    ]
    return Typed(ir.Concat(tuple(pieces), line), TEXT)


def target(lowering: Lowering, node: Node | None, given: Type = UNTYPED) -> Typed:
    """The left of an assignment, which may declare variables and take a tuple apart."""
    if node is None or lowering.is_beyond_depth(node):
        return Typed(ir.Name("_", 0))
    line = lowering.line(node)
    if node.type == "declaration_expression":
        written = lowering.type_at(node.child_by_field_name("type"))
        return _declared(lowering, value_of(node), written if written.name else given)
    if node.type == "tuple_expression":
        lowering.depth += 1
        items = [target(lowering, value_of(one), given.argument(at)) for at, one in enumerate(parts(node))]
        lowering.depth -= 1
        return Typed(ir.Container(ir.Form.TUPLE, tuple([ir.Item(one.value) for one in items]), line))
    place = lowering.typed(node)
    if place.path == "_":
        return Typed(ir.Name("_", line))
    if place.path.isidentifier() and place.path[0].isupper():  # It is inherited from a library's class.
        place = Typed(ir.Field(names.this_object(lowering, line).value, place.path, line))
    if isinstance(place.value, ir.Op) and place.value.operator == "length":
        place = Typed(ir.Field(place.value.operands[0], "Length", line))
    note_change(lowering, place.value)
    return place


def _declared(lowering: Lowering, node: Node | None, kind: Type) -> Typed:
    if node is None or lowering.is_beyond_depth(node):
        return Typed(ir.Name("_", 0))
    line = lowering.line(node)
    if not node.type.endswith(("designation", "tuple_pattern")):
        return Typed(declare(lowering, identifier(node), kind, line), kind)
    lowering.depth += 1
    items = [_declared(lowering, one, kind.known.argument(at)).value for at, one in enumerate(parts(node))]
    lowering.depth -= 1
    return Typed(ir.Container(ir.Form.TUPLE, tuple(map(ir.Item, items)), line))


def _assign(lowering: Lowering, node: Node) -> Typed:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    if left and left.type in ("declaration_expression", "tuple_expression"):
        given = lowering.typed(right)
        return Typed(ir.Assign((target(lowering, left, given.type.known).value,), given.value, line))
    place = target(lowering, left)
    given = lowering.typed(right, place.type)
    if isinstance(place.value, ir.Field):
        lowering.scope.methods.add(f"{place.value.name}=")
    if sign != "=":
        given = _combined(sign[:-1], place, given, line)
    return Typed(assignment(lowering, place.value, place.type, given, line), place.type)


def _combined(sign: str, place: Typed, given: Typed, line: int) -> Typed:
    """What `+=` and its like assign."""
    written = place.value
    ends = (written.base, written.key) if isinstance(written, ir.Index) else (written,)
    old = place if all(map(names.is_a_place, ends)) else place._replace(value=ir.Unknown())
    if sign == "+":
        return _sum([old, given], line)
    if sign == "??":
        return Typed(ir.Op("or", (old.value, given.value), line), place.type)
    operands = (old.value, given.value)
    return Typed(arithmetic(sign, operands, line) if sign in "-/%" else ir.Unknown(operands), place.type)


def _binary(lowering: Lowering, node: Node) -> Typed:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    if sign == "+":
        return _sum([lowering.typed(one) for one in chain_of(node, sign)], line)
    if sign in CONNECTIVES:
        return Typed(ir.Op(CONNECTIVES[sign], tuple(map(lowering.expr, chain_of(node, sign))), line), TRUTH)
    left = lowering.typed(node.child_by_field_name("left"), lowering.expected_of(node))
    right = lowering.typed(node.child_by_field_name("right"), left.type)
    if sign == "??":
        kind = left.type if left.type.name else right.type
        # `IsAdmin ?? false` is a test, whose outcome says what that of its first part does.
        value = left.value if right.value == ir.Const(False) else ir.Op("or", (left.value, right.value), line)
        return Typed(value, kind, is_untold=left.is_untold)
    is_of_a_character = right.type == CHARACTER and isinstance(left.value, ir.Name)
    if sign in ("==", "!=") and is_of_a_character and isinstance(right.value, ir.Const):
        same = ir.Op("is among", (left.value, right.value), line)
        return Typed(same if sign == "==" else ir.Op("not", (same,), line), TRUTH)
    is_a_number = sign in "-*/%" and (left.type.known.is_narrow or right.type.known.is_narrow)
    return Typed(operation(sign, left.value, right.value, line), NUMBER if is_a_number else UNTYPED)


def _sum(operands: list[Typed], line: int) -> Typed:
    if any(one.type.known.is_text for one in operands):
        return Typed(ir.Concat(tuple([converted(one, line) for one in operands]), line), TEXT)
    if all(one.type.known.is_narrow for one in operands):
        return Typed(ir.Op("+", tuple([one.value for one in operands]), line), NUMBER)
    return Typed(ir.Op("+", tuple([converted(one, line) for one in operands]), line))


def _unary(lowering: Lowering, node: Node) -> Typed:
    is_prefix = node.type == "prefix_unary_expression"
    sign, line = node.children[0 if is_prefix else -1].type, lowering.line(node)
    if sign in ("++", "--"):
        return Typed(ir.Assign((target(lowering, value_of(node)).value,), ir.Unknown(), line), NUMBER)
    operand = lowering.typed(value_of(node), lowering.expected_of(node))
    if not is_prefix or sign in "&*":
        return operand
    if sign == "!":
        return Typed(ir.Op("not", (operand.value,), line), TRUTH)
    if sign in "-^" and isinstance(operand.value, ir.Const) and isinstance(operand.value.value, int | float):
        return Typed(ir.Const(-operand.value.value), NUMBER)
    return Typed(arithmetic(sign, (operand.value,), line), NUMBER)


def _choice(lowering: Lowering, node: Node) -> Typed:
    test, line = lowering.part(node, "condition"), lowering.line(node)
    ways = (node.child_by_field_name(name) for name in ("consequence", "alternative"))
    then, otherwise = (lowering.typed(one, lowering.expected_of(node)) for one in ways)
    kind = common_type([then, otherwise])
    value = ir.Choice(test, converted(then, line, kind), converted(otherwise, line, kind), line)
    return Typed(value, kind, is_untold=then.is_untold or otherwise.is_untold)


def common_type(ways: list[Typed]) -> Type:
    """Text is never taken for a number because another way gives one."""
    kinds = [one.type for one in ways if one.value != NONE]
    known = next((one for one in kinds if one.name), UNTYPED)
    return known if not known.known.is_narrow or all(one.known.is_narrow for one in kinds) else UNTYPED


def _cast(lowering: Lowering, node: Node) -> Typed:
    is_as, line = node.type == "as_expression", lowering.line(node)
    kind = lowering.type_at(node.child_by_field_name("right" if is_as else "type"))
    given = lowering.typed(node.child_by_field_name("left" if is_as else "value"), kind)
    if kind.simple == _MARKUP:
        return Typed(
            names.library_call(lowering, f"Microsoft.AspNetCore.Components.{_MARKUP}", line, given.value)
        )
    return Typed(converted(given, line, kind), kind, is_untold=True)


def _inner(lowering: Lowering, node: Node) -> Typed:
    return lowering.typed(value_of(node), lowering.expected_of(node))


def _await(lowering: Lowering, node: Node) -> Typed:
    awaited = _inner(lowering, node)
    return awaited._replace(type=awaited.type.argument(0)) if awaited.type.is_wrapper else awaited


def _throw(lowering: Lowering, node: Node) -> Typed:
    return Typed(names.library_call(lowering, "System.<throw>", lowering.line(node), lowering.inner(node)))


def _type_of(lowering: Lowering, node: Node) -> Typed:
    kind = lowering.type_at(node.child_by_field_name("type")).known
    return Typed(names.type_named(lowering, kind, lowering.line(node)) if kind.name else ir.Unknown())


EXPRESSIONS: ExpressionTable = {
    "identifier": _name,
    "generic_name": _name,
    "predefined_type": _keyword,
    "alias_qualified_name": _global,
    "this": lambda lowering, node: names.this_object(lowering, lowering.line(node)),
    "base": _base,
    "null_literal": lambda _, __: Typed(NONE),
    "default_expression": lambda _, __: Typed(ir.Unknown()),
    "boolean_literal": lambda _, node: Typed(ir.Const(text(node) == "true"), TRUTH),
    **dict.fromkeys(literals.STRINGS, lambda _, node: Typed(ir.Const(literals.string(text(node))), TEXT)),
    "character_literal": lambda _, node: Typed(ir.Const(literals.string(text(node))), CHARACTER),
    "integer_literal": lambda _, node: Typed(literals.number(text(node)), NUMBER),
    "real_literal": lambda _, node: Typed(literals.number(text(node)), NUMBER),
    "interpolated_string_expression": _interpolated,
    **dict.fromkeys(("member_access_expression", "member_binding_expression", "qualified_name"), _member),
    "conditional_access_expression": _conditional_access,
    "element_access_expression": _element,
    "element_binding_expression": _element,
    "assignment_expression": _assign,
    "binary_expression": _binary,
    "prefix_unary_expression": _unary,
    "postfix_unary_expression": _unary,
    "conditional_expression": _choice,
    "cast_expression": _cast,
    "as_expression": _cast,
    **dict.fromkeys(("parenthesized_expression", "checked_expression", "ref_expression"), _inner),
    "await_expression": _await,
    "throw_expression": _throw,
    "typeof_expression": _type_of,
}
