"""The one format of requests and replies. Each adapter turns it into its vendor's, and back."""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

Json = dict[str, Any]

UNKEYED_TOOLS = frozenset({"list_routes"})
"""A reply that was given without one of these on offer still answers a request that has it."""


class ToolSpec(Struct, frozen=True):
    name: str
    description: str
    schema: Json


class Call(Struct, frozen=True):
    id: str
    name: str
    arguments: str
    """JSON, as the model wrote it."""


class Stop(StrEnum):
    DONE = "done"
    PAUSED = "paused"
    CUT_OFF = "cut_off"
    REFUSED = "refused"


class Tokens(Struct, frozen=True):
    input: int = 0
    """With the two kinds below."""
    output: int = 0
    cache_read: int = 0
    cache_written: int = 0


class Reply(Struct, frozen=True, tag=True):
    stop: Stop
    text: str = ""
    calls: tuple[Call, ...] = ()
    tokens: Tokens = Tokens()
    echo: tuple[Json, ...] = ()
    """What its vendor wants back unchanged, such as reasoning. Only the adapter that wrote it reads it."""


class Prompt(Struct, frozen=True, tag=True):
    text: str


class Result(Struct, frozen=True):
    call: str
    text: str
    is_error: bool = False


class Results(Struct, frozen=True, tag=True):
    """One for each call of the reply before it."""

    results: tuple[Result, ...]


Message = Prompt | Reply | Results


class Request(Struct, frozen=True):
    system: str
    messages: tuple[Message, ...]
    tools: tuple[ToolSpec, ...]
    output_tokens: int
    attempt: int = 0
    """It is not sent. It keeps a second asking from being answered by the record of the first."""

    @property
    def keyed(self) -> "Request":
        """All that a replay depends on: which record answers it, and whether it fits the budget."""
        return replace(self, tools=tuple(tool for tool in self.tools if tool.name not in UNKEYED_TOOLS))


class ProviderError(Exception):
    """A request that brought no reply. Without a status, the connection or the reply's framing broke."""

    def __init__(self, message: str, status: int | None = None, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status in (200, 408, 409, 429) or self.status >= 500
