"""Which buffers each of a function's pointers leads into, so that a write through one is seen by the others.

The IR has no addresses. A pointer is a variable that holds the text that it points to, and a write names
every variable that it changes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from probata.core import ir

_SHARERS = 8
"""The most variables that one write changes."""


class _Aim(NamedTuple):
    target: ir.Expr
    is_inside: bool
    """It points somewhere after the start."""
    is_address: bool
    """It points to the variable itself, and not to what that points to."""
    branches: tuple[int, ...]


class Pointers:
    """It follows the order of the text, so it does not know what a loop's last turn has pointed elsewhere."""

    def __init__(self) -> None:
        self._aims: dict[str, list[_Aim]] = {}
        self._branches: tuple[int, ...] = ()
        self._opened = 0

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Code that may not run, and so cannot undo where a pointer was aimed before it."""
        self._opened += 1
        around, self._branches = self._branches, (*self._branches, self._opened)
        yield
        self._branches = around

    def aim(self, pointer: str, value: ir.Expr, *, is_address: bool = False) -> None:
        target, is_inside = _unwrapped(value)
        if path_of(target) == (pointer,):
            return self.move(pointer)
        depth = len(self._branches)
        kept = [one for one in self._aims.get(pointer, ()) if one.branches[:depth] != self._branches]
        fresh = [_Aim(target, is_inside, is_address, self._branches)] if path_of(target) else []
        self._aims[pointer] = (kept + fresh)[-_SHARERS:]
        return None

    def move(self, pointer: str) -> None:
        self._aims[pointer] = [one._replace(is_inside=True) for one in self._aims.get(pointer, ())]

    def variable_at(self, pointer: str) -> str | None:
        """The one variable whose address it holds."""
        match self._aims.get(pointer):
            case [_Aim(ir.Name(name) | ir.Global(name), is_inside=False, is_address=True)]:
                return name
        return None

    def place(self, value: ir.Expr, line: int) -> ir.Expr:
        """The same value, as something that can be written through."""
        own, is_inside = _unwrapped(value)
        if not self._aims or not path_of(own):
            return value
        buffers = self._buffers(own, is_inside=is_inside)
        others = [written for path, written in buffers.items() if path != path_of(own)]
        for pointer, aims in self._aims.items():
            if (pointer,) not in buffers and any(path_of(one.target) in buffers for one in aims):
                others.append(ir.Op("perhaps", (ir.Name(pointer, line),), line))
        return ir.Op("pointer", (value, *others[:_SHARERS]), line) if others else value

    def _buffers(self, start: ir.Expr, *, is_inside: bool) -> dict[tuple[str, ...], ir.Expr]:
        found = {path_of(start): start}
        pending = [(path_of(start), is_inside, True)]
        for path, is_later, is_sure in pending:
            aims = self._aims.get(path[0], []) if len(path) == 1 else []
            for aim in aims:
                if (reached := path_of(aim.target)) not in found:
                    later, sure = is_later or aim.is_inside, is_sure and len(aims) == 1
                    how = "offset" if later else "pointer" if sure else "perhaps"
                    found[reached] = ir.Op(how, (aim.target,), 0)
                    pending.append((reached, later, sure))
        return found


def path_of(expr: ir.Expr) -> tuple[str, ...]:
    """The names of a variable and of its members. There are none for anything else."""
    if isinstance(expr, ir.Field):
        return (*outer, expr.name) if (outer := path_of(expr.base)) else ()
    return (expr.name,) if isinstance(expr, ir.Name | ir.Global) else ()


def _unwrapped(value: ir.Expr) -> tuple[ir.Expr, bool]:
    is_inside = False
    while isinstance(value, ir.Op) and value.operator in ("offset", "pointer"):
        is_inside |= value.operator == "offset"
        value = value.operands[0]
    return value, is_inside
