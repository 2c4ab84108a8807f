"""What came of running a finding, and all that is needed to run it again."""

from enum import StrEnum
from typing import Generic, Literal

from msgspec import Struct

from probata.core.messages import Prose
from probata.core.protection import Strength

EXPERIMENT_VERSION = 1

Place = Literal["query", "form", "json", "body", "upload", "header", "cookie", "path", "argument"]
Encoding = Literal["text", "percent", "base64", "urlsafe-base64", "hex", "bytes", "json"]


class Actor(StrEnum):
    """Who sends a request. Each user is made for the run, in a database that is thrown away."""

    STRANGER = "stranger"
    USER = "user"
    """An ordinary one, who owns the records that are made."""
    OTHER = "other user"
    """An ordinary one, who owns none of them."""
    ADMINISTRATOR = "administrator"


class Input(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A harmless marker, and where it is put."""

    payload: str
    place: Place
    keys: tuple[str, ...] = ()
    """The name of the field or parameter, and of any within it. With none, the payload is itself the name."""
    encoding: Encoding = "text"


class Reading(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """For input that is stored: the request that shows it, after the one that has written it."""

    route: str
    key: str
    """Of the record that was written."""


class FoundryTest(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    """Of the test function."""
    text: str


class Experiment(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: int = EXPERIMENT_VERSION
    rule: str
    language: str
    path: str
    """The file of the entry point, from the target's folder."""
    function: str
    then: str | None = None
    """A method to call on the object that the entry point constructs."""
    method: str | None = None
    route: str | None = None
    """With `method`, where the entry point is a route: its pattern, as the framework has it."""
    input: Input
    others: tuple[tuple[str, str], ...] = ()
    """The other fields or parameters, each with an ordinary value."""
    actor: Actor = Actor.STRANGER
    lacks: Strength | None = None
    """For a finding of access: the demand that the route fails to make."""
    reading: Reading | None = None
    """With it, `method` and `route` are the writer's, and the entry point is the reader."""
    operation: str = ""
    """What the payload was seen to reach, or what the request did to which table."""
    test: FoundryTest | None = None
    """For a contract, whose name `function` then holds."""


class Outcome(StrEnum):
    PROVED = "proved"
    NOT_SHOWN = "not_shown"
    """It ran, and the input did no harm."""
    INCONCLUSIVE = "inconclusive"
    """It could not be run, which refutes nothing."""


class Proof(Struct, Generic[Prose], frozen=True):
    outcome: Outcome
    reason: Prose
    """A sentence on what was observed, or on why nothing was."""
    input: str | None = None
    """The request or the call that was made."""
    observed: str | None = None
    """What arrived at the operation, or came back."""
    experiment: Experiment | None = None
