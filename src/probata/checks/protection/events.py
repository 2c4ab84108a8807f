"""What a function does that bears on access: its tests, its work on records, and its calls."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from probata.checks.protection.records import Records
from probata.core import limits
from probata.core.protection import Effect, Guard
from probata.program.entities import FunctionInfo

USER = "user"
"""The input that says who sent the request."""
VERDICT = "<verdict>"
"""As a member of a record: only the answer to a question about it."""
_NAMES = 5


class Sent(NamedTuple):
    """An input that the client chose, by its place in the request."""

    names: tuple[str, ...]


class Member(NamedTuple):
    """A part of an input that only a caller knows."""

    whole: object
    names: tuple[str, ...]


Inputs = frozenset[object]
"""`USER`, a `Sent`, a parameter's position, the event whose result it is, or a `Member` of those last two."""
Branches = tuple[tuple[object, int], ...]
"""The conditions that it stands under, each with the arm taken. That is negative if the arm leaves."""
NONE: Inputs = frozenset()


def overlapping(inputs: Inputs) -> Callable[[Sent], bool]:
    """A test of whether one of these holds an input of the client's, or is a part of it."""
    sent = {one.names for one in inputs if isinstance(one, Sent)}
    around = {names[:end] for names in sent for end in range(len(names) + 1)}
    return lambda one: one.names in around or any(one.names[:end] in sent for end in range(len(one.names)))


def with_few_parts(inputs: Inputs) -> Inputs:
    if len(inputs) <= limits.SENT_PARTS:
        return inputs
    sent = sorted((one for one in inputs if type(one) is Sent), key=lambda one: (len(one.names), one))
    return inputs.difference(sent[limits.SENT_PARTS :])


class Fields:
    """A handler's own object, through which its filters and helpers hand one another what they find."""

    def __init__(self) -> None:
        self.held: dict[str, Inputs] = {}

    def read(self, names: tuple[str, ...]) -> Inputs:
        held = self.held.get(names[0], NONE)
        return frozenset(member_of(one, names[1:]) for one in held) if names[1:] else held


@dataclass(eq=False, frozen=True, kw_only=True)
class Event:
    function: FunctionInfo
    line: int
    branches: Branches


@dataclass(eq=False, frozen=True, kw_only=True)
class Operation(Event):
    """A call that works on records, if it names their kind or is made on some."""

    effect: Effect
    name: str
    records: Records | None
    receiver: Inputs
    arguments: Inputs
    conditions: Inputs
    keys: Inputs
    columns: list[str]
    is_sql: bool
    follows_an_unread_call: bool
    """Its query has been through a call that may have narrowed it."""


@dataclass(eq=False, frozen=True, kw_only=True)
class Invocation(Event):
    callees: list[FunctionInfo]
    is_by_name: bool = False
    """Its receiver's type is not known, so which it is depends on the kind of record."""
    is_demanded: bool = False
    """If it fails, its caller goes no further."""
    receiver: Inputs
    arguments: list[tuple[str | None, Inputs]]


@dataclass(eq=False, frozen=True, kw_only=True)
class Test(Event):
    """What follows it, under its branches, runs only if it is passed."""

    tested: list[Inputs]
    """For each of its parts. One that has the user and something else ties that to the user."""
    guard: Guard | None
    leaves: bool = False
    """What does not pass it goes no further."""
    only_returns: bool = False
    """Its caller goes on, unless that tests the result."""


class How(Enum):
    SHOWN = auto()
    SET = auto()  # One of its fields is.
    COMMITTED = auto()  # All that has been set is stored.
    AS_A_PROOF = auto()  # It is read as a password, a token or a signature.


@dataclass(eq=False, frozen=True, kw_only=True)
class Use(Event):
    how: How
    inputs: Inputs


@dataclass(eq=False, frozen=True, kw_only=True)
class Setting(Event):
    field: Inputs
    value: Inputs


def member_of(whole: object, names: tuple[str, ...]) -> object:
    """Any part of a record or of the user stands for the whole."""
    if isinstance(whole, Sent):
        return Sent((*whole.names, *(name for name in names if name != VERDICT))[:_NAMES])
    if isinstance(whole, Member):
        return whole if VERDICT in whole.names else Member(whole.whole, (*whole.names[: _NAMES - 1], *names))
    if isinstance(whole, int | Invocation):
        return Member(whole, names)
    return Member(whole, (VERDICT,)) if VERDICT in names and whole != USER else whole
