"""The calls that a search can make, each both as data and as a test would write it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice

from msgspec import Struct

from probata.solidity.compiling import Artifact, Member, Parameter
from probata.solidity.prove import abi
from probata.solidity.prove.cast import Harm
from probata.solidity.prove.values import (
    ATTACKER,
    NOBODY,
    OUTSIDER,
    Pool,
    Value,
    choices,
    combinations,
    number,
)
from probata.solidity.source.events import Run

_TAKEN = re.compile(
    r"fallback|receive|constructor|override|virtual|unchecked|immutable|calldata|emit|try|catch|apply|auto|copyof|define|macro|promise|reference|sealed|supports|alias|partial|mutable|sizeof|typedef|implements|Target"
)
"""Names that old code may give a function, and a test in 0.8 cannot."""


class Mode(IntEnum):
    ONCE = 0
    UNTIL_IT_SUCCEEDS = 1
    WAIT = 2
    DEPLOY = 3


class Door(Struct, frozen=True):
    """A function of an audited contract, by its ABI and its source."""

    member: Member
    selector: bytes
    run: Run | None
    is_overloaded: bool = False

    @property
    def name(self) -> str:
        return self.member.name or self.member.type


class Message(Struct, frozen=True):
    """What is sent to a door."""

    door: Door
    arguments: tuple[Value, ...] = ()
    value: int = 0

    @property
    def data(self) -> bytes:
        if not self.door.member.name:
            return self.arguments[0].data if self.arguments else b""
        return self.door.selector + abi.encode(self.door.member.inputs, [one.data for one in self.arguments])

    @property
    def is_plain(self) -> bool:
        """Whether a test can write it as a call."""
        name = self.door.member.name
        is_named = bool(re.fullmatch(r"[A-Za-z_]\w*", name)) and not _TAKEN.fullmatch(name)
        return is_named and not self.door.is_overloaded and all(one.text for one in self.arguments)

    @property
    def listed(self) -> str:
        return ", ".join(one.text or "…" for one in self.arguments)

    @property
    def needs(self) -> tuple[str, ...]:
        member, own = self.door.member, tuple(need for one in self.arguments for need in one.needs)
        if not self.is_plain:
            return own
        kinds = (
            one.type + (" memory" if one.type in ("bytes", "string") or "[" in one.type else "")
            for one in member.inputs
        )
        return (
            *own,
            f"function {member.name}({', '.join(kinds)}) external{' payable' * member.takes_ether};",
        )

    def encoded(self) -> Value:
        if self.is_plain:
            return Value(self.data, f"abi.encodeCall(Target.{self.door.name}, ({self.listed}))", self.needs)
        if not self.door.member.name and self.arguments:
            return self.arguments[0]
        return Value(self.data, f'hex"{self.data.hex()}"' if self.data else '""')

    def __str__(self) -> str:
        return f"{self.door.name}{_paying(self.value)}({self.listed})"


class Call(Struct, frozen=True):
    who: Value
    to: int
    value: int
    data: bytes
    text: str
    """The statement that makes it."""
    needs: tuple[str, ...] = ()
    mode: Mode = Mode.ONCE

    def row(self) -> tuple[object, ...]:
        return self.mode, self.who.data, self.to, self.value, self.data


class Move(Struct, frozen=True):
    summary: str
    calls: tuple[Call, ...]
    message: Message | None = None
    is_suspect: bool = False
    control: tuple[Call, ...] = ()


class Goal(Struct, frozen=True):
    harm: Harm
    text: str
    """The statement that expects it."""
    party: int = 0
    value: int = 0
    probe: bytes = b""
    needs: tuple[str, ...] = ()


class Hunt(Struct, frozen=True):
    attacker: str
    """The kit's contract that stands at ATTACKER."""
    goals: tuple[Goal, ...]
    moves: tuple[Move, ...]
    exits: tuple[Call, ...] = ()
    setting: tuple[Sequence[Call], ...] = ()
    """What the honest do once the stage is set. Of each group, the first call that succeeds is made."""


def doors_of(artifact: Artifact, runs: Sequence[Run]) -> list[Door]:
    doors = []
    for member in artifact.abi:
        if member.type in ("function", "fallback", "receive"):
            signature = f"{member.name}({','.join(map(abi.canonical, member.inputs))})"
            name, arity = member.name or member.type, len(member.inputs)
            run = next(
                (
                    one
                    for one in runs
                    if one.entry.name == name and (len(one.entry.parameters) == arity or not member.name)
                ),
                None,
            )
            namesakes = sum(one.name == member.name and one.type == "function" for one in artifact.abi)
            doors.append(
                Door(member, bytes.fromhex(artifact.selectors.get(signature, "")), run, namesakes > 1)
            )
    return doors


def messages(door: Door, pool: Pool, payments: Sequence[int], most: int) -> Iterator[Message]:
    inputs = (Parameter("bytes"),) if door.member.type == "fallback" else door.member.inputs
    amounts = [Value(one, None) for one in (payments if door.member.takes_ether else (0,))]
    for *arguments, paid in islice(combinations([*(choices(one, pool) for one in inputs), amounts]), most):
        yield Message(door, tuple(arguments), paid.data)


def direct(who: Value, to: Value, message: Message) -> Call:
    if message.is_plain:
        return Call(who, to.data, message.value, message.data, f"Target({to.text}).{message};", message.needs)
    encoded = message.encoded()
    text = f"send({to.text}, {number(message.value).text}, {encoded.text});"
    return Call(who, to.data, message.value, message.data, text, encoded.needs)


def order(kit: Artifact, name: str, *arguments: Value, who: Value = OUTSIDER, mode: Mode = Mode.ONCE) -> Call:
    """A call of one of the attacker's own functions."""
    door = next(one for one in doors_of(kit, ()) if one.name == name)
    message = Message(door, arguments)
    needs = tuple(need for one in arguments for need in one.needs)
    return Call(who, ATTACKER.data, 0, message.data, f"attacker.{message};", needs, mode)


def pause(seconds: int) -> Move:
    call = Call(NOBODY, 0, seconds, b"", f"wait({number(seconds).text}, {seconds // 12});", mode=Mode.WAIT)
    return Move(f"wait({number(seconds).text})", (call,))


def _paying(value: int) -> str:
    return f"{{value: {number(value).text}}}" if value else ""
