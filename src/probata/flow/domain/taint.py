"""A flow: one input on its way through the program, and what has happened to it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from probata.catalog.names import Label
from probata.core import limits
from probata.core.claims import Origin, Store
from probata.core.marks import REMOVALS, Cause, Mark, MarkKind
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.flow.domain.bounds import widened
from probata.program.entities import ClassInfo

UrlPart = Literal["path", "start"]
"""An input is the request's path, or starts with it."""


class Source(Struct, frozen=True, cache_hash=True):
    origin: Origin
    name: str
    store: Store | None = None
    url: UrlPart | None = None
    sender_of: str | None = None
    """It says who sent the input of this name, so a check on it vouches for that."""
    label: Label | None = None
    """It is no input, but a value of this sort; see `flow/solve/observation.py`."""
    kind: str = ""
    """The label's, such as `password`."""


class Cell(Struct, frozen=True, cache_hash=True):
    """State that functions share: a global variable by its name, or the instances of a class."""

    owner: str | ClassInfo


Root = int | Source
"""A number is an input of the function being summarised: a parameter, or after those a captured variable."""

ANY_INPUT = -1
ANY_SOURCE = Source(Origin.REMOTE, "request")
"""The roots of a lead that stands for several."""

Key = str | int
Path = tuple[Key, ...]
Home = tuple[int | Cell, Path]
"""Where a value lives: in an input or in shared state, at this path."""
Trail = Step | tuple["Trail", "Trail"] | None
"""Steps in order, as a tree, so that joining two trails copies neither."""

WILDCARD = "\0"
"""Starts a key that is not known. What follows tells one unknown key from another."""

WHOLE = 0
MIXED = -1
WIDENED = -2
"""The part of a flow that stands for several which could not be kept apart, and so for any like them."""
BLUR = 2
"""Taking an object for any of its fields is a wilder guess than an unknown call."""
LEAD = limits.GUESSES + 1
"""Guesses are counted up to here. A flow with so many is no more than a lead."""
BLURRED = Step("", 0, StepKind.BLURRED)
MERGED = Step("", 0, StepKind.MERGED)
GUESSED = Step("", 0, StepKind.GUESSED)

DEFENCES = (
    *REMOVALS,
    MarkKind.BACKSLASHED,
    MarkKind.ESCAPES,
    MarkKind.SAFE,
    MarkKind.QUOTED,
    MarkKind.PURIFIED,
    MarkKind.CONDITIONAL,
)
_SAFE = MarkKind.SAFE
_FORGOTTEN = say("it goes through more checks and changes than could be kept apart")
_UNDOES_A_DEFENCE = frozenset((MarkKind.DECODED, MarkKind.JOINED, MarkKind.INSERTS, MarkKind.STRUCTURED))


class Flow(Struct, frozen=True, eq=False, gc=False):
    root: Root
    path: Path = ()
    exact: bool = True
    """The value is the input itself, so its fields are the input's fields."""
    part: int = WHOLE
    """Names the piece of the input that the value holds, so that a check on one piece clears no other."""
    view: tuple[str, int] | None = None
    """It is the `host`, `interior` or `common path` of another piece, so a check on it bears on that."""
    prefix: str = ""
    suffix: str = ""
    cut: bool = False
    """It was cut out of whatever text surrounded the input."""
    marks: tuple[Mark, ...] = ()
    guesses: int = 0
    """How much of it rests on assumption. Each of these adds one: a source that is not remote, an unknown
    call, a value too large to tell apart, and after any of those, a member of an object of unknown type."""
    trail: Trail = None
    is_remote: bool = False
    """It is an attacker's, or in a callee may be. No number of guesses ends such a flow."""

    def guessed(self, more: int) -> Flow:
        return replace(self, guesses=min(self.guesses + more, LEAD)) if more else self

    def marked(self, mark: Mark) -> Flow:
        return replace(self, marks=then(self.marks, (mark,)))

    def unmarked(self, *kinds: MarkKind) -> Flow:
        kept = tuple([mark for mark in self.marks if mark.kind not in kinds])
        return self if len(kept) == len(self.marks) else replace(self, marks=kept)

    def through(self, step: Step) -> Flow:
        return replace(self, trail=(self.trail, step))

    def copied(self) -> Flow:
        """The same data in another value, as after trimming or encoding."""
        return replace(self, exact=False) if self.exact else self

    def derived(self, how: object, guesses: int = 0) -> Flow:
        """Data computed from this, in the same surroundings."""
        return replace(
            self,
            exact=False,
            part=_part(self.part, how),
            view=None,
            guesses=min(self.guesses + guesses, LEAD),
        )

    def piece(self, how: object) -> Flow:
        """Some of this data, cut out of its surroundings."""
        return replace(
            self, exact=False, part=_part(self.part, how), view=None, prefix="", suffix="", cut=True
        )

    def headless(self) -> Flow:
        """Its start is cut off, and with that whatever a test said of how it starts."""
        return self.unmarked(MarkKind.STARTS, MarkKind.NOT_STARTS) if self.marks else self

    def truncated(self) -> Flow:
        """Its end may be cut off, and with that a closing quote or the second half of an escape."""
        return self.unmarked(MarkKind.QUOTED, MarkKind.BACKSLASHED, MarkKind.ESCAPES)

    def field(self, key: Key) -> Flow:
        if self.exact and len(self.path) < limits.FIELD_DEPTH:
            return replace(self, path=(*self.path, key))
        return self.piece(key)

    def as_lead(self) -> Flow:
        """A bound was reached, and all that is still known is that the input may be here."""
        return replace(self, exact=False, guesses=LEAD, trail=(self.trail, BLURRED))

    def blurred(self) -> Flow:
        """Somewhere in a value whose fields are no longer told apart."""
        return replace(self, exact=False, guesses=min(self.guesses + BLUR, LEAD), trail=(self.trail, BLURRED))


Flows = tuple[Flow, ...]


def flow_from(source: Source, step: Step, path: Path = ()) -> Flow:
    is_remote = source.origin is Origin.REMOTE
    return Flow(source, path, guesses=int(not is_remote), trail=step, is_remote=is_remote)


def label_from(source: Source, step: Step) -> Flow:
    """It is sure of what it says, and yet is not remote, as no flow of input is."""
    return Flow(source, trail=step)


def _part(whole: int, how: object) -> int:
    return _part_called(whole, ascii(how))


@lru_cache(maxsize=16_384)
def _part_called(whole: int, how: str) -> int:
    """The same in every process, as the hash of a text is not."""
    return int.from_bytes(blake2b(f"({whole}, {how})".encode(), digest_size=7).digest())


def is_wildcard(key: Key) -> bool:
    return type(key) is str and key[:1] == WILDCARD


def clears_everything(marks: tuple[Mark, ...]) -> bool:
    for mark in marks:  # noqa: SIM110 - a generator here shows in every profile
        if not mark.detail and mark.kind is _SAFE:
            return True
    return False


def credible(flows: Flows, more_guesses: int) -> Flows:
    """The flows that are still worth following after so many more guesses."""
    return tuple([flow for flow in flows if flow.is_remote or flow.guesses + more_guesses < LEAD])


def then(first: tuple[Mark, ...], second: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Two runs of marks as one. A repeated mark keeps its later place."""
    if not first or not second:
        return first or second
    if clears_everything(first):
        return second if second[0].cause is Cause.HIDDEN else first
    marks = (*[mark for mark in first if mark not in second], *second)
    if len(marks) <= limits.MARKS:
        return marks
    widened("marks")
    forgotten = next((mark for mark in marks[: -limits.MARKS] if mark.kind in DEFENCES), None)
    if forgotten is None:
        return marks[-limits.MARKS :]
    vague = replace(forgotten, kind=MarkKind.CONDITIONAL, note=_FORGOTTEN, detail=())
    return (vague, *marks[1 - limits.MARKS :])


def meaning(marks: tuple[Mark, ...]) -> tuple[tuple[MarkKind, tuple[str, ...]], ...]:
    return tuple([(mark.kind, mark.detail) for mark in marks])


def shared_marks(one: tuple[Mark, ...], other: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """What can be said of a value that went one way or the other."""
    if one == other or clears_everything(other):
        return one
    if clears_everything(one):
        return other
    mine, theirs = meaning(one), meaning(other)
    excluded = {text for mark in other for text in mark.absent}
    kept = []
    for mark in one:
        if (mark.kind, mark.detail) in theirs or mark.kind in _UNDOES_A_DEFENCE:
            kept.append(mark)
        elif both := tuple([text for text in mark.absent if text in excluded]):
            kept.append(replace(mark, kind=MarkKind.EXCLUDES, detail=both))
        elif mark.kind is MarkKind.PURIFIED and "<" in excluded:
            kept.append(mark)
    # What undoes a defence on the other way goes after the shared marks that it followed there.
    position = 0
    for mark in other:
        if (said := (mark.kind, mark.detail)) in mine:
            position = next(
                (at + 1 for at, known in enumerate(kept) if (known.kind, known.detail) == said), position
            )
        elif mark.kind in _UNDOES_A_DEFENCE or (
            mark.kind is MarkKind.PURIFIED and any("<" in own.absent for own in one)
        ):
            kept.insert(position, mark)
            position += 1
    return tuple(kept)


def steps(trail: Trail) -> list[Step]:
    """Both ends of a trail, and as much of the middle as may be shown."""
    half = limits.TRACE_STEPS // 2
    start = _first_steps(trail, limits.TRACE_STEPS + 1, backwards=False)
    if len(start) <= limits.TRACE_STEPS:
        return start
    return start[:half] + _first_steps(trail, half, backwards=True)[::-1]


def _first_steps(trail: Trail, count: int, *, backwards: bool) -> list[Step]:
    found: list[Step] = []
    pending = [trail]
    while pending and len(found) < count:
        item = pending.pop()
        if isinstance(item, tuple):
            pending.extend(item if backwards else reversed(item))
        elif item is not None and item.path:
            found.append(item)
    return found


def is_spliced_as_it_ends(trail: Trail) -> bool:
    """Whether no unknown call comes after the text around it, and so may have made something else of that."""
    for step in every_step(trail):
        if step == GUESSED or step.kind is StepKind.SPLICED:
            return step != GUESSED
    return True


def every_step(trail: Trail) -> Iterator[Step]:
    """From the last to the first. A stretch that the trail takes twice is given once."""
    pending, seen = [trail], set[int]()
    while pending:
        item = pending.pop()
        if item is not None and id(item) not in seen:
            seen.add(id(item))
            if isinstance(item, tuple):
                pending.extend(item)
            else:
                yield item
