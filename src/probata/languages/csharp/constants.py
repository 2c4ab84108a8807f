"""What other files may need of an expression or an attribute, kept without its syntax tree."""

from typing import NamedTuple

from tree_sitter import Node

from probata.core import limits
from probata.languages.csharp import literals
from probata.languages.csharp.parsing import attributes, identifier, name_of, of_type, parts, value_of
from probata.languages.spelling import compact
from probata.languages.trees import text

_JOINING = ("binary_expression", "parenthesized_expression", "interpolation")


class Reference(NamedTuple):
    """The dotted name of a constant, or whatever else stands where one could."""

    name: str


Constant = tuple[str | Reference, ...]
"""The pieces of a text."""


class Attribute(NamedTuple):
    name: str
    """Without its namespace, and without `Attribute` at its end."""
    arguments: tuple[tuple[str, Constant], ...]
    """Each with its keyword in lower case, which may be empty."""

    def given(self, *keywords: str) -> list[Constant]:
        return [value for keyword, value in self.arguments if keyword in keywords]


def attribute_at(node: Node) -> Attribute:
    name = compact(text(node.child_by_field_name("name"))).partition("<")[0].rpartition(".")[2]
    listed = (one for holder in of_type(node, "attribute_argument_list") for one in parts(holder))
    arguments = tuple([(name_of(one).lower(), constant_at(value_of(one))) for one in listed])
    return Attribute(name.removesuffix("Attribute"), arguments)


def attributes_of(node: Node) -> tuple[Attribute, ...]:
    return tuple(map(attribute_at, attributes(node)))


def constant_at(node: Node | None) -> Constant:
    pieces: list[str | Reference] = []
    pending: list[Node | str] = [node] if node else []
    while pending and len(pieces) < limits.SYNTAX_DEPTH:
        part = pending.pop()
        if isinstance(part, str):
            pieces.append(part)
        elif part.type in literals.STRINGS:
            pieces.append(literals.string(text(part)))
        elif part.type == "interpolated_string_expression":
            pending += reversed(interpolated(part))
        elif part.type in _JOINING:
            pending += reversed(parts(part))
        elif (name := named_by(part)) is not None:
            pieces.append(name)
        else:
            pieces.append(Reference(compact(text(part)[: limits.QUOTED_CHARACTERS])))
    return tuple(pieces)


def interpolated(node: Node) -> list[Node | str]:
    """Its texts, and the expressions between them."""
    found: list[Node | str] = []
    opening = text(node)[:8].partition("{")[0]
    opening = opening[: len(opening) - len(opening.lstrip("$@").lstrip('"'))]
    opening = opening.replace('"', "") if "@" in opening else opening
    for part in parts(node):
        if part.type == "interpolation":
            found += [one for one in parts(part) if not one.type.startswith("interpolation_")]
        elif not part.type.startswith("interpolation_"):
            found.append(literals.between_holes(text(part), opening))
    return found


def named_by(node: Node) -> str | None:
    """The text that it gives, if it is a `nameof`."""
    if node.type != "invocation_expression" or identifier(node.child(0)) != "nameof":
        return None
    return compact(text(node.child_by_field_name("arguments"))).strip("()").rpartition(".")[2]
