"""What a call of one entry point does, in order."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from probata.solidity.source.model import Function
from probata.solidity.source.terms import NOTHING, Term

UNSEEN = "unseen:"
"""Starts the name of a modifier or a function whose source is not at hand."""

RECOVER = "ecrecover"
SAFE_RECOVER = "recover"
"""A library's, whose source is not at hand, and which is taken to refuse the zero address."""

HASHES = ("keccak256", "sha3", "sha256", "ripemd160")


class Place(Struct, frozen=True, order=True):
    path: str
    line: int
    end_line: int
    function: str


class Fact(Struct, frozen=True):
    """A condition that holds. It has no `&&` at its top, and compares only by `==`, `!=`, `<` and `<=`."""

    term: Term
    place: Place


class Event(Struct, frozen=True, kw_only=True):
    kind: Literal["require", "branch", "write", "call", "sum", "checked", "recover", "destroy", "output"]
    """A `sum` is arithmetic that can wrap, and `checked` that which cannot. An `output` is returned, logged
    or passed to unseen code."""
    how: str = ""
    """A write's or a sum's operator. A call's `transfer`, `send`, `call`, `delegatecall`, `staticcall`,
    `view` or `method`."""
    subject: Term = NOTHING
    """The condition, what is written to, who is called, the sum, or the recovery."""
    value: Term = NOTHING
    """What is written, or the ether that is sent."""
    arguments: tuple[Term, ...] = ()
    name: str = ""
    """Of the method that is called."""
    number: int
    before: int
    """A bit for each event that may have come before it."""
    facts: tuple[Fact, ...]
    place: Place
    site: Place
    """The statement of the entry point itself, or its heading, that leads here."""
    in_loop: bool

    def follows(self, other: "Event") -> bool:
        return bool(self.before >> other.number & 1)

    @property
    def pays(self) -> bool:
        return self.kind == "call" and self.value is not NOTHING and not self.value.is_zero

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.subject, self.value, *self.arguments


class Run(Struct, frozen=True):
    entry: Function
    events: tuple[Event, ...]
    reached: frozenset[str]
    """The title of each function and modifier that it passes through."""
    is_cut_short: bool

    def of(self, *kinds: str) -> Iterator[Event]:
        return (event for event in self.events if event.kind in kinds)

    @property
    def written(self) -> set[str]:
        return {name for event in self.of("write") if (name := event.subject.variable)}

    @property
    def acts(self) -> bool:
        calls = (event for event in self.of("call") if event.how not in ("view", "staticcall"))
        return any(self.of("write", "destroy")) or any(calls)

    def takes_address(self, value: Term) -> bool:
        """Whether it is one of the entry point's parameters, and an address."""
        named = (one for one in self.entry.parameters if value.kind == "input" and one.name == value.text)
        return any(one.type.startswith("address") for one in named)

    def readers_of(self, call: Event) -> list[Event]:
        """The events that look at whether it succeeded."""
        answer = ("result", str(call.number))
        later = self.events[call.number :]
        return [event for event in later if any(answer in one.sources for one in event.terms)]
