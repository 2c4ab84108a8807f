"""Lowers a `match` pattern to a test that also binds the pattern's names."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.python.lowering import Lowering
from probata.languages.python.names import assignment_target, dotted_name
from probata.languages.python.parsing import children
from probata.languages.trees import text

_ALWAYS = ir.Const(True)
_MAYBE = ir.Unknown()


def pattern_test(lowering: Lowering, node: Node, subject: ir.Expr) -> ir.Expr:
    line, parts = lowering.line(node), children(node)

    def capture(name: Node, value: ir.Expr) -> ir.Expr:
        return ir.Op("binds", (ir.Assign((assignment_target(lowering, name),), value, line),), line)

    def each(tests: list[ir.Expr]) -> ir.Expr:
        return ir.Op("and", (_MAYBE, *tests), line)

    def inside(part: Node, value: ir.Expr) -> ir.Expr:
        return pattern_test(lowering, part, value)

    match node.type:
        case "case_pattern" | "splat_pattern" if not parts:
            return _ALWAYS
        case "case_pattern":
            return inside(parts[0], subject)
        case "splat_pattern":
            return capture(parts[0], subject)
        case "tuple_pattern" if len(parts) == 1 and not any(child.type == "," for child in node.children):
            return inside(parts[0], subject)
        case "dotted_name" if len(parts) == 1:
            return capture(parts[0], subject)
        case "dotted_name":
            return ir.Op("==", (subject, dotted_name(lowering, text(node), line)), line)
        case "union_pattern":
            return ir.Op("or", tuple(inside(part, subject) for part in parts) or (_ALWAYS,), line)
        case "as_pattern":
            return ir.Op("and", (inside(parts[0], subject), capture(parts[-1], subject)), line)
        case "list_pattern" | "tuple_pattern":
            return sequence_test(lowering, parts, subject, line)
        case "dict_pattern":
            keys, values = node.children_by_field_name("key"), node.children_by_field_name("value")
            entries = zip(filter(lambda key: key.is_named, keys), values, strict=False)
            rest = [inside(part, subject) for part in parts if part.type == "splat_pattern"]
            return each(
                [inside(value, ir.Index(subject, lowering.expr(key), line)) for key, value in entries] + rest
            )
        case "class_pattern":
            arguments = (ir.Argument(subject), ir.Argument(dotted_name(lowering, text(parts[0]), line)))
            is_instance = ir.Call(ir.Name("isinstance", line), arguments, line, line)
            return each([is_instance, *(inside(part, subject) for part in parts[1:])])
        case "keyword_pattern":
            return inside(parts[1], ir.Field(subject, text(parts[0]), line)) if len(parts) > 1 else _ALWAYS
    negative = node.prev_sibling is not None and node.prev_sibling.type == "-"
    literal = lowering.expr(node)
    return ir.Op("==", (subject, ir.Op("-", (ir.Const(0), literal), line) if negative else literal), line)


def sequence_test(lowering: Lowering, parts: list[Node], subject: ir.Expr, line: int) -> ir.Expr:
    tests: list[ir.Expr] = [_MAYBE]
    after_star = False
    for position, part in enumerate(parts):
        if text(part).startswith("*"):
            after_star, element = True, subject
        else:
            element = ir.Index(subject, ir.Const(position - len(parts) if after_star else position), line)
        tests.append(pattern_test(lowering, part, element))
    return ir.Op("and", tuple(tests), line)
