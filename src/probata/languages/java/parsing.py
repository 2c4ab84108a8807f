"""Parses Java with tree-sitter, and reads the tree's nodes."""

import re
from collections.abc import Iterable
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.braces import COMMENTS, QUOTED, tokens
from probata.languages.java import literals
from probata.languages.realigning import realigned
from probata.languages.spelling import compact
from probata.languages.trees import children, first_error, text

_LITERALS = rf'''"""(?:[^\\]|\\.)*?"""|{QUOTED}'''
TOKENS = tokens(_LITERALS)
# Valid Java that the grammar lacks. None of it changes where data goes.
_UNSUPPORTED = lazy.pattern(
    rf"(?P<kept>{COMMENTS}|{_LITERALS})"
    r"|(?:@[\w.]+\s*)+(?=\.\.\.)"  # an annotation on `...`
    r"|(?<=\w\.)@[\w.]+\s+"  # an annotation inside a qualified type
    r"|(?<=\bcase )final\b"
    r"|\bvalue (?=(?:class|record) )"
    r"|(?:(?<=\bcase )|(?<=\binstanceof ))(?:\w+\.)+(?=\w+\()",  # the qualifier of a record's pattern
    re.DOTALL,
)
LATE_CONSTRUCTOR = "$constructor"
"""A method that stands for `this(...)` or `super(...)`, which the grammar takes only as a first statement."""
_PATTERN = r"[\w.<>?]+(?: _\b|\((?:[^()]|\([^()]*+\))*+\))"
_REWRITTEN = lazy.pattern(
    rf"{COMMENTS}|{_LITERALS}"
    r"|\bimport +module +(?P<module>[\w.]+) *;"
    r"|(?:\b\w+\.|<[\w, ]+> *)?\b(?P<constructor>this|super)(?=\s*\()"
    rf"|(?P<pattern>\bcase {_PATTERN})(?:\s*,\s*{_PATTERN})+",  # Several patterns may bind nothing.
    re.DOTALL,
)
_EXPORTS = {
    "java.base": "java.io java.lang.reflect java.math java.net java.nio.charset java.nio.file java.security "
    "java.text java.time java.util java.util.concurrent java.util.function java.util.jar java.util.regex "
    "java.util.stream java.util.zip javax.crypto javax.crypto.spec javax.net.ssl",
    "java.logging": "java.util.logging",
    "java.naming": "javax.naming javax.naming.directory javax.naming.ldap",
    "java.net.http": "java.net.http",
    "java.scripting": "javax.script",
    "java.sql": "java.sql javax.sql java.util.logging",
    "java.xml": "javax.xml.parsers javax.xml.stream javax.xml.transform javax.xml.xpath org.xml.sax",
}
"""The packages that importing one of the JDK's modules brings. Another module is taken for a package."""


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def parse(source: str) -> tuple[Node, int | None]:
    """The tree, and the row of its first error."""
    root = _tree(source)
    if root.has_error:
        mended = _UNSUPPORTED.sub(lambda found: found["kept"] or "\n" * found[0].count("\n"), source)
        source = _REWRITTEN.sub(_in_older_terms, mended)
        root = _tree(source)
    if not root.has_error:
        return root, None
    return realigned(root, source, TOKENS, _tree), min(first_error(root).start_point[0], source.count("\n"))


def _in_older_terms(found: re.Match[str]) -> str:
    if module := found["module"]:
        packages = " ".join(_EXPORTS.values()) if module == "java.se" else _EXPORTS.get(module, module)
        return "".join(f"import {package}.*;" for package in packages.split())
    if found["constructor"]:
        return f"{found['constructor']}.{LATE_CONSTRUCTOR}"
    if first := found["pattern"]:
        return first + "\n" * (found[0].count("\n") - first.count("\n"))
    return found[0]


def _tree(source: str) -> Node:
    return _parser().parse(source.encode(errors="replace")).root_node


def child_of_type(node: Node, kind: str) -> Node | None:
    return next((child for child in node.named_children if child.type == kind), None)


def name_of(node: Node) -> str:
    return compact(text(node.child_by_field_name("name")))


def modifiers(node: Node) -> list[Node]:
    """A declaration's keywords and annotations."""
    first = node.child(0) if node.child_count else None
    return first.children if first and first.type == "modifiers" else []


def has_modifier(node: Node, keyword: str) -> bool:
    return any(modifier.type == keyword for modifier in modifiers(node))


def annotations(node: Node) -> list[Node]:
    return [modifier for modifier in modifiers(node) if modifier.type.endswith("annotation")]


def simple_names(marks: Iterable[Node]) -> set[str]:
    return {name_of(mark).rpartition(".")[2] for mark in marks}


def element_of(annotation: Node, key: str = "value", between: str = "") -> str:
    """The text that it gives the key: all the literals there, with `between` before each of an array's."""
    for given in children(annotation.child_by_field_name("arguments")):
        is_named = given.type == "element_value_pair"
        if (text(given.child_by_field_name("key")) if is_named else "value") == key:
            return _literals_in(given, between)
    return ""


def _literals_in(node: Node, between: str) -> str:
    found, pending = [], [node]
    while pending:
        part = pending.pop()
        if part.parent and part.parent.type == "element_value_array_initializer":
            found.append(between)
        if part.type == "string_literal":
            found.append(str(literals.string(text(part)).value))
        else:
            pending += reversed(children(part))
    return "".join(found)


def members_in(code: str, at: Node) -> list[Node]:
    """Of a class that has this one line of code for its body, as if that stood where the node does."""
    root = _tree("\n" * at.start_point[0] + f"class $ {{ {code} }}")
    return children(root.named_children[0].child_by_field_name("body"))
