"""Reads an expression from its tokens.

The grammar binds `.` and `[]` looser than any operator, and takes `a && b.c()` for `(a && b).c()`. So only
its tokens are used.
"""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.trees import text
from probata.solidity import limits
from probata.solidity.source.terms import NOTHING, Term, term

_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "<<=", ">>=")
_LEVELS = ("||", "&&", "== !=", "< > <= >=", "|", "^", "&", "<< >>", "+ -", "* / %", "**")
_POWER = {operator: power for power, level in enumerate(_LEVELS, 3) for operator in level.split()}
_CHOICE, _PREFIX = 2, 20
_LITERALS = {"string_literal": "string", "hex_string_literal": "string", "unicode_string_literal": "string"}
_WHOLE = {"number_literal", "primitive_type", "type_name", *_LITERALS}


def expression(node: Node | None) -> Term:
    return _Reader(list(_tokens(node))).read(0) if node else NOTHING


def _tokens(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type in _WHOLE or not node.child_count:
            yield from () if node.type == "comment" else (node,)
        else:
            waiting += reversed(node.children)


class _Reader:
    def __init__(self, tokens: list[Node]) -> None:
        self._tokens = tokens[::-1]
        self._depth = 0

    def read(self, power: int) -> Term:
        outer = self._depth
        left = self._operand()
        while self._tokens and (longer := self._continued(left, power)):
            left = longer
        self._depth = outer
        return left

    def _next(self) -> str:
        return text(self._tokens[-1]) if self._tokens else ""

    def _take(self) -> tuple[str, int]:
        if not self._tokens:
            return "", 0
        token = self._tokens.pop()
        return text(token), token.start_point[0] + 1

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise UnparsableError(say("nested too deeply"))

    def _operand(self) -> Term:
        self._deeper()
        kind = self._tokens[-1].type if self._tokens else ""
        word, line = self._take()
        if kind in _LITERALS:
            return term("string", word, (), line)
        if kind == "number_literal":
            return term("number", " ".join(word.split()), (), line)
        if word in ("(", "["):
            items = self._list(")" if word == "(" else "]")
            return items[0] if len(items) == 1 and word == "(" else term("tuple", "", items, line)
        if word in ("!", "-", "+", "~", "++", "--", "delete"):
            return term("unary", word, (self.read(_PREFIX),), line)
        if word == "new":
            return term("name", f"new {self._take()[0]}", (), line)
        return term("name", word, (), line)

    def _continued(self, left: Term, power: int) -> Term | None:
        word, line = self._next(), left.line
        binds = 1 if word in _ASSIGNMENTS else _CHOICE if word == "?" else _POWER.get(word, 0)
        if word not in (".", "[", "(", "{", "++", "--") and (not binds or binds < power):
            return None
        self._deeper()
        self._take()
        if word == ".":
            return term("member", self._take()[0], (left,), line)
        if word == "[":
            return term("index", "", (left, *self._list("]")), line)
        if word == "(":
            return term("call", "", (left, *self._arguments()), line)
        if word == "{":
            named = self._named()
            return term("options", " ".join(named), (left, *named.values()), line)
        if word in ("++", "--"):
            return term("unary", word, (left,), line)
        if word == "?":
            first = self.read(0)
            self._take()
            return term("choice", "", (left, first, self.read(_CHOICE)), line)
        if word in _ASSIGNMENTS:
            return term("assign", word, (left, self.read(1)), line)
        return term("binary", word, (left, self.read(binds + 1)), line)

    def _arguments(self) -> tuple[Term, ...]:
        if self._next() != "{":
            return self._list(")")
        self._take()
        named = self._named()
        self._take()
        return tuple(named.values())

    def _list(self, closing: str) -> tuple[Term, ...]:
        items: list[Term] = []
        while self._tokens and self._next() != closing:
            items.append(NOTHING if self._next() in (",", ":") else self.read(0))
            if self._next() != closing and self._take()[0] == "," and self._next() == closing:
                items.append(NOTHING)
        self._take()
        return tuple(items)

    def _named(self) -> dict[str, Term]:
        named = {}
        while self._tokens and self._next() != "}":
            name, _ = self._take()
            self._take()
            named[name] = self.read(0)
            if self._next() == ",":
                self._take()
        self._take()
        return named
