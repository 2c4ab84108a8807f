"""What one function does, for all rules at once, in terms of its inputs."""

from __future__ import annotations

from enum import IntEnum

from msgspec import Struct

from probata.catalog.models import Render
from probata.core import limits
from probata.core.claims import Dialect
from probata.core.ir import Scalar
from probata.core.marks import Mark
from probata.core.messages import Message
from probata.flow.domain.taint import Cell, Flow, Flows, Key, Path
from probata.flow.domain.values import UNKNOWN, Checks, Registrar, Type, Value
from probata.program.entities import FunctionInfo


class Rendering(Struct, frozen=True, cache_hash=True):
    """A call that renders a template."""

    model: Render
    names: tuple[str, ...]
    function: FunctionInfo
    line: int


class Placement(Struct, frozen=True, cache_hash=True):
    """A place among the variables of a template."""

    rendering: Rendering
    keys: Path
    depth: int = 1
    """How many of the keys a template must name to show what is here."""
    listed: tuple[Key, ...] = ()
    """The keys below it that hold something else, sorted."""


class Sink(Struct, frozen=True, cache_hash=True):
    """A place where a rule applies."""

    rule: str
    function: FunctionInfo
    line: int
    end_line: int
    shape: str | None = None
    text: str | None = None
    given: Message | None = None
    input: str | None = None
    only_remote: bool = False
    stored: tuple[str, ...] = ()
    seldom: bool = False
    dialect: Dialect | None = None
    page: Placement | None = None
    """The rule applies wherever a template prints this, and not at the call."""
    before: str = ""
    """The text that the call itself puts before the value."""


class Write(Struct, frozen=True, cache_hash=True):
    """A write to shared state. Flows reach it as they reach a sink, and go on from wherever it is read."""

    cell: Cell
    path: Path


class Arrival(Struct, frozen=True):
    """A flow that no caller can change any more, at its sink."""

    at: Sink
    flow: Flow
    entry: FunctionInfo


class Exit(Struct, frozen=True):
    line: int
    end_line: int
    value: Value
    checks: Checks


class Registration(Struct, frozen=True):
    registrar: Registrar
    handler: Value
    before: tuple[Value, ...] = ()
    """The route's schemas and middleware."""


Input = tuple[int, Path]
Shape = tuple[tuple[Type, ...], tuple[Scalar, ...]]


class Context(Struct, frozen=True, cache_hash=True):
    """What one summary of a function takes for granted."""

    tracked: tuple[Input, ...] = ()
    """The inputs that carry something. Nothing is followed from the others, so most code is cheap."""
    shapes: tuple[tuple[Input, Shape], ...] = ()
    guesses: int = 0
    """The fewest that any flow in the tracked inputs rests on."""
    is_remote: bool = False
    """Some of those flows are."""
    leads: tuple[int, ...] = ()
    """The inputs that hold leads, anywhere in them."""
    depth: int = 0
    """How many callers in a row have made up new constants for the shapes, as a recursion may for ever."""

    @property
    def follows_labels(self) -> bool:
        return bool(self.tracked) and not (self.guesses or self.is_remote)


class Exposure(IntEnum):
    """The most that input could do in a function, were it given any."""

    NONE = 0
    IF_REMOTE = 1
    EVEN_IF_LOCAL = 2


NO_CONTEXT = Context()

ITS_TYPE = "<type>"
ITS_TRUTH = "<truth>"
ITS_VALUE = "<value>"
ITS_MODE = "<mode>"
"""It is compared with a constant text, which may choose how the function escapes another input."""


class Summary(Struct, eq=False):
    result: Value = UNKNOWN
    returns: bool = True
    """False if it always raises or exits."""
    exits: list[Exit] = []
    writes: dict[int, dict[Key, Value]] = {}
    """The fields of each input that it sets."""
    fields: dict[Key, Value] = {}
    """Every field of its receiver that it sets, from which the class gets their types."""
    rebinds: dict[str, Value] = {}
    hits: dict[Sink | Write, Flows] = {}
    """Its inputs, and the remote input that it reads, at their sinks. A caller may yet have checked them."""
    exposure: Exposure = Exposure.NONE
    is_self_contained: bool = False
    """Given no input, it is the same for every caller."""
    size: int = 0
    """Roughly, the statements in it and in all that it calls. 0 until it has been worked out."""
    effort: int = 0
    """What it took to work out; see `limits.EFFORT`."""
    placeholders: list[Input] = []
    """The input that each placeholder in its texts stands for."""

    validates: Checks = {}
    """What holds once it has returned."""
    facts: tuple[Checks, Checks] | None = None
    """What holds too if the result is true, and if it is false."""
    needs: dict[Input, set[str]] = {}
    """What it would do better for knowing of an input: a member's name, its type, its truth or its value."""

    arrivals: list[Arrival] = []
    flags: dict[Sink, Mark | None] = {}
    """Calls that are flaws in themselves, each with what speaks against that."""
    renderings: dict[Rendering, set[Key]] = {}
    """The templates that it renders, each with the variables that it is seen to supply."""
    views: list[Rendering] = []
    """The functions whose results it has a template render."""
    unescaped: set[str] = set()
    """The template environments whose escaping it turns off."""
    registrations: list[Registration] = []
    decorated: dict[FunctionInfo, Value] = {}
    """What the decorators make of each function that a module or a class body defines."""
    shares: dict[Write, Flows] = {}
    """The input that it reads, or that its callees do, where it leaves that in shared state."""
    callees: dict[FunctionInfo, None] = {}
    scope: dict[str, Value] = {}
    """The variables that a module, a class body or a function around a class leaves behind."""
    widened: tuple[str, ...] = ()
    """The bounds that it reached."""
    failure: Message | None = None
    """Why the summary is only of a part of the function."""
    digest: bytes = b""
    """Of `for_callers`, once the cache has needed it."""

    def for_callers(self) -> object:
        """All that the analysis of another function may read."""
        needs = [(source, sorted(needs)) for source, needs in self.needs.items()]
        effects = (self.writes, self.fields, self.rebinds, self.scope, self.hits, self.validates, self.facts)
        return (
            self.result,
            self.returns,
            self.exits,
            *effects,
            needs,
            self.placeholders,
            self.is_self_contained,
            self.size,
            self.widened,
        )

    @property
    def is_large(self) -> bool:
        return self.size >= limits.LARGE_CALL_TREE

    @property
    def is_a_framework(self) -> bool:
        return self.size >= limits.FRAMEWORK_CALL_TREE
