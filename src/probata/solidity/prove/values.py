"""The values that a search tries, each both as data and as a test would write it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from probata.solidity.compiling import Parameter
from probata.solidity.prove import abi, cast, limits
from probata.solidity.prove.cast import DAY, ETHER
from probata.solidity.source.survey import Survey

MAX = 2**256 - 1
_UNITS = {"": 1, "wei": 1, "gwei": 10**9, "szabo": 10**12, "finney": 10**15, "ether": ETHER}
_UNITS |= {"seconds": 1, "minutes": 60, "hours": 3600, "days": DAY, "weeks": 7 * DAY}
_LITERAL = re.compile(r"(\d{1,40})(?:\.(\d{1,18}))?(?:e(\d{1,2}))?\s*([a-z]*)")


class Value(Struct, frozen=True):
    data: Any
    text: str | None
    """None for one that a test can give only as encoded bytes."""
    needs: tuple[str, ...] = ()
    """Declarations or statements that its text rests on."""


OWNER, ALICE, BOB = Value(cast.OWNER, "OWNER"), Value(cast.ALICE, "ALICE"), Value(cast.BOB, "BOB")
OUTSIDER, ACCOMPLICE = Value(cast.OUTSIDER, "OUTSIDER"), Value(cast.ACCOMPLICE, "ACCOMPLICE")
ATTACKER, TOKEN = Value(cast.ATTACKER, "ATTACKER"), Value(cast.TOKEN, "address(TOKEN)")
NOBODY = Value(0, "address(0)")
NO_BYTES = Value(b"", '""')


class Pool(Struct, frozen=True):
    """What to try for each sort of parameter, the likeliest first."""

    addresses: tuple[Value, ...]
    numbers: tuple[int, ...]
    blobs: tuple[Value, ...] = (NO_BYTES,)


def number(amount: int) -> Value:
    if amount in (cast.ATTACKER, cast.OUTSIDER):
        return Value(amount, f"uint256(uint160({'ATTACKER' if amount == cast.ATTACKER else 'OUTSIDER'}))")
    if amount >= MAX - 10**20:
        return Value(amount, "type(uint256).max" + (f" - {MAX - amount}" if amount < MAX else ""))
    if amount > 2**32 and amount & (amount - 1) == 0:
        return Value(amount, f"2 ** {amount.bit_length() - 1}")
    if amount and amount % 10**15 == 0 and amount < 10**30:
        return Value(amount, f"{amount // ETHER}.{amount % ETHER:018}".rstrip("0").rstrip(".") + " ether")
    return Value(amount, f"{amount // DAY} days" if amount and amount % DAY == 0 else str(amount))


def choices(kind: Parameter, pool: Pool) -> list[Value]:
    if array := abi.element_of(kind):
        return _arrays(array[0], array[1], choices(array[0], pool))
    if kind.type == "tuple":
        rows = islice(combinations([choices(one, pool) for one in kind.components]), limits.VARIANTS)
        return [Value([one.data for one in row], None) for row in rows]
    if kind.type == "address":
        return list(pool.addresses)
    if kind.type == "bool":
        return [Value(1, "true"), Value(0, "false")]
    if kind.type == "string":
        return [Value(b"a", '"a"')]
    if kind.type == "bytes":
        return list(pool.blobs)
    if size := re.fullmatch(r"(u?)int(\d+)", kind.type):
        top = 2 ** (int(size[2]) - (not size[1]))
        fitting = (
            one if one < top else top // 2 if one == 2**255 else top - 1 if one == MAX else 1
            for one in pool.numbers
        )
        return [number(one) for one in dict.fromkeys(fitting)]
    return [Value(b"", f"{kind.type}(0)" if kind.type.startswith("bytes") else None)]


def _arrays(element: Parameter, length: int | None, items: list[Value]) -> list[Value]:
    if element.type == "address":
        rows = [[items[0], items[1 % len(items)]], items[:1]]
    else:
        rows = [row for item in items for row in ([item, item], [item])]
    if length is not None:
        return [Value([row[at % len(row)].data for at in range(min(length, 256))], None) for row in rows]
    return [_listed(element, row) for row in rows]


def _listed(element: Parameter, row: list[Value]) -> Value:
    data, kind = [one.data for one in row], element.type
    if not re.fullmatch(r"address|bool|u?int\d+|bytes\d+", kind):
        return Value(data, None)
    name, letters = f"{kind}{'Pair' if len(row) == 2 else 'List'}", "ab"[: len(row)]
    parameters = ", ".join(f"{kind} {one}" for one in letters)
    helper = (
        f"function {name}({parameters}) pure returns ({kind}[] memory all) {{\n"
        f"    all = new {kind}[]({len(row)});\n"
        + "".join(f"    all[{at}] = {one};\n" for at, one in enumerate(letters))
        + "}"
    )
    return Value(data, f"{name}({', '.join(str(one.text) for one in row)})", (helper,))


def combinations(options: Sequence[Sequence[Value]]) -> Iterator[tuple[Value, ...]]:
    """Those that stray least from the first choices come first, so that a few are a fair sample."""

    def straying(start: int, total: int) -> Iterator[tuple[Value, ...]]:
        if start == len(options):
            yield from [()] if total == 0 else []
        elif total <= sum(len(one) - 1 for one in options[start:]):
            for at, value in enumerate(options[start][: total + 1]):
                yield from ((value, *rest) for rest in straying(start + 1, total - at))

    for total in range(sum(len(one) - 1 for one in options) + 1):
        yield from straying(0, total)


def constants_of(survey: Survey) -> tuple[int, ...]:
    """The numbers that it holds payments and inputs against: prices, fees and minimums."""
    found: dict[int, None] = {}
    terms = [one.subject for run in survey.runs for one in run.of("require", "branch", "sum", "checked")]
    for term in sorted(terms, key=lambda term: not term.uses("msg.value")):
        if not (term.uses("msg.value") or term.names("input")):
            continue
        variables = (survey.lineage.variables.get(name) for name in sorted(term.names("state")))
        for part in (term, *(one.value for one in variables if one and one.value)):
            literals = (
                _LITERAL.fullmatch(one.text.replace("_", "")) for one in part.walk() if one.kind == "number"
            )
            found |= dict.fromkeys(_amount(one) for one in literals if one and one[4] in _UNITS)
    return tuple(one for one in found if 1 < one <= 100 * ETHER)[: limits.CONSTANTS]


def _amount(literal: re.Match[str]) -> int:
    whole, fraction, exponent, unit = literal.groups("")
    return int(int(whole + fraction) * 10 ** int(exponent or 0) * _UNITS[unit] // 10 ** len(fraction))
