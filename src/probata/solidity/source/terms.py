"""An expression, as it is written or with its names resolved."""

import zlib
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from probata.solidity import limits

Kind = Literal[
    "name", "number", "string", "member", "index", "call", "options", "binary", "unary", "assign", "choice",
    "tuple", "state", "input", "global", "result", "mix",
]  # fmt: skip
"""The last five appear only once names are resolved. A `result` is what another contract answered."""

_SOURCES = ("state", "input", "global", "result")


class Term(Struct, frozen=True):
    kind: Kind
    text: str
    """A name, an operator or a literal."""
    parts: tuple["Term", ...]
    line: int
    key: str
    """Equal for two terms that say the same, wherever they stand."""
    sources: frozenset[tuple[str, str]]
    """The kind and text of each variable, input, global or result within it."""

    def names(self, kind: Kind) -> set[str]:
        return {text for own, text in self.sources if own == kind}

    def uses(self, *names: str) -> bool:
        """Whether one of these globals, such as `msg.sender`, is within it."""
        return any(("global", name) in self.sources for name in names)

    def walk(self) -> Iterator["Term"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def holds(self, other: "Term") -> bool:
        return other.sources <= self.sources and any(one.key == other.key for one in self.walk())

    @property
    def called(self) -> str:
        """The last name of what a call calls."""
        return self.parts[0].text if self.kind == "call" else ""

    @property
    def variable(self) -> str | None:
        """The state variable of which it is an element or a field."""
        if self.kind in ("member", "index"):
            return self.parts[0].variable
        return self.text if self.kind == "state" else None

    @property
    def keys(self) -> tuple["Term", ...]:
        """The `a` and `b` of `m[a].f[b]`."""
        if self.kind not in ("member", "index"):
            return ()
        return self.parts[0].keys + self.parts[1:]

    @property
    def is_zero(self) -> bool:
        return self.kind == "number" and not self.text.removeprefix("0x").strip("0")


def term(kind: Kind, text: str, parts: tuple[Term, ...] = (), line: int = 0) -> Term:
    key = f"{kind[0]}:{text}({','.join(part.key for part in parts)})" if parts else f"{kind[:2]}:{text}"
    sources = frozenset([(kind, text)] if kind in _SOURCES else ()).union(*(one.sources for one in parts))
    return Term(kind, text, parts, line, key, sources)


def bounded(whole: Term) -> Term:
    if len(whole.key) <= limits.TERM_CHARACTERS:
        return whole
    leaves = {
        (one.kind, one.text): term(one.kind, one.text, (), one.line)
        for one in whole.walk()
        if one.kind in _SOURCES
    }
    return term("mix", f"{zlib.crc32(whole.key.encode()):x}", tuple(leaves.values()), whole.line)


def mixed(*values: Term) -> Term:
    """Any one of these."""
    distinct = {value.key: value for value in values}
    return values[0] if len(distinct) == 1 else bounded(term("mix", "", tuple(distinct.values())))


NOTHING = term("tuple", "")
ZERO = term("number", "0")
TRUE, FALSE = term("name", "true"), term("name", "false")
CALLER, ORIGIN = term("global", "msg.sender"), term("global", "tx.origin")
