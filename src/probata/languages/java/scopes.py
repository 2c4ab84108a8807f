"""A function and a class while they are being lowered."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import ir
from probata.languages.java.types import Written
from probata.languages.scopes import Scope

THIS = "this"
OUTER = "<outer>"
"""The field in which an inner class's instance has the one around it."""


class Member(NamedTuple):
    """A field. Fields and methods may share a name, which the engine's objects do not allow."""

    key: str
    type: Written
    is_static: bool


@dataclass(eq=False)
class ClassScope:
    name: str
    outer: ClassScope | None
    bases: tuple[str, ...]
    has_superclass: bool = False
    fields: dict[str, Member] = field(default_factory=dict)
    is_static: dict[str, bool] = field(default_factory=dict)
    """By a method's name, whether every method of that name is."""
    types: dict[str, str] = field(default_factory=dict)
    """The qualified names of the classes inside it."""
    methods: dict[str, int] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)
    declared: dict[str, ir.Expr] = field(default_factory=dict)
    writers: dict[str, dict[int, None]] = field(default_factory=dict)
    reconfigured: set[str] = field(default_factory=set)
    """The fields on whose objects a method calls a setter."""

    def lowered(self, bases: tuple[ir.Expr, ...], body: int) -> ir.Class:
        writers = {name: tuple(indexes) for name, indexes in self.writers.items()}
        return ir.Class(
            self.name, bases, body, self.methods, frozenset(self.variables), self.declared, writers
        )


@dataclass(eq=False)
class JavaScope(Scope):
    """Java declares its variables before their use, so what a lambda captures is known at once."""

    parent: JavaScope | None
    owner: ClassScope | None = None
    is_lambda: bool = False
    signature: tuple[str, ...] | None = None
    public: bool = False
    blocks: list[dict[str, Written]] = field(default_factory=lambda: [{}])
    """The variables in scope, the innermost block last."""

    def variable(self, name: str) -> Written | None:
        """A local variable's type. Every lambda between its owner and here then carries the variable."""
        for block in self.blocks:
            if name in block:
                return block[name]
        if self.parent is None or (name == THIS and not self.is_lambda):
            return None
        found = self.parent.variable(name)
        if found is not None and self.is_lambda:
            self.captures.add(name)
        return found

    def function(self) -> ir.Function:
        return replace(
            super().function(),
            mentions=tuple(sorted(self.members | self.methods)),
            public=self.public,
            signature=self.signature,
            is_object=self.is_lambda,
        )
