"""Parses C# with tree-sitter, and reads the tree's nodes."""

from functools import cache

import tree_sitter_c_sharp
from tree_sitter import Language, Node, Parser

from probata.languages.braces import QUOTED, tokens
from probata.languages.realigning import realigned
from probata.languages.trees import children, first_error, text

LITERALS = rf"""(?P<fence>"{{3,}}+).*?(?:(?P=fence)|\Z)|@\$?"(?:[^"]|"")*+"|{QUOTED}"""
TOKENS = tokens(LITERALS)
TYPES = frozenset(f"{kind}_declaration" for kind in ("class", "struct", "interface", "record", "enum"))
LAMBDAS = ("lambda_expression", "anonymous_method_expression")


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_c_sharp.language()))


def parse(source: str) -> tuple[Node, int | None]:
    """The tree, and the row of its first error."""
    root = _tree(source)
    if not root.has_error:
        return root, None
    return realigned(root, source, TOKENS, _tree), min(first_error(root).start_point[0], source.count("\n"))


def _tree(source: str) -> Node:
    return _parser().parse(source.encode(errors="replace")).root_node


def parts(node: Node | None) -> list[Node]:
    """Its children that are code, with `this` and `base`, which the grammar does not name."""
    return [
        child
        for child in (node.children if node else ())
        if (child.is_named or child.type in ("this", "base"))
        and child.type != "comment"
        and not child.type.startswith("preproc_")
    ]


def of_type(node: Node | None, kind: str) -> list[Node]:
    return [child for child in children(node) if child.type == kind]


def first_of_type(node: Node | None, kind: str) -> Node | None:
    return next(iter(of_type(node, kind)), None)


def identifier(node: Node | None) -> str:
    """Without type arguments, and without the `@` that lets a keyword be a name."""
    if node is not None and node.type == "generic_name":
        node = node.child(0)
    return text(node).removeprefix("@")


def name_of(node: Node) -> str:
    return identifier(node.child_by_field_name("name"))


def modifiers(node: Node) -> frozenset[str]:
    return frozenset(map(text, of_type(node, "modifier")))


def attributes(node: Node) -> list[Node]:
    return [one for listed in of_type(node, "attribute_list") for one in of_type(listed, "attribute")]


def initial_value(node: Node) -> Node | None:
    """What follows the `=` of a variable, a parameter or a property."""
    sign = next((child for child in node.children if child.type == "="), None)
    return next((one for one in parts(node) if one.start_byte >= sign.end_byte), None) if sign else None


def value_of(argument: Node) -> Node | None:
    return next(reversed(parts(argument)), None)


def members_of(node: Node) -> list[Node]:
    """A type's, with those of its `extension` blocks and those that a syntax error has swallowed."""
    found = parts(node.child_by_field_name("body"))
    for member in found:
        if member.type in ("ERROR", "extension_declaration", "extension_body"):
            found += parts(member)
    return found
