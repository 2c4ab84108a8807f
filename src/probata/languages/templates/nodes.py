"""The small tree that every dialect of template is parsed to."""

from __future__ import annotations

from msgspec import Struct

Keys = tuple[str | int | None, ...]
"""Members and items in turn. None stands for any element."""


class Filter(Struct, frozen=True):
    name: str
    path: str
    line: int


class Read(Struct, frozen=True):
    """One variable that an expression's value may show, with what is done to it on the way."""

    variable: str
    keys: Keys = ()
    filters: tuple[Filter, ...] = ()
    follows_text: bool = False
    arguments: tuple[tuple[str | None, Expression], ...] | None = None
    """If it is called: each argument, with its keyword."""


TOO_DEEP = Read("<too deep>")
"""Stands for what is nested more deeply than is followed."""

Expression = tuple[Read, ...]
Bindings = tuple[tuple[str, Expression], ...]


class Text(Struct, frozen=True):
    text: str


class Print(Struct, frozen=True):
    value: Expression
    line: int


class Bind(Struct, frozen=True):
    """Gives variables values for the rest of the scope."""

    bindings: Bindings


class Section(Struct, frozen=True):
    """Its bindings, its filters and its setting of escaping hold only in its body."""

    body: list[Node]
    line: int = 0
    bindings: Bindings = ()
    filters: tuple[Filter, ...] = ()
    escapes: bool | None = None


class Block(Struct, frozen=True):
    name: str
    body: list[Node]


class Include(Struct, frozen=True):
    name: str
    line: int
    bindings: Bindings = ()
    is_isolated: bool = False


class Macro(Struct, frozen=True):
    name: str
    parameters: tuple[str, ...]
    body: list[Node]


class Import(Struct, frozen=True):
    """Makes another template's macros callable."""

    name: str
    aliases: tuple[tuple[str, str], ...] = ()
    """Each new name, with the macro's own."""


Node = Text | Print | Bind | Section | Block | Include | Macro | Import


class Template(Struct):
    path: str
    body: list[Node]
    blocks: dict[str, Block]
    macros: dict[str, Macro]
    extends: Include | None = None
    setting: Section | None = None
    """What it says of escaping for the whole file."""
    is_cut_short: bool = False
    """A walk through it has met a bound."""
