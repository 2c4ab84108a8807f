"""Source files as tree-sitter sees them, and the edits that turn one into a mutant."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
import tree_sitter_go
import tree_sitter_java
import tree_sitter_javascript
import tree_sitter_php
import tree_sitter_python
import tree_sitter_typescript
from msgspec import Struct
from tree_sitter import Language, Node, Parser, Query, QueryCursor

T = TypeVar("T")

_PARSERS: dict[str, Callable[[], object]] = {
    ".py": tree_sitter_python.language,
    ".ts": tree_sitter_typescript.language_typescript,
    ".tsx": tree_sitter_typescript.language_tsx,
    ".go": tree_sitter_go.language,
    ".java": tree_sitter_java.language,
    ".php": tree_sitter_php.language_php,
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), tree_sitter_javascript.language),
}


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    suffixes: tuple[str, ...]
    calls: tuple[str, ...]
    functions: tuple[str, ...]
    blocks: tuple[str, ...]
    decorators: tuple[str, ...]
    strings: tuple[str, ...]
    lists: tuple[str, ...]
    variable: str
    declarations: dict[str, str]
    """Each node that declares a local variable, with the field that holds its name."""
    not_variables: tuple[str, ...]
    """Where the node of a variable means something else, as `parent` or `parent.field`."""
    splice: str
    filler: str
    filler_file: str = "$functions"
    reflection: str | None = None
    """Text in a function whose variables may be reached by their names."""


class Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    foreign_path: str
    refusal: str
    failure: str
    abort: str
    assertion: str
    middleware: str
    mounting: str
    routing: str
    handler: str
    sql: str
    not_text: str
    not_markup: str
    generated_mapper: str
    escapes: dict[int, str]


def _load(name: str, kind: type[T]) -> T:
    return msgspec.yaml.decode(Path(__file__).with_name(name).read_bytes(), type=kind)


GRAMMARS = _load("grammars.yaml", dict[str, Grammar])
WORDS = _load("vocabulary.yaml", Vocabulary)
LANGUAGE_OF = {suffix: name for name, grammar in GRAMMARS.items() for suffix in grammar.suffixes}


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Flaw(NamedTuple):
    """One way to break one file."""

    cwe: int
    splices: tuple[Splice, ...]


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        self.path, self.data = path, data
        self.suffix = posixpath.splitext(path)[1]
        self.language = LANGUAGE_OF[self.suffix]
        self.grammar = GRAMMARS[self.language]

    @cached_property
    def root(self) -> Node:
        return Parser(_language(self.suffix)).parse(self.data).root_node

    def nodes(self, kinds: Sequence[str], within: Node | None = None) -> list[Node]:
        """In the order of the text."""
        if not kinds:
            return []
        found = QueryCursor(_query(self.suffix, tuple(kinds))).captures(within or self.root).get("it", [])
        return sorted(found, key=lambda node: node.byte_range)

    def between(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="surrogateescape")

    def text(self, node: Node | None) -> str:
        return self.between(*node.byte_range) if node else ""

    def called(self, call: Node) -> str:
        """`c`, of `a.b.c(...)`."""
        given = call.child_by_field_name("arguments")
        return last_word(self.between(call.start_byte, given.start_byte)) if given else ""

    def removal(self, node: Node) -> Splice:
        """With its lines, where it has them to itself."""
        if self.language == "python" and node.parent and len(parts(node.parent)) == 1:
            return Splice(*node.byte_range, "pass")
        start = self.data.rfind(b"\n", 0, node.start_byte) + 1
        end = self.data.find(b"\n", node.end_byte - 1) + 1 or len(self.data)
        is_alone = not (self.data[start : node.start_byte] + self.data[node.end_byte : end]).strip()
        return Splice(start, end, "") if is_alone else Splice(*node.byte_range, "")


def spliced(data: bytes, splices: Iterable[Splice]) -> bytes:
    for start, end, text in sorted(splices, reverse=True):
        data = data[:start] + text.encode(errors="surrogateescape") + data[end:]
    return data


def says(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE | re.VERBOSE | re.DOTALL))


def last_word(text: str) -> str:
    return ["", *re.findall(r"\w+", text[-100:])][-1]


def parts(node: Node | None) -> list[Node]:
    """Its named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def arguments(call: Node) -> list[Node]:
    given = call.child_by_field_name("arguments")
    # A tagged template or a bare generator stands where the list would.
    return parts(given) if given and given.type.startswith("argument") else []


def unwrapped(node: Node) -> Node:
    """PHP puts each argument and each element in a node of its own."""
    is_wrapper = node.type in ("argument", "array_element_initializer") and len(parts(node)) == 1
    return parts(node)[0] if is_wrapper else node


def enclosing(node: Node, kinds: Sequence[str]) -> Node | None:
    above = node.parent
    while above and above.type not in kinds:
        above = above.parent
    return above


@cache
def _language(suffix: str) -> Language:
    return Language(_PARSERS[suffix]())


@cache
def _query(suffix: str, kinds: tuple[str, ...]) -> Query:
    return Query(_language(suffix), "[" + " ".join(f"({kind})" for kind in kinds) + "] @it")
