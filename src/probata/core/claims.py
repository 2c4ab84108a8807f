"""What finders allege, and what the refuter rules on it."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from probata.core import limits
from probata.core.marks import Mark
from probata.core.messages import Message
from probata.core.protection import Protection, Strength
from probata.core.report import Cluster, Evidence, Severity, Skip, Status, Widening
from probata.core.settable import Declaration
from probata.core.steps import Step

Grammar = Literal[
    "sql", "xpath", "ldap", "document", "shell", "argument", "code", "path", "url", "redirect", "html",
    "word", "key", "extension",
]  # fmt: skip
Dialect = Literal["mysql", "standard-sql", "php"]
"""Where languages of one grammar read a string literal differently."""
Store = Literal["database", "file", "archive", "reply"]

HOLE = "\0"
"""Stands, in the text around a flow, for text that is not constant."""

INPUT_HOLE = "\1"
"""The same, for text that came in from outside the function."""


class Origin(StrEnum):
    """Who controls an input, from the most dangerous to the least."""

    REMOTE = "remote"
    STORED = "stored"
    LOCAL = "local"
    PARAMETER = "parameter"


class Audience(StrEnum):
    """Who can call an entry point."""

    UNKNOWN = "unknown"
    ADMINISTRATOR = "administrator"
    SIGNED_IN = "signed in"
    ANYONE = "anyone"


class Trace(Struct, frozen=True, kw_only=True):
    """One flow from a source to a claim's sink."""

    origin: Origin
    source: str
    """The input's name, free of line numbers."""
    entry: str
    """The function at which the flow enters the program, free of line numbers."""
    entry_line: int = 0
    """Tells apart the functions of one name, such as a file's anonymous handlers."""
    kept_by: str = ""
    """The handler whose parameter it is, if it reaches `entry` only through state that functions share."""
    audience: Audience = Audience.UNKNOWN
    steps: tuple[Step, ...]
    spliced_at: Step | None = None
    """Where the last of the text before it was put there."""
    prefix: str
    suffix: str
    marks: tuple[Mark, ...]
    dialect: Dialect | None = None
    """Of the sink, where its library tells."""
    store: Store | None = None
    is_a_member: bool = False
    """The input is a field or an item of its source, and not all of it."""
    preconditions: tuple[Message, ...] = ()
    """What must be so for it to be real, where the engine could not tell."""
    guesses: int = 0
    """How much of it rests on assumptions about unknown code."""
    is_unlikely: bool = False
    """Its sink's precondition seldom holds."""
    from_test: bool = False
    is_own_url: bool = False
    """It is the address that was asked for, on its way to a redirect."""

    @property
    def is_doubtful(self) -> bool:
        """It rests on so many guesses that only a run could settle it."""
        return self.guesses >= limits.GUESSES


class Breach(Struct, frozen=True):
    """A demand that some routes fail to make."""

    lacks: Strength
    handlers: tuple[Step, ...]


class Claim(Struct, frozen=True, kw_only=True):
    rule: str
    evidence: Evidence
    path: str
    line: int
    end_line: int
    function: str | None
    traces: tuple[Trace, ...] = ()
    defence: Mark | None = None
    """For a matched claim, what the finder saw that speaks against it."""
    precondition: Message | None = None
    is_in_a_shared_helper: bool = False
    """Several functions call the one that it stands in."""
    in_test: bool = False
    incidental: bool = False
    """The weakness is there, but nothing suggests that security rests on it."""
    tried: Message | None = None
    """For a matched claim, a sentence on the defences that the finder looked for and did not find."""
    severity: Severity | None = None
    """In place of the rule's."""
    matters_in_tests: bool = False
    """It keeps its severity in test code, as a real credential does."""
    detail: Message | None = None
    """Sentences on this case, to stand before the rule's `why`."""
    remedy: Message | None = None
    """The same, before the rule's `fix`."""
    references: tuple[str, ...] = ()
    identity: str | None = None
    """What the fingerprint takes in place of the quoted code, such as a package's name."""
    aspects: tuple[str, ...] = ()
    """The parts of a matched claim, such as advisories. As with flows, a new one brings it into scope."""
    breach: Breach | None = None
    """For a claim of access, what a proof would try."""
    via: tuple[Step, ...] = ()
    """With no flow, the lines that lead to it, such as a module's calls. Each was checked to be there."""


class Found(Struct, frozen=True):
    """What a finder hands in."""

    claims: tuple[Claim, ...] = ()
    skipped: tuple[Skip, ...] = ()
    duplicates: tuple[Cluster, ...] = ()
    widenings: tuple[Widening, ...] = ()
    sources: tuple[Message, ...] = ()
    """A line on each body of outside data that it rested on, such as a snapshot and its date."""
    protection: tuple[Protection, ...] = ()
    """For each language."""
    settable: tuple[Declaration, ...] = ()

    def __add__(self, other: "Found") -> "Found":
        return Found(
            self.claims + other.claims,
            self.skipped + other.skipped,
            self.duplicates + other.duplicates,
            self.widenings + other.widenings,
            self.sources + other.sources,
            self.protection + other.protection,
            self.settable + other.settable,
        )


class Ruling(Struct, frozen=True, kw_only=True):
    claim: Claim
    status: Status
    reason: Message
    cited: Mark | None = None
    traces: tuple[Trace, ...] = ()
    """The flows that stand, worst first; or, when refuted, those that fell."""
    statuses: tuple[Status, ...] = ()
    """What each flow that stands would be ruled on its own."""
