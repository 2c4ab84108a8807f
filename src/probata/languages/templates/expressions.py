"""Finds the variables that an expression shows. It takes Jinja's, Django's and plain Python's alike."""

import re

from msgspec.structs import replace

from probata.core import lazy, limits
from probata.languages.templates.filters import FILTERS, KEEPS_ELEMENTS, PICKS_AN_ELEMENT, SHOWS_ARGUMENTS
from probata.languages.templates.nodes import TOO_DEEP, Bindings, Expression, Filter, Keys, Read

_TOKEN = lazy.pattern(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\w+|[=!<>]=|\S""", re.DOTALL)
_COMPARISONS = frozenset(("==", "!=", "<", ">", "<=", ">=", "in", "is", "not"))
_ARITHMETIC = frozenset("-*/")
_JOINS = frozenset("+~%")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CONSTANTS = frozenset(("true", "false", "none", "True", "False", "None"))


class Tag:
    """The words of one tag, read from left to right."""

    def __init__(self, source: str, path: str, line: int) -> None:
        self._words = _TOKEN.findall(source)[::-1]
        self.path, self.line = path, line
        self._depth = 0
        self._is_cut_short = False

    def peek(self, ahead: int = 0) -> str:
        return self._words[-1 - ahead] if ahead < len(self._words) else ""

    def take(self) -> str:
        return self._words.pop() if self._words else ""

    def skip(self, word: str) -> bool:
        return self.peek() == word and bool(self.take())

    def holds(self, word: str) -> bool:
        return word in self._words

    def text(self) -> str | None:
        """A quoted string, if one comes next."""
        return self.take()[1:-1] if self.peek()[:1] in ("'", '"') else None

    def names(self) -> list[str]:
        """The targets of a loop or an assignment."""
        names = []
        while self.peek() not in ("", "in", "=", "|"):
            if (word := self.take()).isidentifier():
                names.append(word)
        return names

    def bindings(self) -> Bindings:
        """Every `name=value` and `value as name` in the rest of the tag."""
        found: list[tuple[str, Expression]] = []
        while self.peek():
            if self.peek(1) == "=":
                name, _ = self.take(), self.take()
                found.append((name, self.expression()))
            elif not (self.skip(",") or self.skip("with")):
                value = self.expression()
                found += [(self.take(), value)] if self.skip("as") else []
        return tuple(found)

    def expression(self) -> Expression:
        shown = list(self._operation())
        while self.peek() in ("if", "else", "or", "and"):
            if self.take() == "if":
                self._operation()
                while self.skip("and") or self.skip("or"):
                    self._operation()
            else:
                shown += self._operation()
        return (TOO_DEEP, *shown) if self._is_cut_short and not self._depth else tuple(shown)

    def filtered(self, value: Expression) -> Expression:
        """Reads one filter, and applies it."""
        name = self.take()
        given = [self._operand()] if self.skip(":") else []
        given += [inner for _, inner in self._listed(")")] if self.skip("(") else []
        return self._applied(name, value, given)

    def _applied(self, name: str, value: Expression, given: list[Expression]) -> Expression:
        if name in PICKS_AN_ELEMENT:
            return within(value, (None,))
        if name in KEEPS_ELEMENTS:
            return value
        if name in SHOWS_ARGUMENTS:
            is_spliced = name not in ("default", "d", "default_if_none")
            value += tuple(replace(read, follows_text=is_spliced) for inner in given for read in inner)
        applied = Filter(name, self.path, self.line)
        return tuple(replace(read, filters=(*read.filters, applied)) for read in value)

    def _operation(self) -> Expression:
        is_text = not self.skip("not")
        shown = list(self._term())
        while (sign := self.peek()) in _JOINS or sign in _ARITHMETIC or sign in _COMPARISONS:
            self.take()
            is_text &= sign in _JOINS
            if self.peek() not in _COMPARISONS:
                shown += [replace(read, follows_text=True) for read in self._term()]
        return tuple(shown) if is_text else ()

    def _term(self) -> Expression:
        value = self._operand()
        for _ in range(limits.TEMPLATE_DEPTH):
            if not self.skip("|"):
                break
            value = self.filtered(value)
        return value

    def _operand(self) -> Expression:
        word = self.take()
        value: Expression = ()
        if word in _CLOSERS:
            value = tuple(read for _, inner in self._listed(_CLOSERS[word]) for read in inner)
        elif word.isidentifier() and word in FILTERS and self.skip("("):
            first, *rest = [inner for _, inner in self._listed(")")] or [()]
            value = self._applied(word, first, rest)
        elif word.isidentifier() and word not in _CONSTANTS:
            value = (Read(word),)
        for _ in range(limits.TEMPLATE_DEPTH):
            if self.skip("."):
                value = self._member(value, self.take())
            elif self.skip("["):
                key = _key(self.peek()) if self.peek(1) == "]" else None
                self._listed("]")
                value = within(value, (key,))
            elif self.skip("("):
                arguments = self._listed(")")
                value = tuple(replace(read, arguments=arguments) for read in value)
            else:
                break
        return value

    def _member(self, value: Expression, name: str) -> Expression:
        if name in ("get", "getlist") and self.skip("("):
            key = _key(self.peek())
            return within(value, (key,)) + tuple(read for _, inner in self._listed(")")[1:] for read in inner)
        is_method = name in FILTERS and self.peek() == "("
        if is_method or name in ("items", "values", "all"):
            given = [inner for _, inner in self._listed(")")] if self.skip("(") else []
            return self._applied(name, value, given) if is_method else value
        return within(value, (int(name) if name.isdecimal() and len(name) < 9 else name,))

    def _listed(self, closer: str) -> tuple[tuple[str | None, Expression], ...]:
        self._depth += 1
        if self._depth > limits.TEMPLATE_DEPTH:
            self._words.clear()
            self._is_cut_short = True
        listed = []
        while self.peek() and not self.skip(closer):
            if not (self.skip(",") or self.skip(":")):
                keyword = self.take() if self.peek(1) == "=" else None
                self.skip("=")
                listed.append((keyword, self.expression()))
        self._depth -= 1
        return tuple(listed)


def within(value: Expression, keys: Keys) -> Expression:
    return tuple(replace(read, keys=(*read.keys, *keys)) for read in value)


def _key(word: str) -> str | int | None:
    if word[:1] in ("'", '"'):
        return word[1:-1]
    return int(word) if word.isdecimal() and len(word) < 9 else None
