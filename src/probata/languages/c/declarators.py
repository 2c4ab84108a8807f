"""What a declaration says of a name: as much of its type as tells text from other things."""

from typing import NamedTuple

from tree_sitter import Node

from probata.core import lazy
from probata.languages.trees import children, text

_CHARACTER = lazy.pattern(
    r"(?:(?:un)?signed\s+)?(?:\w*(?:char|CHAR|Char)(?:_t)?|void|BYTE|g?u_?(?:int)?8(?:_t)?)"
)
_STRING = lazy.pattern(r"L?PC?[TW]?STR")
_LEVELS = ("pointer_declarator", "array_declarator")


class Shape(NamedTuple):
    kind: str = ""
    """The name of the type that it is, or leads to."""
    depth: int = 0
    """Through how many pointers and arrays."""
    is_array: bool = False
    is_constant: bool = False

    @property
    def is_text(self) -> bool:
        return self.depth == 1 and _CHARACTER.fullmatch(self.kind) is not None

    @property
    def is_arguments(self) -> bool:
        return self.kind == "va_list"

    @property
    def is_an_output(self) -> bool:
        """As a parameter, it is a place in which a caller may be left some text."""
        return self.depth > 1 or (self.is_text and not self.is_constant)

    def pointee(self) -> "Shape":
        return Shape(self.kind, self.depth - 1) if self.depth else Shape()


class Declared(NamedTuple):
    name: str
    shape: Shape
    value: Node | None = None
    parameters: Node | None = None
    """If it is a function, and no pointer to one."""


def declared_by(declaration: Node) -> list[Declared]:
    written = declaration.child_by_field_name("type")
    kind = text(written and (written.child_by_field_name("name") or written))
    is_constant = any(text(one) == "const" for one in declaration.children if one.type == "type_qualifier")
    base = (
        Shape("char", 1, is_constant="C" in kind)
        if _STRING.fullmatch(kind)
        else Shape(kind, 0, False, is_constant)
    )
    return [_declared(one, base) for one in declaration.children_by_field_name("declarator")]


def _declared(declarator: Node, base: Shape) -> Declared:
    value, depth, innermost = declarator.child_by_field_name("value"), base.depth, declarator
    node: Node | None = declarator
    while node and not node.type.endswith("identifier"):
        depth += node.type in _LEVELS
        innermost = innermost if node.type == "parenthesized_declarator" else node
        is_wrapped = node.type in ("parenthesized_declarator", "attributed_declarator")
        inside = (one for one in children(node) if is_wrapped and one.type != "ms_call_modifier")
        node = node.child_by_field_name("declarator") or next(inside, None)
    shape = base._replace(depth=depth, is_array=innermost.type == "array_declarator")
    return Declared(text(node), shape, value, innermost.child_by_field_name("parameters"))
