"""What a Terraform expression is known to be. A block is a map, and its nested blocks are lists of maps."""

from collections.abc import Iterator

from msgspec import Struct

from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, provided
from probata.core.messages import say

HOLE = "\0"
"""Stands in text for a part that is not known."""


class Default(Struct, frozen=True):
    """A variable's default, which whoever applies the module may replace."""

    name: str
    path: str
    line: int


class Value(Struct, frozen=True):
    data: "str | list[Value] | dict[str, Value] | None"
    """Numbers and booleans are text, as Terraform converts them freely. None is null, or not set."""
    path: str = ""
    key_line: int = 0
    end_line: int = 0
    default: Default | None = None
    """The default that it rests on."""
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
        if self.default:
            return provided(say("the variable {code} keeps its default", code=self.default.name))
        return provided(say("the block's count or for_each creates it")) if self.is_optional else NO_CAVEAT

    def find(self, *texts: str) -> "Value":
        """The first element that is one of these, whatever its case."""
        wanted = {text.lower() for text in texts}
        return next((each for each in self if each.text.lower() in wanted), UNSET)


UNSET = Value(None)
