"""Encodes values as the contract ABI lays them out."""

import re
from collections.abc import Sequence
from typing import Any

from probata.solidity.compiling import Parameter

WORD = 32
_ARRAY = re.compile(r"(.*)\[(\d*)\]")


def element_of(kind: Parameter) -> tuple[Parameter, int | None] | None:
    """For an array, the type of its elements and its fixed length."""
    found = _ARRAY.fullmatch(kind.type)
    return (Parameter(found[1], "", kind.components), int(found[2]) if found[2] else None) if found else None


def canonical(kind: Parameter) -> str:
    return kind.type.replace("tuple", f"({','.join(map(canonical, kind.components))})")


def kinds(*names: str) -> tuple[Parameter, ...]:
    return tuple(map(Parameter, names))


def encode(types: Sequence[Parameter], values: Sequence[Any]) -> bytes:
    """Addresses and booleans are numbers, and strings are bytes."""
    parts = [(_is_dynamic(kind), _one(kind, value)) for kind, value in zip(types, values, strict=True)]
    offset = sum(WORD if is_dynamic else len(part) for is_dynamic, part in parts)
    heads, tails = [], []
    for is_dynamic, part in parts:
        heads.append(offset.to_bytes(WORD) if is_dynamic else part)
        tails.append(part if is_dynamic else b"")
        offset += len(tails[-1])
    return b"".join(heads + tails)


def numbers_in(data: bytes) -> list[int]:
    """Decodes one `uint256[]`."""
    return [int.from_bytes(data[at : at + WORD]) for at in range(2 * WORD, len(data), WORD)]


def head_size(kind: Parameter) -> int:
    """The bytes that a parameter takes up before the next one."""
    if _is_dynamic(kind):
        return WORD
    if array := element_of(kind):
        return head_size(array[0]) * (array[1] or 0)
    return sum(map(head_size, kind.components)) or WORD


def _is_dynamic(kind: Parameter) -> bool:
    if array := element_of(kind):
        return array[1] is None or _is_dynamic(array[0])
    return kind.type in ("bytes", "string") or any(map(_is_dynamic, kind.components))


def _one(kind: Parameter, value: Any) -> bytes:
    if array := element_of(kind):
        length = len(value).to_bytes(WORD) if array[1] is None else b""
        return length + encode([array[0]] * len(value), value)
    if kind.type == "tuple":
        return encode(kind.components, value)
    if kind.type in ("bytes", "string"):
        return bytes(len(value).to_bytes(WORD) + value + bytes(-len(value) % WORD))
    return value.ljust(WORD, b"\0") if isinstance(value, bytes) else int(value % 2**256).to_bytes(WORD)
