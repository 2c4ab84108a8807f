"""Parses the expression language of GitHub Actions."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from probata.core import lazy, limits, linear

_EMBEDDED = linear.pattern(r"(?s)\$\{\{((?:'[^']*'|[^'])*?)\}\}")
_TOKEN = lazy.pattern(r"'(?:[^']|'')*'|[\w*-]+|&&|\|\||[=!<>]=|\S")
_PRECEDENCE = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="))
_PASSES_TEXT = ("||", "format", "join", "tojson", "fromjson", "case", "member")


class Term(Struct, frozen=True):
    """`kind` is `context`, `literal`, an operator or a function. All is in lower case, as case is ignored."""

    kind: str
    text: str = ""
    """A literal's value, or a context's dotted path, with `*` for any index."""
    operands: tuple["Term", ...] = ()

    def shown(self) -> Iterator[str]:
        """The contexts whose text can be in the result. The left of `&&` is given only when it is empty."""
        if self.kind == "context":
            yield self.text
        elif self.kind == "&&":
            yield from self.operands[-1].shown()
        elif self.kind in _PASSES_TEXT:
            for operand in self.operands:
                yield from operand.shown()

    def mentioned(self) -> Iterator[str]:
        if self.kind == "context":
            yield self.text
        for operand in self.operands:
            yield from operand.mentioned()

    def requires(self, holds: Callable[["Term"], bool]) -> bool:
        """Whether it can be true only when a test that `holds` accepts is true."""
        if self.kind in ("&&", "||"):
            return (any if self.kind == "&&" else all)(operand.requires(holds) for operand in self.operands)
        return holds(self)


def embedded(text: str) -> Iterator[tuple[str, Term]]:
    """Each `${{ }}` in a text, as written and as parsed."""
    if "${{" in text:
        for match in _EMBEDDED.finditer(text):
            yield match[0], parse(match[1])


def parse(source: str) -> Term:
    """An expression that GitHub would refuse gives a term that shows and requires nothing."""
    tokens = _TOKEN.findall(source.strip().removeprefix("${{").removesuffix("}}").lower())
    try:
        return _Parser(tokens).binary(0, 0)
    except IndexError:
        return Term("invalid")


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._rest = tokens[::-1]

    def binary(self, level: int, depth: int) -> Term:
        if level == len(_PRECEDENCE):
            return self._unary(depth)
        operands, operator = [self.binary(level + 1, depth)], ""
        while taken := self._take(*_PRECEDENCE[level]):
            operator = taken
            operands.append(self.binary(level + 1, depth))
        return Term(operator, "", tuple(operands)) if operator else operands[0]

    def _take(self, *wanted: str) -> str | None:
        return self._rest.pop() if self._rest and self._rest[-1] in wanted else None

    def _unary(self, depth: int) -> Term:
        if depth > limits.SYNTAX_DEPTH:
            raise IndexError
        token = self._rest.pop()
        if token == "!":
            return Term("!", "", (self._unary(depth + 1),))
        if token.startswith("'") or token in ("true", "false", "null") or token.lstrip("-").isdigit():
            term = Term("literal", token.strip("'"))
        elif token == "(":
            term = self.binary(0, depth + 1)
            self._take(")")
        elif self._take("("):
            arguments = []
            while not self._take(")"):
                arguments.append(self.binary(0, depth + 1))
                self._take(",")
            term = Term(token, "", tuple(arguments))
        else:
            term = Term("context", token)
        return self._members(term, depth)

    def _members(self, term: Term, depth: int) -> Term:
        steps = []
        while opener := self._take(".", "["):
            if opener == ".":
                steps.append(self._rest.pop())
            else:
                key = self.binary(0, depth + 1)
                self._take("]")
                steps.append(key.text if key.kind == "literal" and not key.text.isdigit() else "*")
        if term.kind == "context":
            return Term("context", ".".join((term.text, *steps)))
        return Term("member", "", (term,)) if steps else term
