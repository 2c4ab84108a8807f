"""A contract together with all that it inherits."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from probata.solidity.layout import Unit
from probata.solidity.source.model import Contract, Function, Variable
from probata.solidity.versions import admits, oldest_of_newest_series


class Lineage:
    def __init__(self, unit: Unit, contract: Contract) -> None:
        self.unit, self.contract = unit, contract
        files = list(unit.files.values())[::-1]
        self.declared = {one.name: one for file in files for one in file.contracts}
        """Every contract, interface and library of the unit. The nearest of two namesakes counts."""
        for file in files:
            known = {
                alias: self.declared[name] for alias, name in file.aliases.items() if name in self.declared
            }
            self.declared = known | self.declared
        self.types = frozenset(name for file in files for name in file.types)
        self.free = [function for file in files for function in file.functions]
        self._orders: dict[str, list[Contract]] = {}
        self.order = self._linearised(contract, ())
        """The most derived first."""
        self.variables: dict[str, Variable] = {
            variable.name: variable for one in reversed(self.order) for variable in one.variables
        }

    def _linearised(self, contract: Contract, below: tuple[str, ...]) -> list[Contract]:
        if contract.name not in self._orders:
            order: dict[str, Contract] = {}
            for name in contract.bases:
                if name in self.declared and name not in (*below, contract.name):
                    for base in reversed(self._linearised(self.declared[name], (*below, contract.name))):
                        order.setdefault(base.name, base)
            self._orders[contract.name] = [contract, *reversed(order.values())]
        return self._orders[contract.name]

    @cached_property
    def wraps(self) -> bool:
        """Whether it is built by a compiler older than 0.8, whose arithmetic is not checked."""
        pragmas = [pragma for file in self.unit.files.values() for pragma in file.pragmas]
        if pragmas:
            return (version := oldest_of_newest_series(pragmas)) is not None and admits(["<0.8"], version)
        return any(not one.visibility and one.name != "constructor" for one in self.contract.functions)

    def entries(self) -> Iterator[Function]:
        """What anyone can call."""
        seen = set()
        for function in (one for contract in self.order for one in contract.functions):
            signature = (function.name, *(one.type for one in function.parameters))
            if function.body is not None and function.name != "constructor" and signature not in seen:
                seen.add(signature)
                yield from () if function.visibility in ("internal", "private") else (function,)

    def constructors(self) -> list[Function]:
        return [one for base in reversed(self.order) for one in base.functions if one.name == "constructor"]

    def function(
        self, name: str, kinds: Sequence[str], *, within: str = "", after: str = ""
    ) -> Function | None:
        """`kinds` are the arguments' types, or empty where unknown. `within` names a library or a base, and
        `after` the contract that says `super`."""
        order = self._linearised(self.declared[within], ()) if within in self.declared else self.order
        if after:
            names = [contract.name for contract in order]
            order = order[names.index(after) + 1 :] if after in names else []
        candidates = (
            *(one for contract in order for one in contract.functions if one.name == name),
            *self.free,
        )
        fitting = (one for one in candidates if one.name == name and len(one.parameters) == len(kinds))
        return max(
            (one for one in fitting if one.body is not None),
            key=lambda one: sum(its.type == kind for its, kind in zip(one.parameters, kinds, strict=True)),
            default=None,
        )

    def modifier(self, name: str) -> Function | None:
        found = (one for contract in self.order for one in contract.modifiers if one.name == name)
        return next((one for one in found if one.body is not None), None)

    def elsewhere(self, name: str, arity: int, *, in_library: bool) -> list[Function]:
        """The functions of the unit that a call on some value may mean."""
        return [
            function
            for contract in self.declared.values()
            if (contract.kind == "library") == in_library
            for function in contract.functions
            if function.name == name and len(function.parameters) == arity
        ]
