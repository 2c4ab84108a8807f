"""What a setting is known to be. A block is a map, and its nested blocks are lists of maps."""

import json
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, provided
from probata.core.messages import Message, say

HOLE = "\0"
"""Stands in text for a part that is not known."""


class Assumption(Struct, frozen=True):
    """A default, which whoever deploys may replace, or one side of a condition that cannot be decided."""

    precondition: Message
    path: str
    line: int
    is_default: bool = True


class Value(Struct, frozen=True):
    data: "str | list[Value] | dict[str, Value] | None"
    """Numbers and booleans are text, as both formats convert them freely. None is null, or not set."""
    path: str = ""
    key_line: int = 0
    end_line: int = 0
    assumed: Assumption | None = None
    """What it rests on."""
    reference: str = ""
    """If unknown, the resource or the variable that it comes from, such as `aws_s3_bucket.logs`."""
    is_optional: bool = False
    """A block that is there only if something unknown says so."""

    def __getitem__(self, key: str) -> "Value":
        """A member. Of nested blocks, the first that has it."""
        holders = (each.data for each in self if isinstance(each.data, dict))
        return next((holder[key] for holder in holders if key in holder), UNSET)

    def __iter__(self) -> Iterator["Value"]:
        """A list's elements. Anything else is its own one element, as policies allow."""
        return iter(self.data if isinstance(self.data, list) else [self] if self else [])

    def __bool__(self) -> bool:
        return self.data is not None

    @property
    def text(self) -> str:
        return self.data if isinstance(self.data, str) else ""

    @property
    def is_known(self) -> bool:
        return HOLE not in self.text

    @property
    def entries(self) -> dict[str, "Value"]:
        return self.data if isinstance(self.data, dict) else {}

    @property
    def caveat(self) -> Caveat:
        if self.assumed:
            return provided(self.assumed.precondition)
        return provided(say("the block's count or for_each creates it")) if self.is_optional else NO_CAVEAT

    @property
    def may_defend(self) -> bool:
        """It holds unless someone chooses otherwise."""
        return self.assumed is None or self.assumed.is_default

    def find(self, *texts: str) -> "Value":
        """The first element that is one of these, whatever its case."""
        wanted = {text.lower() for text in texts}
        return next((each for each in self if each.text.lower() in wanted), UNSET)


UNSET = Value(None)
UNKNOWN = Value(HOLE)


def assumed_in(values: Iterable[Value]) -> Assumption | None:
    return next((value.assumed for value in values if value.assumed), None)


def decoded(value: Value) -> Value:
    """A policy that is written as JSON text. Anything else is left as it is."""

    def convert(data: object) -> Value:
        if isinstance(data, dict):
            return replace(value, data={key: convert(each) for key, each in data.items()})
        if isinstance(data, list):
            return replace(value, data=[convert(each) for each in data])
        return replace(value, data=data if isinstance(data, str) else json.dumps(data))

    try:
        return convert(json.loads(value.text, strict=False))
    except (ValueError, RecursionError):
        return value
