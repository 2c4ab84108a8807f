"""Block scoping. The IR has one variable of a name in each function, so one that hides another is renamed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.scopes import Scope


class Variable(NamedTuple):
    name: str
    """As the IR spells it."""
    owner: Scope


class Blocks:
    """The declarations that are in sight while a file is walked."""

    def __init__(self) -> None:
        self._open: list[dict[str, Variable]] = [{}]
        self._renamed = 0

    @contextmanager
    def block(self) -> Iterator[None]:
        self._open.append({})
        yield
        self._open.pop()

    def find(self, name: str) -> Variable | None:
        for block in reversed(self._open):
            if name in block:
                return block[name]
        return None

    @property
    def level(self) -> int:
        """Of the innermost block. The file's own is 0."""
        return len(self._open) - 1

    def declared_at(self, level: int, name: str) -> Variable | None:
        return self._open[level].get(name)

    def put(self, level: int, name: str, variable: Variable) -> None:
        """For a language that chooses the block and the new name itself."""
        self._open[level][name] = variable

    def declare(self, name: str, owner: Scope, *, keeps_name: bool = False) -> str:
        """`keeps_name` is for what is in sight in the whole of its function, as a parameter is."""
        if name not in self._open[-1]:
            hides = not keeps_name and self.find(name) is not None
            self._renamed += hides
            self._open[-1][name] = Variable(f"{name}'{self._renamed}" if hides else name, owner)
        return self._open[-1][name].name

    def read(self, name: str, line: int, scope: Scope) -> ir.Name:
        if variable := self.find(name):
            name = variable.name
        scope.used.add(name)
        return ir.Name(name, line)

    def written(self, name: str, line: int, scope: Scope) -> ir.Name | ir.Global:
        """The target of an assignment. A name that nothing declares is the module's."""
        variable = self.find(name)
        name = variable.name if variable else name
        if scope.kind is not FunctionKind.MODULE:
            if variable is None or variable.owner.kind is FunctionKind.MODULE:
                scope.globals.add(name)
                if variable:
                    variable.owner.shared.add(name)
                return ir.Global(name, line)
            if variable.owner is not scope:
                scope.nonlocals.add(name)
                variable.owner.bound[name] += 1
                variable.owner.shared.add(name)
        scope.bound[name] += 1
        return ir.Name(name, line)
