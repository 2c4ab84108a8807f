"""Lowers the attributes of a function to decorators, by which the catalog knows a route or a guard."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.rust.lowering import Lowering
from probata.languages.rust.names import macro_value, segments
from probata.languages.rust.parsing import Attributed, attribute_name, first_child, settings_in
from probata.languages.scopes import Scope
from probata.languages.trees import children, text

_THE_COMPILERS = frozenset(
    ("allow", "cfg", "cfg_attr", "cold", "deny", "deprecated", "doc", "expect", "inline", "must_use", "warn")
)


def decorate(lowering: Lowering, item: Attributed, function: Scope) -> None:
    """The function keeps its name, whatever they make of it."""
    value: ir.Expr = ir.Closure(function.index)
    for attribute in reversed(item.attributes):
        if attribute_name(attribute) not in _THE_COMPILERS:
            value = ir.Op("decorate", (as_a_call(lowering, attribute), value), lowering.line(attribute))
    if isinstance(value, ir.Op):
        lowering.scope.body.append(value)


def as_a_call(lowering: Lowering, attribute: Node) -> ir.Call:
    """It is given the attribute's texts. A word that stands first, as in `route(GET, ..)`, is its `kind`."""
    line = lowering.line(attribute)
    arguments = [ir.Argument(ir.Const(value), key or None) for key, value in settings_in(attribute).items()]
    first = next(iter(children(attribute.child_by_field_name("arguments"))), None)
    if first and first.type == "identifier" and first.next_sibling and first.next_sibling.type == ",":
        arguments.append(ir.Argument(ir.Const(text(first)), "kind"))
    callee = macro_value(lowering, segments(first_child(attribute)) or ("",), line)
    return ir.Call(callee, tuple(arguments), line, lowering.end_line(attribute))
