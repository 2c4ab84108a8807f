"""What a Solidity file declares."""

from typing import Literal

from msgspec import Struct

from probata.solidity.source.terms import NOTHING, Term


class Variable(Struct, frozen=True):
    name: str
    type: str
    """As written, with single spaces."""
    line: int = 0
    value: Term | None = None
    is_constant: bool = False
    """Or immutable: it takes no storage."""
    is_public: bool = False
    location: str = ""
    """`storage`, `memory` or `calldata`, where that is written."""


class Statement(Struct, frozen=True):
    kind: Literal["do", "declare", "if", "loop", "block", "unchecked", "return", "revert", "leave", "try"]
    """`leave` is `break` or `continue`."""
    line: int
    end_line: int
    value: Term = NOTHING
    body: tuple["Statement", ...] = ()
    otherwise: tuple["Statement", ...] = ()
    declared: tuple[Variable | None, ...] = ()


class Function(Struct, frozen=True, kw_only=True):
    name: str
    """`constructor`, `fallback` and `receive` for those, however the version writes them."""
    contract: str
    path: str
    line: int
    end_line: int
    parameters: tuple[Variable, ...]
    returns: tuple[Variable, ...]
    modifiers: tuple[Term, ...]
    """Each is a call."""
    visibility: str
    """Empty where it is not written, which before 0.5 means public."""
    mutability: str
    body: tuple[Statement, ...] | None

    @property
    def title(self) -> str:
        return f"{self.contract}.{self.name}" if self.contract else self.name

    @property
    def only_reads(self) -> bool:
        return self.mutability in ("view", "pure", "constant")


class Contract(Struct, frozen=True, kw_only=True):
    name: str
    kind: Literal["contract", "abstract", "interface", "library"]
    path: str
    line: int
    bases: tuple[str, ...]
    variables: tuple[Variable, ...]
    functions: tuple[Function, ...]
    modifiers: tuple[Function, ...]


class File(Struct, frozen=True, kw_only=True):
    path: str
    pragmas: tuple[str, ...]
    """Each range of compiler versions."""
    imports: tuple[str, ...]
    aliases: dict[str, str]
    """The declared name of what is imported under another."""
    contracts: tuple[Contract, ...]
    functions: tuple[Function, ...]
    types: frozenset[str]
    """Structs, enums, events and errors, wherever in it they are declared."""
    error_line: int | None
