"""Lowers JSX. What it renders is escaped, so an element carries nothing; only some attributes are sinks."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import intrinsic
from probata.languages.javascript.nodes import sequenced
from probata.languages.trees import children, text

_MARKUP = {"dangerouslySetInnerHTML": "__html", "innerHTML": None, "srcDoc": None}


def element(lowering: Lowering, node: Node) -> ir.Expr:
    tag, line = node.child_by_field_name("open_tag") or node, lowering.line(node)
    name = tag.child_by_field_name("name")
    is_component = name is not None and not text(name)[:1].islower()
    steps: list[ir.Expr] = []
    properties: list[ir.Item] = []
    for attribute in tag.children_by_field_name("attribute"):
        key, *given = children(attribute) or [attribute]
        if attribute.type == "jsx_expression":
            properties.append(ir.Item(lowering.expr(key), None, Spread.ENTRIES))
        elif given and given[0].type != "string":
            value, at = lowering.expr(given[0]), lowering.line(attribute)
            if text(key) in _MARKUP:
                inner = _MARKUP[text(key)]
                steps.append(
                    intrinsic(lowering, "markup", [ir.Field(value, inner, at) if inner else value], at)
                )
            else:
                properties.append(ir.Item(value, ir.Const(text(key))))
    nested = [] if tag is node else children(node)[1:-1]
    inside = [
        lowering.expr(one) for one in nested if one.type not in ("jsx_text", "html_character_reference")
    ]
    if is_component and (properties or inside):
        properties += [ir.Item(inside[0], ir.Const("children"))] if len(inside) == 1 else []
        inside = inside if len(inside) > 1 else []
        given_all = ir.Op("object", (ir.Container(Form.MAP, tuple(properties), line),), line)
        steps.append(intrinsic(lowering, "render", [lowering.expr(name), given_all], line))
    else:
        steps += [item.value for item in properties]
    return sequenced([*(step for step in (*steps, *inside) if step != _ELEMENT), _ELEMENT], line)


_ELEMENT = ir.Unknown()
