"""C#'s types, and what the language and its base library say of them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from probata.core import lazy
from probata.languages.spelling import without_comments
from probata.languages.trees import text

if TYPE_CHECKING:
    from probata.languages.csharp.project import Class

ARRAY, TUPLE, VARIABLE = "[]", "()", "'"
_LONGEST = 400
_TOKEN = lazy.pattern(r"\w+(?:\s*\.\s*\w+)*|\[[^][]*\]|[<>(),.]")
KEYWORDS = {
    keyword: f"System.{name}"
    for keyword, name in {
        "bool": "Boolean", "byte": "Byte", "sbyte": "SByte", "char": "Char", "decimal": "Decimal",
        "double": "Double", "float": "Single", "int": "Int32", "uint": "UInt32", "long": "Int64",
        "ulong": "UInt64", "short": "Int16", "ushort": "UInt16", "string": "String", "object": "Object",
    }.items()
}  # fmt: skip
_NARROW = lazy.pattern(
    r"U?Int(16|32|64|128)|Decimal|Double|Single|BigInteger|Guid|DateTime(Offset)?|(Date|Time)Only|TimeSpan"
)
_MAPPING = lazy.pattern(r"I?(ReadOnly|Concurrent|Sorted|Immutable|Frozen|Ordered)?Dictionary|Hashtable")
_SEQUENCE = lazy.pattern(
    r"I?(ReadOnly|Concurrent|Sorted|Immutable|Frozen|Linked|Hash|Observable|Async|Ordered|Blocking)?"
    r"(List|Set|Collection|Enumerable|Queue|Stack|Bag|Span|Memory)|IGrouping|ArrayList|ImmutableArray|\[\]"
)
_QUERY = lazy.pattern(r"I?DbSet|I(Ordered|Includable)?Queryable")
_WRAPPER = lazy.pattern(r"(Value)?Task|Nullable|Lazy|IOptions(Snapshot|Monitor)?|Expression")
_PLAIN = lazy.pattern(r"String|Object|Char|S?Byte|Func|Action|Predicate|KeyValuePair|\(\)|")


class Type(NamedTuple):
    name: str = ""
    arguments: tuple[Type, ...] = ()
    """A type variable has its bound here."""
    labels: tuple[str, ...] = ()
    """The names of a tuple's elements."""
    own: Class | None = None
    """The project's class that it is."""

    @property
    def simple(self) -> str:
        """Of a library's type."""
        return "" if self.own else self.name.rpartition(".")[2]

    @property
    def is_text(self) -> bool:
        return self.simple == "String"

    @property
    def is_narrow(self) -> bool:
        """Its values, such as numbers and dates, hold no free text."""
        return self.own.kind == "enum" if self.own else _NARROW.fullmatch(self.simple) is not None

    @property
    def is_mapping(self) -> bool:
        return _MAPPING.fullmatch(self.simple) is not None

    @property
    def is_sequence(self) -> bool:
        return _SEQUENCE.fullmatch(self.simple) is not None

    @property
    def is_query(self) -> bool:
        """Its operators are run by a database."""
        return _QUERY.fullmatch(self.simple) is not None

    @property
    def is_known_by_content(self) -> bool:
        """The engine gives no type to text, to collections or to functions."""
        return not self.own and (self.is_mapping or self.is_sequence or bool(_PLAIN.fullmatch(self.simple)))

    @property
    def is_wrapper(self) -> bool:
        """It only holds one value, for which it stands in the IR."""
        return len(self.arguments) == 1 and _WRAPPER.fullmatch(self.simple) is not None

    @property
    def known(self) -> Type:
        """A variable's bound, or what a wrapper holds."""
        return self.argument(0).known if self.is_wrapper or self.name.startswith(VARIABLE) else self

    @property
    def element(self) -> Type:
        """What a loop over it gives."""
        if self.is_mapping:
            return Type("KeyValuePair", self.arguments)
        if self.is_query:
            return self.argument(0)
        return self.argument(-1) if self.is_sequence else UNTYPED

    def argument(self, position: int) -> Type:
        return self.arguments[position] if -len(self.arguments) <= position < len(self.arguments) else UNTYPED

    def given(self, bindings: Mapping[str, Type]) -> Type:
        """With these types for its variables."""
        if self.name in bindings:
            return bindings[self.name]
        if not (bindings and self.arguments):
            return self
        return self._replace(arguments=tuple([one.given(bindings) for one in self.arguments]))


UNTYPED = Type()
CHARACTER = Type("System.Char")
TEXT, NUMBER, TRUTH = Type("System.String"), Type("System.Int32"), Type("System.Boolean")


def sequence_of(element: Type) -> Type:
    return Type("IEnumerable", (element,))


def written_type(node: Node | None) -> Type:
    """As it stands in the code, with no name yet resolved."""
    return parse_type(text(node))


@lru_cache(maxsize=8192)
def parse_type(source: str) -> Type:
    source = without_comments(source).replace("global::", "").removeprefix("ref ")
    return _next_type(_TOKEN.findall(source)[::-1]) if len(source) < _LONGEST else UNTYPED


def _next_type(pending: list[str]) -> Type:
    """`pending` has the tokens in reverse."""
    first = "".join(pending.pop().split()) if pending else ""
    if first == "(":
        found = _listed(pending, TUPLE)
    else:
        found = Type("" if first in ("var", "dynamic", "void") else KEYWORDS.get(first, first))
    while pending and pending[-1][0] in "<[.":
        token = pending.pop()
        if token == "<":
            found = _listed(pending, found.name)._replace(labels=())
        elif token == "." and pending:
            found = Type(f"{found.name}.{pending.pop()}")
        else:
            found = Type(ARRAY, (found,))
    return found


def _listed(pending: list[str], name: str) -> Type:
    arguments, labels = [], []
    while pending and pending[-1] not in ">)":
        arguments.append(_next_type(pending))
        labels.append(pending.pop() if pending and pending[-1] not in ",>)" else "")
        if pending[-1:] == [","]:
            pending.pop()
    del pending[-1:]
    return Type(name, tuple(arguments), tuple(labels))
