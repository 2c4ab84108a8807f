"""Parses Rust, and reads its literals and attributes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.braces import tokens
from probata.languages.trees import children, compact, text

# A quote that is not closed after one character starts a lifetime.
_LITERALS = (
    r'(?<!\w)[bc]?r(?P<hashes>#*+)".*?(?:"(?P=hashes)|\Z)'
    r"""|"(?:[^"\\]|\\.)*+(?:"|\Z)|'(?:[^'\\\n]|\\[^\n][^'\n]{0,9})'"""
)
_COMMENTS = r"//[^\n]*|/\*(?:/\*.*?(?:\*/|\Z)|.)*?(?:\*/|\Z)"
TOKENS = tokens(_LITERALS, _COMMENTS)

_PARSER = Parser(Language(tree_sitter_rust.language()))
_RAW = lazy.pattern(r'[bc]?r(#*)"(.*)"\1', re.DOTALL)
_ESCAPE = lazy.pattern(r"\\(?:x([0-9a-fA-F]{2})|u\{([0-9a-fA-F_]{1,8})\}|\n\s*|(.))")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
_ONLY_IN_TESTS = lazy.pattern(
    r"(?:\w+::)*(?:test|bench|rstest)(?:\(.*)?|cfg\((?:all\()?test[,)].*", re.DOTALL
)
# A public type in an `extern` block, a `safe` function there, and lifetimes in a list of bounds.
_UNKNOWN_TO_THE_GRAMMAR = lazy.pattern(
    r"\bpub(?:\(\w+\))? (?=type \w+;)|\bsafe (?=fn |static )|\bunsafe (?=extern (?:\"\w+\" )?\{)"
    r"|(?<=\+ )for<[' \w,]+>|(?<=dyn )'\w+ \+"
)
STRINGS = ("string_literal", "raw_string_literal")


def parse(source: str) -> Node:
    root = _parsed(source)
    if (
        root.has_error
        and (mended := _UNKNOWN_TO_THE_GRAMMAR.sub(lambda found: " " * len(found[0]), source)) != source
    ):
        return _parsed(mended)
    return root


def _parsed(source: str) -> Node:
    return _PARSER.parse(f"{source}\n".encode(errors="replace")).root_node


def first_child(node: Node) -> Node | None:
    return next(iter(children(node)), None)


def string(written: str) -> str:
    """The value of a literal: a string, a character or bytes."""
    written = written.replace("\r\n", "\n")
    if raw := _RAW.fullmatch(written):
        return raw[2]
    return _ESCAPE.sub(_unescaped, written.lstrip("bc")[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2]:
        code = int(digits.replace("_", "") or "0", 16)
        return chr(code) if code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"
    return _ESCAPED.get(escape[3], escape[3] or "")


class Attributed(NamedTuple):
    """An item, a field or a statement, with the attributes above it."""

    node: Node
    attributes: list[Node]

    def attribute(self, name: str) -> Node | None:
        return next((one for one in self.attributes if attribute_name(one) == name), None)


def attribute_name(attribute: Node) -> str:
    return text(first_child(attribute)).rpartition("::")[2]


def attributed(nodes: Iterable[Node]) -> Iterator[Attributed]:
    """Without what is compiled only for tests, and so is no part of the program."""
    attributes: list[Node] = []
    for node in nodes:
        if node.type == "attribute_item":
            attributes += children(node)
        elif node.type != "inner_attribute_item":
            if not any(_ONLY_IN_TESTS.fullmatch(compact(one)) for one in attributes):
                yield Attributed(node, attributes)
            attributes = []


def settings_in(attribute: Node | None) -> dict[str, str]:
    """The texts among an attribute's arguments, by their keys. The first that has none is under `""`."""
    arguments = attribute.child_by_field_name("arguments") if attribute else None
    parts = [one for one in arguments.children if not one.is_extra] if arguments else []
    found: dict[str, str] = {}
    for position, part in enumerate(parts):
        if part.type in STRINGS:
            key = text(parts[position - 2]) if parts[position - 1].type == "=" else ""
            found.setdefault(key, string(text(part)))
    return found
